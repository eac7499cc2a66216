"""Choosing a kernel and C by cross-validation."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmlab.arrays import ClassLabels, Floats, Items, as_labels, as_signs
from svmlab.errors import InputError
from svmlab.evaluation.scaling import Standardizer
from svmlab.evaluation.splits import stratified_folds
from svmlab.kernels import RBF, Kernel, Laplace, Linear, Polynomial
from svmlab.kernels.base import as_kernel, without_overflow
from svmlab.solvers.gram import Gram
from svmlab.solvers.problem import Problem, as_cost
from svmlab.solvers.starts import rescaled_start

SHARED_GRAM_UP_TO = 2000
_Mask = NDArray[np.bool_]


def cross_validate(
    X: Any,
    y: ArrayLike,
    kernels: Iterable[Kernel],
    Cs: Iterable[float],
    folds: int | ArrayLike = 5,
    seed: int = 0,
    standardize: bool = False,
) -> Floats:
    """The mean accuracy on held-out folds, of shape (len(kernels), len(Cs)).

    `folds` is a number of stratified folds, drawn with `seed`, or each row's fold.
    With `standardize`, the scaling is measured on each fold's training rows alone.
    """
    kernels, Cs = [as_kernel(k) for k in _as_list(kernels)], [as_cost(C) for C in _as_list(Cs)]
    held_out = _held_out(as_labels(y), folds, seed)
    problems = (Problem.checked(X, y, kernel, Cs[0], "smo") for kernel in kernels)
    return np.array([_mean_accuracy(problem, Cs, held_out, standardize) for problem in problems])


def _mean_accuracy(
    whole: Problem, Cs: list[float], held_out: list[_Mask], standardize: bool
) -> Floats:
    """One kernel's row of the table. The folds share one Gram matrix if they can."""
    K = None
    if not (standardize or whole.kernel == Linear() or len(whole.y) > SHARED_GRAM_UP_TO):
        K = without_overflow(whole.centred_kernel.matrix, whole.X, whole.X)
    accuracies = []
    for test in held_out:
        X = Standardizer.fit(whole.X[~test]).transform(whole.X) if standardize else whole.X
        problem = replace(whole, X=X[~test], y=whole.y[~test])
        sums: Callable[[Floats], Floats]
        if K is None:
            gram, sums = problem.gram(), partial(_sums_at, X[test], problem)
        else:
            gram, sums = Gram(K[~test][:, ~test]), K[test][:, ~test].dot
        scores = _scores_by_cost(problem, gram, Cs, sums)
        accuracies.append(((scores > 0) == (whole.y[test] > 0)).mean(axis=1))
    return np.mean(accuracies, axis=0)


def _scores_by_cost(
    problem: Problem, gram: Gram, Cs: list[float], sums: Callable[[Floats], Floats]
) -> Floats:
    """The test scores for each C. C climbs, and each optimum is the start for the next."""
    warm = not _maybe_invalid(problem.kernel)  # a local optimum must be the one that `fit` finds
    alpha: Floats | None = None
    scores, last = {}, 0.0
    for C in sorted(set(Cs)):
        start = rescaled_start(alpha, last, C) if warm and alpha is not None else None
        dual, converged = replace(problem, C=C).solve(gram, start)
        if not converged:
            raise InputError("search_not_converged", C=C)
        scores[C] = sums(dual.beta) + dual.bias()
        alpha, last = np.abs(dual.beta), C
    return np.array([scores[C] for C in Cs])


def _maybe_invalid(kernel: Kernel) -> bool:
    if isinstance(kernel, Polynomial):
        return kernel.coef0 < 0
    return not isinstance(kernel, Linear | RBF | Laplace)


def _sums_at(points: Items, problem: Problem, beta: Floats) -> Floats:
    support = beta != 0
    weighted_sum = problem.centred_kernel.weighted_sum
    return without_overflow(weighted_sum, beta[support], problem.X[support], points)


def _held_out(labels: ClassLabels, folds: Any, seed: int) -> list[_Mask]:
    """For each fold, which rows it holds out."""
    signs, _ = as_signs(labels)
    if isinstance(folds, Iterable):
        fold_of = as_labels(list(folds), len(labels), "folds")
    else:
        fold_of = stratified_folds(labels, folds, seed)
    masks = {fold: fold_of == fold for fold in np.unique(fold_of).tolist()}
    for fold, test in masks.items():
        if len(np.unique(signs[~test])) < 2:
            raise InputError("fold_leaves_one_class", fold=fold)
    return list(masks.values())


def _as_list(values: Any) -> list[Any]:
    if not isinstance(values, Iterable) or not (listed := list(values)):
        raise InputError("empty_search")
    return listed
