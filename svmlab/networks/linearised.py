"""What gradient descent does if the kernel never changes. No training is needed."""

import numpy as np

from svmlab.arrays import Floats
from svmlab.methods.ridge import visible_modes

CEILING = 1e100
"""A mode that diverges is held at this size, so that no result overflows."""


def descent_coefficients(gram: Floats, misfit: Floats, rate: float, steps: Floats) -> Floats:
    """c in f = f₀ + Σ cᵢ K(xᵢ, x), with one row for each number of `steps`, which may be ∞.

    `misfit` is y − f₀ at the training points. Each step multiplies what is left of it along an
    eigenvector of the Gram matrix by 1 − rate × eigenvalue.
    """
    values, vectors = visible_modes(gram)
    with np.errstate(over="ignore"):
        left = np.clip((1 - rate * values) ** steps[:, None], -CEILING, CEILING)
    return ((1 - left) / values * (misfit @ vectors)) @ vectors.T
