"""A reader's changes to the playground's points, kept apart from the data that they change.

So a link stays short, and never holds the rows of a reader's file.
"""

import itertools
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.chapters.playground.samples import LARGEST_VALUE, MOST_EDITABLE, Sample
from app.common import FigureError
from app.common.fields import Field, split_labels
from svmlab.arrays import Floats

IDS = frozenset(range(4 * MOST_EDITABLE))


class Edits(Field[Floats]):
    """Rows (x, y, label, id): a point moved or added, or with the label 0, removed."""

    kind = "points"

    def __init__(self) -> None:
        super().__init__([], control=False)

    def clean(self, value: Any) -> Floats:
        rows = np.array(value, dtype=float).reshape(len(value), 4)
        labels, ids = set(rows[:, 2].tolist()), set(rows[:, 3].tolist())
        sound = labels <= {-1, 0, 1} and ids <= IDS and len(ids) == len(rows)
        if not (sound and (np.abs(rows) <= 2 * LARGEST_VALUE).all()):
            raise ValueError
        return rows


def edited(sample: Sample, edits: Floats) -> Sample:
    """Added points are for training. Every other point stays in the set it was dealt to."""
    if not (len(edits) and sample.editable):
        return sample
    named = edits[:, 3].astype(np.intp)
    if all(label and point < len(sample.ids) for *_, label, point in edits.tolist()):
        X, y = sample.X.copy(), sample.y.copy()  # none is added or removed, as in most drags
        X[named], y[named] = split_labels(edits)
        return replace(sample, X=X, y=y)
    ids = np.concatenate([sample.ids, np.sort(named[named >= len(sample.ids)])])

    def padded(values: NDArray[Any]) -> NDArray[Any]:
        longer = np.zeros((len(ids), *values.shape[1:]), values.dtype)
        longer[: len(values)] = values
        return longer

    X, y, names = padded(sample.X), padded(sample.y), padded(sample.names)
    places = ids.searchsorted(named)
    X[places], y[places] = split_labels(edits)
    kept = y != 0
    if kept.sum() > MOST_EDITABLE:
        raise FigureError("too_many_to_edit", most=MOST_EDITABLE)
    names[len(sample.ids) :] = [sample.class_names.get(sign, "") for sign in y[len(sample.ids) :]]
    return replace(
        sample,
        X=X[kept],
        y=y[kept],
        is_test=padded(sample.is_test)[kept],
        lines=padded(sample.lines)[kept],
        names=names[kept],
        ids=ids[kept],
    )


def with_edit(sample: Sample, edits: Floats, row: tuple[float, float, float, int]) -> Floats:
    """`edits` with `row` in place of any earlier edit of the same point."""
    others = edits[edits[:, 3] != row[3]]
    undoes_an_addition = row[2] == 0 and row[3] >= len(sample.ids)
    changed = others if undoes_an_addition else np.vstack([others, row])
    if row[3] >= len(sample.ids):
        edited(sample, changed)  # refuses one point too many
    return changed


def unused_id(sample: Sample, edits: Floats) -> int:
    taken = set(edits[:, 3])
    return next(n for n in itertools.count(len(sample.ids)) if n not in taken)
