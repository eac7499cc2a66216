"""Simulations, and how they are held against the theory."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from svmlab import moved
from svmlab.arrays import Floats, Indices, as_whole
from svmlab.errors import InputError
from svmlab.theory.checks import as_amount, as_list, stream
from svmlab.theory.curve import LearningCurve

MAX_EXAMPLES = 2000
MAX_TRIALS = 2000


@dataclass(frozen=True)
class Measurement:
    """One dot of a learning curve: the mean over `trials` training sets of P examples."""

    P: int
    trials: int
    error: float
    standard_error: float
    bias: float
    variance: float
    trusted: bool
    """False where the theory is known to be off."""
    mode_errors: tuple[float, ...] = ()
    """By group, as in `LearningCurve`. Only problems made of explicit modes fill these two."""
    learnt: tuple[float, ...] = ()


@dataclass(frozen=True, kw_only=True)
class LearningProblem(ABC):
    """A kernel, a target and a source of examples, with a ridge and a variance of label noise."""

    ridge: float = 0
    noise: float = 0
    default_trials: ClassVar[int]

    def __post_init__(self) -> None:
        as_amount(self.ridge, "ridge")
        as_amount(self.noise, "noise")

    @abstractmethod
    def theory(self, P: ArrayLike) -> LearningCurve:
        """What the theory predicts."""

    @abstractmethod
    def trusted(self, P: int) -> bool:
        """Whether theory and simulation are expected to agree at this P."""

    @abstractmethod
    def measure(self, P: int, trials: int, rng: np.random.Generator) -> Measurement:
        """Fit real training sets. `simulate` checks the arguments and calls this."""

    def noisy(self, labels: Floats, rng: np.random.Generator) -> Floats:
        """The labels as the learner sees them."""
        return labels + np.sqrt(self.noise) * rng.standard_normal(labels.shape)

    def summarise(self, P: int, residuals: Floats) -> Measurement:
        """Reduce fit − target, of shape (tests, trials on each, entries), to a dot.

        The entries are scaled so that their squares sum to one trial's error.
        """
        errors = np.sum(residuals**2, axis=-1)
        error = float(errors.mean())
        # The unbiased estimate can exceed the error by chance, which would make the bias negative.
        variance = min(float(residuals.var(axis=1, ddof=1).sum(axis=-1).mean()), error)
        spread = float(errors.std(ddof=1) / np.sqrt(errors.size))
        return Measurement(
            P, errors.size, error, spread, error - variance, variance, self.trusted(P)
        )


def simulate(
    problem: LearningProblem, P: int, trials: int | None = None, seed: int = 0
) -> Measurement:
    """Kernel ridge regression on random training sets. The same arguments give the same dot."""
    P = as_whole(P, "P", 0, MAX_EXAMPLES)
    trials = as_whole(problem.default_trials if trials is None else trials, "trials", 2, MAX_TRIALS)
    return problem.measure(P, trials, stream(seed, P))


@dataclass(frozen=True)
class Agreement:
    """Sizes of simulation / theory − 1 over the `compared` dots."""

    typical: float
    """The median."""
    worst: float
    worst_at: int
    compared: int


def agreement(
    dots: Sequence[Measurement],
    theory: Callable[[ArrayLike], LearningCurve],
    trusted_only: bool = True,
) -> Agreement | None:
    """How far the dots lie from `theory`, where that is neither 0 nor ∞. None if none is left."""
    dots = [dot for dot in dots if dot.trusted or not trusted_only]
    predicted = theory([dot.P for dot in dots]).error
    gaps = [
        (abs(dot.error / float(expected) - 1), dot.P)
        for dot, expected in zip(dots, predicted, strict=True)
        if 1e-12 < expected < np.inf
    ]
    if not gaps:
        return None
    return Agreement(float(np.median([gap for gap, _ in gaps])), *max(gaps), len(gaps))


def sample_sizes(low: int, high: int, count: int) -> tuple[int, ...]:
    """Up to `count` different whole numbers, evenly spread on a logarithmic axis."""
    low = as_whole(low, "low", 1, 10**9)
    sizes = np.geomspace(low, as_whole(high, "high", low, 10**9), as_whole(count, "count", 1, 1000))
    return tuple(sorted({round(size) for size in sizes}))


def peaks(P: ArrayLike, error: Floats, start: float = 0) -> Indices:
    """Indices of a curve's local maxima at P ≥ `start`. A divergence counts; the ends do not."""
    sizes = as_list(P, "P")
    heights = as_list(np.minimum(error, np.finfo(float).max), "error", len(sizes))
    change = np.diff(heights)
    # Skipping flat stretches keeps rounding from making peaks.
    moves = np.flatnonzero(np.abs(change) > 1e-10 * np.abs(heights[1:]))
    tops = moves[:-1][(change[moves[:-1]] > 0) & (change[moves[1:]] < 0)] + 1
    return tops[sizes[tops] >= start]


def log_slope(sizes: ArrayLike, values: ArrayLike) -> tuple[float, Floats]:
    """The slope of the best straight line on log–log axes, and that line at each size."""
    x, y = as_list(sizes, "sizes"), as_list(values, "values", np.size(sizes))
    if min(x.min(), y.min()) <= 0 or x.min() == x.max():
        raise InputError("slope_needs_two_sizes")
    slope, intercept = np.polyfit(np.log(x), np.log(y), 1)
    return float(slope), np.exp(intercept) * x**slope


moved.keep_old_names(__name__)
