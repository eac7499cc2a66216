"""Three views of one choice of w: its street, its place among all w, and its constraints."""

import math

import numpy as np
from numpy.typing import NDArray

from app.chapters.margin.shared import draw_comparison
from app.common import Box, Frame, Labels, Plot, chart, layers, palette, plane, source
from app.common.emails import BOX, X, email_plane, y
from svmlab.arrays import Floats
from svmlab.lessons.polygons import allowed_weights
from svmlab.lines import Line

CLOSE_UP = Box((-0.75, 1.5), (-0.2, 1.6))
EVERY_W = Box((-2.75, 2.75), (-2.2, 2.2))
BARS = Box((0.4, len(y) + 0.6), (-0.4, 3.6))
NUMBERS = np.arange(len(y)) + 1
CIRCLE = np.array([(math.cos(turn), math.sin(turn)) for turn in np.linspace(0, math.tau, 91)])
ARROW = {"color": palette.WEIGHT, "line_width": 3, "line_join": "round"}


def draw_street(t: Labels) -> Plot:
    plot = email_plane(t)
    layers.draw_boundary(plot, t)
    draw_comparison(plot, t, "best")
    layers.draw_curves(plot, "shortfall", color=palette.SLACK, line_width=2)
    glow = {"fill_color": palette.SLACK, "fill_alpha": 0.25}
    layers.draw_rings(plot, t, "violated", palette.SLACK, **glow)
    layers.draw_words(
        plot, "numbers", palette.SLACK, x_offset=19, text_font_size="0.8em", **layers.BACKING
    )
    layers.draw_points(plot, t)
    layers.draw_curves(plot, "normal", legend_label=t("normal"), **ARROW)
    return plot


def show_street(frame: Frame, line: Line, broken: NDArray[np.bool_]) -> None:
    layers.show_boundary(frame, BOX, line)
    layers.show_points(frame, X, y)
    on_edge = X + np.outer(y * line.hinge(X, y), line.w / line.norm**2)
    middle = line.foot([np.mean(BOX, axis=1)])
    frame.data["violated"] = layers.xy(X[broken])
    frame.data["numbers"] = layers.xy(X[broken]) | {"text": list(map(str, NUMBERS[broken]))}
    frame.data["shortfall"] = layers.curves(zip(X[broken], on_edge[broken], strict=True))
    frame.data["normal"] = layers.arrows(middle, middle + line.w)


def draw_weights(t: Labels) -> Plot:
    plot = plane(CLOSE_UP, "w₁", "w₂")
    plot.hspan(y=[0], line_color=palette.MUTED, line_alpha=0.5)
    plot.vspan(x=[0], line_color=palette.MUTED, line_alpha=0.5)
    region = {"color": palette.WEIGHT, "fill_alpha": 0.22, "line_width": 1.5}
    plot.patch(*allowed_weights(X, y, limit=3).T, legend_label=t("allowed"), **region)
    disc = {"color": palette.MUTED, "fill_alpha": 0.07, "line_alpha": 0.8}
    cheaper = source("same_cost", "xs", "ys")
    plot.patches("xs", "ys", source=cheaper, legend_label=t("same_cost"), **disc)
    layers.draw_curves(plot, "arrow", **ARROW)
    star = {"marker": "star", "size": 14, "color": palette.INK}
    plot.scatter(source=source("best_w"), legend_label=t("best_w"), **star)
    return plot


def show_weights(frame: Frame, line: Line) -> None:
    view = CLOSE_UP if CLOSE_UP.holds(0.98 * line.w[None]).all() else EVERY_W
    frame.view("weights", x=view.x, y=view.y)
    frame.data["arrow"] = layers.arrows((0, 0), line.w, head=0.04 * float(np.ptp(view.x)))
    frame.data["same_cost"] = layers.curves([line.norm * CIRCLE])


def draw_bars(t: Labels) -> Plot:
    plot = chart(BARS, t("each_email"), "y f(x)", aspect=5, wide=True)
    plot.xaxis.ticker = NUMBERS.tolist()
    plot.yaxis.ticker.update(desired_num_ticks=4, min_interval=1)
    plot.xgrid.visible = False
    for name, colour, alpha in (
        ("met_bars", palette.MUTED, 0.22),
        ("broken_bars", palette.SLACK, 0.75),
    ):
        look = {"width": 0.55, "fill_color": colour, "fill_alpha": alpha, "line_color": None}
        plot.vbar(x="x", top="y", source=source(name), **look)
    plot.hspan(y=[0], line_color=palette.INK)
    plot.hspan(y=[1], line_color=palette.WEIGHT, line_width=1.5, line_dash=palette.DASHED)
    layers.draw_points(plot, t, "tops", size=8)
    return plot


def show_bars(frame: Frame, products: Floats, broken: NDArray[np.bool_]) -> None:
    tops = np.column_stack([NUMBERS, products])
    frame.data["met_bars"] = layers.xy(tops[~broken])
    frame.data["broken_bars"] = layers.xy(tops[broken])
    low, high = min(BARS.y[0], 1.2 * products.min()), max(BARS.y[1], 1.1 * products.max())
    frame.view("bars", y=(low, high))
    layers.show_points(frame, tops, y, "tops")
