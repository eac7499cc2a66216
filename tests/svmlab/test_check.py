import math

import numpy as np
import pytest
from sklearn.svm import SVC

from svmlab import InputError, check, datasets, fit, random_start, textbook
from svmlab.kernels import RBF, Linear
from tests.svmlab.hard_problems import KINDS, hard_problem

LINE, SIGNS = [[-3], [-1], [1], [3]], [-1, -1, 1, 1]  # the optimum is α = 0, ½, ½, 0


@pytest.mark.parametrize(
    ("alpha", "C", "broken"),
    [
        ([0, 0.5, 0.5, 0], 1, set()),
        ([0, 0.5, 0.5, 0], math.inf, set()),
        ([0, 0.2, 0.2, 0], 0.2, set()),
        ([0, 0.5, 0.5, 0], 0.4, {("above_C", 1), ("above_C", 2)}),
        ([-0.1, 0.8, 0.8, -0.1], 1, {("negative", 0), ("negative", 3)}),
        ([0, 0.4, 0.6, 0], 1, {("balance", None)}),
        ([0, 0.3, 0.3, 0], 1, {("inside", 1), ("inside", 2)}),
        ([0.1, 0.2, 0.2, 0.1], 1, {("outside", 0), ("outside", 3)}),
    ],
)
def test_cases_worked_by_hand(alpha, C, broken):
    verdict = check(LINE, SIGNS, alpha, C=C)
    assert {(each.condition, each.point) for each in verdict.violations} == broken
    assert verdict.optimal == bool(verdict) == (not broken)
    for _, point in broken:
        assert ("Σ α y = 0" if point is None else f"point {point} ") in str(verdict)
    assert verdict.text("zh") != str(verdict)


@pytest.mark.parametrize("kernel", [Linear(), RBF()])
@pytest.mark.parametrize("C", [0.01, 1, 100])
def test_other_solvers_pass(kernel, C):
    X, y = datasets.moons(40, 0.4)
    judge, theirs = SVC(kernel="precomputed", C=C).fit(kernel(X), y), np.zeros(40)
    theirs[judge.support_] = abs(judge.dual_coef_[0])
    for alpha in theirs, textbook.dual(kernel(X), y, C), theirs.astype(np.float32):
        assert check(X, y, alpha, kernel, C).optimal
    assert not check(X, y, 0.98 * theirs, kernel, C).optimal
    assert check(X, y, theirs, kernel, C).b == pytest.approx(judge.intercept_[0], abs=0.01)


@pytest.mark.parametrize("kind", KINDS)
def test_the_verdict_holds_on_any_scale(kind):
    for seed in range(12):
        X, y, kernel, C = hard_problem(kind, seed)
        model = fit(X, y, kernel, C)
        assert check(X, y, model.alpha, kernel, C).optimal
        assert not check(X, y, random_start(y, model.alpha.max(), seed), kernel, C).optimal
        assert not check(X, y, 0 * y, kernel, C).optimal


def test_a_tiny_cost_still_tells_the_right_points_from_the_wrong_ones():
    X, y = [[0], [1], [5]], [1, -1, -1]
    assert check(X, y, [1e-8, 1e-8, 0], C=1e-8).optimal
    assert not check(X, y, [1e-8, 0, 1e-8], C=1e-8).optimal


def test_a_long_report_names_every_point():
    X, y = datasets.moons(40)
    verdict = check(X, y, -np.ones(40))
    listed = str(verdict).replace(",", " ").replace(".\n", " ").split()
    assert set(map(str, range(40))) <= set(listed)


def test_weights_move_the_bounds():
    assert check(LINE, SIGNS, [0, 0.5, 0.5, 0], C=0.25, weights=[1, 2, 2, 1]).optimal
    with pytest.raises(InputError, match="alpha has 2 values"):
        check(LINE, SIGNS, [0, 1])
