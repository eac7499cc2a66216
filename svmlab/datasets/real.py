"""Two sets of real measurements."""

import csv
import gzip
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from svmlab.arrays import ClassLabels, Floats, read_only

DATA = Path(__file__).parents[1] / "data"


@dataclass(frozen=True, eq=False)
class Dataset:
    """Real measurements, one row an example. Credits and licences are in svmlab/data/README.md."""

    X: Floats
    y: ClassLabels
    feature_names: tuple[str, ...]


@cache
def spambase() -> Dataset:
    """4,601 emails by 57 features, spam being +1."""
    table = _load("spambase")
    return Dataset(table.X, read_only(np.where(table.y == "spam", 1.0, -1.0)), table.feature_names)


@cache
def penguins() -> Dataset:
    """342 penguins by four measurements, labelled "Adelie", "Chinstrap" or "Gentoo"."""
    return _load("penguins")


def _load(name: str) -> Dataset:
    with gzip.open(DATA / f"{name}.csv.gz", "rt", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    X = np.array([row[:-1] for row in rows], dtype=np.float64)
    return Dataset(read_only(X), read_only(np.array([row[-1] for row in rows])), tuple(header[:-1]))
