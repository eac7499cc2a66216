"""Which kernels are valid on any points, and a test for the others."""

import numpy as np

from svmlab.arrays import Floats, Items
from svmlab.errors import InputError
from svmlab.kernels.base import Kernel, without_overflow
from svmlab.kernels.gram import GramTest, gram_test
from svmlab.kernels.vector import RBF, Laplace, Linear, Polynomial

SAMPLE = 1000


def known_valid(kernel: Kernel) -> bool:
    """Whether it is one of the usual kernels that need no test."""
    if type(kernel) is Polynomial:
        return kernel.coef0 >= 0
    return type(kernel) in (Linear, RBF, Laplace)


def require_valid(kernel: Kernel, X: Items) -> None:
    """Raise `NotAKernelError` if the Gram test fails on X, or on a sample of a large X."""
    if not known_valid(kernel):
        sample = X[:: (len(X) - 1) // SAMPLE + 1]
        passed_test(without_overflow(kernel.matrix, sample, sample))


def passed_test(K: Floats) -> GramTest:
    """The Gram test of K, which must pass. A failure in the last digits is blamed on rounding."""
    test = gram_test(K)
    slight = -1e-7 * test.eigenvalues[0] < test.eigenvalues[-1] < 0
    if slight and np.ptp(K / 2) < 1e-3 * K.max():
        raise InputError("far_from_origin")
    test.require_pass()
    return test
