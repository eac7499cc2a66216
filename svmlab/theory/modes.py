"""A spectrum and a target chosen by hand, simulated with one Gaussian feature a mode."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, as_whole
from svmlab.methods.ridge import solve_ridge
from svmlab.theory.checks import as_between
from svmlab.theory.curve import LearningCurve, as_groups, learning_curve
from svmlab.theory.experiment import LearningProblem, Measurement

MAX_MODES = 2000


@dataclass(frozen=True)
class ModeProblem(LearningProblem):
    """Groups of `degeneracy` modes, each with an eigenvalue and a total target power."""

    eigenvalues: tuple[float, ...] = (0.1, 0.01, 0.001)
    power: tuple[float, ...] = (0.6, 0.3, 0.1)
    degeneracy: tuple[int, ...] = (5, 20, 75)
    default_trials = 300

    def __post_init__(self) -> None:
        super().__post_init__()
        eta, v, n = as_groups(self.eigenvalues, self.power, self.degeneracy)
        counts = [as_whole(count, "degeneracy", 1, MAX_MODES) for count in n]
        as_whole(sum(counts), "Σ degeneracy", 1, MAX_MODES)
        # Tuples keep the problem hashable, whatever sequences it was given.
        object.__setattr__(self, "eigenvalues", tuple(eta.tolist()))
        object.__setattr__(self, "power", tuple(v.tolist()))
        object.__setattr__(self, "degeneracy", tuple(counts))

    @classmethod
    def geometric(
        cls,
        fall: float,
        target_fall: float,
        degeneracy: tuple[int, ...] = (5, 20, 75),
        *,
        ridge: float = 0,
        noise: float = 0,
    ) -> Self:
        """Each group's eigenvalue is `fall` times below the last, and its power `target_fall`.

        The kernel's trace and the target's power are both 1. A `target_fall` below 1 puts the
        target in the weak modes.
        """
        counts = as_groups(degeneracy, degeneracy, degeneracy)[2]
        order = np.arange(as_whole(len(counts), "len(degeneracy)", 1, 50))
        eta = as_between(fall, "fall", 1, 1e3) ** -order
        v = as_between(target_fall, "target_fall", 1e-3, 1e3) ** -order
        eta, v = eta / (counts @ eta), v / v.sum()
        return cls(tuple(eta), tuple(v), degeneracy, ridge=ridge, noise=noise)

    @property
    def modes(self) -> int:
        """N, the number of modes that the kernel can express."""
        return sum(n for n, eta in zip(self.degeneracy, self.eigenvalues, strict=True) if eta > 0)

    def theory(self, P: ArrayLike) -> LearningCurve:
        return learning_curve(
            self.eigenvalues, self.power, P, self.ridge, self.noise, self.degeneracy
        )

    def trusted(self, P: int) -> bool:
        """Not near P = N with next to no ridge, where a finite N makes the peak wider."""
        weakest = min((eta for eta in self.eigenvalues if eta > 0), default=0)
        return self.ridge >= 0.005 * self.modes * weakest or abs(P - self.modes) >= self.modes / 4

    def measure(self, P: int, trials: int, rng: np.random.Generator) -> Measurement:
        n = np.array(self.degeneracy)
        scale, target = np.sqrt(np.repeat([self.eigenvalues, self.power / n], n, axis=1))
        fits = np.zeros((trials, len(target)))
        seen = scale > 0
        for fit in fits:
            modes = rng.standard_normal((P, len(target)))
            labels = self.noisy(modes @ target, rng)
            fit[seen] = scale[seen] * _weights((modes * scale)[:, seen], labels, self.ridge)

        # The modes are orthonormal, so the coefficients give the error with no test set.
        starts = np.cumsum(n) - n
        mode_errors = np.add.reduceat(np.mean((fits - target) ** 2, axis=0), starts)
        overlap = np.add.reduceat(fits.mean(axis=0) * target, starts)
        learnt = overlap / np.where(np.array(self.power) > 0, self.power, 1)
        return replace(
            self.summarise(P, (fits - target)[None]),
            mode_errors=tuple(mode_errors.tolist()),
            learnt=tuple(learnt.tolist()),
        )


def _weights(features: Floats, labels: Floats, ridge: float) -> Floats:
    """Ridge regression, through whichever of the two Gram matrices is smaller."""
    if len(features) < features.shape[1]:
        return features.T @ solve_ridge(features @ features.T, labels, ridge)
    return solve_ridge(features.T @ features, features.T @ labels, ridge)
