"""The Gaussian SVM's score on a line, taken apart into one bump for each support vector."""

import numpy as np

import svmlab
from app.common import Frame, Labels, Miss, Text, layers, palette, without_dust
from app.common.fields import Number, Points
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, chart, source
from svmlab.arrays import Floats
from svmlab.kernels import RBF

LINE = Box((-5, 5), (0, 0))
PLACES = (-4.4, -3.8, -3.1, -1.9, -1.4, -0.8, 0.4, 0.9, 1.5, 2.7, 3.3, 4.5)
LABELS = np.array([-1, -1, -1, 1, 1, 1, -1, -1, -1, 1, 1, -1])
START = np.column_stack([PLACES, np.zeros(len(PLACES))])
XS = np.linspace(*LINE.x, 601)
HEADROOM = 1.2


class RbfBumps(Figure):
    gamma = Number(1.5, (0.01, 100), log=True)
    C = Number(10, (0.01, 1000), log=True)
    points = Points(START, LINE)
    readouts = ("support_count", "tallest", "b", "crossings", "mistakes")
    main_plot = "total"

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        bumps = chart(Box(LINE.x, (-1, 1)), "x", t("height"), aspect=2.5, wide=True)
        total = chart(Box(LINE.x, (-1, 1)), "x", t("score"), aspect=2.5, wide=True)
        for label, _, colour in layers.CLASSES:
            look = {"fill_color": colour, "line_color": colour, "line_width": 1.6}
            shapes = source(f"bumps_{label}", "xs", "ys")
            legend = t(f"bump_{label}")
            bumps.patches("xs", "ys", source=shapes, fill_alpha=0.14, legend_label=legend, **look)
            area = source(f"sum_{label}")
            total.varea("x", 0, "y", source=area, fill_color=colour, fill_alpha=0.2)
        edges = {"color": palette.WEIGHT, "line_width": 1.2, "line_dash": palette.DASHED}
        total.line(source=source("sum"), color=palette.INK, line_width=2.6, legend_label=t("sum"))
        layers.draw_curves(total, "edges", legend_label=t("edges"), **edges)

        plots = {"bumps": bumps, "total": total}
        for name, plot in plots.items():
            plot.ygrid.visible = False
            plot.hspan(y=[0], line_color=palette.MUTED)
            bias = {"color": palette.INK, "line_width": 1.5, "line_dash": palette.DOTTED}
            layers.draw_curves(plot, "bias", legend_label=t("b_line"), **bias)
            layers.draw_curves(plot, f"stems_{name}", color=palette.FORCE)
            layers.draw_points(plot, t)
            layers.draw_rings(plot, t, size=18)
        zeros = {"marker": "diamond", "size": 12, "fill_color": "white", "line_width": 2}
        zeros |= {"line_color": palette.INK, "legend_label": t("boundary")}
        total.scatter(source=source("zeros"), **zeros)
        layers.draw_mistakes(total, t)
        return plots

    def show(self, frame: Frame) -> None:
        X = self.points[:, :1]
        layers.show_points(frame, self.points, LABELS)
        for plot in ("bumps", "total"):
            frame.drag(plot, "points", self.points, axes="x", label="point", quiet=True)

        model = self.warm_fit(X, LABELS, RBF(self.gamma), C=self.C)
        xs = np.union1d(XS, X)  # so that even the narrowest bump is drawn to its peak
        self.show_bumps(frame, model, xs)
        crossings = self.show_sum(frame, model, xs)

        wrong = LABELS * without_dust(model.decision_function(X)) <= 0
        frame.data["support"] = layers.xy(self.points[model.support])
        frame.data["mistake"] = layers.xy(self.points[wrong])
        frame.data["bias"] = layers.curves([[(x, model.b) for x in LINE.x]])
        frame.hide_empty("mistake")
        count, mistakes = len(model.support), int(wrong.sum())
        frame.readouts = {
            "support_count": count,
            "tallest": model.alpha.max(),
            "b": without_dust(model.b, 6),
            "crossings": crossings,
            "mistakes": mistakes,
        }
        key = "summary" if crossings else "flat"
        frame.summary = Text(key, count=count, crossings=crossings, mistakes=mistakes)

    def show_bumps(self, frame: Frame, model: svmlab.Model, xs: Floats) -> None:
        centres, heights = model.X[model.support], (model.alpha * model.y)[model.support]
        bumps = heights[:, None] * model.kernel(centres, xs[:, None])
        outline = np.pad(xs, 1, mode="edge")
        for label, mine in (("positive", heights > 0), ("negative", heights < 0)):
            shapes = [np.column_stack([outline, np.pad(bump, 1)]) for bump in bumps[mine]]
            frame.data[f"bumps_{label}"] = layers.curves(shapes)
        frame.data["stems_bumps"] = stems(centres[:, 0], heights)
        top = HEADROOM * max(np.abs(heights).max(), abs(model.b))
        frame.view("bumps", y=(-top, top))

    def show_sum(self, frame: Frame, model: svmlab.Model, xs: Floats) -> int:
        """Show the score, and return how often it crosses zero."""
        scores = without_dust(model.decision_function(xs[:, None]))
        frame.data["sum"] = {"x": xs, "y": scores}
        frame.data["sum_positive"] = {"x": xs, "y": scores.clip(min=0)}
        frame.data["sum_negative"] = {"x": xs, "y": scores.clip(max=0)}
        frame.data["edges"] = layers.curves([[(x, edge) for x in LINE.x] for edge in (-1, 1)])
        centres = model.X[model.support]
        frame.data["stems_total"] = stems(centres[:, 0], model.decision_function(centres))
        top = HEADROOM * max(np.abs(scores).max(), 1.5)
        frame.view("total", y=(-top, top))

        before = np.flatnonzero(np.diff(scores > 0))
        zeros = (xs[before] + xs[before + 1]) / 2
        frame.data["zeros"] = {"x": zeros, "y": np.zeros(len(zeros))}
        return len(zeros)

    @challenge
    def dwarf(self, frame: Frame) -> bool | Miss:
        tallest, mistakes = without_dust(frame.readouts["tallest"]), frame.readouts["mistakes"]
        if tallest >= 100:
            return mistakes == 0 or Miss("challenges.dwarf.mistakes", n=mistakes)
        return tallest >= 90 and mistakes == 0 and Miss("challenges.dwarf.nearly")

    @challenge
    def far_away(self, frame: Frame) -> bool | Miss:
        if frame.readouts["b"] <= 0:
            return False
        mistakes = frame.readouts["mistakes"]
        return mistakes == 0 or Miss("challenges.far_away.mistakes", n=mistakes)


def stems(places: Floats, heights: Floats) -> dict[str, Floats]:
    return layers.curves([[(x, 0), (x, top)] for x, top in zip(places, heights, strict=True)])
