"""One update, seen twice: among the emails, and among the weights."""

from collections.abc import Sequence

import numpy as np

from app.common import Box, Frame, Labels, Plot, Tex, layers, palette, plane, source, without_dust
from svmlab import Line
from svmlab.arrays import Floats

BOX = Box((-5, 5), (-4, 4))
WEIGHTS = Box((-10, 10), (-8, 8))
ARROW = {"line_width": 2.5, "line_join": "round"}
EARLIER = {"color": palette.MUTED, "line_width": 1.5, "line_dash": palette.DASHED}


def draw_emails(t: Labels) -> Plot:
    plot = plane(BOX, t("more_links"), t("more_exclamations"))
    layers.draw_boundary(plot, t, street=False)
    ghostly = {"color": palette.MUTED, "line_width": 1.5, "line_alpha": 0.55}
    layers.draw_curves(plot, "ghosts", legend_label=t("ghosts"), **ghostly)
    layers.draw_curves(plot, "before", legend_label=t("before"), **EARLIER)
    layers.draw_curves(plot, "culprit", color=palette.SLACK, **ARROW)
    layers.draw_words(plot, "newsletter", palette.NEGATIVE, y_offset=22, **layers.BACKING)
    layers.draw_points(plot, t)
    layers.draw_mistakes(plot, t, size=26, line_width=1.2)
    return plot


def draw_weights(t: Labels) -> Plot:
    plot = plane(WEIGHTS, "w₁", "w₂")
    plot.line(source=source("trail"), color=palette.MUTED, line_alpha=0.55)
    layers.draw_curves(plot, "old_w", **EARLIER)
    for name, colour in ("nudge", palette.SLACK), ("w", palette.WEIGHT):
        layers.draw_curves(plot, name, color=colour, legend_label=t(name), **ARROW)
    layers.draw_words(plot, "start", palette.MUTED, y_offset=20)
    return plot


def show_weights(frame: Frame, lines: Sequence[Line]) -> None:
    """The trail of w through these lines, and its last step. The view grows to hold them."""
    trail = np.array([line.w for line in lines])
    zoom = max(1, (np.abs(trail[1:]) / (9.5, 7.5)).max(initial=0))
    head = 0.7 * zoom
    frame.view("weights", x=(-10 * zoom, 10 * zoom), y=(-8 * zoom, 8 * zoom))
    frame.data["trail"] = layers.xy(trail)
    frame.data["w"] = layers.arrows((0, 0), trail[-1], head)
    if len(trail) > 1:
        frame.data["old_w"] = layers.arrows((0, 0), trail[-2], head)
        frame.data["nudge"] = layers.arrows(trail[-2], trail[-1], head)


def show_update(frame: Frame, old: Line, new: Line, x: Floats, y: float) -> None:
    """The email that caused an update, the line that it replaced, and the arithmetic."""
    frame.data["before"] = layers.curves(layers.contour(BOX, old))
    frame.data["culprit"] = layers.arrows((0, 0), x, head=0.35)
    sign = "+" if y > 0 else "-"
    frame.readouts["update"] = Tex(
        rf"\begin{{aligned}} \w &= {pair(old.w)} \slack{{{{}} {sign} {pair(x)}}}"
        rf" = \weight{{{pair(new.w)}}} \\"
        rf" b &= {old.b:g} \slack{{{{}} {sign} 1}} = {new.b:g} \end{{aligned}}"
    )


def pair(vector: Floats) -> str:
    return "({:g}, {:g})".format(*without_dust(vector, 2))
