import math

import pytest

from app.common import (
    Box,
    Choice,
    Choices,
    FigureError,
    Number,
    Point,
    Points,
    Switch,
    TextBox,
    Upload,
)

BOX = Box((0, 10), (0, 5))
LABELLED = Points([(1, 1, 1)], BOX, labelled=True, most=2)


@pytest.mark.parametrize(
    ("field", "values"),
    [
        (Number(1, (0.1, 10), log=True), [0, 11, math.nan, math.inf, "1", None, True, [1]]),
        (Switch(False), [1, "true", None]),
        (Choice("a", ["a", "b"]), ["c", None, ["a"]]),
        (Choices([], ["a"]), ["a", ["b"], [["a"]]]),
        (TextBox(longest=3), ["abcd", 1, None]),
        (Upload(), ["../x", "ab", None]),
        (Point((1, 1), BOX), [[11, 1], [1], [], [1, 1, 1], [1, None], ["1", "1"], "11", None]),
        (Points([(1, 1), (2, 2)], BOX), [[[1, 1]], [[1, 1]] * 3, [[1, 1], [2]], [[], []]]),
        (LABELLED, [[[1, 1, 0]], [[1, 1]], [[1, math.nan, 1]], [[1, 1, 1]] * 3, {"a": 1}, 3]),
    ],
)
def test_bad_values_are_refused(field, values):
    for value in values:
        with pytest.raises((ValueError, TypeError, FigureError)):
            field.clean(value)


def test_good_values_at_the_edges():
    assert Number(1, (0.1, 10), log=True, zero=True).clean(0) == 0
    assert LABELLED.clean([]).shape == (0, 3)
    assert TextBox().clean("🙂\ud83d") == "🙂?"


def test_points_cannot_be_changed_for_the_whole_class():
    with pytest.raises(ValueError, match="read-only"):
        LABELLED.default[0, 0] = 5
