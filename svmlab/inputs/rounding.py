"""How much of a caller's numbers is only rounding."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_PRECISION = {"float16": 2.0**-10, "float32": 2.0**-23, "float64": 2.0**-52}


def precision_of(values: Any) -> NDArray[np.float64]:
    """The relative rounding that `values` arrived with: one number, or one for each column."""
    if hasattr(values, "columns") and hasattr(values, "dtypes"):
        types = list(values.dtypes)
    else:
        types = [values.dtype if hasattr(values, "dtype") else np.asarray(values).dtype]
    return np.array([_PRECISION.get(str(each).lower(), _PRECISION["float64"]) for each in types])


def constant_columns(
    points: NDArray[np.float64], precision: NDArray[np.float64]
) -> NDArray[np.bool_]:
    """Which columns are constant but for rounding, such as one of 0.3 and 0.1 + 0.2."""
    size, half_range = np.abs(points).max(axis=0), np.ptp(points / 2, axis=0)
    exact = (points == np.round(points)).all(axis=0) & (size < 1 / precision)  # whole numbers
    rounding = np.maximum(2 * precision, 16 * _PRECISION["float64"]) * size
    return half_range <= np.where(exact, 0.0, rounding)
