"""A caller's training data, checked. Any number of two-class problems can be drawn from it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import ClassLabels, Floats, Indices, Items, as_labels, as_weights
from svmlab.errors import InputError
from svmlab.inputs.columns import Names, column_names
from svmlab.kernels import Kernel, Linear
from svmlab.kernels.base import KernelLike, as_kernel

MAX_POINTS = {"smo": 10_000, "qp": 2_000}
MAX_CLASSES = 100


@dataclass(frozen=True, eq=False)
class Examples:
    """Points with their classes and weights, and the kernel that compares them."""

    X: Items
    codes: Indices
    """Each point's place in `classes`."""
    classes: ClassLabels
    weights: Floats | None
    kernel: Kernel
    feature_names: Names

    @classmethod
    def checked(
        cls,
        X: Any,
        y: ArrayLike,
        kernel: KernelLike | None,
        weights: ArrayLike | None = None,
        solver: str = "smo",
    ) -> Self:
        """The examples that a caller's arguments describe."""
        if not isinstance(solver, str) or solver not in MAX_POINTS:
            raise InputError("unknown_solver", value=repr(solver))
        kernel = Linear() if kernel is None else as_kernel(kernel)
        if isinstance(X, list | tuple) and not X:
            raise InputError("no_points")
        items = kernel.items(X)
        if len(items) > (limit := MAX_POINTS[solver]):
            raise InputError("fit_too_many_points", solver=solver, limit=limit, count=len(items))
        labels = as_labels(y, len(items))
        classes = np.unique(labels)
        if len(classes) < 2:
            raise InputError("one_class" if len(classes) else "no_points")
        if len(classes) > MAX_CLASSES:
            raise InputError("too_many_classes", count=len(classes), limit=MAX_CLASSES)
        codes, weights = classes.searchsorted(labels), as_weights(weights, len(items))
        if weights is not None and not (totals := np.bincount(codes, weights)).all():
            raise InputError("class_without_weight", label=classes[totals.argmin()])
        return cls(items, codes, classes, weights, kernel, column_names(X))
