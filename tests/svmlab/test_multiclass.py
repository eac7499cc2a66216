import pickle
from dataclasses import dataclass, field

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.calibration import _sigmoid_calibration
from sklearn.datasets import make_blobs
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

import svmlab
from svmlab import InputError, calibrate, datasets, fit, fit_multiclass
from svmlab.kernels import RBF, Kernel, Linear, Polynomial, Substring
from svmlab.methods.multiclass import pairs
from svmlab.methods.probabilities import coupled, platt_curve
from svmlab.solvers import gram

X, Y = make_blobs(80, centers=4, cluster_std=2.5, random_state=1)
X = X / 4 + 1
NEW = np.random.default_rng(0).uniform(-2, 2.5, (200, 2))
KERNELS = {"linear": Linear(), "rbf": RBF(0.5), "poly": Polynomial(2, 1, 0.5)}


@dataclass(frozen=True)
class Counted(Kernel):
    sizes: list = field(default_factory=list)

    def matrix(self, X, Z):
        self.sizes.append(len(X) * len(Z))
        return RBF(0.5).matrix(X, Z)


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize("held_whole", [True, False])
def test_both_schemes_agree_with_scikit_learn(name, held_whole, monkeypatch):
    if not held_whole:
        monkeypatch.setattr(gram, "WHOLE_UP_TO", 0)
        monkeypatch.setattr(gram, "CACHED_VALUES", 4000)
    judge = SVC(kernel=name, degree=2, coef0=1, gamma=0.5, tol=1e-5, decision_function_shape="ovo")
    model = fit_multiclass(X, Y, KERNELS[name])
    assert_allclose(model.scores(NEW), -judge.fit(X, Y).decision_function(NEW), atol=2e-3)
    assert_array_equal(model.predict(NEW), judge.predict(NEW))
    assert_allclose(model.models[4].decision_function(NEW), model.scores(NEW)[:, 4], atol=1e-9)
    assert model.models[4].classes.tolist() == [1, 3]

    rest = fit_multiclass(X, Y, KERNELS[name], scheme="one-vs-rest")
    judge = OneVsRestClassifier(judge).fit(X, Y)
    assert_allclose(rest.decision_function(NEW), judge.decision_function(NEW), atol=2e-3)
    assert_array_equal(pickle.loads(pickle.dumps(rest)).predict(NEW), judge.predict(NEW))


@pytest.mark.parametrize("scheme", ["one-vs-one", "one-vs-rest"])
def test_no_kernel_value_is_computed_twice(scheme):
    kernel = Counted()
    model = fit_multiclass(X, Y, kernel, scheme=scheme)
    assert sum(kernel.sizes) == 80 * 80
    model.predict(NEW)
    assert sum(kernel.sizes) == 80 * 80 + 200 * len(model.support)


def test_texts_in_three_classes():
    texts, labels = ["aaa", "aab", "bbb", "bbc", "ccc", "cca"], list("xxyyzz")
    model = fit_multiclass(texts, labels, Substring(1))
    assert model.predict(["cc", "aa", "bb"]).tolist() == ["z", "x", "y"]


def test_the_curve_is_scikit_learns_on_the_same_held_out_scores():
    points, y = datasets.unbalanced(120, 0.6)
    folds = PredefinedSplit(svmlab.stratified_folds(y, 5))
    scores = cross_val_predict(
        SVC(gamma=1, tol=1e-8), points, y, cv=folds, method="decision_function"
    )
    calibrated = calibrate(fit(points, y, RBF(1)))
    (curve,) = calibrated.curves
    assert (-curve.slope, -curve.intercept) == pytest.approx(
        _sigmoid_calibration(scores, y), rel=1e-3
    )
    odds = curve.slope * calibrated.model.decision_function(points) + curve.intercept
    assert_allclose(calibrated.probabilities(points), 1 / (1 + np.exp(np.outer(odds, [1, -1]))))


@pytest.mark.parametrize(("unit", "origin"), [(1, 0), (1e-9, 1), (1e9, 0)])
def test_the_curve_recovers_known_odds_on_any_scale(unit, origin):
    rng = np.random.default_rng(0)
    scores = rng.normal(size=20_000)
    truth = 1 / (1 + np.exp(1 - 2 * scores))
    curve = platt_curve(rng.random(20_000) < truth, origin + unit * scores)
    assert_allclose(curve(origin + unit * scores), truth, atol=0.02)


def test_a_model_that_has_memorized_noise_is_not_sure():
    rng = np.random.default_rng(0)
    model = fit(rng.normal(size=(200, 10)), np.arange(200) % 2, RBF(0.3), 100)
    assert np.abs(calibrate(model).probabilities(model.X) - 0.5).mean() < 0.25


def test_a_class_of_one_point_gets_platts_targets():
    p = calibrate(fit([[0], [1], [1]], list("abb"))).probabilities([[0], [1]])
    assert_allclose(p, [[2 / 3, 1 / 3], [1 / 4, 3 / 4]], atol=1e-6)


def test_consistent_pairs_are_coupled_exactly():
    p = np.random.default_rng(0).dirichlet(np.ones(5), 20)
    pairwise = np.column_stack([p[:, k] / (p[:, j] + p[:, k]) for j, k in pairs(5)])
    assert_allclose(coupled(pairwise, 5), p, atol=1e-9)


@pytest.mark.parametrize("scheme", ["one-vs-one", "one-vs-rest"])
def test_several_classes_get_probabilities(scheme):
    model = fit_multiclass(X, Y, RBF(0.5), scheme=scheme)
    p = calibrate(model).probabilities(X)
    assert_allclose(p.sum(axis=1), 1)
    assert np.mean(p.argmax(axis=1) == model.predict(X)) > 0.9


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: fit(X, Y), "fit_multiclass"),
        (lambda: fit_multiclass(X, Y, scheme="ovo"), "one-vs-one"),
        (lambda: fit_multiclass(X, Y * 0), "one class"),
        (lambda: fit_multiclass(NEW, NEW[:, 0]), "fit_svr"),
        (lambda: calibrate(RBF()), "classifier"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(InputError, match=words):
        call()
