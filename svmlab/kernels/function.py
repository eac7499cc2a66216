"""A plain Python function as a kernel."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlab.arrays import Floats, Items, as_floats, as_points
from svmlab.errors import InputError
from svmlab.inputs.conversion import holds_objects
from svmlab.kernels.base import Kernel
from svmlab.kernels.counting import as_objects


@dataclass(frozen=True)
class Function(Kernel):
    """`function(x, z)` gives one number for two points, or a matrix for two sets of points.

    The second form is scikit-learn's, and much quicker. The points can be vectors or any objects.
    """

    function: Callable[[Any, Any], Any]

    def items(self, X: Any) -> Items:
        return as_objects(X, object, "not_objects") if holds_objects(X) else as_points(X)

    def matrix(self, X: Items, Z: Items) -> Floats:
        if not (len(X) and len(Z)):
            return np.zeros((len(X), len(Z)))
        values = self.function(X, Z) if self._takes_sets(X, Z) else self._by_pairs(X, Z)
        K = as_floats(values, "K(x, z)")
        if K.size != len(X) * len(Z):
            raise InputError("function_shape", shape=K.shape, expected=(len(X), len(Z)))
        # float32 stays as it is, so that the Gram test knows how much rounding to allow.
        coarse = np.asarray(values).dtype == np.float32
        return K.reshape(len(X), len(Z)).astype(np.float32 if coarse else np.float64)

    def _by_pairs(self, X: Items, Z: Items) -> Any:
        return [[self.function(x, z) for z in Z] for x in X]

    def _takes_sets(self, X: Items, Z: Items) -> bool:
        """Try both forms on a few points. One written for pairs can run on sets, and be wrong."""
        rows, columns = [size for size in (2, 3, 4) if (size,) != X.shape[1:]][:2]
        A, B = X[np.arange(rows) % len(X)], Z[-np.arange(1, columns + 1) % len(Z)]
        together, apart = (_attempt(form, A, B) for form in (self.function, self._by_pairs))
        pairs = isinstance(apart, np.ndarray) and apart.size == rows * columns
        sets = isinstance(together, np.ndarray) and together.shape == (rows, columns)
        if pairs and sets:
            return np.allclose(np.ravel(together), np.ravel(apart), rtol=1e-6, atol=0)
        if not (pairs or sets):
            found = [getattr(each, "shape", repr(each)) for each in (apart, together)]
            error = InputError(
                "function_failed", pairs=found[0], sets=found[1], shape=(rows, columns)
            )
            raise error from (apart if isinstance(apart, Exception) else None)
        return sets


def _attempt(form: Callable[[Items, Items], Any], A: Items, B: Items) -> Any:
    try:
        with np.errstate(all="ignore"):
            values = form(A, B)
            return np.asarray(
                values.toarray() if hasattr(values, "toarray") else values, dtype=float
            )
    except Exception as error:  # most functions fail in the form that they were not written for
        return error
