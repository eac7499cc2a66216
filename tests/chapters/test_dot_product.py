import math

import numpy as np
import pytest

from app.chapters.dot_product.projection import Projection


def test_the_default_shows_the_numbers_of_the_text():
    readouts = Projection().frame().readouts
    shown = [readouts[name] for name in ("norm_w", "shadow", "dot", "distance")]
    assert shown == pytest.approx([5, 3.2, 16, 1.7])


@pytest.mark.parametrize("seed", range(5))
def test_the_picture_agrees_with_the_formulas(seed):
    w, x = np.random.default_rng(seed).uniform(-5, 5, (2, 2))
    frame = Projection(w=w, x=x).frame()
    found = frame.readouts
    cosine = math.cos(math.radians(found["angle"]))
    assert found["shadow"] == pytest.approx(found["norm_x"] * cosine, abs=1e-6)
    assert found["dot"] == pytest.approx(found["norm_w"] * found["shadow"])
    tip, foot = np.transpose([frame.data["gap"][axis][0] for axis in ("xs", "ys")])
    assert w @ foot == pytest.approx(-Projection.b)
    assert math.dist(tip, foot) == pytest.approx(abs(found["distance"]))


def test_moving_across_w_leaves_the_dot_product_alone():
    assert Projection(x=(4, 0)).frame().readouts["dot"] == Projection().frame().readouts["dot"]


def test_arrows_of_no_length():
    assert Projection(x=(0, 0)).frame().readouts["angle"] is None
    frame = Projection(w=(0, 0)).frame()
    assert frame.error.key == "line_zero_normal"
    assert len(frame.handles) == 2


def test_a_line_out_of_sight_gets_a_note():
    assert [note.key for note in Projection(w=(1, 0)).frame().notes] == ["off_the_plot"]
    assert Projection(w=(2, 0)).frame().notes == []


@pytest.mark.parametrize("x1", [-1.95, -2.05])
def test_both_ends_of_the_tolerance_count(x1):
    assert Projection(w=(1, 0), b=0, x=(x1, 0)).frame().solved == ["two_behind"]
