"""The perceptron in its dual form: f(x) = Σ α y K(xᵢ, x), where α counts each point's mistakes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svmlab.arrays import Floats

TIE = 1e-12
"""A score this small, beside the terms that cancel in it, is 0 but for rounding."""


@dataclass(frozen=True)
class DualRun:
    """The points at which the updates were made, in order."""

    size: int
    updates: tuple[int, ...]
    settled: bool
    """Whether the last update left no mistake. If not, the run stopped at its limit."""

    def alpha(self, step: int) -> Floats:
        """Each point's count after `step` updates."""
        made = np.array(self.updates[:step], dtype=int)
        return np.bincount(made, minlength=self.size).astype(float)


def mistakes(gram: Floats, y: Floats, alpha: Floats) -> NDArray[np.bool_]:
    """Where y f(x) ≤ 0."""
    return y * (gram @ (alpha * y)) <= TIE * (np.abs(gram) @ alpha)


def dual_perceptron(gram: Floats, y: Floats, max_updates: int) -> DualRun:
    """Go round the points in order, from α = 0. There is no bias: add 1 to the kernel for one."""
    alpha, place = np.zeros(len(y)), 0
    updates: list[int] = []
    while len(wrong := mistakes(gram, y, alpha).nonzero()[0]) and len(updates) < max_updates:
        i = int(wrong[wrong.searchsorted(place) % len(wrong)])  # the next on the way round
        alpha[i] += 1
        updates.append(i)
        place = i + 1
    return DualRun(len(y), tuple(updates), settled=len(wrong) == 0)
