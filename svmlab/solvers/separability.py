"""Whether a hard margin exists, decided from the points themselves and not from a large C."""

import numpy as np
from scipy.optimize import nnls

from svmlab.arrays import Floats, Items
from svmlab.kernels import RBF, Kernel, Laplace, Linear, Polynomial
from svmlab.kernels.base import Multiple
from svmlab.kernels.features import monomial_count, monomials
from svmlab.solvers.centring import middle

TOUCHING = 1e-14
"""Hulls this close, relative to the data's extent, are apart by rounded coordinates only."""
MAX_MONOMIALS = 500


def separable(kernel: Kernel, X: Items, y: Floats) -> bool | None:
    """Whether the kernel can separate the classes. None where only its values can tell."""
    match kernel:
        case Linear():
            return _hulls_apart(X, y)
        case Polynomial(degree, coef0) if (
            coef0 >= 0 and monomial_count(X.shape[1], degree) <= MAX_MONOMIALS
        ):
            # With the lower degrees present, shifting the data changes nothing but the rounding.
            points = _unit_columns(X - middle(X) if coef0 > 0 else X)
            return _hulls_apart(monomials(points, degree, homogeneous=coef0 == 0), y)
        case RBF() | Laplace():  # bumps fit any labels, unless one place has both
            return set(map(tuple, X[y > 0].tolist())).isdisjoint(map(tuple, X[y < 0].tolist()))
        case Multiple(factor, inner):
            return factor > 0 and separable(inner, X, y)
    return None


def _hulls_apart(features: Floats, y: Floats) -> bool | None:
    """No hyperplane separates the classes exactly when their convex hulls share a point.

    That is, when some α ≥ 0 has Σ α y φ(x) = 0, Σ α y = 0 and Σ α = 1.
    """
    features = _unit_columns(features - middle(features))
    equations = np.vstack([features.T * y, y, np.ones(len(y))])
    sides = np.zeros(len(equations))
    sides[-1] = 1.0
    try:
        _, residual = nnls(equations, sides, maxiter=30 * len(y))
    except RuntimeError:  # out of iterations
        return None
    return bool(residual > TOUCHING)


def _unit_columns(X: Floats) -> Floats:
    extent = np.abs(X).max(axis=0)
    return X / np.where(extent > 0, extent, 1.0)
