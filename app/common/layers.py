"""Things that many figures show. Each `draw_…` adds glyphs, and its `show_…` fills their sources.

`name` tells two of a kind apart in one figure. Legend labels are looked up like any other, so a
chapter can call `positive` "spam".
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from app.common import palette, shading
from app.common.contours import GridContours, LineContours, Polygon
from app.common.frame import Frame
from app.common.labels import Labels
from app.common.plots import Box, Plot, source
from svmlab import Model
from svmlab.arrays import Floats
from svmlab.lines import Line

CLASSES = (("positive", "triangle", palette.POSITIVE), ("negative", "circle", palette.NEGATIVE))
GRID_SIZE = 128
BACKING: dict[str, Any] = {"background_fill_color": "white", "background_fill_alpha": 0.7}
"""For words that a line may cross."""


def xy(points: ArrayLike) -> dict[str, Any]:
    """The columns x and y of some points."""
    rows = np.array(points, ndmin=2, copy=None)
    if not rows.size:
        rows = np.empty((0, 2))
    return {"x": rows[:, 0], "y": rows[:, 1]}


def draw_points(
    plot: Plot, t: Labels, name: str = "points", size: float = 10, **style: Any
) -> None:
    for label, marker, colour in CLASSES:
        look = {"fill_color": colour, "line_color": "white", "legend_label": t(label)} | style
        marker_size = size * 1.25 if marker == "triangle" else size  # equal ink
        plot.scatter(source=source(f"{name}_{label}"), marker=marker, size=marker_size, **look)


def show_points(frame: Frame, X: Floats, y: ArrayLike, name: str = "points") -> None:
    positive = np.asarray(y) > 0
    frame.data[f"{name}_positive"] = xy(X[positive])
    frame.data[f"{name}_negative"] = xy(X[~positive])


def draw_rings(
    plot: Plot, t: Labels, name: str = "support", colour: str = palette.FORCE, **style: Any
) -> None:
    """Marks around some points, labelled `name`. Fill them with `frame.data[name] = xy(…)`."""
    look = {"size": 21, "fill_color": None, "line_color": colour, "line_width": 1.8} | style
    plot.scatter(source=source(name), legend_label=t(name), **look)


def draw_mistakes(plot: Plot, t: Labels, **style: Any) -> None:
    """Squares around the points in `frame.data["mistake"]`."""
    draw_rings(plot, t, "mistake", palette.SLACK, marker="square", **style)


def draw_boundary(plot: Plot, t: Labels, name: str = "boundary", street: bool = True) -> None:
    """The two tinted sides and the line between them; with `street`, the ±1 edges too."""
    shading.draw(plot, f"{name}_field")
    for label, _, colour in CLASSES:
        _draw_area(plot, f"{name}_{label}", colour, 0.06)
    if street:
        _draw_area(plot, f"{name}_street", palette.WEIGHT, 0.1)
    draw_curves(plot, name, color=palette.INK, line_width=2.2, legend_label=t(name))
    if street:
        edges = {"color": palette.WEIGHT, "line_width": 1.5, "line_dash": palette.DASHED}
        draw_curves(plot, f"{name}_edges", legend_label=t("edges"), **edges)


def show_boundary(
    frame: Frame,
    box: Box,
    rule: Model | Line | Floats,
    name: str = "boundary",
    street: bool = True,
    axes: Sequence[Floats] = (),
) -> None:
    """`rule` is a model, a line, or scores on a grid over the box, one row for each y.

    The grid is even, unless `axes` gives its xs and ys.
    """
    scores = scores_on(box, rule)
    traced = _contours(box, rule if isinstance(rule, Line) else scores, axes)
    frame.data[name] = curves(traced.paths(0.0))
    if street:
        frame.data[f"{name}_edges"] = curves([*traced.paths(-1.0), *traced.paths(1.0)])
    # A curved street can cover the whole plot, so it is not paved.
    is_paved = street and (isinstance(rule, Line) or hasattr(rule, "w"))
    if is_paved:
        frame.data[f"{name}_street"] = _areas(traced.polygons(-1.0, 1.0))
    else:
        frame.data[f"{name}_positive"] = _areas(traced.polygons(0.0, np.inf))
        frame.data[f"{name}_negative"] = _areas(traced.polygons(-np.inf, 0.0))
    frame.data[f"{name}_field"] = shading.columns(box, scores, axes, is_paved, has_scale=street)


def boundary(
    box: Box, rule: Model | Line | Floats, name: str = "boundary", **options: Any
) -> dict[str, dict[str, Any]]:
    """The sources that `show_boundary` fills, for work in the pool: `frame.data |= boundary(…)`."""
    show_boundary(frame := Frame(), box, rule, name, **options)
    return frame.data


def scores_on(box: Box, rule: Model | Line | Floats) -> Floats:
    if isinstance(rule, Model):
        return rule.decision_grid(*box.grid(GRID_SIZE))
    if isinstance(rule, Line):  # its four corners describe a flat function exactly
        w1, w2 = rule.w.tolist()
        return np.array([[w1 * x + w2 * y + rule.b for x in box.x] for y in box.y])
    return rule


def contour(
    box: Box, rule: Model | Line | Floats, level: float = 0.0, axes: Sequence[Floats] = ()
) -> list[Any]:
    """The paths along which the score equals `level`, ready for `curves`."""
    return _contours(box, rule, axes).paths(level)


def contours(box: Box, rule: Model | Line | Floats, levels: Iterable[float]) -> list[Any]:
    """The same for several levels at once."""
    traced = _contours(box, rule, ())
    return [path for level in levels for path in traced.paths(level)]


def draw_region(plot: Plot, name: str, **style: Any) -> None:
    """A filled part of the plane. Fill it with `frame.data[name] = region(…)`."""
    plot.multi_polygons("xs", "ys", source=source(name, "xs", "ys"), line_color=None, **style)


def region(box: Box, scores: Floats, axes: Sequence[Floats] = ()) -> dict[str, Any]:
    """Columns for the part of the box where the scores on a grid are above zero."""
    return _areas(GridContours(box, scores, axes).polygons(0.0, np.inf))


def draw_curves(plot: Plot, name: str, **style: Any) -> None:
    """Any number of paths in one style. Fill them with `frame.data[name] = curves(…)`."""
    plot.multi_line("xs", "ys", source=source(name, "xs", "ys"), **style)


def curves(paths: Any) -> dict[str, Any]:
    """Columns for paths, each a sequence of (x, y)."""
    paths = [np.asarray(path, dtype=float) for path in paths]
    return {"xs": [path[:, 0] for path in paths], "ys": [path[:, 1] for path in paths]}


def arrows(tails: ArrayLike, tips: ArrayLike, head: float = 0.25) -> dict[str, Any]:
    """Columns for `draw_curves` that make arrows on a `plane`. `head` is in the plot's units."""
    paths = []
    for tail, tip in zip(*np.broadcast_arrays(*np.atleast_2d(tails, tips)), strict=True):
        if length := float(np.hypot(*(tip - tail))):
            back = (tail - tip) * min(head / length, 0.6)
            side = 0.45 * np.array([-back[1], back[0]])
            paths.append([tail, tip, tip + back + side, tip, tip + back - side])
    return curves(paths)


def draw_words(plot: Plot, name: str, colour: str = palette.INK, **style: Any) -> None:
    """Text inside a plot, from the columns x, y and text."""
    look = {"text_align": "center", "text_baseline": "middle", "text_font_size": "0.95em"} | style
    plot.text(source=source(name, "x", "y", "text"), text_color=colour, **look)


def _contours(
    box: Box, rule: Model | Line | Floats, axes: Sequence[Floats]
) -> GridContours | LineContours:
    if isinstance(rule, Line):
        return LineContours(box, rule)
    return GridContours(box, scores_on(box, rule), axes)


def _draw_area(plot: Plot, name: str, colour: str, alpha: float) -> None:
    draw_region(plot, name, fill_color=colour, fill_alpha=alpha)


def _areas(polygons: list[Polygon]) -> dict[str, Any]:
    """Columns for multi-polygons."""
    return {
        column: [[[ring[:, axis] for ring in rings]] for rings in polygons]
        for axis, column in enumerate(("xs", "ys"))
    }
