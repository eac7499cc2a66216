"""Checks for own_smo.ipynb."""

import numpy as np

import svmlab
from svmlab.kernels import RBF, Linear
from svmlab.textbook.smo import survey

from . import Answer, check, require, same, two

X = np.array([[0.0, 1], [1, 2], [2, 0], [-1, 1], [0, 1]])
K, Y = X @ X.T, np.array([1.0, 1, -1, -1, -1])
C, ALPHA = 2.0, np.array([0.5, 0.7, 0.2, 0.6, 0.4])
WISH, UP, DOWN = survey(K, Y, C, ALPHA)


@check
def wishes(answer: Answer) -> None:
    got = answer(K, Y, ALPHA.copy())
    require(not same(got, -WISH), "The sign is reversed. Solve f(xᵢ) = yᵢ for b.")
    require(not same(got, Y - K @ ALPHA), "Each α counts with its label: αⱼ yⱼ.")
    require(same(got, WISH), f"With y = {Y} and α = {ALPHA}, expected {WISH} but got {got}.")


@check
def room(answer: Answer) -> None:
    up, down = two(answer(Y, C, ALPHA.copy()), "up and down")
    require(not same(up, C - ALPHA), "For a negative point, α y rises as α falls towards 0.")
    for name, got, expected in ("up", up, UP), ("down", down, DOWN):
        given = f"With C = {C}, y = {Y} and α = {ALPHA}"
        require(same(got, expected), f"{given}, {name} should be {expected}, not {got}.")


@check
def step(answer: Answer) -> None:
    for i, j in np.argwhere(WISH[:, None] > WISH):
        before, pair = ALPHA.copy(), f"With i = {i} and j = {j}"
        after = np.asarray(answer(K, Y, C, before, i, j))
        require(same(before, ALPHA), "The α that was passed in has changed. Work on a copy.")
        require(after.shape == ALPHA.shape, "Return all the multipliers.")
        require(np.isfinite(after).all(), f"{pair}, α is not finite. Is the curvature zero?")
        require(same(after @ Y, 0), f"{pair}, Σ α y is no longer 0. Mind the labels and the room.")
        require(abs(after - C / 2).max() <= C / 2 + 1e-9, f"{pair}, α leaves [0, C].")
        top = (WISH[i] - WISH[j]) / max(np.sum((X[i] - X[j]) ** 2), 1e-12)
        t, moved = min(top, UP[i], DOWN[j]), (after[i] - ALPHA[i]) * Y[i]
        require(same(moved, t), f"{pair}, t should be {t:.4g}, not {moved:.4g}.")


@check
def smo(answer: Answer) -> None:
    points, y = svmlab.datasets.moons(30, noise=0.5)
    for kernel, cost in (Linear(), 0.3), (RBF(1), 10):
        alpha, b = two(answer(kernel(points), y, cost), "α and b")
        verdict = svmlab.check(points, y, alpha, kernel, cost)
        require(verdict.optimal, f"With {kernel} and C = {cost}: {verdict}")
        require(abs(b - verdict.b) < 0.01, f"α is right, but b should be {verdict.b:.3f}, not {b}.")
