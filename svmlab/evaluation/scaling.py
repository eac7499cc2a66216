"""Putting the columns on one scale."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, as_points, read_only
from svmlab.errors import InputError
from svmlab.inputs.columns import Names, check_columns, column_names
from svmlab.inputs.rounding import constant_columns, precision_of


@dataclass(frozen=True, eq=False)
class Standardizer:
    """Subtracts a mean and divides by a standard deviation, column by column."""

    mean: Floats
    scale: Floats
    feature_names: Names = None

    @classmethod
    def fit(cls, X: ArrayLike) -> Self:
        """Measure the training rows. A column constant but for rounding gets the scale 1."""
        return cls._measure(as_points(X), precision_of(X), column_names(X))

    @classmethod
    def _measure(cls, points: Floats, precision: Floats, names: Names = None) -> Self:
        if not len(points):
            raise InputError("no_points")
        constant = constant_columns(points, precision)
        size = np.where(constant, 1.0, np.abs(points).max(axis=0))
        unit = np.ldexp(0.5, np.frexp(size)[1])  # a power of two: exact, and keeps squares finite
        first = points[0] / unit
        shrunk = points / unit - first  # long sums of large, nearly equal numbers lose digits
        mean = unit * (first + shrunk.mean(axis=0))
        scale = np.where(constant, 1.0, unit * np.where(constant, 0.0, shrunk).std(axis=0))
        return cls(read_only(mean), read_only(scale), names)

    def transform(self, X: ArrayLike) -> Floats:
        """X in standard units."""
        return (self._matching(X) - self.mean) / self.scale

    def inverse(self, X: ArrayLike) -> Floats:
        """X back in its own units."""
        return self._matching(X) * self.scale + self.mean

    def _matching(self, X: ArrayLike) -> Floats:
        check_columns(X, self.feature_names)
        points = as_points(X)
        if points.shape[1] != len(self.mean):
            raise InputError("feature_mismatch", got=points.shape[1], expected=len(self.mean))
        return points
