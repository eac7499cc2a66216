import subprocess
import sys

import numpy as np
import pytest
from sklearn.svm import SVR

from svmlab.errors import InputError
from svmlab.kernels import RBF, Linear, Polynomial
from svmlab.kernels.impostors import Distance
from svmlab.methods.regression import fit_svr

X = np.random.default_rng(0).uniform(-3, 3, (40, 1))
Y = np.sin(X[:, 0]) + np.random.default_rng(1).normal(0, 0.2, 40)
GRID = np.linspace(-3, 3, 25)[:, None]


@pytest.mark.parametrize(("C", "epsilon"), [(0.01, 0.1), (1, 0), (1, 0.2), (30, 0.3)])
@pytest.mark.parametrize(
    ("kernel", "settings"),
    [
        (Linear(), {"kernel": "linear"}),
        (RBF(1), {"gamma": 1}),
        (Polynomial(3, 1, 0.2), {"kernel": "poly", "coef0": 1, "gamma": 0.2}),
    ],
)
def test_it_agrees_with_scikit_learn(kernel, settings, C, epsilon):
    model = fit_svr(X, Y, kernel, C, epsilon)
    judge = SVR(C=C, epsilon=epsilon, tol=1e-9, **settings).fit(X, Y)
    assert model.predict(GRID) == pytest.approx(judge.predict(GRID), abs=2e-4)
    assert model.support.tolist() == judge.support_.tolist()


def test_two_points_worked_by_hand():
    # The flattest line within 0.5 of (0, 0) and (2, 3) passes through (0, 0.5) and (2, 2.5).
    model = fit_svr([[0], [1], [2]], [0, 1.6, 3], Linear(), C=100, epsilon=0.5)
    assert model.beta == pytest.approx([-0.5, 0, 0.5])
    assert model.support.tolist() == [0, 2]
    assert np.ravel(model.tube([[0], [2]])) == pytest.approx([0, 2, 1, 3], abs=1e-8)


def test_random_problems_with_coinciding_points_meet_the_optimality_conditions():
    rng = np.random.default_rng(0)
    for _ in range(40):
        X, y = rng.integers(-4, 5, (20, 1)) / 2, rng.normal(size=20)
        C, gamma, epsilon = 10 ** rng.uniform([-3, -2, -2], [3, 2, 0])
        model = fit_svr(X, y, RBF(gamma), C, epsilon)
        beyond = np.abs(y - model.predict(X)) - epsilon
        assert model.slack == pytest.approx(np.maximum(beyond, 0), abs=1e-4)
        assert (beyond[model.support] > -1e-4).all()
        assert np.abs(model.beta[model.slack > 0]) == pytest.approx(C, rel=1e-4)
        assert abs(model.beta.sum()) < 1e-6 * C


@pytest.mark.parametrize("kernel", [Linear(), RBF(1)])
def test_points_all_in_one_place_give_the_median(kernel):
    model = fit_svr([[0]] * 3, [0, 1, 5], kernel, epsilon=0)
    assert model.predict([[0]]) == pytest.approx([1])


def test_a_tube_that_holds_everything_is_flat():
    model = fit_svr([[0], [1], [2]], [1, 2, 1], RBF(1), epsilon=1)
    assert (model.support.size, model.b) == (0, 1.5)


@pytest.mark.parametrize("unit", [1e-8, 1e8])
def test_the_unit_of_y_does_not_matter(unit):
    scaled = fit_svr(X, Y * unit, RBF(1), C=unit, epsilon=0.1 * unit).predict(GRID) / unit
    assert scaled == pytest.approx(fit_svr(X, Y, RBF(1)).predict(GRID), abs=1e-6)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"y": Y[1:]}, "39"),
        ({"C": 0}, "C"),
        ({"epsilon": -1}, "ε"),
        ({"kernel": Distance()}, "not a kernel"),
        ({"kernel": Polynomial(20, 1, 1), "C": 1e6}, "not precise enough"),
        ({"X": np.zeros((5001, 1))}, "5,000 points"),
    ],
)
def test_bad_input_is_named(changes, words):
    with pytest.raises(InputError, match=words):
        fit_svr(**{"X": X, "y": Y, "kernel": RBF(1)} | changes)


def test_importing_does_not_load_cvxpy():
    code = "import sys, svmlab.regression; sys.exit('cvxpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
