"""Feature maps written out, coordinate by coordinate."""

import math
from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, Indices, as_points, as_positive, as_whole
from svmlab.errors import InputError
from svmlab.kernels.base import without_overflow
from svmlab.kernels.vector import MAX_DEGREE, Polynomial

MAX_VALUES = 20_000_000
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def bowl(X: ArrayLike) -> Floats:
    """Each point with one more coordinate, its height ‖x‖² on the bowl."""
    points = as_points(X)
    return without_overflow(lambda: np.column_stack([points, (points**2).sum(axis=1)]))


def monomial_count(dim: int, degree: int, *, homogeneous: bool = False) -> int:
    """How many monomials of degree 1 to `degree` there are, or of that degree alone."""
    dim, degree = as_whole(dim, "dim", 1), as_whole(degree, "degree", 1, MAX_DEGREE)
    if homogeneous:
        return math.comb(dim + degree - 1, degree)
    return math.comb(dim + degree, degree) - 1


def monomial_exponents(dim: int, degree: int, *, homogeneous: bool = False) -> Indices:
    """One row of powers a monomial, lowest degree first: x₁, x₂, x₁², x₁x₂, x₂², …"""
    _check_size(monomial_count(dim, degree, homogeneous=homogeneous) * dim)
    dim, degree = int(dim), int(degree)
    return np.array(
        [
            np.bincount(factors, minlength=dim)
            for total in range(degree if homogeneous else 1, degree + 1)
            for factors in combinations_with_replacement(range(dim), total)
        ]
    )


def monomial_names(exponents: Indices | Sequence[Sequence[int]]) -> list[str]:
    """A name such as x₁²x₂ for each row of powers, and 1 for the constant."""

    def factor(index: int, power: int) -> str:
        raised = str(power).translate(_SUPERSCRIPTS) if power > 1 else ""
        return f"x{str(index).translate(_SUBSCRIPTS)}{raised}" if power else ""

    return ["".join(factor(*pair) for pair in enumerate(row, 1)) or "1" for row in exponents]


def monomials(X: ArrayLike, degree: int, *, homogeneous: bool = False) -> Floats:
    """The plain monomials of each point, in the order of `monomial_exponents`."""
    points = as_points(X)
    exponents = monomial_exponents(points.shape[1], degree, homogeneous=homogeneous)
    return without_overflow(_products, points, exponents)


def polynomial_terms(dim: int, kernel: Polynomial) -> tuple[Indices, Floats]:
    """The powers and the weights, such as √2, of the monomials that make up a polynomial kernel.

    The constant comes first. With coef0 = 0 there are only monomials of the full degree.
    """
    coef0 = as_positive(kernel.coef0, "coef0", or_zero=True)
    exponents = monomial_exponents(dim, kernel.degree, homogeneous=coef0 == 0)
    if coef0 > 0:
        exponents = np.vstack([np.zeros_like(exponents[0]), exponents])
    # The multinomial theorem, with coef0 as one more term of the sum γ x·z.
    totals = exponents.sum(axis=1)
    powers = np.column_stack([exponents, kernel.degree - totals])
    factorials = np.array([float(math.factorial(k)) for k in range(kernel.degree + 1)])
    ways = factorials[-1] / factorials[powers].prod(axis=1)
    return exponents, without_overflow(
        lambda: np.sqrt(ways * kernel.gamma**totals * coef0 ** powers[:, -1])
    )


def polynomial_features(X: ArrayLike, kernel: Polynomial) -> Floats:
    """The weighted monomials φ(x) of `polynomial_terms`, for which φ(x)·φ(z) = K(x, z)."""
    points = as_points(X)
    exponents, weights = polynomial_terms(points.shape[1], kernel)
    return without_overflow(lambda: weights * _products(points, exponents))


def _products(points: Floats, exponents: Indices) -> Floats:
    _check_size(len(points) * len(exponents))
    features = np.ones((len(points), len(exponents)))
    for column, powers in zip(points.T, exponents.T, strict=True):
        features *= np.vander(column, powers.max() + 1, increasing=True)[:, powers]
    return features


def _check_size(values: int) -> None:
    if values > MAX_VALUES:
        raise InputError("too_many_monomials", limit=MAX_VALUES)
