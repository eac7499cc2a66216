"""A flat view of points that have many features."""

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, as_points
from svmlab.errors import InputError
from svmlab.inputs.columns import check_columns, column_names


def principal_plane(X: ArrayLike, training: ArrayLike) -> Floats:
    """Each row of X along the two directions in which the `training` rows spread most."""
    check_columns(X, column_names(training))
    points, fitted = as_points(X), as_points(training, "training")
    if points.shape[1] != fitted.shape[1]:
        raise InputError("feature_mismatch", got=points.shape[1], expected=fitted.shape[1])
    if not len(fitted):
        raise InputError("no_points")
    centre = fitted.mean(axis=0)
    spread = (fitted - centre) / (np.abs(fitted - centre).max() or 1)  # keeps the squares finite
    directions = np.linalg.eigh(spread.T @ spread).eigenvectors[:, :-3:-1]
    return (points - centre) @ directions
