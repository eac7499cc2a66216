"""Handwritten digits from MNIST, 500 of each. The credit is in svmlab/data/README.md."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from svmlab.arrays import Floats, Indices, as_vector, as_whole
from svmlab.datasets.real import DATA
from svmlab.errors import InputError

SIDE = 28
PIXELS = SIDE * SIDE
IMAGES_EACH = 500
MAX_SHIFT = 10

Images = NDArray[np.uint8]


@cache
def _mnist() -> Images:
    """Shape (digit, image, row, column), with the top row first and ink from 0 to 255."""
    with np.load(DATA / "mnist.npz") as archive:
        return archive["images"]


@dataclass(frozen=True)
class DigitSet:
    """The first `each` images of the chosen digits, in that order.

    Every image is moved at random by up to `shift` pixels across and down, the same way each
    time. With `centred`, each image's mean brightness is taken off before it becomes a point.
    """

    digits: tuple[int, ...] = (0, 1)
    each: int = IMAGES_EACH
    shift: int = 0
    centred: bool = False

    def __post_init__(self) -> None:
        digits = tuple(as_whole(d, "digit", 0, 9) for d in as_vector(self.digits, "digits"))
        if not 2 <= len(digits) == len(set(digits)):
            raise InputError("digits_must_differ")
        object.__setattr__(self, "digits", digits)
        object.__setattr__(self, "each", as_whole(self.each, "each", 1, IMAGES_EACH))
        object.__setattr__(self, "shift", as_whole(self.shift, "shift", 0, MAX_SHIFT))

    def __len__(self) -> int:
        return len(self.digits) * self.each

    def labels(self) -> Indices:
        """The digit that each image shows."""
        return np.repeat(self.digits, self.each)

    def targets(self) -> Floats:
        """One column a digit, holding 1 where the image shows it and 0 elsewhere."""
        return np.repeat(np.eye(len(self.digits)), self.each, axis=0)

    def images(self) -> Images:
        """Shape (image, row, column). Ink that a shift moves off the edge is lost."""
        return self._first(self.each).reshape(-1, SIDE, SIDE)

    def points(self) -> Floats:
        """Each image as a vector of length 1."""
        points = self.images().reshape(-1, PIXELS).astype(float)
        if self.centred:
            points -= points.mean(axis=1, keepdims=True)
        return points / np.linalg.norm(points, axis=1, keepdims=True)

    def sheet(self, rows: int = 3) -> Images:
        """One picture of the first few images, with a column for each digit."""
        rows = as_whole(rows, "rows", 1, self.each)
        return self._first(rows).transpose(1, 2, 0, 3).reshape(rows * SIDE, -1)

    def _first(self, count: int) -> Images:
        images = _mnist()[list(self.digits), :count]
        if not self.shift:
            return images
        margin = (self.shift, self.shift)
        padded = np.pad(images, ((0, 0), (0, 0), margin, margin))
        corners = np.random.default_rng(0).integers(2 * self.shift + 1, size=(10, IMAGES_EACH, 2))
        for column, row in np.ndindex(len(self.digits), count):
            top, left = corners[self.digits[column], row]
            images[column, row] = padded[column, row, top : top + SIDE, left : left + SIDE]
        return images
