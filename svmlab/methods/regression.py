"""Support vector regression: the flattest function whose ε-tube holds most of the points."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, Indices, Items, as_positive, as_vector, as_weights, read_only
from svmlab.errors import InputError
from svmlab.inputs.columns import Names, column_names
from svmlab.kernels.base import Kernel, KernelLike, as_kernel, matching_items, without_overflow
from svmlab.kernels.gram import check_gram_size
from svmlab.kernels.validity import require_valid
from svmlab.solvers.centring import centred, plain_bias
from svmlab.solvers.dual import EPSILON, Dual
from svmlab.solvers.gram import Gram, Selection, gram_of
from svmlab.solvers.problem import costs_of
from svmlab.solvers.smo import Outcome, optimize

MAX_POINTS = 5000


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
    feature_names: Names = None
    _centred: tuple[Kernel, float] | None = None  # the solver's kernel, and the bias to go with it

    @property
    def support(self) -> Indices:
        """The points that shape f. They lie on the tube's edge or outside it."""
        return np.flatnonzero(self.beta)

    def predict(self, X: Any) -> Floats:
        """f at each row of X."""
        items = matching_items(self.kernel, X, self.X, self.feature_names)
        kernel, bias = self._centred or (self.kernel, self.b)
        return without_overflow(kernel.weighted_sum, self.beta, self.X, items) + bias

    def tube(self, X: Any) -> tuple[Floats, Floats]:
        """The lower and upper edges, f − ε and f + ε."""
        f = self.predict(X)
        return f - self.epsilon, f + self.epsilon


def fit_svr(
    X: Any,
    y: ArrayLike,
    kernel: KernelLike,
    C: float = 1.0,
    epsilon: float = 0.1,
    weights: ArrayLike | None = None,
) -> SVR:
    """Minimize ½‖w‖² + C Σ max(0, |yᵢ − f(xᵢ)| − ε), with each term of the sum weighted."""
    kernel = as_kernel(kernel)
    items = read_only(kernel.items(X))
    check_gram_size(len(items), MAX_POINTS)
    y = as_vector(y, "y", len(items))
    costs = costs_of(as_positive(C, "C"), as_weights(weights, len(y)), len(y))
    epsilon = as_positive(epsilon, "ε", or_zero=True)
    require_valid(kernel, items)

    about_the_data = centred(kernel, items)
    beta, bias, slack = _solve(gram_of(about_the_data, items), y, costs, epsilon)
    b = plain_bias(about_the_data, bias, beta, items)
    return SVR(kernel, items, epsilon, beta, b, slack, column_names(X), (about_the_data, bias))


def _solve(gram: Gram, y: Floats, costs: Floats, epsilon: float) -> tuple[Floats, float, Floats]:
    """β, the bias and the slack.

    The dual is the classifier's, with every point in it twice: as a positive point that pulls f
    up to y − ε, and as a negative one that pulls it down to y + ε.
    """
    n, middle = len(y), float(np.median(y[costs > 0]))
    with np.errstate(all="ignore"):
        unit = _unit((y - middle)[costs > 0], epsilon, costs.max() * gram.diagonal.max())
        targets = np.concatenate([y - middle - epsilon, y - middle + epsilon]) / unit
        bounds = np.tile(costs, 2) / unit
    if not np.isfinite(targets).all():
        raise InputError("svr_precision")
    twice = Selection(gram, np.tile(np.arange(n), 2))
    dual = Dual(twice, np.repeat([1.0, -1.0], n), bounds, targets=targets)
    if optimize(dual) is not Outcome.OPTIMAL:
        raise InputError("svr_precision")

    beyond = dual.y * (dual.g + dual.level - dual.bias())
    doubt = dual.gap() + 4 * (dual.noise() + EPSILON * np.abs(targets))
    beyond[(np.abs(dual.beta) < bounds) | (beyond <= doubt)] = 0.0
    beta, slack = (unit * (values[:n] + values[n:]) for values in (dual.beta, beyond))
    return beta, middle + unit * dual.bias(), slack


def _unit(deviations: Floats, epsilon: float, reach: float) -> float:
    """A unit for y that makes f near 1, as the solver expects, whatever a few outliers say."""
    sizes = np.abs(deviations[deviations != 0])
    if not len(sizes):
        return 1.0
    typical = np.sort(sizes)[(len(sizes) - 1) // 2]
    unit = max(typical, min(epsilon, sizes.max()), 1e-6 * min(reach, sizes.max()))
    return math.ldexp(0.5, math.frexp(unit)[1])  # a power of two, so that |β| = C stays exact
