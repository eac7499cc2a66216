"""Kernel PCA: the directions in feature space along which the points spread most."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlab.arrays import Floats, Items, as_whole, read_only
from svmlab.errors import InputError
from svmlab.inputs.columns import Names, column_names
from svmlab.inputs.rounding import constant_columns, precision_of
from svmlab.kernels.base import Kernel, KernelLike, as_kernel, matching_items, without_overflow
from svmlab.kernels.gram import MAX_POINTS, check_gram_size, spectrum
from svmlab.kernels.validity import passed_test
from svmlab.solvers.centring import centred

CLEAR = 10_000
"""The first eigenvalue must be this many times the rounding error."""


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
    feature_names: Names = None
    _centred: Kernel | None = None  # the kernel behind `mean_similarity`, if it is not `kernel`

    def transform(self, X: Any) -> Floats:
        """The coordinates of any points, of shape (len(X), components)."""
        weights = self.coordinates / np.where(self.eigenvalues > 0, self.eigenvalues, 1)
        items = matching_items(self.kernel, X, self.X, self.feature_names)
        K = without_overflow((self._centred or self.kernel).matrix, items, self.X)
        return _centre(K.astype(np.float64), self.mean_similarity) @ weights


def kernel_pca(X: Any, kernel: KernelLike, components: int = 2) -> KernelPCA:
    """Principal components of φ(X), found from the Gram matrix without ever computing φ."""
    components = as_whole(components, "components", 1, MAX_POINTS)
    kernel = as_kernel(kernel)
    items = kernel.items(X)
    check_gram_size(len(items))
    if items.dtype == np.float64 and items.ndim == 2:  # rounding is no direction of spread
        items = np.where(constant_columns(items, precision_of(X)), items[0], items)
    about_the_data = centred(kernel, items)
    K = without_overflow(about_the_data.matrix, items, items)
    test = passed_test(K)
    mean_similarity = test.matrix.mean(axis=0)
    values, vectors = spectrum(_centre(test.matrix, mean_similarity))

    precision = precision_of(K).max()
    rounding = max(32 * 2.0**-52, precision) * test.eigenvalues[0]
    varies = np.ptp(K / 2) > 16 * precision * np.abs(K).max()
    if varies and values[0] < CLEAR * rounding:
        raise InputError("far_from_origin")
    kept = min(components, np.count_nonzero(values > rounding)) if varies else 0
    eigenvalues, coordinates = np.zeros(components), np.zeros((len(items), components))
    eigenvalues[:kept] = values[:kept]
    coordinates[:, :kept] = vectors[:, :kept] * np.sqrt(values[:kept])
    explained = eigenvalues / (values[values > 0].sum() if kept else 1)
    found = coordinates, eigenvalues, explained, mean_similarity
    return KernelPCA(kernel, read_only(items), *found, column_names(X), about_the_data)


def _centre(K: Floats, mean_similarity: Floats) -> Floats:
    """Turn φ(x)·φ(z) into (φ(x) − m)·(φ(z) − m), where m is the training points' mean φ."""
    return K - K.mean(axis=1, keepdims=True) - mean_similarity + mean_similarity.mean()
