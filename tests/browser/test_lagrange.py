import pytest


def test_multiplier(student):
    figure = student.embed("lagrange", "multiplier")
    assert figure.drag("wall", 1.5, -1.5).value("multiplier") == pytest.approx(3, abs=0.1)
    assert figure.drag("push", 3, 0).value("floor") == pytest.approx(figure.value("cost"), abs=0.01)
    assert figure.slide("wall", "Home").value("multiplier") == 0


def test_a_drag_can_land_on_zero_and_a_near_miss_is_explained(student):
    student.visit("lagrange")
    figure = student.figure("multiplier").slide("push", "Home").drag("wall", 0.04, -1.5)
    assert "still pushes with 0.1" in figure.challenge("touch").locator(".miss").inner_text()
    figure.drag("wall", 1, -1.5).drag("wall", 0.01, -1.5)
    assert figure.challenge("touch").locator(".miss").is_hidden()
    assert list(student.record()) == ["multiplier.touch"]
