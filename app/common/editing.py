"""Bases for figures whose labelled points can be dragged, added and removed."""

from collections.abc import Sequence

import numpy as np

from app.common import layers
from app.common.fields import Choice, Points, split_labels
from app.common.figure import Changes, Figure, action, on_tap
from app.common.frame import Frame
from app.common.plots import Box
from app.common.text import FigureError
from svmlab.arrays import Floats

TOOLS = ("add_positive", "add_negative", "erase")
REACH = 0.03
"""How near a tap must be to count as a tap on a point, as a share of the plot's width."""


def nearest_in_reach(points: Floats, box: Box, x: float, y: float) -> int | None:
    distances = np.hypot(*((points[:, :2] - (x, y)) / np.ptp(box, axis=1)).T)
    return int(distances.argmin()) if len(points) and distances.min() < REACH else None


def show_handles(frame: Frame, target: str, X: Floats, tips: Sequence[str] = ()) -> None:
    """Handles that move these points through `target`, and remove them."""
    frame.drag("plane", target, X, label="point", quiet=True, remove="remove", tips=tips)


class PointEditor(Figure):
    """The tool, and what a tap on the plot "plane" does with it, however the points are kept."""

    tool = Choice(TOOLS[0], TOOLS)

    def point_at(self, x: float, y: float) -> int | None:
        raise NotImplementedError

    def with_point(self, x: float, y: float, label: int) -> Changes:
        raise NotImplementedError

    @on_tap("plane")
    def tap(self, x: float, y: float) -> Changes:
        hit = self.point_at(x, y)
        if self.tool == "erase":
            return {} if hit is None else self.remove(hit)
        label = 1 if self.tool == "add_positive" else -1
        return self.with_point(x, y, label) if hit is None else {}

    @action
    def remove(self, index: int) -> Changes:
        raise NotImplementedError


class EditableFigure(PointEditor):
    """Declare `points` with your own default and box, and name your plot "plane"."""

    points = Points([], Box((0, 1), (0, 1)), labelled=True, most=0)

    def point_at(self, x: float, y: float) -> int | None:
        return nearest_in_reach(self.points, self.fields()["points"].spec["box"], x, y)

    def with_point(self, x: float, y: float, label: int) -> Changes:
        return {"points": np.vstack([self.points, (x, y, label)])}

    @action
    def remove(self, index: int) -> Changes:
        return {"points": self.points[np.arange(len(self.points)) != index]}

    def show_points(self, frame: Frame, both_classes: bool = True) -> tuple[Floats, Floats]:
        """Show the points with their handles, and return X and y if there are enough of them."""
        X, y = split_labels(self.points)
        layers.show_points(frame, X, y)
        show_handles(frame, "points", X)
        if not len(y):
            raise FigureError("no_points_left")
        if both_classes and len(set(y)) < 2:
            raise FigureError("class_missing")
        return X, y
