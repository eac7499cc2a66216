"""Kernel PCA: the directions in feature space along which the points spread most."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlab.arrays import Floats, Items, as_whole, read_only
from svmlab.kernels.base import Kernel, as_kernel
from svmlab.kernels.gram import MAX_POINTS, check_gram_size, gram_test, spectrum


@dataclass(frozen=True, eq=False)
class KernelPCA:
    """The leading components of some points. One along which they do not spread is all zeros."""

    kernel: Kernel
    X: Items
    coordinates: Floats
    """Each training point along each component, of shape (len(X), components)."""
    eigenvalues: Floats
    """Of the centred Gram matrix, largest first: each component's sum of squared coordinates."""
    explained: Floats
    """Each component's share of the whole variance in feature space."""
    mean_similarity: Floats
    """The Gram matrix's column means, which `transform` needs for centring."""

    def transform(self, X: Any) -> Floats:
        """The coordinates of any points, of shape (len(X), components)."""
        weights = self.coordinates / np.where(self.eigenvalues > 0, self.eigenvalues, 1)
        return _centre(self.kernel(X, self.X), self.mean_similarity) @ weights


def kernel_pca(X: Any, kernel: Kernel, components: int = 2) -> KernelPCA:
    """Principal components of φ(X), found from the Gram matrix without ever computing φ."""
    components = as_whole(components, "components", 1, MAX_POINTS)
    X = read_only(as_kernel(kernel).items(X))
    check_gram_size(len(X))
    test = gram_test(kernel(X))
    test.require_pass()
    mean_similarity = test.matrix.mean(axis=0)
    values, vectors = spectrum(_centre(test.matrix, mean_similarity))

    kept = min(components, np.count_nonzero(values > test.tolerance))
    eigenvalues, coordinates = np.zeros(components), np.zeros((len(X), components))
    eigenvalues[:kept] = values[:kept]
    coordinates[:, :kept] = vectors[:, :kept] * np.sqrt(values[:kept])
    explained = eigenvalues / (values[values > 0].sum() if kept else 1)
    return KernelPCA(kernel, X, coordinates, eigenvalues, explained, mean_similarity)


def _centre(K: Floats, mean_similarity: Floats) -> Floats:
    """Turn φ(x)·φ(z) into (φ(x) − m)·(φ(z) − m), where m is the training points' mean φ."""
    return K - K.mean(axis=1, keepdims=True) - mean_similarity + mean_similarity.mean()
