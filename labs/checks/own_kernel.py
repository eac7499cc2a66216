"""Checks for own_kernel.ipynb."""

from itertools import product

import numpy as np

from svmlab.kernels import Formula, Kernel, Substring

from . import Answer, check, require, same, two

WORDS = ("banana", "canal", "aaa", "nab", "lemon", "a")


@check
def features(answer: Answer) -> None:
    for x, z in np.random.default_rng(0).integers(-3, 4, (12, 2, 2)).astype(float):
        require(np.shape(answer(x)) == (6,), "Return six numbers. One of them is constant.")
        got, expected = np.dot(answer(x), answer(z)), (1 + x @ z) ** 2
        fault = f"For x = {x} and z = {z}, φ(x)·φ(z) is {got:g} but the kernel is {expected:g}."
        require(same(got, expected), f"{fault} A factor of 2 is shared between φ(x) and φ(z).")


@check
def counterexample(answer: Answer) -> None:
    points, c = map(np.asarray, two(answer(), "the points and the weights"))
    require(c.ndim == 1 and points.shape == (len(c), 1), "Give rows such as [0.5], a weight each.")
    value = c @ Formula("max(0, 1 - norm(x - z)^2)")(points) @ c
    require(value < -1e-9 * (c @ c), f"cᵀKc is {value:.3g}, which is not negative.")


@check
def shared_pairs(answer: Answer) -> None:
    _compare(answer, Substring(2), "Multiply each pair's two counts, and add up.")


@check
def cosine(answer: Answer) -> None:
    _compare(answer, Substring(2).normalized(), "Mind the square root, and words with no pairs.")


def _compare(answer: Answer, kernel: Kernel, hint: str) -> None:
    for x, z in product(WORDS, WORDS):
        got, expected = answer(x, z), kernel([x], [z]).item()
        require(
            same(got, expected), f"For {x!r} and {z!r}, expected {expected:.4g}, not {got}. {hint}"
        )
