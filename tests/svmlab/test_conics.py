import numpy as np
import pytest

import svmlab
from svmlab.lessons.conics import Conic


@pytest.mark.parametrize(
    ("w", "b", "kind"),
    [
        ([2, 0, 1, 0, 1], -1, "circle"),
        ([0, 0, 1, 1, 1], -1, "ellipse"),
        ([0, -1, 1, 0, 0], 0, "parabola"),
        ([1, -1, 1, 2, 1], 0, "parabola"),
        ([0, 0, 0, 1, 0], -1, "hyperbola"),
        ([1, 2, 0, 0, 0], 3, "line"),
        ([-2, -1, 0, 1, 0], 2, "lines"),  # (x₁ − 1)(x₂ − 2)
        ([3, 3, 1, 2, 1], 2, "lines"),  # (x₁ + x₂ + 1)(x₁ + x₂ + 2)
        ([2, 2, 1, 2, 1], 1, "nothing"),  # (x₁ + x₂ + 1)²
        ([0, 0, 1, 0, 1], 0, "nothing"),
        ([0, 0, 1, 0, 2], 1, "nothing"),
        ([0, 0, 0, 0, 0], 1, "nothing"),
    ],
)
def test_kinds_of_known_equations(w, b, kind):
    assert Conic(w, b).kind == Conic(-2 * np.array(w), -2 * b).kind == kind


def test_there_is_a_curve_exactly_when_the_score_changes_sign():
    axis = np.linspace(-12, 12, 97)
    for *w, b in np.random.default_rng(0).integers(-1, 2, (150, 6)):
        scores = Conic(w, b).grid(axis, axis)
        assert (Conic(w, b).kind != "nothing") == (scores.min() < 0 < scores.max()), (w, b)


def test_circle_completes_the_square():
    centre, radius = Conic([-4, 8, 2, 0, 2], -8).circle()  # (x₁ − 1)² + (x₂ + 2)² = 9, doubled
    assert [*centre, radius] == pytest.approx([1, -2, 3])
    assert Conic([0, 0, 1, 0, 2], -1).circle() is None


def test_grid_has_one_row_for_each_y():
    assert Conic([1, 0, 0, 0, 1]).grid([0, 1, 2], [0, 3]).tolist() == [[0, 1, 2], [9, 10, 11]]


def test_bad_input():
    with pytest.raises(svmlab.InputError, match="5"):
        Conic([1, 2])
    with pytest.raises(svmlab.InputError):
        Conic(np.ones(5)).score([[1, 2, 3]])
