import pytest

from svmlab.networks import WIDTHS, laziness, tangent_view, trends


def test_tangent_features(student):
    figure = student.embed("wide-networks", "tangent-features").drag("z", -1, 0)
    z = float(figure.control("z").input_value())
    assert z == pytest.approx(-1, abs=0.06)
    assert figure.value("limit_gap") == pytest.approx(tangent_view(z, 30).limit_gap, rel=0.01)
    assert figure.slide("width", "End").value("limit_gap") < 0.05


def test_ntk_vs_net(student):
    figure = student.embed("wide-networks", "ntk-vs-net")
    assert figure.value("smallest") == pytest.approx(0.0652, abs=1e-4)
    assert figure.drag("points.2", 0.55, -0.6).value("smallest") < 0.02
    assert figure.click("rewind").value("gap") == 0
    assert figure.click("forward").value("steps") == 1


def test_lazy_training(student):
    figure = student.embed("wide-networks", "lazy-training").slide("repeats", "Home")
    slope = trends([laziness(width) for width in WIDTHS])["drift"].slope
    assert figure.value("drift_slope") == round(slope, 2)


def test_the_snapshot_recovers_from_a_diverged_run(student):
    figure = student.embed("wide-networks", "ntk-vs-net").type("rate", 2)
    assert figure.click("rewind").click("finish").value("steps") == 3
    assert figure.type("rate", 0.09).value("steps") == 1000
