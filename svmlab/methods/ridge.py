"""Kernel ridge regression: f(x) = k(x)ᵀ (K + λI)⁻¹ y."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack, lu_factor, lu_solve

from svmlab.arrays import Floats, Items, as_floats, as_positive, read_only
from svmlab.errors import InputError
from svmlab.inputs.columns import Names, column_names
from svmlab.inputs.rounding import precision_of
from svmlab.kernels.base import Kernel, KernelLike, as_kernel, matching_items, without_overflow
from svmlab.kernels.blocks import matrix_times, whole_matrix
from svmlab.methods.least_squares import explicit_features, feature_weights
from svmlab.solvers.centring import is_far

MAX_POINTS = 10_000
WORST_CONDITION = 1e10
"""Beyond this condition number a Cholesky factor keeps too few digits."""
MAX_EIGENVECTORS = 4000
"""Finding them takes the memory of five Gram matrices."""


@dataclass(frozen=True, eq=False)
class RidgeModel:
    """f(x) = Σ coefficients[i] K(X[i], x)."""

    X: Items
    coefficients: Floats
    kernel: Kernel
    feature_names: Names = None
    _w: Floats | None = None  # the weights of the explicit features, where the sum would cancel

    def predict(self, X: Any) -> Floats:
        """f at each row of X, with one column an output if y had columns."""
        items = matching_items(self.kernel, X, self.X, self.feature_names)
        if self._w is not None:
            return explicit_features(self.kernel, items) @ self._w
        return matrix_times(self.kernel, items, self.X, self.coefficients)


def kernel_ridge(X: Any, y: ArrayLike, kernel: KernelLike, ridge: float = 0) -> RidgeModel:
    """Minimise Σ (f(xᵢ) − yᵢ)² + ridge ‖f‖². y holds one number, or one row, a point.

    `ridge=0` is the limit of a small ridge, so coinciding points get the mean of their targets.
    """
    kernel, names = as_kernel(kernel), column_names(X)
    points, targets = read_only(kernel.items(X)), as_floats(y, "y")
    ridge = as_positive(ridge, "ridge", or_zero=True)
    if targets.ndim not in (1, 2) or len(targets) != len(points):
        raise InputError("one_target_each", points=len(points), shape=targets.shape)
    if not 1 <= len(points) <= MAX_POINTS:
        raise InputError("point_count", got=len(points), high=MAX_POINTS)
    precision = precision_of(without_overflow(kernel.matrix, points[:1], points[:1])).max()
    coefficients, w = _by_cholesky(whole_matrix(kernel, points), targets, ridge, precision), None
    if coefficients is None:
        found = feature_weights(kernel, points, targets, ridge)
        coefficients, w = found or (
            _nearly_singular(kernel, points, targets, ridge, precision),
            None,
        )
    return RidgeModel(points, read_only(coefficients), kernel, names, w)


def solve_ridge(gram: Floats, targets: Floats, ridge: float) -> Floats:
    """(gram + ridge I)⁻¹ targets, leaving out directions that the kernel cannot see."""
    if not len(gram):
        return np.zeros_like(targets)
    coefficients = _by_cholesky(gram.copy(), targets, ridge)
    return _by_modes(gram, targets, ridge) if coefficients is None else coefficients


def _by_cholesky(
    gram: Floats, targets: Floats, ridge: float, precision: float = 0
) -> Floats | None:
    """The quick way, or None if it keeps too few digits. It works in the memory of `gram`."""
    gram.flat[:: len(gram) + 1] += ridge
    norm = lapack.dlange("1", gram.T)  # LAPACK would copy a matrix that is stored row by row
    factor, failed = lapack.dpotrf(gram.T, overwrite_a=True)
    if failed or not lapack.dpocon(factor, norm)[0] > max(1 / WORST_CONDITION, precision):
        return None
    return lapack.dpotrs(factor, targets)[0]


def _nearly_singular(
    kernel: Kernel, X: Items, targets: Floats, ridge: float, precision: float
) -> Floats:
    gram = whole_matrix(kernel, X)
    if is_far(X, 1e4) and 0 < np.ptp(gram) < 0.1 * gram.max():
        raise InputError("far_from_origin")  # what rounding hides there is the data's whole shape
    if len(X) <= MAX_EIGENVECTORS:
        return _by_modes(gram, targets, ridge, precision)
    # A ridge at the level of rounding fades out the directions that `_by_modes` leaves out.
    least = max(len(X) * np.finfo(float).eps, precision) * (lapack.dlange("F", gram.T) or 1.0)
    gram.flat[:: len(X) + 1] += max(ridge, least)
    factors = lu_factor(gram.T, overwrite_a=True, check_finite=False)
    coefficients = lu_solve(factors, targets, check_finite=False)
    if ridge < least:  # take out what the kernel cannot see, which would only cancel in f
        coefficients -= least * lu_solve(factors, coefficients, check_finite=False)
    return coefficients


def _by_modes(gram: Floats, targets: Floats, ridge: float, precision: float = 0) -> Floats:
    values, vectors = visible_modes(gram, precision)
    values = values + ridge
    inverse = np.divide(1, values, out=np.zeros_like(values), where=values != 0)
    return (vectors * inverse) @ (vectors.T @ targets)


def visible_modes(gram: Floats, precision: float = 0) -> tuple[Floats, Floats]:
    """Eigenvalues and eigenvectors (as columns), without those that are zero up to rounding."""
    values, vectors = np.linalg.eigh(gram)
    visible = np.abs(values) > max(rounding_level(values), precision * np.abs(values).max())
    return values[visible], vectors[:, visible]


def rounding_level(eigenvalues: Floats) -> float:
    """The size below which a computed eigenvalue cannot be told from zero."""
    return float(len(eigenvalues) * np.finfo(float).eps * np.abs(eigenvalues).max())
