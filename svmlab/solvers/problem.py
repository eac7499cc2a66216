"""A training problem whose parts have been checked."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from numpy.typing import ArrayLike

from svmlab.arrays import ClassLabels, Floats, Items, as_positive, as_signs, read_only
from svmlab.errors import InputError, NotAKernelError, NotSeparableError
from svmlab.kernels import Kernel, Linear
from svmlab.kernels.base import as_kernel
from svmlab.solvers.centring import centred
from svmlab.solvers.dual import EPSILON, Dual
from svmlab.solvers.gram import Gram, gram_of
from svmlab.solvers.separability import separable
from svmlab.solvers.smo import Outcome, optimize

MAX_POINTS = {"smo": 10_000, "qp": 2_000}


def as_cost(C: Any) -> float:
    """C as a positive float, which may be infinite."""
    return math.inf if isinstance(C, float) and math.inf == C else as_positive(C, "C")


@dataclass(frozen=True, eq=False)
class Problem:
    """Points, labels of ±1, the two labels they stand for, a kernel and C."""

    X: Items
    y: Floats
    classes: ClassLabels
    kernel: Kernel
    C: float

    @classmethod
    def checked(cls, X: Any, y: ArrayLike, kernel: Kernel | None, C: float, solver: str) -> Self:
        """The problem that a caller's arguments describe."""
        if not isinstance(solver, str) or solver not in MAX_POINTS:
            raise InputError("unknown_solver", value=repr(solver))
        kernel = Linear() if kernel is None else as_kernel(kernel)
        if isinstance(X, list | tuple) and not X:
            raise InputError("no_points")
        items = kernel.items(X)
        if len(items) > (limit := MAX_POINTS[solver]):
            raise InputError("fit_too_many_points", solver=solver, limit=limit, count=len(items))
        signs, classes = as_signs(y, len(items))
        return cls(read_only(items), read_only(signs), read_only(classes), kernel, as_cost(C))

    @cached_property
    def centred_kernel(self) -> Kernel:
        """The kernel that the solvers work with."""
        return centred(self.kernel, self.X)

    def gram(self) -> Gram:
        """The Gram matrix of the centred kernel."""
        return gram_of(self.centred_kernel, self.X)

    @cached_property
    def _separable(self) -> bool | None:
        return separable(self.kernel, self.X, self.y)

    def check_solvable(self) -> None:
        """Refuse a hard margin that is known not to exist."""
        if math.isinf(self.C) and self._separable is False:
            raise NotSeparableError("not_separable")

    def solve(self, gram: Gram, alpha: Floats | None = None) -> tuple[Dual, bool]:
        """The dual as SMO leaves it from a feasible start, and whether that is the optimum."""
        self.check_solvable()
        dual = Dual(gram, self.y, self.C, alpha)
        outcome = optimize(dual)
        if outcome in (Outcome.OPTIMAL, Outcome.OUT_OF_STEPS):
            return dual, outcome is Outcome.OPTIMAL
        if alpha is not None:  # the start may have been to blame
            return self.solve(gram)
        raise self._explain(dual, outcome)

    def _explain(self, dual: Dual, outcome: Outcome) -> InputError:
        if math.isfinite(self.C):
            return InputError("precision_lost")
        if self._separable or outcome is Outcome.IMPRECISE:
            return InputError("margin_too_thin")
        # The direction of a runaway picks a point in each class's hull. Their squared distance
        # is zero but for rounding if the classes overlap, and negative only for a false kernel.
        ray = dual.beta / abs(dual.beta).sum()
        if ray @ dual.gram.times(ray) < -1000 * EPSILON * dual.scale:
            return NotAKernelError("hard_margin_not_a_kernel")
        return NotSeparableError("not_separable_numerically")
