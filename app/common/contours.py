"""Where a score equals a level, and where it lies between two, within a box."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from app.common.plots import Box, evenly_spaced
from svmlab.arrays import Floats
from svmlab.lines import Line

Polygon = list[Floats]
"""An outline and then its holes, each a closed path of (x, y)."""

Corner = tuple[float, float, float]
"""x, y and the score there."""


class GridContours:
    """Of scores on a grid, one row for each y. It is even, unless `axes` gives its xs and ys."""

    def __init__(self, box: Box, scores: Floats, axes: Sequence[Floats] = ()) -> None:
        rows, columns = scores.shape
        xs, ys = axes or (evenly_spaced(*box.x, columns), evenly_spaced(*box.y, rows))
        gaps = ~np.isfinite(scores)
        # contourpy.contour_generator would spend longer on masked arrays than the tracing takes.
        self._tracer: Any = SerialContourGenerator(
            *_every_pair(xs, ys),
            scores,
            gaps if gaps.any() else None,  # type: ignore[arg-type]
            corner_mask=True,
            line_type=LineType.Separate,
            fill_type=FillType.OuterOffset,
            quad_as_tri=False,
            z_interp=ZInterp.Linear,
        )

    def paths(self, level: float) -> list[Floats]:
        return self._tracer.lines(level)

    def polygons(self, low: float, high: float) -> list[Polygon]:
        return [
            [points[start:end] for start, end in pairwise(offsets.tolist())]
            for points, offsets in zip(*self._tracer.filled(low, high), strict=True)
        ]


class LineContours:
    """Of w·x + b. They are straight, so it is enough to cut the box along its four sides."""

    def __init__(self, box: Box, line: Line) -> None:
        (left, right), (bottom, top) = box
        w1, w2 = line.w.tolist()
        corners = (left, bottom), (right, bottom), (right, top), (left, top)
        self._corners = [(x, y, w1 * x + w2 * y + line.b) for x, y in corners]

    def paths(self, level: float) -> list[Floats]:
        """With the higher scores on the left, as on a grid."""
        sides = [(p, q) for p, q in _sides(self._corners) if (p[2] > level) != (q[2] > level)]
        sides.sort(key=lambda side: side[0][2] <= level)
        return [np.array([_crossing(p, q, level)[:2] for p, q in sides])] if sides else []

    def polygons(self, low: float, high: float) -> list[Polygon]:
        corners = [*_cut([*_cut(self._corners, low, keep_above=True)], high, keep_above=False)]
        return [[np.array([*corners, corners[0]], dtype=float)[:, :2]]] if corners else []


def _every_pair(xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    x, y = np.empty((2, len(ys), len(xs)))
    x[:], y.T[:] = xs, ys
    return x, y


def _sides(corners: list[Corner]) -> Iterator[tuple[Corner, Corner]]:
    return pairwise(corners + corners[:1])


def _crossing(p: Corner, q: Corner, level: float) -> Corner:
    share = (level - p[2]) / (q[2] - p[2])
    return p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1]), level


def _cut(corners: list[Corner], level: float, keep_above: bool) -> Iterator[Corner]:
    """The corners of a convex polygon's part on one side of a level."""
    for p, q in _sides(corners):
        if (p[2] > level) == keep_above:
            yield p
        if (p[2] > level) != (q[2] > level):
            yield _crossing(p, q, level)
