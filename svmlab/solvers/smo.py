"""Sequential minimal optimization: rounds of pair steps, each closed by a Newton step.

The pair step is that of svmlab/textbook/smo.py, in the signed multipliers β = α y of dual.py.
"""

import math
from enum import Enum, auto

import numpy as np
from scipy.linalg.blas import daxpy

from svmlab.solvers.bounds import settle_on_bounds
from svmlab.solvers.dual import EPSILON, Dual
from svmlab.solvers.newton import MAX_FREE, newton_step

TRUSTED_NOISE = 3e-5
"""The most rounding error that a score may carry: α·K of about 10¹¹."""
HOPELESS_NOISE = 0.02
PAIRS_A_ROUND = 24


class Outcome(Enum):
    OPTIMAL = auto()
    OUT_OF_STEPS = auto()
    IMPRECISE = auto()  # at the optimum, as far as rounding lets one see, which is not far enough
    RUNAWAY = auto()  # the multipliers grew until the scores were all rounding error


def best_pair(dual: Dual, tolerance: float) -> tuple[int, int] | None:
    """The i to raise and the j to lower, or None if no gᵢ − gⱼ exceeds `tolerance`.

    i has the steepest gradient. j then promises the greatest gain, which is
    (gᵢ − gⱼ)² / 2‖φ(xᵢ) − φ(xⱼ)‖²: second-order selection.
    """
    g = dual.g
    i = int((g + dual.no_rise).argmax())
    slopes = g + dual.no_fall
    slopes -= g.item(i)
    j = int((slopes / dual.distances(i)).argmin())
    if slopes.item(j) < -tolerance:
        return i, j
    j = int(slopes.argmin())
    return (i, j) if slopes.item(j) < -tolerance else None


def move_pair(dual: Dual, i: int, j: int) -> float:
    """Raise βᵢ and lower βⱼ to the top of their parabola, or to a bound. Returns the step."""
    beta, g = dual.beta, dual.g
    row_i, row_j = dual.gram.row(i), dual.gram.row(j)
    own = row_i.item(i) + row_j.item(j)
    # Equal points have no curvature and an invalid kernel's can be negative: both go far.
    curvature = max(own - 2 * row_i.item(j), EPSILON * abs(own), dual.least_curvature)
    old_i, old_j, top, bottom = beta.item(i), beta.item(j), dual.high.item(i), dual.low.item(j)
    step = min((g.item(i) - g.item(j)) / curvature, top - old_i, old_j - bottom)

    reach = step * (1 + 4 * EPSILON)  # land on a bound exactly, not a rounding short of it
    beta[i] = new_i = top if reach >= top - old_i else old_i + step
    beta[j] = new_j = bottom if reach >= old_j - bottom else old_j - step
    dual.no_rise[i], dual.no_fall[i] = 0.0 if new_i < top else -math.inf, 0.0
    dual.no_rise[j], dual.no_fall[j] = 0.0, 0.0 if new_j > bottom else math.inf
    daxpy(row_i, g, len(g), -step)  # g −= step · (Kᵢ − Kⱼ), in place
    daxpy(row_j, g, len(g), step)
    return step


def step_limit(n: int) -> int:
    """How many pair steps a problem with n points may take."""
    return 20_000 + 100 * n


def optimize(dual: Dual) -> Outcome:
    """Take `dual` to its optimum, or to a local one if the kernel is invalid."""
    with np.errstate(all="ignore"):  # a runaway may overflow before it is noticed
        outcome = _climb(dual)
        if outcome is not Outcome.OPTIMAL:
            return outcome
        scores = np.abs(dual.sums() + dual.bias())
        noise = (dual.noise() / np.maximum(scores, 1.0)).max()
        if not max(noise, dual.gap() / 3) <= TRUSTED_NOISE:
            return Outcome.IMPRECISE
        settle_on_bounds(dual)
    return outcome


def _climb(dual: Dual) -> Outcome:
    n, too_far = len(dual.y), 1 / (EPSILON**2 * dual.scale)
    steps, patience = step_limit(n), 1.0
    tolerance = patience * dual.tolerance()
    pairs = 3 if dual.beta.any() else PAIRS_A_ROUND  # a warm start has few multipliers to free
    newton_step(dual, tolerance)  # often all that a warm start needs
    while steps > 0:
        steps -= pairs
        for _ in range(pairs):
            pair = best_pair(dual, tolerance)
            if pair is None or move_pair(dual, *pair) > too_far:
                break
        if pair is not None:
            newton_step(dual, tolerance)
        if not dual.noise()[dual.beta != 0].max(initial=0.0) < HOPELESS_NOISE:
            return Outcome.RUNAWAY
        tolerance = patience * dual.tolerance()
        if dual.gap() <= tolerance:
            dual.restart(dual.beta)
            if dual.gap() <= tolerance:
                return Outcome.OPTIMAL
            patience *= 1.5  # the running gradient was off: rounding is worse than estimated
        pairs = min(3 * pairs, _pairs_worth_a_newton_step(len(dual.free()), n))
    dual.restart(dual.beta)
    return Outcome.OUT_OF_STEPS


def _pairs_worth_a_newton_step(free: int, n: int) -> int:
    """How many pair steps take about as long as one Newton step, so that neither dominates."""
    m = min(free, MAX_FREE)
    return PAIRS_A_ROUND + int((m**3 / 20 + 20 * m**2 + m * n) / (6000 + 4 * n))
