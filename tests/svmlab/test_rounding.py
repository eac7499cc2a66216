"""Data far from the origin, in float32, or otherwise at the edge of what rounding allows."""

from decimal import Decimal, localcontext

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from svmlab import InputError, Standardizer, datasets, fit, fit_svr, gram_test, kernel_ridge
from svmlab.kernels import NTK, RBF, Formula, Linear, Polynomial
from svmlab.kernels.constant import Constant
from svmlab.methods import ridge
from svmlab.methods.kernel_pca import kernel_pca
from svmlab.solvers import smo
from svmlab.solvers.problem import Problem
from tests.svmlab.hard_problems import exact, exact_gram, solve

CROSS = np.array([[30, 0], [-30, 0], [0, 10], [0, -10]])
DAYS = 45_000 + np.arange(10.0)[:, None]
like_linear = pytest.mark.parametrize(
    "kernel", [Linear(), Polynomial(1), 0.5 * Linear() + 0.5 * Linear() + Constant()]
)


@like_linear
@pytest.mark.parametrize("shift", [(5e5, 4.6e6), (1e12, 0)])
def test_pca_ignores_a_shift(kernel, shift):
    pca = kernel_pca(CROSS + shift, kernel)
    assert pca.eigenvalues == pytest.approx([1800, 200])
    assert_allclose(abs(pca.transform(CROSS + shift)), abs(CROSS), atol=1e-9)


def test_pca_keeps_a_small_direction_and_drops_one_of_rounding():
    assert kernel_pca(CROSS * [1e6, 1], Linear()).eigenvalues == pytest.approx([1.8e15, 200], 1e-2)
    assert not kernel_pca([[0.3], [0.1 + 0.2]], Linear()).explained.any()


@like_linear
def test_regression_ignores_a_shift(kernel):
    model = fit_svr(DAYS, 2 * np.arange(10), kernel)
    assert_allclose(model.predict(DAYS), np.linspace(0.1, 17.9, 10))
    assert model.b == pytest.approx(0.1 - 45_000 * 17.8 / 9)
    assert_allclose(fit_svr(DAYS, 1e9 + 2 * np.arange(10), kernel).beta, model.beta, atol=1e-9)


@like_linear
def test_the_classifier_ignores_a_shift(kernel):
    X, y = datasets.moons(20)
    far, near = fit(X + 1e7, y, kernel), fit(X, y)
    assert_allclose(far.decision_function(X + 1e7), near.decision_function(X), atol=1e-6)
    assert far.b == pytest.approx(near.b - 1e7 * near.w.sum(), rel=1e-6)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(1), Polynomial(2)])
@pytest.mark.parametrize("size", [1e-6, 1])
def test_ridge_far_from_the_origin_matches_80_digits(kernel, size):
    X, y = np.column_stack([DAYS, 4.6e6 + DAYS % 3]), np.sin(DAYS[:, 0])
    X = DAYS if kernel == Polynomial(2) else X
    with localcontext(prec=80):
        K = exact_gram(kernel, X)
        expected = K @ solve(K + Decimal(size) * exact(np.eye(10)), exact(y))
    assert_allclose(kernel_ridge(X, y, kernel, size).predict(X), expected.astype(float), atol=1e-5)


def test_what_cannot_be_centred_is_refused():
    kernel, X = Formula("dot(x, z)"), CROSS + 1e9
    for method in lambda: kernel_pca(X, kernel), lambda: kernel_ridge(X, [1, 2, 3, 4], kernel):
        with pytest.raises(InputError, match="far from the origin"):
            method()
    with pytest.raises(InputError, match="far from the origin"):  # and not "no kernel"
        fit_svr(datasets.moons(30)[0] + 1e6, np.arange(30), NTK())


@pytest.mark.parametrize("size", [0, 1e-9])
def test_ridge_without_eigenvectors_still_averages_coinciding_points(size, monkeypatch):
    monkeypatch.setattr(ridge, "MAX_EIGENVECTORS", 0)
    X, y = np.arange(200)[:, None] // 2, np.random.default_rng(0).normal(size=200)
    expected = y.reshape(100, 2).mean(axis=1).repeat(2)
    assert_allclose(kernel_ridge(X, y, RBF(), size / 100).predict(X), expected, atol=1e-3)


@pytest.mark.parametrize("outlier", [99_999, 1e14])
def test_an_outlier_does_not_hide_the_other_slacks(outlier):
    X, y = np.arange(8)[:, None], np.array([0, 1, 0, 1, 0, 1, 0, outlier])
    model = fit_svr(X, y, Linear())
    assert_allclose(model.predict(X), fit_svr(X, y.clip(0, 5), Linear()).predict(X), atol=1e-9)
    assert_allclose(model.slack, (abs(y - model.predict(X)) - 0.1).clip(0), atol=1e-9)
    assert np.count_nonzero(model.slack) == 6


@pytest.mark.parametrize("shape", [(50, 3), (200, 100), (300, 1)])
def test_the_gram_test_allows_for_float32(shape):
    A = np.random.default_rng(0).normal(size=shape).astype(np.float32)
    K = A @ A.T
    assert gram_test(K).passes
    assert gram_test(pd.DataFrame(K)).passes
    assert not gram_test(K - np.eye(len(K), dtype=np.float32) * K.max() / 1000).passes


def test_float32_serves_as_a_kernel_and_as_a_start():
    X, y = datasets.moons(30)

    def coarse(A, B):
        return (A @ B.T).astype(np.float32)

    assert_allclose(kernel_pca(X, coarse).explained, kernel_pca(X, Linear()).explained, rtol=1e-5)
    assert_allclose(fit_svr(X, y, coarse).predict(X), fit_svr(X, y, Linear()).predict(X), atol=1e-4)
    assert_allclose(kernel_ridge(X, y, coarse).predict(X), X @ np.linalg.lstsq(X, y)[0], atol=1e-4)
    model = fit(X[:4], [0, 1, 0, 1], RBF(), 0.1)
    assert fit(X[:4], model.y, RBF(), 0.1, start=model.alpha.astype(np.float32)).converged


def test_standardizing_tells_rounding_from_spread():
    coarse = np.array([0.3, np.nextafter(np.float32(0.3), 1)] * 500, np.float32)
    columns = {"a": [0.3, 0.1 + 0.2] * 500, "b": coarse, "c": [1e15, 1e15 + 2] * 500}
    frame = pd.DataFrame(columns | {"d": [1e-30, 3e-30] * 500})
    assert_allclose(Standardizer.fit(frame).transform(frame)[0], [0, 0, -1, -1], atol=1e-7)


def test_the_reported_gap_covers_the_true_one():
    for seed in range(16):
        rng, kernel = np.random.default_rng(seed), Polynomial(5 + seed % 2, 1, 1e-3)
        X = 290 + 5 * rng.normal(size=(12, 2))
        model = fit(X, X[:, 0] > np.median(X[:, 0]), kernel)
        with localcontext(prec=80):
            g = exact(model.y) - exact_gram(kernel, X) @ exact(model.alpha * model.y)
            under, over = model.alpha < model.C, model.alpha > 0
            gap = g[np.where(model.y > 0, under, over)].max()
            gap -= g[np.where(model.y > 0, over, under)].min()
        assert gap <= model.kkt_gap < 1e-9


@pytest.mark.parametrize("seed", [396, 783, 1587, 2459])
def test_twin_points_do_not_stall_a_warm_start(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    n, dim = rng.integers(6, 40), rng.integers(1, 3)
    X = rng.normal(size=(n, dim))
    X[n // 2 :] = X[rng.integers(n // 2, size=n - n // 2)]
    y = np.append([1, -1], np.sign(X[:, 0] + 0.7 * rng.normal(size=n))[2:])
    kernel = RBF(10 ** rng.uniform(-1, 1))
    earlier = fit(X, y, kernel, 1e6 if seed % 3 else 10)
    X[rng.integers(n)] += seed % 2 * 0.1 * rng.normal(size=dim)
    cold, solves, solve_once = fit(X, y, kernel, 1e6), [], Problem.solve
    monkeypatch.setattr(smo, "step_limit", lambda n: 1000)
    monkeypatch.setattr(Problem, "solve", lambda *a: solves.append(a) or solve_once(*a))
    warm = fit(X, y, kernel, 1e6, start=earlier)
    assert (warm.converged, len(solves)) == (True, 1)  # with no second, cold attempt
    assert warm.dual_objective == pytest.approx(cold.dual_objective)
