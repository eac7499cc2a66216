"""Ridge regression on features written out. A Gram matrix squares their rounding errors."""

import math

import numpy as np

from svmlab.arrays import Floats, Items
from svmlab.kernels import Kernel, Linear, Polynomial
from svmlab.kernels.constant import Constant
from svmlab.kernels.features import monomial_count, polynomial_features
from svmlab.solvers.centring import terms_of

MAX_FEATURES = 1000
WORST_CONDITION = 1e11


def feature_weights(
    kernel: Kernel, X: Items, targets: Floats, ridge: float
) -> tuple[Floats, Floats] | None:
    """The coefficients and w, or None if the features are too many or do not settle w."""
    parts = [part for _, part in terms_of(kernel)]
    count = sum(_feature_count(part, X) for part in parts)
    if count > MAX_FEATURES:
        return None
    features = explicit_features(kernel, X)
    # The ridge is one more equation for each weight, asking for it to be zero.
    left = np.vstack([features, math.sqrt(ridge) * np.eye(int(count))])
    right = np.concatenate([targets, np.zeros((int(count), *targets.shape[1:]))])
    sizes = np.abs(left).max(axis=0)
    sizes[sizes == 0] = 1.0
    scaled, _, rank, _ = np.linalg.lstsq(left / sizes, right, rcond=1 / WORST_CONDITION)
    if rank == count:
        w = (scaled.T / sizes).T
    elif not any(isinstance(part, Polynomial) and part.degree > 1 for part in parts):
        w = np.linalg.lstsq(left, right)[0]  # the columns really depend on each other
    else:
        return None
    return np.linalg.lstsq(features.T, w)[0], w


def explicit_features(kernel: Kernel, X: Floats) -> Floats:
    """φ(x) for each row of X, under a sum of linear, polynomial and constant kernels."""

    def features(part: Kernel) -> Floats:
        if isinstance(part, Polynomial):
            return polynomial_features(X, part)
        return X if isinstance(part, Linear) else np.ones((len(X), 1))

    return np.hstack([math.sqrt(c) * features(part) for c, part in terms_of(kernel)])


def _feature_count(kernel: Kernel, X: Items) -> float:
    if type(kernel) is Polynomial and kernel.coef0 >= 0:
        lower = kernel.coef0 > 0  # the lower degrees are present, and the constant with them
        return monomial_count(X.shape[1], kernel.degree, homogeneous=not lower) + lower
    return {Linear: X.shape[-1], Constant: 1}.get(type(kernel), math.inf)
