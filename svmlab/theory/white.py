"""The white model: N equal eigenvalues, the simplest spectrum that shows double descent."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, as_whole
from svmlab.theory.checks import as_amount, as_amounts
from svmlab.theory.curve import LearningCurve
from svmlab.theory.experiment import LearningProblem, Measurement
from svmlab.theory.modes import MAX_MODES, ModeProblem

Phase = Literal["falling", "double_descent", "single_peak"]


@dataclass(frozen=True)
class WhiteProblem(LearningProblem):
    """`modes` eigenvalues of 1/N hold a target of power 1. The theory depends only on P/N.

    `unlearnable` is further target power that the kernel cannot express.
    """

    modes: int = 100
    unlearnable: float = 0
    default_trials = 100

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "modes", as_whole(self.modes, "modes", 1, MAX_MODES - 1))
        as_amount(self.unlearnable, "unlearnable")

    @property
    def effective_noise(self) -> float:
        """What the kernel cannot express looks like noise to it. This is also the best ridge."""
        return self.noise + self.unlearnable

    @property
    def phase(self) -> Phase:
        """The curve's shape: no peak, a dip and then a peak, or a rise from the very start."""
        if self.effective_noise <= phase_boundary(self.ridge):
            return "falling"
        rises = self.effective_noise >= rising_boundary(self.ridge)
        return "single_peak" if rises else "double_descent"

    @property
    def extrema(self) -> tuple[float, ...]:
        """P/N at the dip, if any, and then at the peak. With no ridge the peak is infinite."""
        ridge, noise = self.ridge, self.effective_noise
        if self.phase == "falling":
            return ()
        # In the unlearnt fraction q, P/N = (λ + q)(1 − q)/q and the error's slope is a quartic.
        roots = np.roots([1, 0, 3 * ridge - noise, 2 * ridge * (ridge - noise), ridge * noise])
        q = roots.real[(roots.imag == 0) & (roots.real > 0) & (roots.real < 1)]
        ratios = sorted(((ridge + q) * (1 - q) / q).tolist())
        return (*ratios, 1.0) if ridge == 0 else tuple(ratios)

    def theory(self, P: ArrayLike) -> LearningCurve:
        return self._as_modes().theory(P)

    def trusted(self, P: int) -> bool:
        return self.effective_noise == 0 or self._as_modes().trusted(P)

    def measure(self, P: int, trials: int, rng: np.random.Generator) -> Measurement:
        return replace(self._as_modes().measure(P, trials, rng), trusted=self.trusted(P))

    def _as_modes(self) -> ModeProblem:
        return _equal_modes(self.modes, self.unlearnable, self.ridge, self.noise)


@lru_cache(8)  # checking a problem takes half as long as working out its curve
def _equal_modes(count: int, unlearnable: float, ridge: float, noise: float) -> ModeProblem:
    return ModeProblem((1 / count, 0), (1, unlearnable), (count, 1), ridge=ridge, noise=noise)


def phase_boundary(ridge: ArrayLike) -> Floats:
    """The noise above which the white model's curve has a peak (Eq. 8)."""
    ridges = as_amounts(ridge, "ridge")
    r = np.minimum(ridges, 1)
    # A plain arctangent takes the wrong branch below a ridge of 0.052.
    angle = (np.pi + np.arctan2(8 * np.sqrt(r), 9 * r * (3 * r + 2) - 1)) / 3
    curved = 3 * r * (3 * r + 2 - 2 * np.sqrt((1 + r) * (9 * r + 1)) * np.cos(angle))
    return np.where(ridges < 1, curved, rising_boundary(ridges))[()]


def rising_boundary(ridge: ArrayLike) -> Floats:
    """The noise above which the very first examples already do harm."""
    return 2 * as_amounts(ridge, "ridge") + 1
