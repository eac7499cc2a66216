"""A straight boundary placed by hand, and what can be measured against it."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmlab.arrays import Floats, as_number, as_points, as_vector, read_only
from svmlab.errors import InputError
from svmlab.inputs.columns import Names, check_columns, column_names

ROUNDING = 1e-13  # relative to the terms of a score


@dataclass(frozen=True, eq=False, init=False)
class Line:
    """The points where the score f(x) = w·x + b is zero: a hyperplane, in any dimension.

    Methods take X with one point a row, and labels y of ±1.
    """

    w: Floats
    b: float
    feature_names: Names = field(default=None, repr=False)
    """The columns that w belongs to, if it was found on a data frame."""

    def __init__(self, w: ArrayLike, b: float = 0.0, feature_names: Names = None) -> None:
        object.__setattr__(self, "w", read_only(as_vector(w, "w")))
        object.__setattr__(self, "b", as_number(b, "b"))
        object.__setattr__(self, "feature_names", feature_names)

    @classmethod
    def through(cls, p: ArrayLike, q: ArrayLike) -> Self:
        """The line through two points of the plane, with ‖w‖ = 1 and w to the left of p → q."""
        p, q = as_vector(p, "p", 2), as_vector(q, "q", 2)
        length = math.dist(p, q)
        if length <= 1e-12 * max(math.hypot(*p), math.hypot(*q)):
            raise InputError("line_ends_coincide")
        w = np.array([p[1] - q[1], q[0] - p[0]]) / length
        return cls(w, -float(w @ p))

    @classmethod
    def centred(cls, w: ArrayLike, X: ArrayLike, y: ArrayLike) -> Self:
        """The line with normal w midway between the lowest positive and the highest negative."""
        scores = cls(w).score(X)
        signs = as_plus_minus(y, len(scores))
        if abs(signs.sum()) == len(signs):
            raise InputError("one_class" if len(signs) else "no_points")
        return cls(w, -(scores[signs > 0].min() + scores[signs < 0].max()) / 2, column_names(X))

    @property
    def norm(self) -> float:
        """‖w‖."""
        return math.hypot(*self.w)

    def scaled(self, k: float) -> Self:
        """The same line with every score multiplied by k."""
        k = as_number(k, "k")
        return type(self)(k * self.w, k * self.b, self.feature_names)

    def score(self, X: ArrayLike) -> Floats:
        """f(x) for each point."""
        check_columns(X, self.feature_names)
        points = as_points(X)
        if points.shape[1] != len(self.w):
            raise InputError("feature_mismatch", got=points.shape[1], expected=len(self.w))
        with np.errstate(over="ignore", invalid="ignore"):
            scores = points @ self.w + self.b
        if not np.isfinite(scores).all():
            raise InputError("scores_overflow")
        return scores

    def distance(self, X: ArrayLike) -> Floats:
        """f(x)/‖w‖: each point's distance from the line, positive on the side that w points to."""
        if self.norm == 0:
            raise InputError("line_zero_normal")
        return self.score(X) / self.norm

    def foot(self, X: ArrayLike) -> Floats:
        """For each point, the nearest point on the line."""
        return as_points(X) - np.outer(self.distance(X), self.w / self.norm)

    def margin(self, X: ArrayLike, y: ArrayLike) -> float:
        """The distance to the nearest point, or minus that to the worst mistake if there is one."""
        distances = self.distance(X)
        if not len(distances):
            raise InputError("no_points")
        return float((as_plus_minus(y, len(distances)) * distances).min())

    def mistakes(self, X: ArrayLike, y: ArrayLike) -> NDArray[np.bool_]:
        """Which points have y f(x) ≤ 0. A point on the line, to within rounding, is a mistake."""
        agreement = self._agreement(X, y)
        return agreement <= ROUNDING * (np.abs(as_points(X)) @ np.abs(self.w) + abs(self.b))

    def hinge(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """The hinge loss max(0, 1 − y f(x)) of each point."""
        return np.maximum(0.0, 1 - self._agreement(X, y))

    def _agreement(self, X: ArrayLike, y: ArrayLike) -> Floats:
        scores = self.score(X)
        return as_plus_minus(y, len(scores)) * scores


def as_plus_minus(y: ArrayLike, length: int) -> Floats:
    """Labels that must already be +1 or −1. One class alone is allowed."""
    signs = as_vector(y, "y", length)
    if (np.abs(signs) != 1).any():
        raise InputError("expected_signs")
    return signs
