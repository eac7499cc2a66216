"""Rows of text cells, the form that every format is brought to, and the limits on their size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from svmlab.errors import InputError
from svmlab.messages import Message
from svmlab.tables.table import Format, LeftOut

MEGABYTE = 2**20
MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * MEGABYTE
MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
SPARE_ROWS = 200
"""Titles, headers and footers do not count as data, so splitting allows this many more rows."""

T = TypeVar("T")
Flag = Literal["label", "not a feature"]


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class Grid:
    """The rows that are not blank. `names` is set if the format itself names the columns."""

    format: Format
    rows: list[Row]
    names: list[str] | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notes: list[Message] = field(default_factory=list)
    flags: dict[int, Flag] = field(default_factory=dict)
    """What the file itself says that a column is for, by the column's position."""
    unquoted: set[int] = field(default_factory=set)
    """The positions of the columns whose cells lost single quotes."""


def check_size(rows: int, columns: int, spare_rows: int = 0) -> None:
    if columns > MAX_COLUMNS:
        raise InputError("table_too_many_columns", limit=MAX_COLUMNS)
    if rows - spare_rows > MAX_ROWS:
        raise InputError("table_too_many_rows", limit=MAX_ROWS)
    check_cells((rows - spare_rows) * columns)


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError("table_too_many_cells", limit=MAX_CELLS)


def check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        raise InputError("table_unpacks_too_large", limit=limit // MEGABYTE)


def collect(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not blank, stopping as soon as they pass a limit."""
    kept: list[Row] = []
    for row in rows:
        if any(map(str.strip, row.cells)):
            if len(row.cells) > MAX_COLUMNS and not any(row.cells[MAX_COLUMNS:]):
                del row.cells[MAX_COLUMNS:]
            kept.append(row)
            check_size(len(kept), len(row.cells), SPARE_ROWS)
    return kept


def rows_of(values: Iterable[Iterable[object]], decimal: str) -> list[Row]:
    """A library's numbers, dates and words, as text that reads back as the same values."""

    @lru_cache(2**16, typed=True)  # So that equal cells share one string.
    def text(value: object) -> str:
        if isinstance(value, float):
            return repr(value).removesuffix(".0").replace(".", decimal)
        return str(value)

    return collect(Row(line, list(map(text, row))) for line, row in enumerate(values, 1))


def spread(items: Sequence[T], count: int) -> Sequence[T]:
    """About `count` items, evenly spaced."""
    return items[:: max(1, len(items) // count)]
