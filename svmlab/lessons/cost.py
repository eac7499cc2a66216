"""What a kernel SVM costs in time and memory as the training set grows."""

import time
from dataclasses import dataclass

import numpy as np

from svmlab.arrays import Floats, as_whole, generator
from svmlab.datasets import blobs
from svmlab.fitting import fit
from svmlab.kernels import RBF

MAX_POINTS = 10_000
SHORTEST_TIMING = 0.04
"""Seconds. A quicker fit is repeated, since some systems count CPU time in coarse ticks."""


@dataclass(frozen=True)
class Cost:
    n: int
    seconds: float
    """CPU time for one fit. Unlike the rest, it varies from run to run."""
    support_count: int


def gram_bytes(n: int) -> int:
    """The size of a whole Gram matrix, at eight bytes a number."""
    return 8 * as_whole(n, "n", 0, 10**12) ** 2


def measure_fit(n: int, noisy: bool = True, seed: int = 0) -> Cost:
    """Time the Gaussian SVM on two overlapping clouds in 20 dimensions, or on two clean discs."""
    n = as_whole(n, "n", 2, MAX_POINTS)
    X, y = _clouds(n, seed) if noisy else blobs(n, noise=0, seed=seed)
    kernel, fits, start = RBF(gamma=1 / X.shape[1]), 0, time.process_time()
    while True:
        model, fits = fit(X, y, kernel, C=1), fits + 1
        if (elapsed := time.process_time() - start) >= SHORTEST_TIMING:
            return Cost(n, elapsed / fits, len(model.support))


def _clouds(n: int, seed: int) -> tuple[Floats, Floats]:
    y = np.where(np.arange(n) % 2, 1.0, -1.0)
    return generator(seed).standard_normal((n, 20)) + 0.18 * y[:, None], y
