"""What every kernel has in common, and the rules that make new kernels from old ones."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, Items, as_number, as_points, as_vector, grid_points
from svmlab.errors import InputError, NotAKernelError
from svmlab.inputs.columns import Names, check_columns, column_names

BLOCK = 2**18
"""How many kernel values a long sum computes at a time."""


class Kernel(ABC):
    """A similarity K(x, z). A kernel is a frozen dataclass with one method, `matrix`.

    `diagonal`, `weighted_sum` and `weighted_grid` follow from it. A kernel that knows a quicker
    way overrides them. Like `matrix`, they take items that are already checked.
    """

    __array_ufunc__ = None  # so that a NumPy number times a kernel reaches __rmul__

    @abstractmethod
    def matrix(self, X: Items, Z: Items) -> Floats:
        """K(x, z) for every row x of X and z of Z, both already passed through `items`."""

    def items(self, X: Any) -> Items:
        """Check a caller's data. Kernels on things that are not vectors override this."""
        return as_points(X)

    def __call__(self, X: Any, Z: Any = None) -> Floats:
        """The matrix of K(x, z), of shape (len(X), len(Z)). Without Z, the Gram matrix of X."""
        check_columns(X, column_names(Z))
        X = self.items(X)
        Z = X if Z is None else self.items(Z)
        check_same_features(X, Z)
        return without_overflow(self.matrix, X, Z)

    def diagonal(self, X: Items) -> Floats:
        """K(x, x) for every row x of X."""
        blocks = np.array_split(X, len(X) // 64 + 1)
        return np.concatenate([self.matrix(block, block).diagonal() for block in blocks])

    def weighted_sum(self, weights: Floats, X: Items, Z: Items) -> Floats:
        """Σᵢ weightsᵢ K(xᵢ, z) for every row z of Z."""
        if len(X) * len(Z) < BLOCK:
            return weights @ self.matrix(X, Z)
        blocks = np.array_split(Z, len(X) * len(Z) // BLOCK + 1)
        return np.concatenate([weights @ self.matrix(X, block) for block in blocks])

    def weighted_grid(self, weights: Floats, X: Floats, xs: Floats, ys: Floats) -> Floats:
        """`weighted_sum` at every z = (x, y) of a grid, of shape (len(ys), len(xs))."""
        Z = grid_points(xs, ys)
        return self.weighted_sum(weights, X, Z).reshape(len(ys), len(xs))

    def __add__(self, other: "KernelLike") -> "Kernel":
        return Sum(self, as_kernel(other))

    def __mul__(self, other: "KernelLike | float") -> "Kernel":
        return Product(self, as_kernel(other)) if callable(other) else Multiple(other, self)

    def __rmul__(self, factor: float) -> "Kernel":
        return Multiple(factor, self)

    def exp(self) -> "Kernel":
        """The kernel exp K(x, z)."""
        return Exponential(self)

    def rescaled(self, g: Callable[[Items], ArrayLike]) -> "Kernel":
        """The kernel g(x) K(x, z) g(z). `g` takes all the points and gives one number for each."""
        return Rescaled(self, g)

    def normalized(self) -> "Kernel":
        """The kernel K(x, z) / √(K(x, x) K(z, z)): the cosine of the angle in feature space."""
        return Normalized(self)


KernelLike = Kernel | Callable[[Any, Any], Any]


def as_kernel(value: Any) -> Kernel:
    """`value` if it is a kernel, or the kernel that a plain function describes."""
    if isinstance(value, Kernel):
        return value
    if not callable(value) or isinstance(value, type):
        raise InputError("expected_kernel", value=repr(value))
    from svmlab.kernels.function import Function  # which builds on this module

    return Function(value)


def matching_items(kernel: Kernel, X: Any, training: Items, names: Names) -> Items:
    """A caller's new points, which must have the training points' features."""
    check_columns(X, names)
    items = kernel.items(X)
    check_same_features(items, training)
    return items


def check_same_features(X: Items, Z: Items) -> None:
    """Refuse two sets of points that cannot be compared."""
    if X.shape[1:] != Z.shape[1:]:
        got, expected = (math.prod(items.shape[1:]) for items in (X, Z))
        raise InputError("feature_mismatch", got=got, expected=expected)


def without_overflow(compute: Callable[..., Floats], *arguments: Any) -> Floats:
    """The kernel values `compute(*arguments)`, or an error if any is too large for a float."""
    with np.errstate(over="ignore", invalid="ignore"):
        values = compute(*arguments)
    if not np.isfinite(values).all():
        raise InputError("kernel_overflow")
    return values


@dataclass(frozen=True)
class _FromTwo(Kernel):
    left: Kernel
    right: Kernel

    def __post_init__(self) -> None:
        object.__setattr__(self, "left", as_kernel(self.left))
        object.__setattr__(self, "right", as_kernel(self.right))

    def items(self, X: Any) -> Items:
        return self.right.items(self.left.items(X))


class _FromOne(Kernel):
    kernel: Kernel

    def items(self, X: Any) -> Items:
        return self.kernel.items(X)


@dataclass(frozen=True)
class Sum(_FromTwo):
    """K₁(x, z) + K₂(x, z): the two lists of features, one after the other."""

    def matrix(self, X: Items, Z: Items) -> Floats:
        return self.left.matrix(X, Z) + self.right.matrix(X, Z)


@dataclass(frozen=True)
class Product(_FromTwo):
    """K₁(x, z) K₂(x, z): every feature of one times every feature of the other."""

    def matrix(self, X: Items, Z: Items) -> Floats:
        return self.left.matrix(X, Z) * self.right.matrix(X, Z)


@dataclass(frozen=True)
class Multiple(_FromOne):
    """c K(x, z) with c ≥ 0: every feature times √c."""

    factor: float
    kernel: Kernel

    def __post_init__(self) -> None:
        object.__setattr__(self, "factor", as_number(self.factor, "c"))
        if self.factor < 0:
            raise NotAKernelError("negative_multiple", value=self.factor)

    def matrix(self, X: Items, Z: Items) -> Floats:
        return self.factor * self.kernel.matrix(X, Z)


@dataclass(frozen=True)
class Exponential(_FromOne):
    """exp K(x, z) = 1 + K + K²/2 + …: sums, products and positive multiples only."""

    kernel: Kernel

    def matrix(self, X: Items, Z: Items) -> Floats:
        return np.exp(self.kernel.matrix(X, Z))


@dataclass(frozen=True)
class Rescaled(_FromOne):
    """g(x) K(x, z) g(z): every feature of x times g(x). It can be pickled if g can."""

    kernel: Kernel
    g: Callable[[Items], ArrayLike]

    def __post_init__(self) -> None:
        if not callable(self.g):
            raise InputError("rescale_needs_function")

    def matrix(self, X: Items, Z: Items) -> Floats:
        gx, gz = (as_vector(self.g(items), "g(X)", len(items)) for items in (X, Z))
        return gx[:, None] * self.kernel.matrix(X, Z) * gz


@dataclass(frozen=True)
class Normalized(_FromOne):
    """Rescaling by g(x) = 1/√K(x, x). A point whose features are all zero stays at zero."""

    kernel: Kernel

    def matrix(self, X: Items, Z: Items) -> Floats:
        return self.kernel.matrix(X, Z) / self._lengths(X)[:, None] / self._lengths(Z)

    def _lengths(self, X: Items) -> Floats:
        squares = without_overflow(self.kernel.diagonal, X)
        if (squares < 0).any():
            raise NotAKernelError("normalize_negative")
        return np.sqrt(np.where(squares > 0, squares, 1.0))
