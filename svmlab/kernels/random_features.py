"""Random Fourier features: a short, explicit feature map that imitates the Gaussian kernel."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, Items, as_points, as_positive, as_whole
from svmlab.kernels.base import BLOCK, Kernel, without_overflow
from svmlab.kernels.gram import check_gram_size
from svmlab.kernels.vector import RBF

MAX_FEATURES = 10_000


@dataclass(frozen=True)
class RandomFeatures(Kernel):
    """φ(x)·φ(z), where φ holds D = `count` waves √(2/D) cos(ω·x + phase).

    With ω drawn from N(0, 2γ) and the phase from [0, 2π), its mean is exp(−γ‖x − z‖²).
    For one seed, a larger count keeps the earlier waves and adds more.
    """

    gamma: float = 1.0
    count: int = 100
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", as_positive(self.gamma, "gamma"))
        object.__setattr__(self, "count", as_whole(self.count, "count", 1, MAX_FEATURES))
        object.__setattr__(self, "seed", as_whole(self.seed, "seed"))

    def features(self, X: ArrayLike) -> Floats:
        """φ(x) for each row of X, of shape (len(X), count)."""
        X = as_points(X)
        frequencies, phases = self._waves(X.shape[1])
        angles = without_overflow(lambda: X @ frequencies.T + phases)
        return np.sqrt(2 / self.count) * np.cos(angles)

    def matrix(self, X: Items, Z: Items) -> Floats:
        return self.features(X) @ self.features(Z).T

    def weighted_sum(self, weights: Floats, X: Items, Z: Items) -> Floats:
        # The point of explicit features: the whole sum folds into one weight vector.
        w = weights @ self.features(X)
        blocks = np.array_split(Z, len(Z) * self.count // BLOCK + 1)
        return np.concatenate([self.features(block) @ w for block in blocks])

    def weighted_grid(self, weights: Floats, X: Floats, xs: Floats, ys: Floats) -> Floats:
        # cos(a + b) is the real part of exp(ia) exp(ib), so two small matrices are enough.
        frequencies, phases = self._waves(2)
        w = weights @ self.features(X) * np.sqrt(2 / self.count)
        across = np.exp(1j * (np.outer(xs, frequencies[:, 0]) + phases))
        up = np.exp(1j * np.outer(ys, frequencies[:, 1]))
        return ((up * w) @ across.T).real

    def error(self, X: ArrayLike) -> float:
        """The root-mean-square gap between this Gram matrix of X and the Gaussian kernel's."""
        return float(np.sqrt(np.mean((self(X) - self._exact(X)) ** 2)))

    def expected_error(self, X: ArrayLike) -> float:
        """The root mean square of `error` over all seeds. It is proportional to 1/√D."""
        K = self._exact(X)
        variance_of_one_wave = 1 - K**2 + K**4 / 2
        return float(np.sqrt(np.mean(variance_of_one_wave) / self.count))

    def _waves(self, dim: int) -> tuple[Floats, Floats]:
        for_frequencies, for_phases = np.random.default_rng(self.seed).spawn(2)
        frequencies = for_frequencies.normal(0, np.sqrt(2 * self.gamma), (self.count, dim))
        return frequencies, for_phases.uniform(0, 2 * np.pi, self.count)

    def _exact(self, X: ArrayLike) -> Floats:
        check_gram_size(len(self.items(X)))
        return RBF(self.gamma)(X)
