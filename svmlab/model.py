"""A trained support vector machine."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import ClassLabels, Floats, Indices, Items, as_vector, read_only
from svmlab.errors import InputError
from svmlab.inputs.columns import Names
from svmlab.kernels import Kernel
from svmlab.kernels.base import matching_items, without_overflow
from svmlab.lines import Line
from svmlab.solvers.centring import Centred, CentredLinear, plain_bias
from svmlab.solvers.dual import EPSILON, Dual
from svmlab.solvers.problem import Problem, costs_of
from svmlab.solvers.smo import TRUSTED_NOISE


class _NoWeights(InputError, AttributeError):
    """Also an AttributeError, so that `hasattr(model, "w")` answers."""


@dataclass(frozen=True, eq=False)
class Model:
    """The classifier f(x) = Σ αᵢ yᵢ K(xᵢ, x) + b that `fit` returns. Nothing in it can change."""

    X: Items = field(repr=False)
    """The training points."""
    y: Floats = field(repr=False)
    """Their labels as ±1."""
    classes: ClassLabels
    """The caller's two labels: the one for −1, then the one for +1."""
    kernel: Kernel
    C: float
    alpha: Floats = field(repr=False)
    """One multiplier a point. One that is at a bound equals 0 or its cost exactly."""
    converged: bool
    """False if the solver reached its limit of steps before the optimum."""
    kkt_gap: float
    """By how much, in units of score, the conditions for an optimum may be missed."""
    # Scores are computed as the solver computed them, about an origin inside the data.
    _centred: Kernel = field(repr=False)
    _bias: float = field(repr=False)
    _sums: Floats = field(repr=False)
    weights: Floats | None = field(default=None, repr=False)
    """Each point's weight, if the caller gave any."""
    feature_names: Names = field(default=None, repr=False)
    """The columns' names, if X was a data frame. A frame to be scored must have the same."""

    @classmethod
    def _of(cls, problem: Problem, dual: Dual, converged: bool) -> Self:
        centred = problem.centred_kernel
        with np.errstate(all="ignore"):
            gap = dual.widest_gap(
                centred.offsets(problem.X) if isinstance(centred, Centred) else None
            )
        return cls(
            X=problem.X,
            y=problem.y,
            classes=problem.classes,
            kernel=problem.kernel,
            C=problem.C,
            alpha=read_only(np.abs(dual.beta)),
            converged=converged,
            kkt_gap=gap,
            _centred=centred,
            _bias=dual.bias(),
            _sums=dual.sums(),
            weights=problem.weights,
            feature_names=problem.feature_names,
        )

    @cached_property
    def costs(self) -> Floats:
        """The upper bound of each multiplier: C times the point's weight."""
        return read_only(costs_of(self.C, self.weights, len(self.y)))

    @cached_property
    def support(self) -> Indices:
        """The indices of the support vectors, the points with α > 0."""
        return read_only(np.flatnonzero(self.alpha))

    @cached_property
    def b(self) -> float:
        """The bias. With no α strictly between 0 and C, the middle of its optimal interval."""
        return plain_bias(self._centred, self._bias, self.alpha * self.y, self.X)

    @cached_property
    def w(self) -> Floats:
        """The weights Σ α y x, under the linear kernel only."""
        if not isinstance(self._centred, CentredLinear):
            raise _NoWeights("w_needs_linear")
        return read_only((self.alpha * self.y) @ (self.X - self._centred.anchor))

    @property
    def line(self) -> Line:
        """The boundary w·x + b = 0, under the linear kernel only."""
        return Line(self.w, self.b, self.feature_names)

    @property
    def training_scores(self) -> Floats:
        """f(x) for each training point, which the solver has worked out already."""
        return self._sums + self._bias

    @cached_property
    def slack(self) -> Floats:
        """ξ = max(0, 1 − y f(x)) for each training point; at the optimum, exactly 0 if α < C."""
        slack = np.maximum(0.0, 1 - self.y * self.training_scores)
        if self.converged:
            doubt = min(self.kkt_gap, TRUSTED_NOISE) + 4 * EPSILON
            slack[(self.alpha < self.costs) | (slack <= doubt)] = 0.0
        return read_only(slack)

    @cached_property
    def margin(self) -> float:
        """1/‖w‖ in feature space. Infinite if w = 0, or if an invalid kernel makes ‖w‖² < 0."""
        zero = self._squared_norm <= 100 * EPSILON * self._rounding
        return math.inf if zero else 1 / math.sqrt(self._squared_norm)

    @property
    def dual_objective(self) -> float:
        """Σα − ½ αᵀQα, where Qᵢⱼ = yᵢ yⱼ K(xᵢ, xⱼ)."""
        return float(self.alpha.sum()) - self._squared_norm / 2

    @property
    def primal_objective(self) -> float:
        """½‖w‖² + C Σξ, with each ξ weighted. At the optimum it equals the dual objective."""
        total_slack = float(self.slack.sum() if self.weights is None else self.weights @ self.slack)
        return self._squared_norm / 2 + (self.C * total_slack if total_slack else 0.0)

    def decision_function(self, X: Any) -> Floats:
        """The score f(x) of each row of X. A positive score stands for the larger label."""
        items = matching_items(self.kernel, X, self.X, self.feature_names)
        return without_overflow(self._centred.weighted_sum, *self._terms, items) + self._bias

    def predict(self, X: Any) -> ClassLabels:
        """The label of each row of X. A score of exactly 0 gives the smaller label."""
        return self.classes[(self.decision_function(X) > 0).astype(np.intp)]

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """The score at every point (x, y) of a grid, of shape (len(ys), len(xs))."""
        if self.X.shape[1:] != (2,):
            raise InputError("grid_needs_plane")
        axes = as_vector(xs, "xs"), as_vector(ys, "ys")
        return without_overflow(self._centred.weighted_grid, *self._terms, *axes) + self._bias

    @cached_property
    def _terms(self) -> tuple[Floats, Items]:
        """The weights α y and the points of the sum in f. The linear kernel's match `w`."""
        rows = slice(None) if isinstance(self._centred, CentredLinear) else self.support
        return (self.alpha * self.y)[rows], self.X[rows]

    @cached_property
    def _rounding(self) -> float:
        """The typical rounding error in αᵀQα."""
        weights, points = self._terms
        return EPSILON * float(weights * np.abs(self._centred.diagonal(points)) @ weights)

    @cached_property
    def _squared_norm(self) -> float:
        """‖w‖² = αᵀQα."""
        if isinstance(self._centred, CentredLinear):
            return float(self.w @ self.w)
        weights, points = self._terms
        square, rounding = float(weights @ self._sums[self.support]), self._rounding
        if abs(square) >= 1e7 * rounding or len(points) > 2000:
            return square
        # Huge multipliers nearly cancel, along eigenvectors whose eigenvalues are only rounding.
        values, vectors = np.linalg.eigh(self._centred.matrix(points, points))
        real = np.abs(values) > 8 * EPSILON * np.abs(values).max()
        cleaned = float(values[real] @ (weights @ vectors[:, real]) ** 2)
        return cleaned if abs(cleaned - square) <= 4 * rounding else square
