"""Kernel ridge regression, and the neural kernels that it is used with."""

import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge

from svmlab import InputError, fit
from svmlab.kernels import blocks
from svmlab.kernels.neural import NNGP, NTK, LineNTK
from svmlab.kernels.vector import RBF, Linear
from svmlab.methods.ridge import kernel_ridge

REFERENCE = Path(__file__).parents[1] / "reference" / "solver_cases.json"
CASES = {case["name"]: case for case in json.loads(REFERENCE.read_text("utf-8"))}


@pytest.mark.parametrize("shape", [(30,), (30, 2)])
def test_ridge_matches_scikit_learn(shape):
    rng = np.random.default_rng(0)
    X, Z, y = rng.normal(size=(30, 3)), rng.normal(size=(5, 3)), rng.normal(size=shape)
    expected = KernelRidge(alpha=0.3, kernel="rbf", gamma=0.5).fit(X, y).predict(Z)
    np.testing.assert_allclose(kernel_ridge(X, y, RBF(0.5), 0.3).predict(Z), expected)


@pytest.mark.parametrize("ridge", [0, 1e-25, 1e-13])
def test_coinciding_points_get_the_mean_of_their_targets(ridge):
    case = CASES["kernel_ridge_singular"]
    model = kernel_ridge(case["X"], case["y"], RBF(**case["kernel"]["params"]), ridge)
    assert model.predict(case["X"]) == pytest.approx(case["expect"]["predictions"], abs=1e-9)


def test_ridge_holds_one_gram_matrix_at_a_time(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 10_000)
    X = np.random.default_rng(0).normal(size=(600, 3))
    tracemalloc.start()
    kernel_ridge(X, X[:, 0], NTK(), 0.1).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * 8 * 600**2


def test_a_ridgeless_linear_kernel_is_least_squares():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(20, 3)), rng.normal(size=20)
    weights = kernel_ridge(X, y, Linear()).predict(np.eye(3))
    np.testing.assert_allclose(weights, np.linalg.lstsq(X, y)[0])
    assert kernel_ridge([[0], [0]], [1, 2], Linear()).predict([[1]]) == 0


@pytest.mark.parametrize("solver", ["smo", "qp"])
def test_an_svm_with_the_ntk_on_parallel_and_zero_rows(solver):
    case = CASES["ntk_arccos_nan"]
    expect, model = case["expect"], fit(case["X"], case["y"], NTK(), C=case["C"], solver=solver)
    np.testing.assert_allclose(NTK()(case["X"]), expect["gram"], rtol=0, atol=1e-10)
    assert model.dual_objective == pytest.approx(expect["dual_objective"])
    assert model.b == pytest.approx(expect["b"])
    assert model.decision_function(case["X"]) == pytest.approx(expect["decision_values"])


@pytest.mark.parametrize("depth", [1, 2, 10])
def test_deep_kernels_are_valid_and_exact_on_the_diagonal(depth):
    X = np.random.default_rng(depth).normal(size=(40, 300))
    for kernel, factor in (NTK(depth), depth + 1), (NNGP(depth), 1):
        np.testing.assert_allclose(kernel(X).diagonal(), factor * np.sum(X**2, axis=1), rtol=1e-13)
        assert np.linalg.eigvalsh(kernel(X))[0] > 0


@pytest.mark.parametrize(
    ("call", "key"),
    [
        (lambda: kernel_ridge([[0], [1]], [1], Linear()), "one_target_each"),
        (lambda: kernel_ridge([[0]], [np.nan], Linear()), "not_finite"),
        (lambda: kernel_ridge([[0]], [1], Linear(), -1), "expected_non_negative"),
        (lambda: kernel_ridge([[0]], [1], "rbf"), "expected_kernel"),
        (lambda: kernel_ridge(np.empty((0, 1)), [], Linear()), "point_count"),
        (lambda: kernel_ridge([[0]], [1], Linear()).predict([[1, 2]]), "feature_mismatch"),
        (lambda: NTK(0), "expected_whole"),
        (lambda: NNGP(1.5), "expected_whole"),
        (lambda: LineNTK()([[1, 2]]), "not_on_a_line"),
    ],
)
def test_bad_input_names_its_cause(call, key):
    with pytest.raises(InputError) as caught:
        call()
    assert caught.value.key == key
