"""The SVM as a quadratic program for cvxpy, made safe for any scale of data.

General solvers can report success on badly scaled input and be wrong, so the data are centred
and scaled on the way in, and every answer is held to the KKT conditions on the way out.
The plain programs are in svmlab/textbook/programs.py.
"""

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import cvxpy as cp
import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, read_only
from svmlab.errors import InputError, NotAKernelError
from svmlab.inputs.rounding import precision_of
from svmlab.kernels.base import KernelLike, without_overflow
from svmlab.model import Model
from svmlab.solvers.centring import middle
from svmlab.solvers.dual import EPSILON
from svmlab.solvers.problem import Problem
from svmlab.solvers.starts import repaired

AGREEMENT = 1e-6
"""How closely cvxpy's objective must match one that satisfies the KKT conditions."""


@dataclass(frozen=True, eq=False)
class PrimalSolution:
    """The line, each point's slack ξ, and ½‖w‖² + C Σξ."""

    w: Floats
    b: float
    slack: Floats
    objective: float


@dataclass(frozen=True, eq=False)
class DualSolution:
    """The multipliers, and Σα − ½ αᵀQα as cvxpy found it."""

    alpha: Floats
    objective: float


def _primal(X: Floats, y: Floats, C: float) -> PrimalSolution | None:
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    margins = cp.multiply(y, X @ w + b)
    if math.isinf(C):
        objective, constraints = cp.sum_squares(w) / 2, [margins >= 1]
    else:
        xi = cp.Variable(len(y))
        objective, constraints = (
            cp.sum_squares(w) / 2 + C * cp.sum(xi),
            [margins >= 1 - xi, xi >= 0],
        )
    # The solver's tolerances are partly absolute, and a small C would hide beneath them.
    if not _solved(cp.Problem(cp.Minimize(objective / min(C, 1.0)), constraints)):
        return None
    slack = np.maximum(0.0, 1 - np.asarray(margins.value))
    return PrimalSolution(np.asarray(w.value), _number(b), slack, _number(objective))


def _dual(features: Floats, y: Floats, costs: Floats) -> DualSolution | None:
    alpha = cp.Variable(len(y))
    if 3 * features.shape[1] < len(y):  # ‖w‖² either way; this one is quicker for few features
        squared_norm = cp.sum_squares(features.T @ cp.multiply(alpha, y))
    else:
        Q = np.outer(y, y) * (features @ features.T)
        squared_norm = cp.quad_form(alpha, cp.psd_wrap(Q))
    objective = cp.sum(alpha) - squared_norm / 2
    constraints = [alpha >= 0, y @ alpha == 0]
    if len(bounded := np.flatnonzero(np.isfinite(costs))):
        constraints.append(alpha[bounded] <= costs[bounded])
    if not _solved(cp.Problem(cp.Maximize(objective), constraints)):
        return None
    return DualSolution(np.asarray(alpha.value), _number(objective))


def solve_primal(X: ArrayLike, y: ArrayLike, C: float = 1.0) -> PrimalSolution:
    """Minimize ½‖w‖² + C Σξ subject to y (w·x + b) ≥ 1 − ξ and ξ ≥ 0."""
    problem = Problem.checked(X, y, None, C, "qp")
    optimum = Model._of(problem, *problem.solve(problem.gram()))  # only to check against
    centre = middle(problem.X)
    radius = float(np.abs(problem.X - centre).max()) or 1.0
    for unit in (radius, 1.0):  # measuring x in this unit multiplies w by it, and C by its square
        found = _primal((problem.X - centre) / unit, problem.y, problem.C * unit**2)
        if found and _agrees(found.objective / unit**2, optimum):
            w = found.w / unit
            b = found.b - float(w @ centre)
            return PrimalSolution(
                read_only(w), b, read_only(found.slack), found.objective / unit**2
            )
    raise InputError("qp_failed")


def solve_dual(
    X: Any, y: ArrayLike, C: float = 1.0, kernel: KernelLike | None = None
) -> DualSolution:
    """Maximize Σα − ½ αᵀQα subject to 0 ≤ α ≤ C and Σ α y = 0."""
    model, objective = polished_dual(Problem.checked(X, y, kernel, C, "qp"))
    if not _agrees(objective, model):
        raise InputError("qp_failed")
    return DualSolution(model.alpha, objective)


def polished_dual(problem: Problem) -> tuple[Model, float]:
    """The model from cvxpy's multipliers, and cvxpy's own value of the objective.

    An interior-point method never quite reaches a bound. Newton's step, and pair steps if it
    is not enough, take its answer the rest of the way.
    """
    problem.check_solvable()
    gram, costs = problem.gram(), problem.costs
    for found in rough_duals(problem):
        alpha = found.alpha.copy()
        alpha[alpha < 1e-8 * alpha.max()] = 0.0
        alpha = np.where(alpha > (1 - 1e-8) * costs, costs, alpha)
        model = Model._of(problem, *problem.solve(gram, repaired(alpha, problem.y, costs)))
        if _agrees(found.objective, model, 1e-3):
            return model, found.objective
    problem.solve(gram)  # raises a more telling error if the problem itself is at fault
    raise InputError("qp_failed")


def rough_duals(problem: Problem) -> Iterator[DualSolution]:
    """cvxpy's own answers, untouched by SMO, to ever less likely scalings of the problem."""
    features = _features(problem)
    scale = float(np.abs(problem.gram().diagonal).max()) or 1.0
    # Measure α in a unit near its size: 1/K with a wide street, C when points pay for slack.
    for unit, cap in _units(float(problem.costs.max()), scale):
        caps = problem.costs if math.isfinite(cap) else np.where(problem.costs > 0, cap, 0.0)
        if found := _dual(features * math.sqrt(unit), problem.y, caps / unit):
            yield DualSolution(unit * found.alpha, unit * found.objective)


def _units(C: float, scale: float) -> list[tuple[float, float]]:
    """Units for α to try in turn, each with the upper bound to state."""
    units = [(min(C, 1 / scale), C)]
    if math.isfinite(C) and C * scale > 1:
        units += [(C, C), (math.sqrt(C / scale), C), (1 / scale, math.inf)]
    return units + [(size / scale, math.inf) for size in (1e4, 1e8) if size < C * scale]


def _features(problem: Problem) -> Floats:
    """Rows φ(x) whose dot products are the Gram matrix. They exist only if the kernel is valid."""
    K = without_overflow(problem.centred_kernel.matrix, problem.X, problem.X)
    rounding, K = max(1e-8, 8 * precision_of(K).max()), K.astype(np.float64)
    if np.abs(K - K.T).max() > 10 * rounding * np.abs(K).max():
        raise NotAKernelError("qp_not_symmetric")
    values, vectors = np.linalg.eigh(K)
    if values[0] < -rounding * np.abs(values).max():
        lowest = np.linalg.eigvalsh(problem.kernel(problem.X))[0]
        raise NotAKernelError("qp_not_a_kernel", eigenvalue=float(lowest))
    keep = values >= 4 * EPSILON * values[-1]
    return vectors[:, keep] * np.sqrt(values[keep])


def _solved(program: cp.Problem) -> bool:
    with warnings.catch_warnings(action="ignore"):  # of inaccuracy, which is checked afterwards
        try:
            program.solve(cp.CLARABEL, tol_gap_abs=1e-10, tol_gap_rel=1e-10, tol_feas=1e-10)
        except cp.SolverError:
            return False
    return program.status in (cp.OPTIMAL, cp.OPTIMAL_INACCURATE)


def _number(expression: Any) -> float:
    return float(expression.value)


def _agrees(objective: float, optimum: Model, tolerance: float = AGREEMENT) -> bool:
    return optimum.converged and math.isclose(objective, optimum.dual_objective, rel_tol=tolerance)
