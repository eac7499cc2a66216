"""Sequential minimal optimization: climb the dual objective G, two multipliers at a time."""

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike


def smo(K: ArrayLike, y: ArrayLike, C: float, tolerance: float = 1e-6) -> tuple[ndarray, float]:
    """The best α and b, for a Gram matrix K and labels y of ±1."""
    K, y = np.asarray(K, dtype=float), np.asarray(y, dtype=float)
    n = len(y)
    if not (set(y) == {-1, 1} and K.shape == (n, n) and np.isfinite(K).all() and C > 0):
        raise ValueError("SMO needs n labels, both +1 and −1, a finite n × n K, and C > 0.")
    alpha = np.zeros(n)
    for _ in range(500_000):
        wish, up, down = survey(K, y, C, alpha)
        highest, lowest = wish[up > 0].max(), wish[down > 0].min()
        if highest - lowest <= tolerance:  # one bias suits every point, so G is at its top
            return alpha, float(highest + lowest) / 2
        i, j, t = best_move(K, wish, up, down)
        alpha[i] += y[i] * t  # i's score goes up and j's goes down,
        alpha[j] -= y[j] * t  # and the balance Σ α y = 0 is kept
        alpha = alpha.clip(0, C)  # against rounding
    raise ValueError("SMO did not settle. Scale the features, or lower C.")


def survey(K: ndarray, y: ndarray, C: float, alpha: ndarray) -> tuple[ndarray, ndarray, ndarray]:
    """What each point wishes for, and how far its α is free to help."""
    # The bias that would put the point exactly on its own edge of the street.
    wish = y - K @ (alpha * y)
    # The room that 0 ≤ α ≤ C leaves it for moving its own score up, and down.
    up = np.where(y > 0, C - alpha, alpha)
    down = np.where(y > 0, alpha, C - alpha)
    return wish, up, down


def best_move(K: ndarray, wish: ndarray, up: ndarray, down: ndarray) -> tuple[int, int, float]:
    """The pair i, j, and how far to move it."""
    # Of the points with room to go up, i wishes for the most.
    i = int(np.where(up > 0, wish, -np.inf).argmax())
    # With a partner that wishes for less, a move t raises G by slope · t − ½ curvature · t².
    slope = np.where(down > 0, wish[i] - wish, 0).clip(min=0)
    curvature = (K[i, i] + K.diagonal() - 2 * K[i]).clip(min=1e-12)  # twin points would give 0
    # j is the partner whose parabola has the highest top.
    j = int((slope**2 / (2 * curvature)).argmax())
    # Jump to that top, or stop at the side of the box.
    return i, j, min(slope[j] / curvature[j], up[i], down[j])
