"""The Gram test: could this table of similarities have come from a kernel?"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, as_floats
from svmlab.errors import InputError, NotAKernelError
from svmlab.inputs.rounding import precision_of

MAX_POINTS = 2000
ROUNDING = 1e-11
"""Numbers below this fraction of the largest eigenvalue are taken for rounding noise."""


@dataclass(frozen=True, eq=False)
class GramTest:
    """What `gram_test` found. A failure refutes a kernel; a pass never proves one."""

    matrix: Floats
    eigenvalues: Floats
    """Of (K + Kᵀ)/2, which has the same cᵀKc as K. Largest first, and 0 within the tolerance."""
    eigenvectors: Floats
    """One unit column for each eigenvalue."""
    tolerance: float

    @property
    def symmetric(self) -> bool:
        return bool(np.abs(self.matrix / 2 - self.matrix.T / 2).max() <= self.tolerance)

    @property
    def signs(self) -> Floats:
        """The sign of each eigenvalue: 1, 0 or −1."""
        return np.sign(self.eigenvalues)

    @property
    def passes(self) -> bool:
        """Whether the matrix is symmetric and positive semidefinite."""
        return self.symmetric and self.witness is None

    @property
    def witness(self) -> Floats | None:
        """The unit vector c with the most negative cᵀKc, or None if none makes it negative."""
        return self.eigenvectors[:, -1] if self.signs[-1] < 0 else None

    @property
    def witness_value(self) -> float | None:
        """cᵀKc for the witness: a "squared length" that has come out negative."""
        return None if self.witness is None else float(self.form(self.witness))

    def form(self, c: ArrayLike) -> Floats:
        """cᵀKc for one vector c, or for a whole array of them along its last axis."""
        c = np.atleast_1d(as_floats(c, "c"))
        if c.shape[-1] != len(self.matrix):
            raise InputError("gram_weights", got=c.shape[-1], expected=len(self.matrix))
        return np.sum(c @ self.matrix * c, axis=-1)

    def require_pass(self) -> None:
        """Stop a method that makes no sense without a feature map."""
        if not self.symmetric:
            raise NotAKernelError("gram_not_symmetric")
        if not self.passes:
            raise NotAKernelError("gram_negative", eigenvalue=self.eigenvalues[-1])


def gram_test(K: ArrayLike) -> GramTest:
    """Test a square matrix, usually `kernel(X)`, for being symmetric and positive semidefinite."""
    K, precision = as_floats(K, "K"), precision_of(K).max(initial=0.0)
    if K.ndim != 2 or K.shape[0] != K.shape[1] or K.size == 0:
        raise InputError("gram_not_square", shape=K.shape)
    check_gram_size(len(K))
    eigenvalues, eigenvectors = spectrum(K / 2 + K.T / 2)
    # Rounding each entry, as float32 does, moves an eigenvalue by at most that share of ‖K‖.
    arrived_with = math.hypot(*(4 * precision * eigenvalues))
    tolerance = max(ROUNDING * np.abs(eigenvalues).max(), arrived_with, np.finfo(np.float64).tiny)
    eigenvalues[np.abs(eigenvalues) <= tolerance] = 0
    return GramTest(K, eigenvalues, eigenvectors, float(tolerance))


def spectrum(K: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues of a symmetric matrix, largest first, and its eigenvectors as columns."""
    eigenvalues, eigenvectors = np.linalg.eigh(K)
    if not np.isfinite(eigenvalues).all():
        raise InputError("kernel_overflow")
    # An eigenvector's sign is arbitrary. Making its largest entry positive makes it repeatable.
    largest = eigenvectors[np.abs(eigenvectors).argmax(axis=0), np.arange(len(K))]
    return eigenvalues[::-1], (eigenvectors * np.sign(largest))[:, ::-1]


def check_gram_size(count: int, limit: int = MAX_POINTS) -> None:
    """Refuse early, since the work on a whole Gram matrix grows as the cube of its size."""
    if not 1 <= count <= limit:
        raise InputError("gram_size", count=count, limit=limit)
