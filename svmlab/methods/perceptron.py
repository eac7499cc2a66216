"""The perceptron: on each mistake, w += y x and b += y."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Indices, as_points, as_signs, as_vector, as_whole
from svmlab.errors import InputError, NotSeparableError
from svmlab.fitting import fit
from svmlab.inputs.columns import check_columns, column_names
from svmlab.lines import Line

MAX_UPDATES = 100_000


@dataclass(frozen=True, eq=False)
class PerceptronTrace:
    """A run of the perceptron. The mistake on point `mistakes[k]` turns line k into line k + 1."""

    lines: tuple[Line, ...]
    mistakes: tuple[int, ...]
    settled: bool
    """Whether the last line makes no mistake. If not, the run stopped at its limit."""


def perceptron_trace(
    X: ArrayLike,
    y: ArrayLike,
    start: Line | None = None,
    order: ArrayLike | None = None,
    max_updates: int = 1000,
) -> PerceptronTrace:
    """Visit the points round and round in `order`, from `start` or else from w = 0, b = 0."""
    points = as_points(X)
    signs, _ = as_signs(y, len(points))
    visits = _as_order(order, len(points))
    max_updates = as_whole(max_updates, "max_updates", 0, MAX_UPDATES)
    points, signs = points[visits], signs[visits]

    names = column_names(X)
    line = Line(np.zeros(points.shape[1]), 0, names) if start is None else start
    check_columns(X, line.feature_names)
    lines, place = [line], 0
    mistakes: list[int] = []
    while len(wrong := np.flatnonzero(line.mistakes(points, signs))):
        if len(mistakes) == max_updates:
            break
        k = wrong[np.searchsorted(wrong, place) % len(wrong)]  # the next one on the way round
        line = Line(line.w + signs[k] * points[k], line.b + signs[k], names or line.feature_names)
        lines.append(line)
        mistakes.append(int(visits[k]))
        place = k + 1
    return PerceptronTrace(tuple(lines), tuple(mistakes), settled=len(wrong) == 0)


def mistake_bound(X: ArrayLike, y: ArrayLike) -> float:
    """(R/margin)², the most updates that a start at zero can need; infinite if not separable.

    The bias counts as one more coordinate, so the radius R and the margin are those of the
    points (x, 1), for boundaries through the origin.
    """
    points = as_points(X)
    signs, _ = as_signs(y, len(points))
    signed = signs[:, None] * np.column_stack([points, np.ones(len(points))])
    try:  # the widest street between points and their mirror images runs through the origin
        model = fit(np.vstack([signed, -signed]), np.repeat([1, -1], len(signed)), C=math.inf)
    except NotSeparableError:
        return math.inf
    return float((signed**2).sum(axis=1).max()) / model.margin**2


def _as_order(order: ArrayLike | None, n: int) -> Indices:
    if order is None:
        return np.arange(n)
    visits = as_vector(order, "order")
    if not np.array_equal(np.sort(visits), np.arange(n)):
        raise InputError("perceptron_order", last=n - 1)
    return visits.astype(np.intp)
