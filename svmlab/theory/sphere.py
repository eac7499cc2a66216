"""Learning on the sphere, one degree after another."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, as_whole
from svmlab.kernels.base import Kernel, as_kernel
from svmlab.kernels.vector import RBF
from svmlab.methods.ridge import kernel_ridge
from svmlab.theory.checks import LARGEST, as_amounts, as_list
from svmlab.theory.curve import LearningCurve, learning_curve
from svmlab.theory.experiment import LearningProblem, Measurement
from svmlab.theory.harmonics import (
    MAX_DIM,
    SphereSpectrum,
    degeneracies,
    gegenbauer,
    sphere_spectrum,
)
from svmlab.theory.white import phase_boundary

DEGREES = 60
"""Enough for three dimensions, where the spectrum's tail matters most."""
TEST_POINTS = 300
TARGETS = 8
"""Targets that share one training set, and so one factorisation."""

_spectrum = lru_cache(maxsize=256)(sphere_spectrum)


@dataclass(frozen=True)
class Stage:
    """Near P = `modes`, one degree is learnt like a white model of its own (Eq. 9)."""

    degree: int
    modes: float
    power: float
    floor: float
    """Target power that is still out of reach when this stage ends."""
    noise: float
    effective_ridge: float
    """∞ if the kernel lacks this degree."""
    optimal_ridge: float
    """The ridge that brings the effective ridge closest to the effective noise."""

    @property
    def effective_noise(self) -> float:
        """Label noise plus the floor, over this degree's power. ∞ if the target has none here."""
        return (self.noise + self.floor) / self.power if self.power else np.inf

    @property
    def has_peak(self) -> bool:
        """Whether the stage lies above the white model's phase boundary."""
        if self.effective_ridge > LARGEST or self.noise + self.floor == 0:
            return False
        return bool(self.effective_noise > phase_boundary(self.effective_ridge))

    def error(self, P: ArrayLike) -> Floats:
        """This stage's own curve. It explains the full theory, and equals it as dim → ∞."""
        eigenvalue, ridge = (
            (0, 0.0) if self.effective_ridge > LARGEST else (1, self.effective_ridge)
        )
        ratio = as_amounts(P, "P") / self.modes
        power = self.power, self.floor
        return learning_curve([eigenvalue, 0], power, ratio, ridge, self.noise).error


class Trial(NamedTuple):
    """Noisy training data and clean test data, with one column of labels a target."""

    X: Floats
    y: Floats
    X_test: Floats
    y_test: Floats

    def residual(self, predictions: Floats) -> Floats:
        """Flat, and scaled so that its squares sum to the mean squared test error."""
        return (predictions - self.y_test).ravel() / np.sqrt(self.y_test.size)


@dataclass(frozen=True)
class SphereProblem(LearningProblem):
    """Uniform unit vectors with `dim` coordinates. The target has `power[k]` in degree k."""

    kernel: Kernel
    dim: int
    power: tuple[float, ...] = (0, 1)
    default_trials = 60

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "kernel", as_kernel(self.kernel))
        power = as_list(as_amounts(self.power, "power"), "power")
        as_whole(len(power), "len(power)", 1, DEGREES + 1)
        object.__setattr__(self, "dim", as_whole(self.dim, "dim", 2, MAX_DIM))
        object.__setattr__(self, "power", tuple(power.tolist()))

    @property
    def spectrum(self) -> SphereSpectrum:
        return _spectrum(self.kernel, self.dim, DEGREES)

    def theory(self, P: ArrayLike) -> LearningCurve:
        spectrum = self.spectrum
        ridge = self.ridge + spectrum.tail
        return learning_curve(
            spectrum.eigenvalues, self._all_power(), P, ridge, self.noise, spectrum.degeneracy
        )

    def stage(self, degree: int) -> Stage:
        """The stage in which `degree` is learnt."""
        degree = as_whole(degree, "degree", 0, DEGREES)
        spectrum, power = self.spectrum, self._all_power()
        missing = power[:degree] @ (spectrum.eigenvalues[:degree] == 0)
        floor = float(missing + power[degree + 1 :].sum())
        own, weight = float(power[degree]), float(spectrum.weights[degree])
        wanted = (self.noise + floor) / own if own else np.inf
        shortfall = weight * (wanted - spectrum.effective_ridge(degree)) if weight else 0.0
        return Stage(
            degree=degree,
            modes=float(spectrum.degeneracy[degree]),
            power=own,
            floor=floor,
            noise=self.noise,
            effective_ridge=spectrum.effective_ridge(degree, self.ridge),
            optimal_ridge=max(shortfall, 0.0),
        )

    def trusted(self, P: int) -> bool:
        """The theory needs many dimensions, and a wide RBF kernel needs a few examples too."""
        return self.dim >= 10 and (P >= 5 or not isinstance(self.kernel, RBF))

    def measure(self, P: int, trials: int, rng: np.random.Generator) -> Measurement:
        residuals = [
            trial.residual(self.regress(trial)) for trial in self.draw(P, trials, TARGETS, rng)
        ]
        return self.summarise_pairs(P, residuals)

    def draw(self, P: int, trials: int, targets: int, rng: np.random.Generator) -> Iterator[Trial]:
        """Trials in pairs. A pair shares targets and test points, which reveals the variance."""
        for _ in range((trials + 1) // 2):
            poles, X_test = self._points(targets, rng), self._points(TEST_POINTS, rng)
            y_test = self._target(X_test, poles)
            for X in self._points(P, rng), self._points(P, rng):
                yield Trial(X, self.noisy(self._target(X, poles), rng), X_test, y_test)

    def regress(self, trial: Trial) -> Floats:
        """Kernel ridge regression's predictions at the trial's test points."""
        if not len(trial.X):
            return np.zeros_like(trial.y_test)
        return kernel_ridge(trial.X, trial.y, self.kernel, self.ridge).predict(trial.X_test)

    def summarise_pairs(self, P: int, residuals: list[Floats]) -> Measurement:
        """The dot for trials that came from `draw`."""
        return self.summarise(P, np.reshape(residuals, (len(residuals) // 2, 2, -1)))

    def _all_power(self) -> Floats:
        return np.pad(self.power, (0, DEGREES + 1 - len(self.power)))

    def _points(self, count: int, rng: np.random.Generator) -> Floats:
        points = rng.standard_normal((count, self.dim))
        return points / np.linalg.norm(points, axis=1, keepdims=True)

    def _target(self, X: Floats, poles: Floats) -> Floats:
        """Σ √(power × degeneracy) Q(pole·x), which has exactly that power in each degree."""
        heights = np.sqrt(self.power * degeneracies(self.dim, len(self.power) - 1))
        modes = gegenbauer(X @ poles.T, self.dim)
        return np.sum([height * mode for height, mode in zip(heights, modes, strict=False)], axis=0)
