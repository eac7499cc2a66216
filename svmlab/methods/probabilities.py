"""Platt scaling: probabilities from scores, by a logistic curve fitted to held-out scores."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import expit

from svmlab.arrays import ClassLabels, Floats, as_floats, as_signs, as_vector, as_whole
from svmlab.errors import InputError
from svmlab.evaluation.held_out import fold_scores
from svmlab.evaluation.splits import stratified_folds
from svmlab.methods.multiclass import MulticlassModel, pairs
from svmlab.model import Model
from svmlab.solvers.examples import Examples


@dataclass(frozen=True)
class PlattCurve:
    """The probability of the larger label is 1 / (1 + exp(−slope · score − intercept))."""

    slope: float
    intercept: float

    def __call__(self, scores: ArrayLike) -> Floats:
        return expit(self.slope * as_floats(scores, "scores") + self.intercept)


@dataclass(frozen=True, eq=False)
class CalibratedModel:
    """A model, with one curve for each of its machines."""

    model: Model | MulticlassModel
    curves: tuple[PlattCurve, ...]

    @property
    def classes(self) -> ClassLabels:
        return self.model.classes

    def probabilities(self, X: Any) -> Floats:
        """One row a point and one column a class. Each row sums to 1."""
        if isinstance(self.model, Model):
            return self.from_scores(self.model.decision_function(X)[:, None])
        return self.from_scores(self.model.scores(X))

    def from_scores(self, scores: Floats) -> Floats:
        """The probabilities, from one column of scores a machine."""
        each = np.column_stack([f(column) for f, column in zip(self.curves, scores.T, strict=True)])
        if isinstance(self.model, MulticlassModel) and self.model.scheme == "one-vs-rest":
            each = np.maximum(each, np.finfo(float).tiny)
            return each / each.sum(axis=1, keepdims=True)
        if len(self.classes) == 2:
            return np.hstack([1 - each, each])
        return coupled(each, len(self.classes))


def calibrate(model: Model | MulticlassModel, folds: int = 5, seed: int = 0) -> CalibratedModel:
    """Train each machine again without each fold, and fit its curve to the held-out scores.

    A machine's scores on its own training points would make it look surer than it is.
    """
    if not isinstance(model, Model | MulticlassModel):
        raise InputError("expected_model", kind=type(model).__name__)
    machines = [model] if isinstance(model, Model) else model.models
    folds = as_whole(folds, "folds", 2)
    return CalibratedModel(model, tuple(_held_out_curve(each, folds, seed) for each in machines))


def platt_curve(y: ArrayLike, scores: ArrayLike) -> PlattCurve:
    """The curve under which the labels are most likely, given their scores."""
    positive = as_signs(y)[0] > 0
    scores = as_vector(scores, "scores", len(positive))
    # Platt's targets stop short of 0 and 1, which keeps the slope finite on separable scores.
    ups, downs = positive.sum(), (~positive).sum()
    targets = np.where(positive, (ups + 1) / (ups + 2), 1 / (downs + 2))
    middle, unit = float(np.median(scores)), float(np.ptp(scores))
    if unit <= 1e-12 * np.abs(scores).max():  # the scores differ by rounding alone
        unit = np.inf
    inputs = np.column_stack([(scores - middle) / unit, np.ones(len(scores))])

    def loss(line: Floats) -> tuple[float, Floats]:
        odds = inputs @ line
        return np.sum(np.logaddexp(0, odds) - targets * odds), (expit(odds) - targets) @ inputs

    slope, level = minimize(loss, np.zeros(2), jac=True, options={"gtol": 1e-9}).x
    return PlattCurve(float(slope / unit), float(level - slope / unit * middle))


def coupled(pairwise: Floats, count: int) -> Floats:
    """The p that best fits every pair's odds: it minimizes Σ (rⱼₖ pₖ − rₖⱼ pⱼ)², with Σp = 1.

    rₖⱼ is the probability of class k, given that the class is j or k.
    """
    system = np.zeros((len(pairwise), count + 1, count + 1))
    system[:, -1, :-1] = system[:, :-1, -1] = 1.0
    for r, (j, k) in zip(pairwise.clip(1e-7, 1 - 1e-7).T, pairs(count), strict=True):
        system[:, j, j] += r**2
        system[:, k, k] += (1 - r) ** 2
        system[:, j, k] = system[:, k, j] = -r * (1 - r)
    return np.linalg.solve(system, np.eye(count + 1)[-1])[:, :-1].clip(0, 1)


def _held_out_curve(model: Model, folds: int, seed: int) -> PlattCurve:
    counted = model.costs > 0
    y, weights = model.y[counted], None if model.weights is None else model.weights[counted]
    examples = Examples.checked(model.X[counted], y, model.kernel, weights)
    sizes = np.bincount(examples.codes)
    if sizes.min() < 2:  # a lone point cannot be held out, and Platt's targets cap it at ⅔
        return platt_curve(y, model.decision_function(examples.X))
    fold_of = stratified_folds(y, min(folds, sizes.min()), seed)
    tests = [np.flatnonzero(fold_of == fold) for fold in range(fold_of.max() + 1)]
    scores = [each[0, :, 0] for each in fold_scores(examples, [model.C], tests)]
    return platt_curve(y[np.concatenate(tests)], np.concatenate(scores))
