"""The two plots of the figure "kkt": the street that a guess builds, and a bar for each push."""

import math
from collections.abc import Sequence

import numpy as np

from app.common import Box, Frame, Labels, Plot, chart, layers, palette, plane, source
from svmlab.arrays import Floats
from svmlab.lines import Line

ASPECT = 1.5
LEFT, RIGHT = 0.2, 0.8
"""The shares of the bars' axis on each side of zero."""


def draw_plane(t: Labels) -> Plot:
    plot = plane(Box((0, ASPECT), (0, 1)), share=1.2)
    layers.draw_boundary(plot, t)
    layers.draw_points(plot, t)
    layers.draw_rings(plot, t, "faulty", palette.SLACK, marker="diamond", size=32)
    layers.draw_words(
        plot, "names", x_offset=19, y_offset=-14, text_font_style="bold", **layers.BACKING
    )
    return plot


def show_points(frame: Frame, X: Floats, y: Floats, names: Sequence[str]) -> Box:
    """Fit the plane round the points, and return the part of it that is on show."""
    middle = (X.min(axis=0) + X.max(axis=0)) / 2
    extent = (np.ptp(X, axis=0) / (ASPECT, 1)).max() or 1.0
    half = 0.8 * max(extent, 1e-9 * np.abs(middle).max()) * np.array([ASPECT, 1])
    box = Box(*zip(middle - half, middle + half, strict=True))
    frame.view("plane", x=box.x, y=box.y)
    layers.show_points(frame, X, y)
    frame.data["names"] = layers.xy(X) | {"text": names}
    return box


def show_street(frame: Frame, box: Box, line: Line, faulty: Floats) -> None:
    if line.norm:
        layers.show_boundary(frame, box, line)
    frame.data["faulty"] = layers.xy(faulty)
    frame.hide_empty("faulty", "boundary", "boundary_edges")


def draw_bars(t: Labels) -> Plot:
    plot = chart(Box((0, 1), (0, 1)), t("push_axis"), "", aspect=2)
    plot.yaxis.visible = plot.ygrid.visible = False
    plot.xaxis.ticker.desired_num_ticks = 4
    plot.hbar("y", 0.4, right="x", source=source("bars"), color=palette.FORCE, fill_alpha=0.6)
    layers.draw_curves(plot, "zero", color=palette.INK)
    dotted = {"color": palette.INK, "line_width": 2, "line_dash": palette.DOTTED}
    layers.draw_curves(plot, "limit", legend_label=t("limit"), **dotted)
    look = {"text_align": "left", "x_offset": 3, "text_font_style": "bold"}
    layers.draw_words(plot, "sound_names", palette.INK, **look)
    layers.draw_words(plot, "faulty_names", palette.SLACK, **look)
    return plot


def span(alpha: Floats, best: Floats) -> float:
    """A round length for the bars' axis. No drag can lengthen it, since none leaves the plot."""
    needed = max(2 * best.max() / RIGHT, alpha.max() / RIGHT, -alpha.min() / LEFT) * (1 - 1e-9)
    power = 10.0 ** math.floor(math.log10(needed))
    return next(k * power for k in (1, 2, 5, 10) if k * power >= needed)


def show_bars(
    frame: Frame, alpha: Floats, names: Sequence[str], faulty: list[int], C: float, length: float
) -> None:
    rows = -np.arange(len(alpha), dtype=float)
    across, up = (-LEFT * length, RIGHT * length), (rows[-1] - 0.6, 0.6)
    frame.view("bars", x=across, y=up)
    frame.data["bars"] = {"x": alpha, "y": rows}
    frame.drag("bars", "push", np.column_stack([alpha, rows]), axes="x", tips=names)
    for name, at in (("zero", 0.0), ("limit", C)):
        frame.data[name] = layers.curves([[(at, up[0]), (at, up[1])]] if at <= across[1] else [])
    frame.hide_empty("limit")

    sound = [i for i in range(len(alpha)) if i not in faulty]
    for name, points, mark in (("sound_names", sound, "✓"), ("faulty_names", faulty, "✗")):
        places = layers.xy([(across[0], rows[i]) for i in points])
        frame.data[name] = places | {"text": [f"{names[i]} {mark}" for i in points]}
