"""Checks for honest_tuning.ipynb."""

import numpy as np

import svmlab
from svmlab.kernels import RBF

from . import Answer, check, require, same, two

# A rare class, in columns of very different sizes.
X, Y = svmlab.datasets.unbalanced(160, noise=0.7, seed=0)
X = X * [1, 300]
GAMMAS, CS = [0.03, 0.3, 3], [0.3, 3, 30, 300]


@check
def split(answer: Answer) -> None:
    for y in Y, np.sort(Y):
        train, test = map(np.asarray, two(answer(y), "the training rows and the test rows"))
        require(train.dtype.kind == test.dtype.kind == "i", "Return the rows' numbers.")
        require(not set(train) & set(test), "Some rows are in both sets.")
        require(sorted([*train, *test]) == list(range(len(y))), "Use every row exactly once.")
        require(abs(len(test) - len(y) / 4) <= 1, f"{len(test)} of {len(y)} rows is not a quarter.")
        require(abs((y[test] > 0).sum() - (y > 0).sum() / 4) < 1, "Take a quarter of each class.")


@check
def scale(answer: Answer) -> None:
    train, test = X[:100], X[100:] + 5
    got = two(answer(train.copy(), test.copy()), "the scaled training rows and test rows")
    mean, deviation = train.mean(axis=0), train.std(axis=0)
    advice = "Measure each column on the training rows alone, and scale"
    require(same(got[0], (train - mean) / deviation), f"{advice} those to mean 0 and deviation 1.")
    require(same(got[1], (test - mean) / deviation), f"{advice} the test rows by those numbers.")


@check
def choose(answer: Answer) -> None:
    gamma, C = two(answer(X, Y, GAMMAS, CS), "γ and C")
    require(gamma in GAMMAS and C in CS, "Return values from the two lists, γ first.")
    kernels = [RBF(each) for each in GAMMAS]
    table = svmlab.cross_validate(X, Y, kernels, CS, standardize=True, score="balanced_accuracy")
    got = table[GAMMAS.index(gamma), CS.index(C)]
    fault = f"Your choice has a balanced accuracy of {got:.3f}, and the best has {table.max():.3f}."
    require(same(got, table.max()), f"{fault} Did you pass `score` and `standardize`?")


@check
def final_predictions(answer: Answer) -> None:
    train, y, test = X[:100], Y[:100], X[100:] + X.std(axis=0)
    scaler = svmlab.Standardizer.fit(train)
    expected = svmlab.fit(scaler.transform(train), y, RBF(0.3), 30).predict(scaler.transform(test))
    advice = (
        "Return labels. Train with the given γ and C, and scale both sets by the training rows."
    )
    require(same(answer(train, y, test, 0.3, 30), expected), advice)
