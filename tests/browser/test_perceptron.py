def test_perceptron(student):
    figure = student.embed("perceptron", "perceptron")
    assert figure.click("rewind").value("mistakes") == 14
    assert figure.click("forward").value("mistakes") == 11
    assert figure.click("finish").value("mistakes") == 0
    assert "perceptron.step=200" in figure.copy_link()  # still the end, if the run grows
    assert figure.drag("move_start", 1, 6).value("updates") == 0
    assert figure.node.locator(".legend [data-part=ghosts]").is_visible()
    assert "never settle" in figure.drag("move_newsletter", 2, 2).summary
