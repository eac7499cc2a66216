"""Support vector regression: the flattest function whose ε-tube holds most of the points."""

import warnings
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, Indices, Items, as_positive, as_vector, read_only
from svmlab.errors import InputError
from svmlab.kernels.base import Kernel, as_kernel
from svmlab.kernels.gram import GramTest, check_gram_size, gram_test

MAX_POINTS = 1000
PRECISION = 1e-5
"""Residuals are trusted to this fraction of the targets' range."""


@dataclass(frozen=True, eq=False)
class SVR:
    """f(x) = Σ βᵢ K(xᵢ, x) + b, where β is 0 inside the tube and ±C outside it."""

    kernel: Kernel
    X: Items
    epsilon: float
    beta: Floats
    b: float
    slack: Floats
    """How far outside the tube each training point lies, or 0."""

    @property
    def support(self) -> Indices:
        """The points that shape f. They lie on the tube's edge or outside it."""
        return np.flatnonzero(self.beta)

    def predict(self, X: Any) -> Floats:
        return self.kernel(X, self.X) @ self.beta + self.b

    def tube(self, X: Any) -> tuple[Floats, Floats]:
        """The lower and upper edges, f − ε and f + ε."""
        f = self.predict(X)
        return f - self.epsilon, f + self.epsilon


def fit_svr(X: Any, y: ArrayLike, kernel: Kernel, C: float = 1.0, epsilon: float = 0.1) -> SVR:
    """Minimize ½‖w‖² + C Σ max(0, |yᵢ − f(xᵢ)| − ε)."""
    X = read_only(as_kernel(kernel).items(X))
    check_gram_size(len(X), MAX_POINTS)
    y = as_vector(y, "y", len(X))
    C = as_positive(C, "C")
    epsilon = as_positive(epsilon, "ε", or_zero=True)
    gram = gram_test(kernel(X))
    gram.require_pass()

    flat_tube_fits = np.ptp(y) <= 2 * epsilon
    beta = np.zeros(len(y)) if flat_tube_fits else _solve_dual(gram, y, C, epsilon)
    b, residuals = _offset(y - gram.matrix @ beta, epsilon)

    # The solver only approaches zero. At the optimum either β or the room to the edge is zero,
    # so whichever is smaller, on its own scale, is taken to be.
    room = epsilon - np.sign(beta) * residuals
    beta[np.abs(beta) * np.ptp(y) < room * np.abs(beta).max()] = 0
    b, residuals = _offset(y - gram.matrix @ beta, epsilon)

    slack = np.maximum(0, np.abs(residuals) - epsilon)
    duality_gap = np.sum(C * slack + epsilon * np.abs(beta) - beta * residuals)
    if not abs(duality_gap) <= PRECISION * np.ptp(y) * C * len(y):
        raise InputError("svr_precision")
    slack[slack <= PRECISION * np.ptp(y)] = 0
    return SVR(kernel, X, epsilon, beta, b, slack)


def _offset(gaps: Floats, epsilon: float) -> tuple[float, Floats]:
    """The b with the least total slack, and the residuals y − f that it leaves."""
    b = float(np.median([gaps - epsilon, gaps + epsilon]))
    return b, gaps - b


def _solve_dual(gram: GramTest, y: Floats, C: float, epsilon: float) -> Floats:
    """Maximize y·β − ε‖β‖₁ − ½ βᵀKβ subject to Σβ = 0 and |βᵢ| ≤ C."""
    import cvxpy as cp

    # The solver wants numbers near 1, so it works on u = β / unit and on y scaled to its range.
    spread, largest = np.ptp(y), max(gram.eigenvalues[0], gram.tolerance)
    unit = C if C * largest < spread else np.sqrt(C * spread / largest)
    u = cp.Variable(len(y))
    gain = (y - y.mean()) / spread @ u - epsilon / spread * cp.norm1(u)
    curvature = cp.quad_form(u, cp.psd_wrap(gram.matrix * (unit / spread)))
    problem = cp.Problem(cp.Maximize(gain - curvature / 2), [cp.sum(u) == 0, cp.abs(u) <= C / unit])
    # The caller judges the answer by its duality gap, not by the solver's own doubts.
    with warnings.catch_warnings(action="ignore", category=UserWarning), suppress(cp.SolverError):
        problem.solve(cp.CLARABEL, tol_gap_abs=1e-12, tol_gap_rel=1e-12, tol_feas=1e-12)
    if u.value is None:
        raise InputError("svr_precision")
    return np.clip(unit * u.value, -C, C)
