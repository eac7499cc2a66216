"""Putting the columns on one scale."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, as_points, read_only
from svmlab.errors import InputError


@dataclass(frozen=True, eq=False)
class Standardizer:
    """Subtracts a mean and divides by a standard deviation, column by column."""

    mean: Floats
    scale: Floats

    @classmethod
    def fit(cls, X: ArrayLike) -> Self:
        """Measure the training rows. A constant column gets the scale 1."""
        points = as_points(X)
        if not len(points):
            raise InputError("no_points")
        constant = (points == points[0]).all(axis=0)
        size = np.where(constant, 1.0, np.abs(points).max(axis=0))
        unit = np.ldexp(0.5, np.frexp(size)[1])  # a power of two: exact, and keeps squares finite
        shrunk = np.where(constant, 0.0, points / unit)
        mean = np.where(constant, points[0], unit * shrunk.mean(axis=0))
        return cls(read_only(mean), read_only(np.where(constant, 1.0, unit * shrunk.std(axis=0))))

    def transform(self, X: ArrayLike) -> Floats:
        """X in standard units."""
        return (self._matching(X) - self.mean) / self.scale

    def inverse(self, X: ArrayLike) -> Floats:
        """X back in its own units."""
        return self._matching(X) * self.scale + self.mean

    def _matching(self, X: ArrayLike) -> Floats:
        points = as_points(X)
        if points.shape[1] != len(self.mean):
            raise InputError("feature_mismatch", got=points.shape[1], expected=len(self.mean))
        return points
