"""Spectra on the unit sphere, where the modes of degree k are polynomials of degree k."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, islice
from math import comb

import numpy as np
from scipy.special import zeta

from svmlab.arrays import Floats, Items, as_whole
from svmlab.errors import InputError, NotAKernelError
from svmlab.kernels.base import Kernel, as_kernel
from svmlab.kernels.vector import RBF
from svmlab.theory.checks import as_amount, as_between

MAX_DIM, MAX_DEGREE = 2000, 200
MAX_RBF_GAMMA = 50_000
POWER_LAW_DEGREES = 12


@dataclass(frozen=True, eq=False)
class SphereSpectrum:
    """One entry a degree, starting from degree 0."""

    eigenvalues: Floats
    """The eigenvalue of a single mode."""
    degeneracy: Floats
    """The number of modes."""
    tail: float
    """The rest of K(x, x), held by higher degrees. It acts as a ridge: add it to the theory's."""

    @property
    def weights(self) -> Floats:
        """Each degree's share of K(x, x)."""
        return self.eigenvalues * self.degeneracy

    def effective_ridge(self, degree: int, ridge: float = 0) -> float:
        """λ̃: the ridge and all higher degrees, over this one's weight. ∞ if it has none."""
        degree = as_whole(degree, "degree", 0, len(self.eigenvalues) - 1)
        above = as_amount(ridge, "ridge") + self.tail + float(self.weights[degree + 1 :].sum())
        weight = float(self.weights[degree])
        return above / weight if weight else np.inf


def sphere_spectrum(kernel: Kernel, dim: int, max_degree: int) -> SphereSpectrum:
    """The spectrum of a dot-product or radial kernel, for unit vectors with `dim` coordinates."""
    dim = as_whole(dim, "dim", 2, MAX_DIM)
    max_degree = as_whole(max_degree, "max_degree", 0, MAX_DEGREE)
    n = degeneracies(dim, max_degree)
    kernel, pole = as_kernel(kernel), np.eye(1, dim)
    trace = float(kernel(pole)[0, 0])
    if isinstance(kernel, RBF):
        eta = _rbf_eigenvalues(as_between(kernel.gamma, "gamma", 0, MAX_RBF_GAMMA), dim, max_degree)
    else:
        eta = _integrated_eigenvalues(kernel, dim, n)
    tail = trace - float(n @ eta)
    return SphereSpectrum(eta, n, tail if tail > 1e-11 * trace else 0.0)


def degeneracies(dim: int, max_degree: int) -> Floats:
    """How many independent modes each degree has."""
    higher = [comb(k + dim - 2, k) + comb(k + dim - 3, k - 1) for k in range(1, max_degree + 1)]
    return np.array([1, *higher], dtype=float)


def gegenbauer(cosine: Floats, dim: int) -> Iterator[Floats]:
    """Q₀, Q₁, Q₂, …: the mode of each degree that is symmetric about a pole and 1 there."""
    previous, current = np.ones_like(cosine), cosine
    yield previous
    for k in count(1):
        yield current
        following = ((2 * k + dim - 2) * cosine * current - k * previous) / (k + dim - 2)
        previous, current = current, following


def _rbf_eigenvalues(gamma: float, dim: int, max_degree: int) -> Floats:
    """η = exp(−2γ) Γ(D/2) Σⱼ γ^(k + 2j) / (j! Γ(D/2 + k + j)), summed in logarithms."""
    k = np.arange(max_degree + 1)[:, None]
    j = np.arange(int(gamma + 10 * np.sqrt(gamma)) + 30)
    log_rising = np.append(0, np.cumsum(np.log(dim / 2 + np.arange(max_degree + len(j)))))
    log_factorial = np.cumsum(np.log(np.maximum(j, 1)))
    log_terms = (k + 2 * j) * np.log(gamma) - log_factorial - log_rising[k + j]
    return np.exp(log_terms - 2 * gamma).sum(axis=1)


def _integrated_eigenvalues(kernel: Kernel, dim: int, n: Floats) -> Floats:
    """η = the mean of K × Q over the sphere, as an integral over the angle from a pole."""
    nodes, weights = _quadrature()
    # In high dimensions almost the whole sphere lies near the equator.
    angles = np.pi / 2 + nodes * min(np.pi / 2, 20 / np.sqrt(dim))
    weights = weights * np.sin(angles) ** (dim - 2)
    terms = weights / weights.sum() * _profile(kernel, dim, angles)
    modes = np.array(list(islice(gegenbauer(np.cos(angles), dim), len(n))))
    eta = modes @ terms
    # What is lost in the sum's own rounding is left to the tail.
    resolution = np.maximum(1e-13 * np.abs(modes) @ np.abs(terms), 1e-11 * np.abs(terms).sum() / n)
    if (eta < -1000 * resolution).any():
        raise NotAKernelError("spectrum_negative", value=float(eta.min()))
    return np.where(eta > resolution, eta, 0)


def _profile(kernel: Kernel, dim: int, angles: Floats) -> Floats:
    """K between unit vectors at each angle, checked to be the same in a tilted plane."""
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    tilted = np.linalg.qr(np.random.default_rng(0).standard_normal((dim, 2)))[0].T
    profile, check = (kernel(circle @ plane, plane[:1])[:, 0] for plane in (np.eye(2, dim), tilted))
    if np.abs(profile - check).max() > 1e-6 * np.abs(profile).max():
        raise InputError("spectrum_not_isotropic")
    return profile


@cache
def _quadrature() -> tuple[Floats, Floats]:
    return np.polynomial.legendre.leggauss(400)


@dataclass(frozen=True)
class PowerLaw(Kernel):
    """A kernel on unit vectors whose degree k ≥ 1 has weight k^(−exponent).

    Degrees above 12 all but vanish between different points, so their weight goes on K(x, x).
    """

    exponent: float = 2

    def __post_init__(self) -> None:
        if as_between(self.exponent, "exponent", 0, 100) <= 1:
            raise InputError("power_law_too_flat")

    def matrix(self, X: Items, Z: Items) -> Floats:
        cosine = X @ Z.T
        K = zeta(self.exponent, POWER_LAW_DEGREES + 1) * (cosine > 1 - 1e-12)
        for k, mode in islice(enumerate(gegenbauer(cosine, X.shape[1])), 1, POWER_LAW_DEGREES + 1):
            K += float(k) ** -self.exponent * mode
        return K

    def effective_ridge(self, degree: int, ridge: float = 0) -> float:
        """λ̃ in closed form (Eq. 10), whatever the dimension: about degree / (exponent − 1) − ½."""
        degree = as_whole(degree, "degree", 1, MAX_DEGREE)
        above = zeta(self.exponent, degree + 1) + as_amount(ridge, "ridge")
        return float(above * float(degree) ** self.exponent)


def rbf_of_width(width: float, dim: int = 1) -> RBF:
    """exp(−‖x − z‖² / (2 dim width²)), the paper's form. On the unit sphere leave `dim` at 1."""
    width = as_between(width, "width", 1e-6, 1e6)
    return RBF(gamma=1 / (2 * as_whole(dim, "dim", 1, 10**6) * width**2))
