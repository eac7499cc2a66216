"""Array types, and the checks that turn a caller's data into them."""

import math
import sys
from numbers import Real
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmlab import moved
from svmlab.errors import InputError

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
ClassLabels = NDArray[Any]
Items = NDArray[Any]
"""What a kernel compares, one item a row: vectors, or an object array of strings or graphs."""


def as_floats(values: ArrayLike, name: str) -> Floats:
    """`values` as finite floats; `name` is what a message calls them."""
    try:
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError("not_numbers", name=name) from None
    if not np.isfinite(array).all():
        raise InputError("not_finite", name=name)
    return array


def as_points(values: ArrayLike, name: str = "X") -> Floats:
    """`values` as a finite matrix with one point a row."""
    points = as_floats(values, name)
    if points.ndim != 2 or points.shape[1] == 0:
        raise InputError("not_a_matrix", name=name, shape=points.shape)
    return points


def as_number(value: Any, name: str) -> float:
    """`value` as one finite float."""
    if not isinstance(value, Real) or not abs(cast(float, value)) <= sys.float_info.max:
        raise InputError("expected_number", name=name, value=repr(value))
    return float(value)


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
    vector = as_floats(values, name)
    if vector.ndim != 1:
        raise InputError("expected_flat", name=name, shape=vector.shape)
    if length is not None and len(vector) != length:
        raise InputError("expected_length", name=name, got=len(vector), expected=length)
    return vector


def as_labels(values: ArrayLike, length: int | None = None, name: str = "y") -> ClassLabels:
    """`values` as a vector of labels that can be sorted, with none missing."""
    try:
        labels = np.asarray(values)
        distinct = np.unique(labels).tolist()
    except (TypeError, ValueError):
        raise InputError("labels_unsortable", name=name) from None
    if labels.ndim != 1:
        raise InputError("expected_flat", name=name, shape=labels.shape)
    if length is not None and len(labels) != length:
        raise InputError("expected_length", name=name, got=len(labels), expected=length)
    if any(isinstance(label, float) and not math.isfinite(label) for label in distinct):
        raise InputError("not_finite", name=name)
    return labels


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


moved.keep_old_names(__name__)
