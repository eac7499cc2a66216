"""Learning from a finite data set, which stands in for the whole distribution (Eq. 18)."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, as_floats, as_whole
from svmlab.datasets.digits import DigitSet
from svmlab.errors import InputError, NotAKernelError
from svmlab.inputs.rounding import precision_of
from svmlab.kernels.base import Kernel, as_kernel
from svmlab.methods.kernel_pca import kernel_pca
from svmlab.methods.ridge import rounding_level, solve_ridge
from svmlab.theory.checks import as_amounts, as_list
from svmlab.theory.curve import LearningCurve, learning_curve
from svmlab.theory.experiment import MAX_EXAMPLES, LearningProblem, Measurement


@dataclass(frozen=True, eq=False)
class DataSpectrum:
    """One entry a mode, from the largest eigenvalue down."""

    eigenvalues: Floats
    power: Floats
    """Summed over the target's columns."""

    @property
    def cumulative_power(self) -> Floats:
        """C(ρ) for ρ = 1, 2, …"""
        return cumulative_power(self.power)


def cumulative_power(power: ArrayLike) -> Floats:
    """The share of the target in the first 1, 2, … modes (Eq. 6). All 0 if there is no target."""
    running = np.cumsum(as_list(as_amounts(power, "power"), "power"))
    return running / (running[-1] or 1)


def data_spectrum(gram: ArrayLike, targets: ArrayLike) -> DataSpectrum:
    """The spectrum of M points from their raw Gram matrix, with one target or row for each."""
    K, Y = as_floats(gram, "gram"), as_floats(targets, "targets")
    precision = precision_of(gram).max(initial=0.0)
    rounding = max(1e-6, 8 * precision)
    square = K.ndim == 2 and K.shape[0] == K.shape[1] > 0
    if not square or np.abs(K - K.T).max() > rounding * np.abs(K).max():
        raise InputError("spectrum_gram_shape", shape=K.shape)
    M = len(K)
    if Y.ndim not in (1, 2) or len(Y) != M:
        raise InputError("one_target_each", points=M, shape=Y.shape)
    eta, modes = np.linalg.eigh(K / M)
    if eta[0] < -rounding * np.abs(eta).max():
        raise NotAKernelError("spectrum_negative", value=float(eta[0]))
    eta[eta < max(rounding_level(eta), precision * eta[-1])] = 0
    power = np.sum((modes.T @ Y.reshape(M, -1)) ** 2, axis=1) / M
    return DataSpectrum(eta[::-1].copy(), power[::-1].copy())


@lru_cache(maxsize=4)
def _gram(data: DigitSet, kernel: Kernel) -> Floats:
    as_whole(len(data), "len(data)", 2, MAX_EXAMPLES)
    return as_kernel(kernel)(data.points())


@lru_cache(maxsize=64)
def digit_spectrum(data: DigitSet, kernel: Kernel) -> DataSpectrum:
    """The spectrum of a set of digits with one-hot targets. Slow, so it is cached."""
    return data_spectrum(_gram(data, kernel), data.targets())


def digit_map(data: DigitSet, kernel: Kernel) -> Floats:
    """Kernel PCA: each image's place along the two main directions of the feature space."""
    return kernel_pca(data.points(), kernel).coordinates


@dataclass(frozen=True)
class DigitProblem(LearningProblem):
    """Train on P different images and test on all of them, summing errors over the digits.

    Each digit's column of labels gets its own noise.
    """

    data: DigitSet
    kernel: Kernel
    default_trials = 100

    def theory(self, P: ArrayLike, spectrum: DataSpectrum | None = None) -> LearningCurve:
        """Pass the result of `digit_spectrum` if another process has already computed it."""
        spectrum = spectrum or digit_spectrum(self.data, self.kernel)
        noise = self.noise * len(self.data.digits)
        return learning_curve(spectrum.eigenvalues, spectrum.power, P, self.ridge, noise)

    def trusted(self, P: int) -> bool:
        """Not for a handful of examples, nor once they are a large part of the set."""
        return 3 < P <= len(self.data) * (0.3 if self.ridge >= 0.01 else 0.2)

    def measure(self, P: int, trials: int, rng: np.random.Generator) -> Measurement:
        as_whole(P, "P", 0, len(self.data))
        K, Y = _gram(self.data, self.kernel), self.data.targets()
        residuals = np.empty((trials, *Y.shape))
        for residual in residuals:
            chosen = rng.choice(len(K), P, replace=False)
            rows = K[chosen]
            coefficients = solve_ridge(rows[:, chosen], self.noisy(Y[chosen], rng), self.ridge)
            residual[:] = (rows.T @ coefficients - Y) / np.sqrt(len(K))
        return self.summarise(P, residuals.reshape(1, trials, -1))
