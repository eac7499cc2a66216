"""Kernel ridge regression: f(x) = k(x)ᵀ (K + λI)⁻¹ y."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from svmlab.arrays import Floats, Items, as_floats, as_positive, read_only
from svmlab.errors import InputError
from svmlab.kernels.base import Kernel, as_kernel

MAX_POINTS = 10_000
WORST_CONDITION = 1e10
"""Beyond this condition number a Cholesky factor keeps too few digits."""


@dataclass(frozen=True, eq=False)
class RidgeModel:
    """f(x) = Σ coefficients[i] K(X[i], x)."""

    X: Items
    coefficients: Floats
    kernel: Kernel

    def predict(self, X: Any) -> Floats:
        """f at each row of X, with one column an output if y had columns."""
        return self.kernel(X, self.X) @ self.coefficients


def kernel_ridge(X: Any, y: ArrayLike, kernel: Kernel, ridge: float = 0) -> RidgeModel:
    """Minimise Σ (f(xᵢ) − yᵢ)² + ridge ‖f‖². y holds one number, or one row, a point.

    `ridge=0` is the limit of a small ridge, so coinciding points get the mean of their targets.
    """
    points, targets = read_only(as_kernel(kernel).items(X)), as_floats(y, "y")
    ridge = as_positive(ridge, "ridge", or_zero=True)
    if targets.ndim not in (1, 2) or len(targets) != len(points):
        raise InputError("one_target_each", points=len(points), shape=targets.shape)
    if not 1 <= len(points) <= MAX_POINTS:
        raise InputError("point_count", got=len(points), high=MAX_POINTS)
    return RidgeModel(points, read_only(solve_ridge(kernel(points), targets, ridge)), kernel)


def solve_ridge(gram: Floats, targets: Floats, ridge: float) -> Floats:
    """(gram + ridge I)⁻¹ targets, leaving out directions that the kernel cannot see."""
    if not len(gram):
        return np.zeros_like(targets)
    shifted = gram + ridge * np.eye(len(gram))
    factor, failed = lapack.dpotrf(shifted)
    if not failed and lapack.dpocon(factor, np.linalg.norm(shifted, 1))[0] > 1 / WORST_CONDITION:
        return lapack.dpotrs(factor, targets)[0]
    values, vectors = visible_modes(gram)
    values = values + ridge
    inverse = np.divide(1, values, out=np.zeros_like(values), where=values != 0)
    return (vectors * inverse) @ (vectors.T @ targets)


def visible_modes(gram: Floats) -> tuple[Floats, Floats]:
    """Eigenvalues and eigenvectors (as columns), without those that are zero up to rounding."""
    values, vectors = np.linalg.eigh(gram)
    visible = np.abs(values) > rounding_level(values)
    return values[visible], vectors[:, visible]


def rounding_level(eigenvalues: Floats) -> float:
    """The size below which a computed eigenvalue cannot be told from zero."""
    return float(len(eigenvalues) * np.finfo(float).eps * np.abs(eigenvalues).max())
