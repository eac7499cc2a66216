"""Whether some multipliers are the optimum, and if not, which conditions they break."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, as_positive, as_vector
from svmlab.inputs.rounding import precision_of
from svmlab.kernels.base import KernelLike, without_overflow
from svmlab.messages import Message
from svmlab.solvers.centring import plain_bias
from svmlab.solvers.dual import EPSILON
from svmlab.solvers.gram import gram_of
from svmlab.solvers.problem import Problem

FEASIBLE = 1e-6
"""The share of α by which a constraint may be missed."""
IN_FULL = 5
"""So many points get a sentence each for one condition. The rest are listed by number."""


class Violation(NamedTuple):
    """A broken condition. `point` is a row of X, or None for Σ α y = 0."""

    condition: str
    point: int | None
    message: Message


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check` found. It is true if α is optimal, and prints as a report."""

    violations: tuple[Violation, ...]
    b: float
    """The bias that suits these multipliers best. The conditions were tested with it."""

    @property
    def optimal(self) -> bool:
        return not self.violations

    def text(self, language: str = "en") -> str:
        """The report in "en" or "zh"."""
        lines = [Message("check_optimal" if self.optimal else "check_not_optimal", b=self.b)]
        for _, group in groupby(self.violations, key=lambda each: each.condition):
            broken = list(group)
            lines += [each.message for each in broken[:IN_FULL]]
            if rest := [str(each.point) for each in broken[IN_FULL:]]:
                lines.append(Message("check_also", points=", ".join(rest)))
        return "\n".join(line.text(language) for line in lines)

    def __bool__(self) -> bool:
        return self.optimal

    def __repr__(self) -> str:
        return self.text()


def check(
    X: Any,
    y: ArrayLike,
    alpha: ArrayLike,
    kernel: KernelLike | None = None,
    C: float = 1.0,
    weights: ArrayLike | None = None,
    tolerance: float = 1e-3,
) -> Verdict:
    """Hold α to the constraints and the KKT conditions. A score may be off by `tolerance`."""
    problem = Problem.checked(X, y, kernel, C, "smo", weights)
    rounding = max(FEASIBLE, 4 * precision_of(alpha).max())
    y, costs, alpha = problem.y, problem.costs, as_vector(alpha, "alpha", len(problem.y))
    balanced = abs(alpha @ y) <= rounding * np.abs(alpha).sum()
    kernel = problem.centred_kernel if balanced else problem.kernel  # centring needs Σ α y = 0
    tolerance, gram = as_positive(tolerance, "tolerance"), gram_of(kernel, problem.X)
    sums = without_overflow(gram.times, alpha * y)
    size, lengths = np.abs(alpha).max(), np.sqrt(np.abs(gram.diagonal))

    # No solver need land on a bound exactly: near enough is where the rest moves no score.
    near = tolerance * size / np.maximum(1.0, size * lengths**2) + rounding / 100 * size
    at_zero, at_cost = alpha <= near, alpha >= costs - near
    bias = _best_bias(
        y - sums, np.where(y > 0, ~at_cost, ~at_zero), np.where(y > 0, ~at_zero, ~at_cost)
    )
    margins = y * (sums + bias)
    # Tiny multipliers make all differences in score tiny, and huge ones add rounding to them.
    reach = np.abs(alpha) @ lengths * lengths.max()
    allowed = tolerance * min(1.0, reach) + 8 * EPSILON * (1 + reach)
    inside, outside = margins < 1 - allowed, margins > 1 + allowed

    def at(condition: str, broken: Any, by: Floats) -> Iterator[Violation]:
        for i in sorted(np.flatnonzero(broken).tolist(), key=lambda i: -abs(by[i])):
            values = {"point": i, "alpha": alpha[i], "C": costs[i], "margin": margins[i]}
            yield Violation(condition, i, Message(f"check_{condition}", **values))

    violations = [
        *at("negative", alpha < -rounding * size, alpha),
        *at("above_C", alpha > costs + rounding * size, alpha - costs),
    ]
    if not balanced:
        violations.append(Violation("balance", None, Message("check_balance", sum=alpha @ y)))
    violations += at("inside", inside & ~at_cost, margins - 1)
    violations += at("outside", outside & ~at_zero, margins - 1)
    return Verdict(tuple(violations), plain_bias(kernel, bias, alpha * y, problem.X))


def _best_bias(wishes: Floats, at_least: Any, at_most: Any) -> float:
    """Some points need b at least their wish, and some at most. This b misses least in sum."""
    ranked, count = np.sort(np.append(wishes[at_least], wishes[at_most])), at_least.sum()
    return float(ranked[max(count - 1, 0) : count + 1].mean()) if len(ranked) else 0.0
