"""The Gram matrix as a solver reads it: whole when it is small, row by row when it is not."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy.linalg.blas import daxpy

from svmlab.arrays import Floats, Indices, Items
from svmlab.errors import NotAKernelError
from svmlab.kernels import Kernel, Linear
from svmlab.kernels.base import without_overflow
from svmlab.kernels.blocks import whole_matrix
from svmlab.kernels.validity import known_valid
from svmlab.solvers.centring import Centred, CentredLinear

WHOLE_UP_TO = 300
WHOLE_OBJECTS_UP_TO = 3000  # a kernel on objects may read them all again for every row
CACHED_VALUES = 25_000_000  # 200 MB


class Gram:
    """A Gram matrix held whole."""

    row: Callable[[int], Floats]

    def __init__(self, K: Floats) -> None:
        self.K = np.ascontiguousarray(K, dtype=np.float64)
        self.diagonal = self.K.diagonal().copy()
        self.row = self.K.__getitem__

    def block(self, rows: Indices) -> Floats:
        """The Gram matrix of some of the points."""
        return self.K.take(rows, axis=0).take(rows, axis=1)

    def times(self, weights: Floats) -> Floats:
        """K @ weights, where most weights may be zero."""
        return weights @ self.K


class RowsOnDemand(Gram):
    """Computes a row when it is first needed. Most points never become support vectors."""

    def __init__(self, kernel: Kernel, X: Items) -> None:
        self.diagonal = without_overflow(kernel.diagonal, X).astype(np.float64)
        self.row = lru_cache(CACHED_VALUES // len(X))(
            lambda i: without_overflow(kernel.matrix, X[i : i + 1], X)[0].astype(float, copy=False)
        )

    def block(self, rows: Indices) -> Floats:
        return np.array([self.row(i)[rows] for i in rows.tolist()])

    def times(self, weights: Floats) -> Floats:
        total = np.zeros(len(weights))
        for i in np.flatnonzero(weights).tolist():
            total = daxpy(self.row(i), total, len(total), weights.item(i))
        return total


class DotProducts(Gram):
    """The linear kernel, whose sums are quicker and more exact by way of w."""

    def __init__(self, X: Floats) -> None:
        self.X = X = np.asfortranarray(X)
        self.diagonal = without_overflow(Linear().diagonal, X)  # no other entry is larger
        self.row = lambda i: X.dot(X[i])
        if X.shape[1] > 4 or len(X) <= WHOLE_UP_TO:  # otherwise computing beats storing
            self.row = lru_cache(CACHED_VALUES // len(X))(self.row)

    def block(self, rows: Indices) -> Floats:
        points = self.X[rows]
        return points @ points.T

    def times(self, weights: Floats) -> Floats:
        return self.X @ (weights @ self.X)


class Selection(RowsOnDemand):
    """The Gram matrix of some of another's points, which may repeat. No value is computed anew."""

    def __init__(self, whole: Gram, points: Indices) -> None:
        self.whole, self.points = whole, points
        self.diagonal = whole.diagonal[points]
        self.row = lambda i: whole.row(points.item(i))[points]

    def block(self, rows: Indices) -> Floats:
        return self.whole.block(self.points[rows])

    def times(self, weights: Floats) -> Floats:
        gathered = np.bincount(self.points, weights, len(self.whole.diagonal))
        return self.whole.times(gathered.astype(np.float64))[self.points]


def gram_of(kernel: Kernel, X: Items, shared: bool = False) -> Gram:
    """The Gram matrix of X in the form that suits it. A `shared` one serves several fits."""
    if isinstance(kernel, CentredLinear):
        return DotProducts(without_overflow(np.subtract, X, kernel.anchor))
    small = len(X) <= (WHOLE_OBJECTS_UP_TO if X.dtype == object else WHOLE_UP_TO)
    whole = small or (shared and len(X) ** 2 <= CACHED_VALUES)
    gram = Gram(whole_matrix(kernel, X)) if whole else RowsOnDemand(kernel, X)
    if not (known_valid(kernel) or isinstance(kernel, Centred)):
        # SMO would go round in circles. A few points are enough to catch a slip in a formula.
        K = gram.block(np.arange(0, len(X), len(X) // 16 + 1))
        if np.abs(K / 2 - K.T / 2).max() > 1e-4 * np.abs(K).max():
            raise NotAKernelError("qp_not_symmetric")
    return gram


def part_of(gram: Gram, points: Indices) -> Gram:
    """The Gram matrix of some points, listed in rising order, in the form quickest to read."""
    if len(points) == len(gram.diagonal):
        return gram
    if isinstance(gram, DotProducts):
        return DotProducts(gram.X[points])
    if isinstance(gram, RowsOnDemand) or len(points) > WHOLE_OBJECTS_UP_TO:
        return Selection(gram, points)
    return Gram(gram.block(points))
