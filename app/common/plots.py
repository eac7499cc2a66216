"""Empty Bokeh plots in the course's style."""

from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from bokeh.models import ColumnDataSource, Range1d
from bokeh.plotting import figure
from numpy.typing import ArrayLike, NDArray

from app.common import palette
from svmlab.arrays import Floats, grid_points, read_only

# Bokeh's glyph methods take too many forms for its type hints to describe.
Plot: TypeAlias = Any
Plots: TypeAlias = dict[str, Plot]

FONT = "'Source Sans', system-ui, 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', sans-serif"
EM = 14
"""A figure's usual font size in pixels. In full screen, plot.js scales what is measured in it."""
BORDERS = {"left": 4.4, "right": 0.9, "top": 0.6, "bottom": 3.5}  # in em, as in figure.css


@lru_cache(64)
def evenly_spaced(low: float, high: float, count: int) -> Floats:
    """`np.linspace`, for the grids that every frame of a drag would make again."""
    return read_only(np.linspace(low, high, count))


class Box(NamedTuple):
    """The part of the plane that a plot shows."""

    x: tuple[float, float]
    y: tuple[float, float]

    def grid(self, size: int) -> tuple[Floats, Floats]:
        return evenly_spaced(*self.x, size).copy(), evenly_spaced(*self.y, size).copy()

    def points(self, size: int) -> Floats:
        """Every (x, y) of `grid`, one a row. Their scores, reshaped to a square, can be drawn."""
        return grid_points(*self.grid(size))

    def clip(self, points: ArrayLike) -> Floats:
        """Each point, or the nearest place to it in the box."""
        return np.clip(points, *np.transpose(self))

    def holds(self, points: Floats) -> NDArray[np.bool_]:
        low, high = np.transpose(self)
        return ((low <= points[:, :2]) & (points[:, :2] <= high)).all(axis=1)


def source(name: str, *columns: str) -> ColumnDataSource:
    """An empty source, which a frame fills by name. Its columns default to x and y."""
    return ColumnDataSource({column: [] for column in columns or ("x", "y")}, name=name)


def chart(
    box: Box,
    x_label: str,
    y_label: str,
    *,
    log: str = "",
    aspect: float = 1.3,
    wide: bool = False,
    share: float = 1,
) -> Plot:
    """A plot with fixed ranges. `log` is "x", "y" or "xy"; a `wide` plot has a row to itself.

    The page sizes the area inside the axes to exactly `aspect`, its width over its height.
    Of two plots in a row, one may take a larger `share`, up to 1.8.
    """
    plot: Plot = figure(
        x_range=Range1d(start=box.x[0], end=box.x[1]),
        y_range=Range1d(start=box.y[0], end=box.y[1]),
        x_axis_type="log" if "x" in log else "linear",
        y_axis_type="log" if "y" in log else "linear",
        x_axis_label=x_label,
        y_axis_label=y_label,
        tools="",
        toolbar_location=None,
        sizing_mode="stretch_both",
        outline_line_color=palette.FAINT,
        tags=[{"aspect": aspect, "wide": wide, "share": share}],
    )
    plot.update(**{f"min_border_{side}": round(size * EM) for side, size in BORDERS.items()})
    plot.grid.grid_line_color, plot.grid.grid_line_alpha = palette.FAINT, 0.6
    for axis in plot.axis:
        axis.update(
            axis_line_color=palette.MUTED,
            major_tick_line_color=palette.MUTED,
            minor_tick_line_color=None,
            major_tick_in=0,
            major_tick_out=4,
            major_label_standoff=3,
            major_label_text_color=palette.MUTED,
            major_label_text_font=FONT,
            major_label_text_font_size=f"{0.85 * EM:g}px",
            axis_label_standoff=1,
            axis_label_text_font_size=f"{0.95 * EM:g}px",
            axis_label_text_color=palette.INK,
            axis_label_text_font=FONT,
            axis_label_text_font_style="normal",
        )
    return plot


def plane(box: Box, x_label: str = "x₁", y_label: str = "x₂", **layout: Any) -> Plot:
    """A plot with equal scales, for wherever angle or distance matters."""
    aspect = (box.x[1] - box.x[0]) / (box.y[1] - box.y[0])
    plot = chart(box, x_label, y_label, aspect=aspect, **layout)
    plot.tags[0]["equal"] = True
    return plot


def board(box: Box, *, key_step: float | None = None, **layout: Any) -> Plot:
    """A `plane` with no axes or borders, for pictures. An arrow key moves by `key_step` on it."""
    plot = plane(box, **layout)
    plot.axis.visible = plot.grid.visible = False
    plot.update(outline_line_color=None, **{f"min_border_{side}": 0 for side in BORDERS})
    plot.tags[0]["bare"] = True
    if key_step:
        plot.tags[0]["key_steps"] = [key_step / (high - low) for low, high in box]
    return plot
