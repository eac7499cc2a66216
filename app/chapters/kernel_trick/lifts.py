"""The feature map behind a polynomial kernel, right or deliberately wrong."""

import numpy as np

from svmlab.arrays import Floats
from svmlab.kernels import Polynomial
from svmlab.kernels.features import polynomial_features, polynomial_terms


def lifted(X: Floats, kernel: Polynomial, weighted: bool) -> Floats:
    """φ(x) for each point, with or without the factors, such as √2, that the kernel needs."""
    _, factors = polynomial_terms(2, kernel)
    return polynomial_features(X, kernel) / np.where(weighted, 1, factors)
