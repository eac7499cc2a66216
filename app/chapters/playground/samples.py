"""From a source to the classes, features and rows in use, dealt into training and test."""

from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from app.chapters.playground import sources
from app.chapters.playground.sources import Mask, Source, Unlabelled
from app.common import Box, FigureError
from svmlab.arrays import Floats, Indices, Items
from svmlab.evaluation.splits import stratified_sample, stratified_split
from svmlab.tables import Table

MOST_EDITABLE = 500
MOST_SHOWN = 2000
MOST_TRAINED = 10_000
MOST_AT_ONCE = 30
"""Classes. Each pair of them needs a machine."""
LARGEST_VALUE = 1e100
REST = "rest"


class Selection(NamedTuple):
    """Classes and features are given by position, or as "" for the default."""

    positive: str = ""
    negative: str = ""
    across: str = ""
    up: str = ""
    all_classes: bool = False
    all_features: bool = False
    test_share: float = 0.3
    quick: bool = False
    """Whether to use no more rows than the plot shows."""
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows in use, and what they were chosen from."""

    X: Floats
    """NaN where a value is missing."""
    y: Floats
    """±1 for two classes, and otherwise each point's place in `classes`."""
    is_test: Mask
    is_dealt: bool
    """Whether the seed chose the test rows, and not the source."""
    lines: Indices
    """Each point's row in its source, or 0 if the reader added it."""
    names: Items
    """Each point's class, as its source calls it."""
    ids: Indices
    """What an edit knows each point by."""
    unlabelled: Unlabelled
    box: Box
    selection: Selection
    """With the defaults filled in."""
    classes: list[str]
    features: tuple[str, ...]
    label_name: str
    available: int
    """How many rows the classes in use had before any sampling."""

    def __getstate__(self) -> dict[str, object]:
        """Without the cached properties, or reading one would change the key of every task."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def feature_names(self) -> tuple[str, ...]:
        return tuple(self.features[n] for n in _columns(self.selection, len(self.features)))

    @cached_property
    def class_names(self) -> dict[float, str]:
        """By their value in `y`, in the order of the legend."""
        chosen = self.selection
        if chosen.all_classes:
            return {float(n): name for n, name in enumerate(self.classes)}
        positive = self.classes[int(chosen.positive)]
        rest = chosen.negative == REST
        return {1: positive, -1: f"≠ {positive}" if rest else self.classes[int(chosen.negative)]}

    @cached_property
    def editable(self) -> bool:
        small = self.X.shape[1] == 2 and self.available <= MOST_EDITABLE
        return small and not self.selection.all_classes and not np.isnan(self.X).any()

    def shown(self, with_test: bool) -> Indices:
        """The points to draw."""
        if with_test not in self._shown:
            rows = np.flatnonzero(~self.is_test | with_test)
            self._shown[with_test] = rows[at_most(MOST_SHOWN, self.y[rows], self.selection.seed)]
        return self._shown[with_test]

    @cached_property
    def _shown(self) -> dict[bool, Indices]:
        return {}

    def training(self) -> tuple[Floats, Floats]:
        y = self.y[~self.is_test]
        if len(set(y.tolist())) < 2:
            key = "class_missing" if self.editable else "one_training_class"
            raise FigureError(key if len(self.y) else "no_points_left")
        return self.X[~self.is_test], y


class Toy(NamedTuple):
    """What `toy` makes a sample from."""

    name: str
    size: int
    noise: float
    wanted: Selection


@lru_cache(32)
def toy(name: str, size: int, noise: float, wanted: Selection) -> Sample:
    sample = select(sources.toy(name, size, noise, wanted.seed), wanted)
    return replace(sample, box=sources.TOY_BOX)


def bundled(name: str, wanted: Selection) -> Sample:
    return select(sources.bundled(name), wanted)


def of_files(
    first: Table, second: Table | None, tests_on_second: bool, wanted: Selection
) -> Sample:
    return select(sources.of_files(first, second, tests_on_second), wanted)


def select(source: Source, wanted: Selection) -> Sample:
    labels, codes, counts = np.unique(source.y, return_inverse=True, return_counts=True)
    classes = [x if isinstance(x, str) else f"{x:.15g}" for x in labels.tolist()]
    chosen = _fill_in(wanted, counts, source)
    y = _labels(codes, chosen)
    rows, is_test = _deal(y, source.is_test, chosen)
    columns = _columns(chosen, len(source.feature_names))
    X = source.X[rows].take(columns, axis=1)
    new = source.unlabelled or Unlabelled(source.X[:0], source.lines[:0], is_test[:0])
    new = new._replace(X=new.X[:, columns])
    if any((np.abs(values) > LARGEST_VALUE).any() for values in (X, new.X)):
        raise FigureError("values_too_large", most=LARGEST_VALUE)
    return Sample(
        X=X,
        y=y[rows],
        is_test=is_test,
        is_dealt=source.is_test is None,
        lines=source.lines[rows],
        names=np.array(classes, dtype=object)[codes[rows]],
        ids=np.arange(len(rows)),
        unlabelled=new,
        box=box_around(X),
        selection=chosen,
        classes=classes,
        features=source.feature_names,
        label_name=source.label_name,
        available=int(np.isfinite(y).sum()),
    )


def _fill_in(wanted: Selection, counts: Indices, source: Source) -> Selection:
    """Two classes are by default the two largest, the later one being +1."""
    by_size = [str(code) for code in np.argsort(-counts, kind="stable")]
    positive = wanted.positive if wanted.positive in by_size else max(by_size[:2], key=int)
    others = [code for code in by_size if code != positive]
    allowed = [*others, REST] if len(others) > 1 else others
    columns = [str(column) for column in range(len(source.feature_names))]
    across = wanted.across if wanted.across in columns else source.across
    ups = [column for column in columns if column != across] or columns
    up = wanted.up or source.up
    return wanted._replace(
        positive=positive,
        negative=wanted.negative if wanted.negative in allowed else others[0],
        across=across,
        up=up if up in ups else ups[0],
        all_classes=wanted.all_classes and 2 < len(counts) <= MOST_AT_ONCE,
        all_features=wanted.all_features and len(columns) > 2,
    )


def _labels(codes: Indices, chosen: Selection) -> Floats:
    """Each row's value of y, or NaN if its class is not in use."""
    if chosen.all_classes:
        return codes.astype(float)
    positive = codes == int(chosen.positive)
    negative = ~positive if chosen.negative == REST else codes == int(chosen.negative)
    return np.select([positive, negative], [1.0, -1.0], np.nan)


def _columns(chosen: Selection, count: int) -> list[int]:
    if chosen.all_features:
        return list(range(count))
    return list(dict.fromkeys([int(chosen.across), int(chosen.up)]))


def _deal(y: Floats, given: Mask | None, chosen: Selection) -> tuple[Indices, Mask]:
    """The rows to use, and which of them are for testing."""
    rows = np.flatnonzero(np.isfinite(y))
    if chosen.quick:
        rows = rows[at_most(MOST_SHOWN, y[rows], chosen.seed)]
    is_test = _held_out(y[rows], chosen) if given is None else given[rows]
    training, kept = np.flatnonzero(~is_test), is_test.copy()
    kept[training[at_most(MOST_TRAINED, y[rows[training]], chosen.seed)]] = True
    return rows[kept], is_test[kept]


def _held_out(y: Floats, chosen: Selection) -> Mask:
    """A share of each class. One with a single member keeps it for training."""
    is_test, rows = np.zeros(len(y), dtype=bool), np.flatnonzero(class_sizes(y) > 1)
    if chosen.test_share and len(rows):
        is_test[rows[stratified_split(y[rows], chosen.test_share, chosen.seed)[1]]] = True
    return is_test


def class_sizes(y: Floats) -> Indices:
    """For each point, how many its class has."""
    _, codes, counts = np.unique(y, return_inverse=True, return_counts=True)
    return counts[codes]


def at_most(size: int, y: Floats, seed: int) -> Indices:
    """Every row, or a sample that keeps the classes in proportion."""
    return np.arange(len(y)) if len(y) <= size else stratified_sample(y, size, seed)


def box_around(points: Floats) -> Box:
    """A little more than the first two columns span. A missing second column counts as zeros."""
    columns = as_plane(points).T.copy()  # reducing along rows is much quicker
    low, high = (np.nan_to_num(extreme.reduce(columns, axis=1)) for extreme in (np.fmin, np.fmax))
    room = 0.06 * np.where(high > low, high - low, np.maximum(np.abs(low), 10))
    (left, bottom), (right, top) = (low - room).tolist(), (high + room).tolist()
    return Box((left, right), (bottom, top))


def as_plane(points: Floats) -> Floats:
    return points[:, :2] if points.shape[1] > 1 else np.hstack([points, np.zeros_like(points)])
