"""Sharing out the rows, class by class."""

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import (
    Indices,
    as_labels,
    as_number,
    as_whole,
    generator,
)
from svmlab.errors import InputError


def stratified_folds(y: ArrayLike, folds: int = 5, seed: int = 0) -> Indices:
    """Each row's fold, from 0, with every class spread evenly over the folds."""
    folds, classes = as_whole(folds, "folds", 2), _shuffled_classes(y, seed)
    for label, rows in classes.items():
        if len(rows) < folds:
            raise InputError("class_smaller_than_folds", label=label, count=len(rows), folds=folds)
    dealt = np.concatenate(list(classes.values()))
    return dealt.argsort() % folds


def stratified_split(
    y: ArrayLike, test_fraction: float = 0.25, seed: int = 0
) -> tuple[Indices, Indices]:
    """The training rows and the test rows. Both get some of every class."""
    if not 0 < (fraction := as_number(test_fraction, "test_fraction")) < 1:
        raise InputError("expected_fraction", name="test_fraction", value=fraction)
    train, test = [], []
    for label, rows in _shuffled_classes(y, seed).items():
        if len(rows) < 2:
            raise InputError("class_too_small_to_split", label=label)
        count = min(max(round(fraction * len(rows)), 1), len(rows) - 1)
        train.append(rows[count:])
        test.append(rows[:count])
    return np.sort(np.concatenate(train)), np.sort(np.concatenate(test))


def stratified_sample(y: ArrayLike, size: int, seed: int = 0) -> Indices:
    """`size` rows, or all if there are no more, with the classes in proportion and none lost."""
    classes = list(_shuffled_classes(y, seed).values())
    size = as_whole(size, "size", len(classes))
    # Each class queues evenly from 0 to 1, with its first row at the very front.
    places = np.concatenate([np.arange(len(rows)) / len(rows) for rows in classes])
    return np.sort(np.concatenate(classes)[places.argsort(kind="stable")[:size]])


def _shuffled_classes(y: ArrayLike, seed: int) -> dict[object, Indices]:
    """The rows of each class in a random order, by label."""
    labels, rng = as_labels(y), generator(seed)
    if not len(labels):
        raise InputError("no_points")
    names, codes, counts = np.unique(labels, return_inverse=True, return_counts=True)
    groups = np.split(codes.argsort(kind="stable"), counts.cumsum()[:-1])
    return {name: rng.permutation(rows) for name, rows in zip(names.tolist(), groups, strict=True)}
