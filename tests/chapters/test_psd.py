import math

import numpy as np
import pytest

from app.chapters.psd.quadratic_form import QuadraticForm


@pytest.mark.parametrize(
    ("p", "q", "r", "shape"),
    [
        (2, 1, 2, "bowl"),
        (2, 2, 2, "trough"),
        (0.1, 0.3, 0.9, "trough"),
        (2, 2.1, 2, "saddle"),
        (0, 0, 0, "flat"),
        (-1, 1, -1, "ridge"),
        (-2, 1, -3, "dome"),
    ],
)
def test_the_shape_and_eigenvalues_follow_the_formula_in_the_text(p, q, r, shape):
    frame = QuadraticForm(p=p, q=q, r=r, c=(0.5, -2)).frame()
    middle, swing = (p + r) / 2, math.hypot((p - r) / 2, q)
    assert frame.summary.key == shape
    assert frame.readouts["largest"] == pytest.approx(middle + swing)
    assert frame.readouts["smallest"] == pytest.approx(middle - swing)
    assert frame.readouts["height"] == pytest.approx(0.25 * p - 2 * q + 4 * r)


def test_an_eigenvalue_is_the_height_at_the_tip_of_its_arrow():
    frame = QuadraticForm(p=1, q=2, r=-0.5).frame()
    arrows = frame.data["eigenvectors"]
    for xs, ys, name in zip(arrows["xs"], arrows["ys"], ("largest", "smallest"), strict=True):
        height = QuadraticForm(p=1, q=2, r=-0.5, c=(xs[1], ys[1])).frame().readouts["height"]
        assert height == pytest.approx(frame.readouts[name])


def test_a_troughs_floor_is_drawn_and_its_eigenvalue_is_exactly_zero():
    frame = QuadraticForm(p=0.1, q=0.3, r=0.9).frame()
    (xs,), (ys,) = frame.data["level"].values()
    assert xs + 3 * ys == pytest.approx(np.zeros(2))
    assert frame.readouts["smallest"] == 0


def test_the_hint_leads_to_a_trough_on_the_sliders_notches():
    assert "$q = 1$ and $r = 2$" in QuadraticForm.labels("en")("challenges.trough.hint")
    notches = np.arange(1, 31) / 10
    assert [p for p in notches if QuadraticForm(p=p, q=1, r=2).frame().solved] == [0.5]
