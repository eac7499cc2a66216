"""Solutions to own_smo.ipynb. Each part replaces one exercise's cell."""

import numpy as np


# %% Exercise 1
def wishes(K, y, alpha):
    """One number a point."""
    return y - K @ (alpha * y)


# %% Exercise 2
def room(y, C, alpha):
    """Two arrays, up and down, with no negative entry."""
    return np.where(y > 0, C - alpha, alpha), np.where(y > 0, alpha, C - alpha)


# %% Exercise 3
def step(K, y, C, alpha, i, j):
    """The new α, as a new array."""
    wish, (up, down) = wishes(K, y, alpha), room(y, C, alpha)
    curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
    t = min((wish[i] - wish[j]) / curvature, up[i], down[j])
    moved = alpha.copy()
    moved[i] += y[i] * t
    moved[j] -= y[j] * t
    return moved.clip(0, C)


# %% Exercise 4
def smo(K, y, C):
    """The best α and b."""
    alpha = np.zeros(len(y))
    for _ in range(20_000):
        wish, (up, down) = wishes(K, y, alpha), room(y, C, alpha)
        i = np.where(up > 0, wish, -np.inf).argmax()
        j = np.where(down > 0, wish, np.inf).argmin()
        if wish[i] - wish[j] < 1e-5:
            break
        alpha = step(K, y, C, alpha, i, j)
    return alpha, (wish[i] + wish[j]) / 2
