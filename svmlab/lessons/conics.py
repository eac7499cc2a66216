"""What a flat boundary among the five features x₁, x₂, x₁², x₁x₂, x₂² looks like in the plane."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, as_number, as_vector, read_only
from svmlab.kernels.features import monomials
from svmlab.lines import Line


@dataclass(frozen=True, eq=False, init=False)
class Conic:
    """The points where f(x) = w·(x₁, x₂, x₁², x₁x₂, x₂²) + b is zero."""

    w: Floats
    b: float

    def __init__(self, w: ArrayLike, b: float = 0.0) -> None:
        object.__setattr__(self, "w", read_only(as_vector(w, "w", 5)))
        object.__setattr__(self, "b", as_number(b, "b"))

    def score(self, X: ArrayLike) -> Floats:
        """f(x) for each point."""
        return Line(self.w, self.b).score(monomials(X, 2))

    def grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """The score at every point (x, y) of a grid, of shape (len(ys), len(xs))."""
        x1, x2 = np.meshgrid(as_vector(xs, "xs"), as_vector(ys, "ys"))
        return self.score(np.column_stack([x1.ravel(), x2.ravel()])).reshape(x1.shape)

    @property
    def kind(self) -> str:
        """One of "circle", "ellipse", "parabola", "hyperbola", "line", "lines" and "nothing".

        It is "nothing" if the score never changes sign. The weights are taken as exact, so one
        that is nearly a parabola is an ellipse or a hyperbola.
        """
        w1, w2, w11, w12, w22 = self.w
        if not self.w[2:].any():
            return "line" if self.w.any() else "nothing"
        discriminant = w12**2 - 4 * w11 * w22
        # A multiple of the determinant of the conic's matrix, which is 0 if it falls into lines.
        determinant = w1 * w2 * w12 - w11 * w2**2 - w22 * w1**2 - self.b * discriminant
        if discriminant > 0:
            return "hyperbola" if determinant else "lines"
        if discriminant < 0:
            if determinant * w11 >= 0:
                return "nothing"
            return "circle" if w11 == w22 and w12 == 0 else "ellipse"
        if determinant:
            return "parabola"
        return "lines" if w1**2 + w2**2 > 4 * (w11 + w22) * self.b else "nothing"

    def circle(self) -> tuple[Floats, float] | None:
        """The centre and the radius, by completing the square, if this is a circle."""
        if self.kind != "circle":
            return None
        centre = -self.w[:2] / (2 * self.w[2])
        return centre, math.sqrt(max(0.0, centre @ centre - self.b / self.w[2]))
