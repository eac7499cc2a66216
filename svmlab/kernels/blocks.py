"""Large kernel matrices, a block of rows at a time, so that working copies stay small."""

import numpy as np

from svmlab.arrays import Floats, Items
from svmlab.kernels.base import Kernel, without_overflow

BLOCK = 2**21  # 17 MB


def whole_matrix(kernel: Kernel, X: Items) -> Floats:
    """The Gram matrix of checked items."""
    if len(X) ** 2 <= BLOCK:
        return np.ascontiguousarray(without_overflow(kernel.matrix, X, X), dtype=np.float64)
    K, step = np.empty((len(X), len(X))), BLOCK // len(X)
    for start in range(0, len(X), step):
        K[start : start + step] = without_overflow(kernel.matrix, X[start : start + step], X)
    return K


def matrix_times(kernel: Kernel, Z: Items, X: Items, weights: Floats) -> Floats:
    """K(Z, X) @ weights, for one column of weights or several."""
    blocks = np.array_split(Z, len(X) * len(Z) // BLOCK + 1)
    return without_overflow(lambda: np.concatenate([kernel.matrix(z, X) @ weights for z in blocks]))
