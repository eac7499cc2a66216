"""Which kernels are valid on any points, and a test for the others."""

from svmlab.arrays import Items
from svmlab.kernels.base import Kernel, without_overflow
from svmlab.kernels.gram import gram_test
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
        gram_test(without_overflow(kernel.matrix, sample, sample)).require_pass()
