"""The scores of points under machines that were trained without them, one against one."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from svmlab.arrays import Floats, Indices
from svmlab.errors import InputError
from svmlab.evaluation.scaling import Standardizer
from svmlab.kernels.blocks import matrix_times
from svmlab.kernels.validity import known_valid
from svmlab.methods.multiclass import two_class_tasks
from svmlab.solvers.centring import centred
from svmlab.solvers.dual import Dual
from svmlab.solvers.examples import Examples
from svmlab.solvers.gram import Gram, Whole, gram_of, part_of
from svmlab.solvers.problem import Problem
from svmlab.solvers.starts import full_start, repaired, rescaled_start


def fold_scores(
    examples: Examples,
    Cs: list[float],
    tests: list[Indices],
    precision: Floats | None = None,
    guess: Floats | None = None,
) -> Iterator[Floats]:
    """For each list of rows held out, their scores by C, by row and by pair of classes.

    Given the columns' `precision`, each fold is standardized by its own training rows.
    Otherwise the folds share one Gram matrix. A `guess` at each row's α at the least C saves time.
    """
    tasks, scaled, gram = two_class_tasks(examples, "one-vs-one"), examples, None
    for test in tests:
        if precision is not None:
            scaler = Standardizer._measure(np.delete(examples.X, test, axis=0), precision)
            scaled, gram = replace(examples, X=scaler.transform(examples.X)), None
        if gram is None:
            kernel = centred(scaled.kernel, scaled.X)
            gram = gram_of(kernel, scaled.X, shared=precision is None)
        scores, kept = [], np.ones(len(examples.X), dtype=bool)
        kept[test] = False
        for rows, positive, classes in tasks:
            train = rows[kept[rows]]
            problem = Problem.of(scaled, train, positive, classes, Cs[0], kernel)
            start = None if guess is None else guess[train]
            betas, biases = _optima_by_cost(problem, part_of(gram, train), Cs, start)
            used = betas.any(axis=1)
            if isinstance(gram, Whole):
                sums = gram.K.take(test, axis=0).take(train[used], axis=1) @ betas[used]
            else:
                sums = matrix_times(kernel, scaled.X[test], problem.X[used], betas[used])
            scores.append((sums + biases).T)
        yield np.stack(scores, axis=-1)


def leave_one_out_scores(examples: Examples, C: float) -> Floats:
    """Each point's score under the machines that never saw it, by row and by pair of classes."""
    kernel = centred(examples.kernel, examples.X)
    gram, scores = gram_of(kernel, examples.X, shared=True), []
    for rows, positive, classes in two_class_tasks(examples, "one-vs-one"):
        whole = Problem.of(examples, rows, positive, classes, C, kernel)
        part, weights = part_of(gram, rows), whole.weights
        optimum = _optimum(whole, part, None)
        beta = np.zeros(len(examples.X))
        beta[rows] = optimum.beta
        column = gram.times(beta) + optimum.bias()
        # Without a point whose α is 0 the optimum is the same, unless that point fixed b.
        for i in np.flatnonzero((optimum.beta != 0) | (len(optimum.free()) == 0)):
            kept = np.arange(len(rows)) != i
            problem = replace(whole, weights=kept * (1.0 if weights is None else weights))
            dual = _optimum(problem, part, repaired(np.abs(optimum.beta), whole.y, problem.costs))
            column[rows[i]] = dual.sums()[i] + dual.bias()
        scores.append(column)
    return np.column_stack(scores)


def _optima_by_cost(
    problem: Problem, gram: Gram, Cs: list[float], guess: Floats | None
) -> tuple[Floats, Floats]:
    """β, one column a C, and the biases. C climbs, and each optimum is the start for the next."""
    optima: dict[float, tuple[Floats, float]] = {}
    alpha = old_costs = np.zeros(len(problem.y))
    for C in sorted(set(Cs)):
        problem = replace(problem, C=C)
        costs = problem.costs
        if not optima:
            y = problem.y
            start = full_start(gram, y, costs) if guess is None else repaired(guess, y, costs)
        elif math.isfinite(C) and known_valid(problem.kernel) and (alpha < old_costs).all():
            optima[C] = optima[max(optima)]  # no cost held a multiplier back, so more is no use
            continue
        else:
            start = rescaled_start(alpha, old_costs, costs)
        dual = _optimum(problem, gram, start)
        optima[C], alpha, old_costs = (dual.beta, dual.bias()), np.abs(dual.beta), costs
    return np.array([optima[C][0] for C in Cs]).T, np.array([optima[C][1] for C in Cs])


def _optimum(problem: Problem, gram: Gram, start: Floats | None) -> Dual:
    # Under an invalid kernel, the local optimum must be the one that `fit` finds from α = 0.
    start = start if known_valid(problem.kernel) else None
    dual, converged = problem.solve(gram, start, warm=True)
    if not converged:
        raise InputError("search_not_converged", C=problem.C)
    return dual
