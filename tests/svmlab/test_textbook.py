import ast
import inspect
import math
from importlib import import_module

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from svmlab import fit, textbook
from svmlab.kernels import RBF, Linear, Polynomial

THREE, SIGNS = np.array([(2, 1), (4, 5), (8, 5)]), [-1, 1, 1]
KERNELS = (Linear(), Polynomial(2, 1, 0.5), RBF(0.7))


def problem(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(6, 40), rng.integers(1, 5)))
    y = np.sign(X[:, 0] + rng.normal(size=len(X)))
    y[:2] = 1, -1
    return X, y, KERNELS[seed % 3], 10 ** rng.uniform(-1.5, 1.3)


def hinge(y, scores):
    return np.maximum(0, 1 - y * scores).sum()


@pytest.mark.parametrize("seed", range(100))
def test_all_three_agree_with_scikit_learn_and_with_fit(seed):
    X, y, kernel, C = problem(seed)
    K = kernel(X)
    judge = SVC(kernel="precomputed", C=C, tol=1e-8).fit(K, y)
    alpha, b = textbook.smo(K, y, C)
    assert 0 <= alpha.min() <= alpha.max() <= C
    assert alpha @ y == pytest.approx(0, abs=1e-9)
    for scores in judge.decision_function(K), fit(X, y, kernel, C).decision_function(X):
        assert_allclose(K @ (alpha * y) + b, scores, atol=2e-3, rtol=0)
        sums = K @ (textbook.dual(K, y, C) * y)
        assert_allclose(sums + judge.intercept_, scores, atol=2e-3, rtol=0)

    judge = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
    w, b = textbook.primal(X, y, C)
    if np.allclose(abs(judge.dual_coef_), C):  # then a whole interval of b is as good as any
        assert hinge(y, X @ w + b) == pytest.approx(hinge(y, judge.decision_function(X)), abs=2e-3)
        b = judge.intercept_
    for scores in judge.decision_function(X), fit(X, y, C=C).decision_function(X):
        assert_allclose(X @ w + b, scores, atol=2e-3, rtol=0)


def test_the_three_emails_of_the_lessons_under_a_hard_margin():
    K = (THREE @ THREE.T).tolist()
    alpha, b = textbook.smo(K, SIGNS, math.inf)
    assert [*alpha, b] == pytest.approx([0.1, 0.1, 0, -1.8])
    assert textbook.dual(K, SIGNS, math.inf) == pytest.approx([0.1, 0.1, 0], abs=1e-6)
    w, b = textbook.primal(THREE.tolist(), SIGNS, math.inf)
    assert [*w, b] == pytest.approx([0.2, 0.4, -1.8], abs=1e-6)


def test_twin_points_with_opposite_labels_both_pay():
    assert textbook.smo(np.ones((2, 2)), [1, -1], 3)[0].tolist() == [3, 3]


@pytest.mark.parametrize("solve", [textbook.smo, textbook.primal, textbook.dual])
@pytest.mark.parametrize(("y", "C"), [([0, 1, 1], 1), ([1, 1, 1], 1), ([1, -1], 1), (SIGNS, 0)])
def test_labels_and_prices_that_would_give_nonsense_are_refused(solve, y, C):
    with pytest.raises(ValueError, match="both"):
        solve(THREE @ THREE.T, y, C)


def test_a_program_with_no_answer_says_so():
    X, y = np.array([[0.0], [1], [2]]), [1, -1, 1]
    with pytest.raises(ValueError, match="infeasible"):
        textbook.primal(X, y, math.inf)
    with pytest.raises(ValueError, match="unbounded"):
        textbook.dual(X @ X.T, y, math.inf)
    with pytest.raises(ValueError, match="positive semidefinite"):
        textbook.dual(abs(X - X.T), y, 1)


@pytest.mark.parametrize("name", ["smo", "programs"])
def test_a_student_can_copy_the_file_out_of_the_package(name):
    nodes = list(ast.walk(ast.parse(inspect.getsource(import_module(f"svmlab.textbook.{name}")))))
    imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    imported += [node.names[0].name for node in nodes if isinstance(node, ast.Import)]
    assert {module.partition(".")[0] for module in imported} <= {"cvxpy", "numpy", "typing"}
