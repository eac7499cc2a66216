"""What the string and graph kernels share: count the parts of each item, then take dot products."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from svmlab.arrays import Floats, Items
from svmlab.errors import InputError
from svmlab.inputs.conversion import is_missing
from svmlab.kernels.base import Kernel

KEPT_FROM = 100
"""The counts of this many items or more are kept, since a solver asks for row after row."""


class CountingKernel(Kernel):
    """Σ over parts of (times the part is in x) · (times it is in z)."""

    @abstractmethod
    def counts(self, item: Any, /) -> Counter[Any]:
        """The feature map: how often each part occurs."""

    def matrix(self, X: Items, Z: Items) -> Floats:
        if len(X) > len(Z):
            return self.matrix(Z, X).T
        return _table(self, Z).dot([self.counts(x) for x in X])

    def diagonal(self, X: Items) -> Floats:
        return _table(self, X).squares.copy()


class CountTable:
    """Some items' counts as a sparse matrix, with one row a part and one column an item."""

    def __init__(self, tallies: Sequence[Counter[Any]]) -> None:
        parts = dict.fromkeys(part for tally in tallies for part in tally)
        self.rows: dict[Hashable, int] = {part: row for row, part in enumerate(parts)}
        self.counts = self._by_item(tallies).T.tocsr()
        self.squares = np.array([sum(n * n for n in tally.values()) for tally in tallies], float)

    def dot(self, tallies: Sequence[Counter[Any]]) -> Floats:
        """The dot product of every one of `tallies` with every item of the table."""
        return (self._by_item(tallies) @ self.counts).toarray()

    def _by_item(self, tallies: Sequence[Counter[Any]]) -> Any:
        known = [[part for part in tally if part in self.rows] for tally in tallies]
        counts = [
            tally[part] for tally, parts in zip(tallies, known, strict=True) for part in parts
        ]
        places = [self.rows[part] for parts in known for part in parts]
        ends = np.cumsum([0, *map(len, known)])
        return csr_array((counts, places, ends), shape=(len(tallies), len(self.rows)), dtype=float)


def _table(kernel: CountingKernel, items: Items) -> CountTable:
    count = _kept_table if len(items) >= KEPT_FROM else _kept_table.__wrapped__
    return count(kernel, tuple(items.tolist()))


@lru_cache(maxsize=8)
def _kept_table(kernel: CountingKernel, items: tuple[Any, ...]) -> CountTable:
    return CountTable([kernel.counts(item) for item in items])


def as_objects(X: Any, kind: type, error_key: str) -> Items:
    """A list of `kind` as a 1-D object array."""
    if isinstance(X, Mapping | Set):
        raise InputError("not_a_list", name="X", kind=type(X).__name__)
    is_list = isinstance(X, Iterable) and not isinstance(X, str) and getattr(X, "ndim", 1) == 1
    objects = list(X) if is_list else []
    if not is_list or not all(isinstance(item, kind) and not is_missing(item) for item in objects):
        raise InputError(error_key)
    return np.fromiter(objects, dtype=object, count=len(objects))
