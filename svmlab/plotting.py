"""A picture of a classifier in the plane."""

from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from svmlab.arrays import Floats, grid_points
from svmlab.errors import InputError
from svmlab.methods.multiclass import MulticlassModel
from svmlab.methods.probabilities import CalibratedModel
from svmlab.model import Model

if TYPE_CHECKING:
    from bokeh.plotting import figure

COLOURS = ("#0a69a8", "#c2500a", "#00795a", "#a23b8c", "#8a6a00", "#667085", "#56b4e9")
MARKERS = ("circle", "triangle", "square", "diamond", "inverted_triangle", "hex")
INK = "#1d2430"
RESOLUTION = 250


def plot(model: Model | MulticlassModel | CalibratedModel) -> "figure":
    """A Bokeh figure of the points, the regions and the support vectors. `show` displays it."""
    from bokeh.models.annotations.legends import Legend
    from bokeh.plotting import figure  # only now, since it takes a second

    if isinstance(model, CalibratedModel):
        model = model.model
    if not isinstance(model, Model | MulticlassModel):
        raise InputError("expected_model", kind=type(model).__name__)
    machines = [model] if isinstance(model, Model) else model.models
    if machines[0].X.shape[1:] != (2,):
        raise InputError("grid_needs_plane")
    groups = _points_by_class(model)
    xs, ys = _axes(np.vstack(groups))
    across, up = map(str, machines[0].feature_names or ("x₁", "x₂"))
    frame: dict[str, Any] = {"frame_width": 420, "frame_height": 420}
    frame |= {"x_range": (xs[0], xs[-1]), "y_range": (ys[0], ys[-1])}
    picture: Any = figure(x_axis_label=across, y_axis_label=up, **frame)
    picture.add_layout(Legend(border_line_color=None), "right")

    if isinstance(model, Model):
        scores = model.decision_grid(xs, ys)
        _draw_regions(picture, xs, ys, scores > 0, 2)
        _draw_levels(picture, xs, ys, scores, [0], legend_label="boundary", line_width=2)
        _draw_levels(picture, xs, ys, scores, [-1, 1], legend_label="margin", line_dash="dashed")
    else:
        grid = grid_points(xs, ys)
        winners = model.decision_function(grid).argmax(axis=1).reshape(len(ys), len(xs))
        _draw_regions(picture, xs, ys, winners, len(groups))
    for label, points, colour, marker in zip(model.classes, groups, cycle(COLOURS), cycle(MARKERS)):
        picture.scatter(*points.T, color=colour, marker=marker, size=7, legend_label=str(label))
    vectors = np.unique(np.vstack([each.X[each.support] for each in machines]), axis=0)
    ring: dict[str, Any] = {"size": 14, "fill_color": None, "line_color": INK}
    picture.scatter(*vectors.T, legend_label="support vectors", **ring)
    return picture


def _points_by_class(model: Model | MulticlassModel) -> list[Floats]:
    if isinstance(model, Model):
        return [model.X[model.y < 0], model.X[model.y > 0]]
    positives = [each.X[each.y > 0] for each in model.models[: len(model.classes)]]
    if model.scheme == "one-vs-rest":
        return positives
    first = model.models[0]  # the first machines set the first class against each of the others
    return [first.X[first.y < 0], *positives[: len(model.classes) - 1]]


def _axes(points: Floats) -> tuple[Floats, Floats]:
    """Equal scales, so that distances look right, unless they would flatten the picture."""
    low, high = points.min(axis=0), points.max(axis=0)
    spans = high - low
    if spans.max() < 4 * spans.min() or not spans.all():
        spans[:] = spans.max() or 1.0
    xs, ys = (low + high)[:, None] / 2 + np.outer(spans, np.linspace(-0.58, 0.58, RESOLUTION))
    return xs, ys


def _draw_regions(picture: Any, xs: Floats, ys: Floats, winners: Any, count: int) -> None:
    from bokeh.models import LinearColorMapper

    palette = [COLOURS[k % len(COLOURS)] for k in range(count)]
    mapper = LinearColorMapper(palette=palette, low=-0.5, high=count - 0.5)
    place = {"x": xs[0], "y": ys[0], "dw": xs[-1] - xs[0], "dh": ys[-1] - ys[0]}
    picture.image([winners.astype(np.uint8)], color_mapper=mapper, global_alpha=0.15, **place)


def _draw_levels(
    picture: Any, xs: Floats, ys: Floats, scores: Floats, levels: list[int], **style: Any
) -> None:
    from contourpy import contour_generator

    contours = contour_generator(xs, ys, scores)
    paths = [np.asarray(path) for level in levels for path in contours.lines(level)]
    picture.multi_line([p[:, 0] for p in paths], [p[:, 1] for p in paths], color=INK, **style)
