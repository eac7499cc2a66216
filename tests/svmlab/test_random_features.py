import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

import svmlab
from svmlab.errors import InputError
from svmlab.kernels import RBF, Linear
from svmlab.kernels.random_features import RandomFeatures

X = np.random.default_rng(0).normal(size=(30, 2))


def test_many_features_give_the_gaussian_kernel():
    kernel = RandomFeatures(gamma=0.7, count=10_000)
    gap = kernel(X) - rbf_kernel(X, gamma=0.7)
    assert np.abs(gap).max() < 0.05
    assert kernel.error(X) == pytest.approx(np.sqrt(np.mean(gap**2)))


def test_the_error_falls_as_one_over_root_d():
    counts = [10, 40, 160, 640]
    runs = [[RandomFeatures(1, count, seed).error(X) for seed in range(30)] for count in counts]
    errors = np.sqrt(np.mean(np.square(runs), axis=1))
    assert np.polyfit(np.log(counts), np.log(errors), 1)[0] == pytest.approx(-0.5, abs=0.03)
    expected = [RandomFeatures(1, count).expected_error(X) for count in counts]
    assert errors == pytest.approx(expected, rel=0.1)


def test_more_features_keep_the_earlier_ones():
    few, many = RandomFeatures(count=5).features(X), RandomFeatures(count=20).features(X)
    assert few == pytest.approx(2 * many[:, :5])


def test_a_linear_svm_on_the_features_approaches_the_gaussian_one():
    y = np.sign(X[:, 0] * X[:, 1])
    exact, gaps = svmlab.fit(X, y, kernel=RBF(1)).decision_function(X), []
    for kernel in RandomFeatures(count=10), RandomFeatures(count=3000):
        lifted = kernel.features(X)
        scores = svmlab.fit(lifted, y, kernel=Linear()).decision_function(lifted)
        assert scores == pytest.approx(svmlab.fit(X, y, kernel).decision_function(X), abs=1e-6)
        gaps.append(np.abs(scores - exact).max())
    assert gaps[1] < gaps[0] / 5


@pytest.mark.parametrize("settings", [{"gamma": -1}, {"count": 0}, {"count": 10**6}, {"seed": -1}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError):
        RandomFeatures(**settings)


def test_the_shortcuts_give_the_plain_sum():
    kernel, weights, xs, ys = RandomFeatures(count=50), X[:, 0], X[:4, 0], X[:3, 1]
    Z = np.array([(x, y) for y in ys for x in xs])
    expected = weights @ kernel(X, Z)
    assert kernel.weighted_sum(weights, X, Z) == pytest.approx(expected)
    assert kernel.weighted_grid(weights, X, xs, ys) == pytest.approx(expected.reshape(3, 4))
