"""Several classes, from several two-class machines."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import ClassLabels, Floats, Indices, Items, read_only
from svmlab.errors import InputError
from svmlab.kernels.base import KernelLike, matching_items
from svmlab.kernels.blocks import matrix_times
from svmlab.model import Model
from svmlab.solvers.centring import centred
from svmlab.solvers.examples import Examples
from svmlab.solvers.gram import gram_of, part_of
from svmlab.solvers.problem import Problem, as_cost

SCHEMES = ("one-vs-one", "one-vs-rest")


@dataclass(frozen=True, eq=False)
class MulticlassModel:
    """The machines that `fit_multiclass` trained, and their joint answer."""

    classes: ClassLabels
    """The labels, in rising order."""
    scheme: str
    models: tuple[Model, ...] = field(repr=False)
    """One for each pair of classes, in the order (0, 1), (0, 2), …, (1, 2), …, or else one for
    each class, with the labels False and True."""
    support: Indices = field(repr=False)
    """The training points that are a support vector of any machine."""
    coefficients: Floats = field(repr=False)
    """α y, with one row for each of those points and one column a machine."""
    _vectors: Items = field(repr=False)

    def scores(self, X: Any) -> Floats:
        """Every machine's score, one row a point. Each kernel value is computed once for all."""
        first = self.models[0]
        items = matching_items(first.kernel, X, first.X, first.feature_names)
        sums = matrix_times(first._centred, items, self._vectors, self.coefficients)
        return sums + [model._bias for model in self.models]

    def decision_function(self, X: Any) -> Floats:
        """One column a class: its number of votes, or its score against the rest."""
        scores = self.scores(X)
        return votes(scores, len(self.classes)) if self.scheme == "one-vs-one" else scores

    def predict(self, X: Any) -> ClassLabels:
        """The label of each row of X. A tie gives the smallest label."""
        return self.classes[self.decision_function(X).argmax(axis=1)]


def fit_multiclass(
    X: Any,
    y: ArrayLike,
    kernel: KernelLike | None = None,
    C: float = 1.0,
    scheme: str = "one-vs-one",
    weights: ArrayLike | None = None,
) -> MulticlassModel:
    """Train a machine for each pair of classes, or with "one-vs-rest" one for each class."""
    if not isinstance(scheme, str) or scheme not in SCHEMES:
        raise InputError("unknown_scheme", value=repr(scheme))
    examples, C = Examples.checked(X, y, kernel, weights), as_cost(C)
    shared_kernel = centred(examples.kernel, examples.X)
    gram = gram_of(shared_kernel, examples.X, shared=len(examples.classes) > 2)

    tasks = two_class_tasks(examples, scheme)
    models, coefficients = [], np.zeros((len(examples.X), len(tasks)))
    for column, (rows, positive, classes) in enumerate(tasks):
        problem = Problem.of(examples, rows, positive, classes, C, shared_kernel)
        dual, converged = problem.solve(part_of(gram, rows))
        models.append(Model._of(problem, dual, converged))
        coefficients[rows, column] = dual.beta
    support = np.flatnonzero(coefficients.any(axis=1))
    found = map(read_only, (support, coefficients[support], examples.X[support]))
    return MulticlassModel(read_only(examples.classes), scheme, tuple(models), *found)


def two_class_tasks(examples: Examples, scheme: str) -> list[tuple[Indices, int, ClassLabels]]:
    """For each machine: its rows, the place of its positive class, and its two labels."""
    codes, classes = examples.codes, examples.classes
    if scheme == "one-vs-rest":
        return [(np.arange(len(codes)), k, np.array([False, True])) for k in range(len(classes))]
    return [
        (np.flatnonzero((codes == j) | (codes == k)), k, classes[[j, k]])
        for j, k in pairs(len(classes))
    ]


def pairs(count: int) -> list[tuple[int, int]]:
    """The pairs of classes, in the order of the machines."""
    return list(combinations(range(count), 2))


def votes(scores: Floats, count: int) -> Floats:
    """Each class's votes, from the pairs' scores along the last axis."""
    tally = np.zeros((*scores.shape[:-1], count))
    for column, (j, k) in enumerate(pairs(count)):
        tally[..., k] += scores[..., column] > 0
        tally[..., j] += scores[..., column] <= 0
    return tally
