"""Lagrange multipliers in their smallest example, and the linear SVM's dual objective."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, as_floats, as_number, as_points, as_vector
from svmlab.lines import as_plus_minus


@dataclass(frozen=True)
class WalledBowl:
    """The problem: minimize u² subject to u ≥ wall."""

    wall: float

    def __post_init__(self) -> None:
        as_number(self.wall, "wall")

    @property
    def rest(self) -> float:
        """The best u: against the wall, or at the bottom if the wall is out of the way."""
        return max(0.0, self.wall)

    @property
    def cost(self) -> float:
        """The least u² that the wall allows."""
        return self.rest**2

    @property
    def multiplier(self) -> float:
        """The wall's push, which equals the bowl's slope at the best u."""
        return 2 * self.rest

    def lagrangian(self, u: ArrayLike, alpha: ArrayLike) -> Floats:
        """u² − α (u − wall): the bowl tilted by a push α, with the wall taken away."""
        u = as_floats(u, "u")
        return np.asarray(u**2 - as_floats(alpha, "alpha") * (u - self.wall))

    def bottom(self, alpha: ArrayLike) -> tuple[Floats, Floats]:
        """Where the tilted bowl is lowest, and its height there, which is the dual objective."""
        u = as_floats(alpha, "alpha") / 2
        return u, self.lagrangian(u, alpha)


def dual_objective(X: ArrayLike, y: ArrayLike, alpha: ArrayLike) -> float:
    """Σα − ½‖Σ α y x‖², the linear SVM's dual objective. α need not be the best one."""
    points = as_points(X)
    pushes = as_vector(alpha, "alpha", len(points))
    w = (pushes * as_plus_minus(y, len(points))) @ points
    return float(pushes.sum() - w @ w / 2)
