"""Data to learn from: toy sets in the plane, real measurements, digits and molecules."""

from svmlab import moved
from svmlab.datasets import digits, molecules
from svmlab.datasets.real import Dataset, penguins, spambase
from svmlab.datasets.toy import TOY_SETS, blobs, moons, rings, spirals, unbalanced, xor

__all__ = [
    "TOY_SETS",
    "Dataset",
    "blobs",
    "digits",
    "molecules",
    "moons",
    "penguins",
    "rings",
    "spambase",
    "spirals",
    "unbalanced",
    "xor",
]


moved.keep_old_names(__name__)
