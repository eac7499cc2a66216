"""One part in twenty is faulty. A class weight and a threshold trade misses for false alarms."""

from collections.abc import Callable

import numpy as np

import svmlab
from app.common import Frame, Labels, Miss, Percent, Table, Text, layers, palette, without_dust
from app.common.fields import Number
from app.common.figure import Changes, Figure, action, challenge
from app.common.limits import NO_STREET, told_from
from app.common.plots import Box, Plots, chart, plane, source
from svmlab import Line, metrics
from svmlab.arrays import Floats

PLANE = Box((-5, 5), (-4, 4))
ROC = Box((-3, 103), (-3, 103))
THRESHOLDS = (-6, 6)
MEASURES: dict[str, Callable[[Floats, Floats], float]] = {
    "recall": metrics.recall,
    "precision": metrics.precision,
    "accuracy": metrics.accuracy,
    "balanced_accuracy": metrics.balanced_accuracy,
}


def parts(n: int, seed: int) -> tuple[Floats, Floats]:
    """A round cloud, in which one point in twenty is labelled +1 and moved by (1.1, 1.1)."""
    faulty = np.arange(n) < n // 20
    X = np.random.default_rng(seed).standard_normal((n, 2)) + 1.1 * faulty[:, None]
    return X, np.where(faulty, 1.0, -1.0)


X, y = parts(300, seed=0)
NEW_X, NEW_Y = parts(2000, seed=1000)


def trained(weight: float) -> Line:
    model = svmlab.fit(X, y, C=1, weights=np.where(y > 0, weight, 1))
    # Where w is zero, what rounding leaves of it would still rank the points.
    return Line([0, 0], without_dust(model.b)) if model.margin > NO_STREET else model.line


class RareClass(Figure):
    weight = Number(19, (1, 100), log=True)
    threshold = Number(0, THRESHOLDS, step=0.01)
    readouts = tuple(MEASURES)
    displays = ("confusion",)

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = plane(PLANE)
        layers.draw_boundary(plot, t, street=False)
        dashed = {"color": palette.MUTED, "line_width": 1.5, "line_dash": palette.DASHED}
        layers.draw_curves(plot, "unmoved", legend_label=t("unmoved"), **dashed)
        many = {"color": palette.NEGATIVE, "size": 6, "fill_alpha": 0.5, "line_color": None}
        few = {"color": palette.POSITIVE, "size": 12, "marker": "triangle", "line_color": "white"}
        for name, look in ("negative", many), ("positive", few):  # the few go on top
            plot.scatter(source=source(f"points_{name}"), legend_label=t(name), **look)

        roc = chart(ROC, t("alarm_axis"), t("recall_axis"), aspect=1.25)
        roc.line([0, 100], [0, 100], color=palette.MUTED, line_dash=palette.DOTTED)
        roc.line(source=source("roc"), color=palette.WEIGHT, line_width=2.2)
        roc.scatter(source=source("here"), color=palette.INK, marker="diamond", size=11)
        return {"plane": plot, "roc": roc}

    def line(self) -> Line:
        return self.need(trained, self.weight)

    def show(self, frame: Frame) -> None:
        line = self.line()
        layers.show_points(frame, X, y)
        layers.show_boundary(frame, PLANE, Line(line.w, line.b - self.threshold), street=False)
        if self.threshold:
            frame.data["unmoved"] = layers.curves(layers.contour(PLANE, line))
        frame.hide_empty("boundary", "unmoved")
        if not line.norm:
            frame.notes.append(Text("given_up", b=line.b))

        scores = line.score(NEW_X)
        called = np.where(scores > self.threshold, 1.0, -1.0)
        counts = metrics.confusion_matrix(NEW_Y, called, classes=[1, -1])
        (caught, missed), (false, passed) = counts.tolist()
        curve = metrics.roc(NEW_Y, scores)
        rates = {"x": 100 * curve.false_positive_rate, "y": 100 * curve.true_positive_rate}
        here = 100 * false / (false + passed), 100 * caught / (caught + missed)
        frame.data |= {"roc": rates, "here": layers.xy(here)}
        frame.drag("roc", "slide", here)

        frame.readouts = {
            name: Percent(measure(NEW_Y, called)) for name, measure in MEASURES.items()
        }
        frame.readouts["confusion"] = Table(
            [Text("truth"), Text("alarm"), Text("no_alarm")],
            [[Text("positive"), caught, missed], [Text("negative"), false, passed]],
        )
        if caught + false:
            frame.summary = Text("summary", caught=caught, faulty=caught + missed, false=false)
        else:
            frame.readouts["precision"] = Text("no_alarms")
            frame.summary = Text("silent", accuracy=frame.readouts["accuracy"])

    @action
    def slide(self, index: int, across: float, up: float) -> Changes:
        """Move along the ROC curve. The sum of its two rates only ever grows along it."""
        scores = self.line().score(NEW_X)
        curve = metrics.roc(NEW_Y, scores)
        sums = 100 * (curve.false_positive_rate + curve.true_positive_rate)
        levels = np.unique(scores)[::-1]
        between = [levels[0] + 0.1, *(levels[:-1] + levels[1:]) / 2, levels[-1] - 0.1]
        threshold = between[np.abs(sums - across - up).argmin()]
        return {"threshold": np.clip(threshold, *THRESHOLDS).round(4)}

    @challenge
    def worth_hearing(self, frame: Frame) -> bool | Miss:
        # There are 100 faulty parts, so the number caught is also the recall in per cent.
        (_, caught, _), (_, false, _) = frame.readouts["confusion"].rows
        if caught >= 20 and 0.45 <= (precision := caught / (caught + false)) < 0.5:
            return Miss("challenges.worth_hearing.nearly", share=told_from(100 * precision, 50))
        if 15 <= caught < 20 and caught >= false:
            return Miss("challenges.worth_hearing.too_few", caught=caught)
        return caught >= max(20, false)

    @challenge
    def cheapest(self, frame: Frame) -> bool | Miss:
        (*_, missed), (_, false, _) = frame.readouts["confusion"].rows
        cost = 10 * missed + false
        return cost <= 620 or (cost <= 660 and Miss("challenges.cheapest.nearly", cost=cost))
