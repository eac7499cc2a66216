"""Seeded toy sets in the plane.

A toy set is a pair (X, y) of n points in random order with labels of ±1. `noise` is the standard
deviation of the jitter added to each coordinate. Up to a noise of about 0.4 the points lie within
about [−3, 3]². Changing the noise alone moves the same points further or less far.
"""

from collections.abc import Callable

import numpy as np

from svmlab.arrays import Floats, as_positive, as_whole, generator

MAX_POINTS = 1_000_000
_Shape = Callable[[Floats, np.random.Generator], Floats]


def blobs(n: int = 100, noise: float = 0.2, seed: int = 0) -> tuple[Floats, Floats]:
    """Two discs that a line can separate."""
    return _toy(lambda y, rng: 1.1 * y[:, None] + _disc(len(y), 1.1, rng), n, noise, seed)


def rings(n: int = 100, noise: float = 0.2, seed: int = 0) -> tuple[Floats, Floats]:
    """A disc of positives inside a ring of negatives."""

    def shape(y: Floats, rng: np.random.Generator) -> Floats:
        ring = 2.2 * _on_circle(rng.uniform(0, 2 * np.pi, len(y)))
        return np.where(y[:, None] > 0, _disc(len(y), 1.0, rng), ring)

    return _toy(shape, n, noise, seed)


def moons(n: int = 100, noise: float = 0.2, seed: int = 0) -> tuple[Floats, Floats]:
    """Two interlocking half circles."""

    def shape(y: Floats, rng: np.random.Generator) -> Floats:
        return -1.6 * y[:, None] * (_on_circle(rng.uniform(0, np.pi, len(y))) - [0.5, 0.25])

    return _toy(shape, n, noise, seed)


def xor(n: int = 100, noise: float = 0.2, seed: int = 0) -> tuple[Floats, Floats]:
    """Four squares, positive where the two coordinates have the same sign."""

    def shape(y: Floats, rng: np.random.Generator) -> Floats:
        across = np.where(np.arange(len(y)) % 2, 1.0, -1.0)
        return np.column_stack([across, across * y]) * rng.uniform(0.3, 2.4, (len(y), 2))

    return _toy(shape, n, noise, seed)


def spirals(n: int = 100, noise: float = 0.1, seed: int = 0) -> tuple[Floats, Floats]:
    """Two arms that wind round each other."""

    def shape(y: Floats, rng: np.random.Generator) -> Floats:
        radius = 2.6 * np.sqrt(rng.uniform(0.01, 1, len(y)))  # evenly spread along the arm
        return (y * radius)[:, None] * _on_circle(np.pi * radius)

    return _toy(shape, n, noise, seed)


def unbalanced(n: int = 100, noise: float = 0.2, seed: int = 0) -> tuple[Floats, Floats]:
    """A small disc of positives, one point in ten, at the rim of a large disc of negatives."""

    def shape(y: Floats, rng: np.random.Generator) -> Floats:
        disc = _disc(len(y), 1.0, rng)
        return np.where(y[:, None] > 0, 1.3 + 0.8 * disc, -0.5 + 1.9 * disc)

    return _toy(shape, n, noise, seed, positives=0.1)


TOY_SETS = {toy.__name__: toy for toy in (blobs, rings, moons, xor, spirals, unbalanced)}


def _toy(
    shape: _Shape, n: int, noise: float, seed: int, positives: float = 0.5
) -> tuple[Floats, Floats]:
    n, noise = as_whole(n, "n", 2, MAX_POINTS), as_positive(noise, "noise", or_zero=True)
    rng = generator(seed)
    y = np.where(np.arange(n) < max(1, round(positives * n)), 1.0, -1.0)
    X = shape(y, rng) + noise * rng.standard_normal((n, 2))
    order = rng.permutation(n)
    return X[order], y[order]


def _on_circle(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _disc(n: int, radius: float, rng: np.random.Generator) -> Floats:
    return radius * np.sqrt(rng.uniform(0, 1, (n, 1))) * _on_circle(rng.uniform(0, 2 * np.pi, n))
