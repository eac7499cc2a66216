"""The primal and the dual problem, handed to cvxpy just as they are written."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def primal(X: ArrayLike, y: ArrayLike, C: float) -> tuple[np.ndarray, float]:
    """The best w and b, for points X and labels y of ±1. An infinite C is the hard margin."""
    import cvxpy as cp  # only now, since it takes a second

    X, y = _checked(X, y, C)
    w, b, xi = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(y))
    if np.isinf(C):
        bill = cp.sum_squares(w) / 2
        constraints = [cp.multiply(y, X @ w + b) >= 1]
    else:
        bill = cp.sum_squares(w) / 2 + C * cp.sum(xi)
        constraints = [cp.multiply(y, X @ w + b) >= 1 - xi, xi >= 0]
    _solve(cp.Problem(cp.Minimize(bill), constraints))
    return w.value, float(b.value)


def dual(K: ArrayLike, y: ArrayLike, C: float) -> np.ndarray:
    """The best α, for the Gram matrix K of a valid kernel and labels y of ±1."""
    import cvxpy as cp

    K, y = _checked(K, y, C)
    # cvxpy's own test would refuse eigenvalues such as −10⁻¹⁵, so psd_wrap turns it off below.
    if np.linalg.eigvalsh(K).min() < -1e-6 * np.abs(K).max() or not np.allclose(K, K.T):
        raise ValueError("K is not symmetric and positive semidefinite, so it is no Gram matrix.")
    alpha = cp.Variable(len(y))
    floor = cp.sum(alpha) - cp.quad_form(cp.multiply(alpha, y), cp.psd_wrap(K)) / 2
    constraints = [alpha >= 0, alpha <= C, alpha @ y == 0]
    _solve(cp.Problem(cp.Maximize(floor), constraints))
    return alpha.value


def _checked(matrix: ArrayLike, y: ArrayLike, C: float) -> tuple[np.ndarray, np.ndarray]:
    matrix, y = np.asarray(matrix, dtype=float), np.asarray(y, dtype=float)
    if set(y) != {-1, 1} or matrix.ndim != 2 or len(matrix) != len(y) or not C > 0:
        raise ValueError("This needs labels of both +1 and −1, a row for each label, and C > 0.")
    return matrix, y


def _solve(problem: Any) -> None:
    problem.solve("CLARABEL")
    if problem.status != "optimal":
        raise ValueError(f"cvxpy's verdict is “{problem.status}”. Scale the features, or lower C.")
