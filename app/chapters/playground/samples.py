"""The playground's data: from a source to two classes and some features."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.common import Box, FigureError
from svmlab import datasets
from svmlab.arrays import Floats, Indices, Items
from svmlab.errors import InputError
from svmlab.evaluation.splits import stratified_sample, stratified_split
from svmlab.tables import Table

TOYS = ("moons", "blobs", "rings", "xor", "spirals", "unbalanced")
TOY_BOX = Box((-3.5, 3.5), (-3.5, 3.5))
MOST_EDITABLE = 500
MOST_SHOWN = 2000
TEST_SHARE = 0.3
LARGEST_VALUE = 1e100
REST = "rest"
LONGEST_NAME = 32


class Source(NamedTuple):
    """Built-in data, in the shape of a `Table`."""

    X: Floats
    y: Items
    lines: Indices
    feature_names: tuple[str, ...]
    label_name: str = "label"


class Selection(NamedTuple):
    """Classes and features are given by position, so a link holds nothing of a reader's file."""

    positive: str = ""
    negative: str = ""
    across: str = ""
    up: str = ""
    all_features: bool = False
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Sample:
    """Two classes, ready to train on, and what they were chosen from."""

    X: Floats
    y: Floats
    is_test: NDArray[np.bool_]
    lines: Indices
    """Each point's row in its source, or 0 if the reader added it."""
    names: Items
    """Each point's class, as its source calls it."""
    ids: Indices
    """What an edit knows each point by."""
    box: Box
    selection: Selection
    """With the defaults filled in."""
    classes: list[str]
    features: tuple[str, ...]
    label_name: str
    available: int
    """How many rows the two classes had before sampling."""

    @property
    def feature_names(self) -> tuple[str, ...]:
        if self.selection.all_features:
            return self.features
        pair = self.features[int(self.selection.across)], self.features[int(self.selection.up)]
        return pair[: self.X.shape[1]]

    @property
    def editable(self) -> bool:
        return self.X.shape[1] == 2 and self.available <= MOST_EDITABLE

    def class_name(self, sign: float) -> str:
        choice = self.selection.positive if sign > 0 else self.selection.negative
        return f"≠ {self.class_name(1)}" if choice == REST else self.classes[int(choice)]

    def training(self) -> tuple[Floats, Floats]:
        y = self.y[~self.is_test]
        if len(set(y)) < 2:
            raise FigureError("class_missing" if len(self.y) else "no_points_left")
        return self.X[~self.is_test], y


def short(name: str) -> str:
    """A reader's text, cut to fit a menu, an axis or a table. Downloads keep it whole."""
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def toy(name: str, size: int, noise: float, seed: int) -> Sample:
    X, y = datasets.TOY_SETS[name](size, noise, seed)
    X = np.clip(X, *TOY_BOX.x)
    sample = select(Source(X, y, np.arange(size) + 1, ("x₁", "x₂")), Selection(seed=seed))
    return replace(sample, box=TOY_BOX)


def built_in(name: str, selection: Selection) -> Sample:
    if name == "penguins":
        data = datasets.penguins()
        source = Source(data.X, data.y, np.arange(len(data.y)) + 1, data.feature_names, "species")
        return select(source, selection)
    data = datasets.spambase()
    names = tuple(f"log(1 + {name})" for name in data.feature_names)  # a few rates dwarf the rest
    labels = np.where(data.y > 0, "spam", "real")
    across, up = (str(data.feature_names.index(n)) for n in ("charExclamation", "charDollar"))
    selection = selection._replace(across=selection.across or across, up=selection.up or up)
    return select(Source(np.log1p(data.X), labels, np.arange(len(labels)) + 1, names), selection)


def select(source: Source | Table, wanted: Selection) -> Sample:
    labels, codes, counts = np.unique(source.y, return_inverse=True, return_counts=True)
    classes = [x if isinstance(x, str) else f"{x:.15g}" for x in labels.tolist()]
    chosen = _fill_in(wanted, counts, len(source.feature_names))
    positive = codes == int(chosen.positive)
    negative = ~positive if chosen.negative == REST else codes == int(chosen.negative)
    for members in (positive, negative):
        if members.sum() < 2:
            raise InputError("class_too_small_to_split", label=classes[codes[members][0]])
    rows = available = np.flatnonzero(positive | negative)
    rows = rows[stratified_sample(positive[rows], MOST_SHOWN, chosen.seed)]

    pair = list(dict.fromkeys([int(chosen.across), int(chosen.up)]))
    X = source.X[rows] if chosen.all_features else source.X[:, pair][rows]
    if np.abs(X).max() > LARGEST_VALUE:
        raise FigureError("values_too_large", most=LARGEST_VALUE)
    y = np.where(positive[rows], 1.0, -1.0)
    ids = np.arange(len(rows))
    return Sample(
        X=X,
        y=y,
        is_test=np.isin(ids, stratified_split(y, TEST_SHARE, chosen.seed)[1]),
        lines=source.lines[rows],
        names=np.array(classes, dtype=object)[codes[rows]],
        ids=ids,
        box=box_around(X),
        selection=chosen,
        classes=classes,
        features=source.feature_names,
        label_name=source.label_name,
        available=len(available),
    )


def _fill_in(wanted: Selection, counts: Indices, features: int) -> Selection:
    """By default the two largest classes, the later one being +1, and the first two features."""
    by_size = [str(code) for code in np.argsort(-counts, kind="stable")]
    positive = wanted.positive if wanted.positive in by_size else max(by_size[:2], key=int)
    others = [code for code in by_size if code != positive]
    allowed = [*others, REST] if len(others) > 1 else others
    columns = [str(column) for column in range(features)]
    across = wanted.across if wanted.across in columns else "0"
    ups = [column for column in columns if column != across] or columns
    return wanted._replace(
        positive=positive,
        negative=wanted.negative if wanted.negative in allowed else others[0],
        across=across,
        up=wanted.up if wanted.up in ups else ups[0],
        all_features=wanted.all_features and features > 2,
    )


def box_around(points: Floats) -> Box:
    """A little more than the first two columns span. A missing second column counts as zeros."""
    flat = as_plane(points)
    low, high = flat.min(axis=0), flat.max(axis=0)
    room = 0.06 * np.where(high > low, high - low, np.maximum(np.abs(low), 10))
    (left, bottom), (right, top) = (low - room).tolist(), (high + room).tolist()
    return Box((left, right), (bottom, top))


def as_plane(points: Floats) -> Floats:
    return np.column_stack([points[:, :2], np.zeros(len(points))])[:, :2]
