import pytest


def test_soft_margin(student):
    figure = student.embed("soft-margin", "soft-margin")
    assert figure.value("mistakes") == 1
    assert figure.handle("points.0").get_attribute("aria-label").startswith("outlier")
    assert figure.click("hard").value("width") == pytest.approx(0.276, abs=1e-3)
    assert "no hard margin" in figure.drag("points.0", 7.3, 6).error
    assert figure.control("C").is_hidden()
    figure.click("three_emails")
    assert figure.value("width") == pytest.approx(2 / 0.05**0.5)
    assert figure.type("C", 1).value("width") == pytest.approx(20**0.5)


def test_hinge_loss(student):
    figure = student.embed("soft-margin", "hinge-loss")
    assert figure.drag("email", 5, 5).value("hinge") == pytest.approx(0.6, abs=0.03)
    assert figure.choose("label", "negative").value("hinge") == pytest.approx(1.4, abs=0.03)
    assert figure.drag("slide", -1, 2).value("hinge") == pytest.approx(2, abs=0.05)


def test_tug_of_war(student):
    figure = student.embed("soft-margin", "tug-of-war")
    assert figure.drag("k", 1.5, 0.5).value("fines") == 0
    assert figure.value("width") == pytest.approx(7.25**0.5 / 1.5, abs=0.03)
    assert figure.click("outlier").value("fines") > 0.2


def test_real_spam(student):
    figure = student.embed("soft-margin", "real-spam")
    assert figure.choose("across", "remove").value("test") == pytest.approx(0.849, abs=0.002)
    assert figure.click("everything").value("test") == pytest.approx(0.939, abs=0.002)
