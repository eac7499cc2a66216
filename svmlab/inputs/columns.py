"""The names of a data frame's columns, which say what each number means."""

from numbers import Integral
from typing import Any

from svmlab.errors import InputError

Names = tuple[str | int, ...] | None


def column_names(X: Any) -> Names:
    """The names of X's columns, if it has any."""
    names = X.column_names if hasattr(type(X), "column_names") else getattr(X, "columns", None)
    if isinstance(X, list | tuple) and X and hasattr(X[0], "iloc"):  # rows taken from a frame
        names = X[0].index
    if names is None:
        return None
    return tuple(int(name) if isinstance(name, Integral) else str(name) for name in names)


def check_columns(X: Any, expected: Names) -> None:
    """Refuse a frame whose columns are not the expected ones, in their order."""
    given = None if expected is None else column_names(X)
    if given is None or expected is None or given == expected:
        return
    # A frame made from an array has the columns 0, 1, …, which contradict no real names.
    if set(given).isdisjoint(expected) and tuple(range(len(given))) in (given, expected):
        return
    key = "columns_reordered" if set(given) == set(expected) else "columns_differ"
    raise InputError(key, got=list(given), expected=list(expected))
