import numpy as np
import pytest

import svmlab
from svmlab.kernels import Polynomial
from svmlab.kernels.features import polynomial_features


@pytest.mark.parametrize("coef0", [0, 1])
@pytest.mark.parametrize("degree", range(1, 7))
def test_explicit_features_and_the_kernel_give_the_same_scores(degree, coef0):
    X, new = np.random.default_rng(degree).uniform(-1, 1, (2, 40, 2))
    y, kernel = np.sign(np.linalg.norm(X, axis=1) - 0.8), Polynomial(degree, coef0)
    explicit = svmlab.fit(polynomial_features(X, kernel), y, C=10)
    expected = explicit.decision_function(polynomial_features(new, kernel))
    scores = svmlab.fit(X, y, kernel, C=10).decision_function(new)
    assert scores == pytest.approx(expected, abs=1e-6)
