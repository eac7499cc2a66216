"""Each class's part of the plane, drawn so that every point lies in the one that it is given."""

from typing import Any, NamedTuple

import numpy as np

from app.chapters.playground.classifier import Classifier
from app.chapters.playground.samples import as_plane
from app.common import Box, layers, shading
from svmlab.arrays import Floats, Indices

GRID_SIZE, DRAFT_GRID_SIZE = 100, shading.SIDE
ROUNDS = 3
COUNTABLE = 500
"""With more points than this, nobody checks the picture against the counts."""


class Regions(NamedTuple):
    data: dict[str, dict[str, Any]]
    """A frame's sources."""
    too_fine: bool
    """Whether some points are drawn in the wrong region all the same."""

    def in_single_precision(self) -> "Regions":
        """Half as much to send, and no different to see where the plot is near the origin."""
        return self._replace(data=_single(self.data))


def _single(paths: Any) -> Any:
    match paths:
        case dict():
            return {name: _single(each) for name, each in paths.items()}
        case list():
            return [_single(each) for each in paths]
        case np.ndarray(dtype=np.float64):
            return paths.astype(np.float32)
    return paths


def regions(classifier: Classifier, box: Box, X: Floats, winners: Indices, rough: bool) -> Regions:
    """A bump can be narrower than a cell, so the grid gains lines through the points in doubt.

    A `rough` one gains them only if it misses a point altogether.
    """
    points, even = as_plane(X), list(box.grid(DRAFT_GRID_SIZE if rough else GRID_SIZE))
    axes = even
    for rounds_left in reversed(range(ROUNDS if len(X) <= COUNTABLE else 1)):
        leads = classifier.leads_on_grid(*axes)
        agrees = _at_corners(axes, leads, points, winners) > 0
        is_fine_enough = agrees.any(axis=0).all() if rough else agrees.all()
        if is_fine_enough or not rounds_left:
            break
        doubtful = points[~agrees.all(axis=0)]
        axes = [np.union1d(axis, values) for axis, values in zip(axes, doubtful.T, strict=True)]
    missed = ~agrees.any(axis=0)
    outlines = _outlines(classifier, box, [] if axes is even else axes, leads)
    return Regions(outlines, too_fine=bool(missed.sum() > 0.01 * len(points)))


def _at_corners(axes: list[Floats], leads: Floats, points: Floats, winners: Indices) -> Floats:
    """The lead of each point's class at the four corners of its cell, or on its grid lines."""
    columns, rows = (
        np.array([axis[1:].searchsorted(at, "right"), axis[:-1].searchsorted(at)])
        for axis, at in zip(axes, points.T, strict=True)
    )
    return leads[winners, rows[:, None], columns].reshape(4, -1)


def _outlines(
    classifier: Classifier, box: Box, axes: list[Floats], leads: Floats
) -> dict[str, dict[str, Any]]:
    classes = classifier.model.classes.tolist()
    if classes == [-1, 1]:
        return layers.boundary(box, leads[1], axes=axes)
    areas: dict[str, list[Any]] = {"xs": [], "ys": [], "style": []}
    for label, lead in zip(classes, leads, strict=True):
        area = layers.region(box, lead, axes)
        for column, values in (area | {"style": [f"{label:.0f}"] * len(area["xs"])}).items():
            areas[column] += values
    borders = [path for lead in leads for path in layers.contour(box, lead, axes=axes)]
    return {"borders": layers.curves(borders), "regions": areas}
