"""Array types, and the checks that turn a caller's data into them."""

import math
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmlab import moved
from svmlab.errors import InputError
from svmlab.inputs.conversion import to_floats, to_labels

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
ClassLabels = NDArray[Any]
Items = NDArray[Any]
"""What a kernel compares, one item a row: vectors, or an object array of strings or graphs."""


def as_floats(values: ArrayLike, name: str) -> Floats:
    """`values` as finite floats; `name` is what a message calls them."""
    return to_floats(values, name)


def as_points(values: ArrayLike, name: str = "X") -> Floats:
    """`values` as a finite matrix with one point a row."""
    points = as_floats(values, name)
    if points.ndim != 2 or points.shape[1] == 0:
        raise InputError("not_a_matrix", name=name, shape=points.shape)
    return points


def as_number(value: Any, name: str) -> float:
    """`value` as one finite float."""
    if isinstance(value, Real) and not isinstance(value, np.timedelta64):
        with suppress(OverflowError):
            if math.isfinite(number := float(value)):
                return number
    raise InputError("expected_number", name=name, value=repr(value))


def as_positive(value: Any, name: str, *, or_zero: bool = False) -> float:
    """`value` as one finite float above zero."""
    number = as_number(value, name)
    if number < 0 or (number == 0 and not or_zero):
        key = "expected_non_negative" if or_zero else "expected_positive"
        raise InputError(key, name=name, value=number)
    return number


def as_whole(value: Any, name: str, low: int = 0, high: int | None = None) -> int:
    """`value` as an integer from `low` to `high`."""
    number = as_number(value, name)
    if not number.is_integer() or number < low:
        raise InputError("expected_whole", name=name, value=value, low=low)
    if high is not None and number > high:
        raise InputError("expected_at_most", name=name, value=value, high=high)
    return int(value)


def as_vector(values: ArrayLike, name: str, length: int | None = None) -> Floats:
    """`values` as a finite vector, of the given length if there is one."""
    return _flat(as_floats(values, name), name, length)


def as_weights(values: ArrayLike | None, length: int) -> Floats | None:
    """One weight a point, with none negative and not all zero. None stays None."""
    if values is None:
        return None
    weights = as_vector(values, "weights", length)
    as_positive(weights.min(initial=0.0), "weights", or_zero=True)
    if not weights.any():
        raise InputError("weights_all_zero")
    return read_only(weights)


def as_labels(values: ArrayLike, length: int | None = None, name: str = "y") -> ClassLabels:
    """`values` as a vector of labels that can be sorted, with none missing."""
    return _flat(to_labels(values, name), name, length)


def as_signs(values: ArrayLike, length: int | None = None) -> tuple[Floats, ClassLabels]:
    """Labels of two classes as ±1, the larger being +1, and the two labels in rising order."""
    labels = as_labels(values, length)
    classes = np.unique(labels)
    if len(classes) == 0:
        raise InputError("no_points")
    if len(classes) == 1:
        raise InputError("one_class")
    if len(classes) > 2:
        raise InputError("many_classes", count=len(classes))
    return np.where(labels == classes[1], 1.0, -1.0), classes


def generator(seed: int) -> np.random.Generator:
    """Random numbers from a caller's seed."""
    return np.random.default_rng(as_whole(seed, "seed"))


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that nobody can change."""
    copy = array.copy()
    copy.flags.writeable = False
    return copy


def grid_points(xs: Floats, ys: Floats) -> Floats:
    """Every (x, y), one a row, with x changing fastest."""
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def largest(values: Floats) -> float:
    """`values.max()`, which on a short vector takes four times as long as this."""
    return values.item(values.argmax())


def smallest(values: Floats) -> float:
    """`values.min()`, likewise."""
    return values.item(values.argmin())


def _flat(array: NDArray[Any], name: str, length: int | None) -> NDArray[Any]:
    """A list of values, or a table's single column, as a vector."""
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        raise InputError("expected_flat", name=name, shape=array.shape)
    if length is not None and len(array) != length:
        raise InputError("expected_length", name=name, got=len(array), expected=length)
    return array.reshape(len(array))


moved.keep_old_names(__name__)
