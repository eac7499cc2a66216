"""Solutions to own_kernel.ipynb. Each part replaces one exercise's cell."""

from collections import Counter

import numpy as np


# %% Exercise 1
def features(x):
    """φ(x), for x = (x₁, x₂)."""
    root = np.sqrt(2)
    return np.array([1, root * x[0], root * x[1], x[0] ** 2, root * x[0] * x[1], x[1] ** 2])


# %% Exercise 2
def counterexample():
    """The points, one a row, and one weight for each."""
    return [[0], [0.5], [1]], [1, -1.5, 1]


# %% Exercise 3
def shared_pairs(x, z):
    """One number, for two words."""
    in_x, in_z = (Counter(word[k : k + 2] for k in range(len(word) - 1)) for word in (x, z))
    return sum(count * in_z[pair] for pair, count in in_x.items())


# %% Exercise 4
def cosine(x, z):
    """`shared_pairs`, normalized."""
    lengths = np.sqrt(shared_pairs(x, x) * shared_pairs(z, z))
    return shared_pairs(x, z) / lengths if lengths else 0.0
