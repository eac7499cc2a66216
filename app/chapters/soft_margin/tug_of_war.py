"""Keep the boundary still and change only the street's width: the two costs pull opposite ways."""

from functools import cache

import numpy as np

from app.chapters.soft_margin.slack import draw_slack, show_slack
from app.common import Frame, Labels, Miss, Text, layers, palette, without_dust
from app.common.emails import BOX, EMAILS, EmailFigure, email_plane, widest
from app.common.fields import Number, Switch, split_labels
from app.common.figure import challenge
from app.common.limits import told_from, within
from app.common.plots import Box, Plots, chart, source
from svmlab.arrays import Floats

OUTLIER = (7.6, 6, -1)
SCALES = np.arange(10, 161) / 100
CURVES = {
    "narrowness": {"color": palette.WEIGHT, "line_width": 2, "line_dash": (10, 3, 2, 3)},
    "fines": {"color": palette.SLACK, "line_width": 2, "line_dash": palette.DOTTED},
    "total": {"color": palette.INK, "line_width": 4},
}


def emails(outlier: bool) -> tuple[Floats, Floats]:
    return split_labels(np.vstack([EMAILS, OUTLIER]) if outlier else EMAILS)


def total_slack(k: float, outlier: bool) -> float:
    return without_dust(widest().line.scaled(k).hinge(*emails(outlier)).sum())


@cache
def slack_by_scale(outlier: bool) -> Floats:
    return np.array([total_slack(k, outlier) for k in SCALES])


class TugOfWar(EmailFigure):
    k = Number(0.5, (0.1, 1.6), step=0.01)
    C = Number(0.05, (0.01, 1), log=True)
    outlier = Switch(False)
    readouts = ("width", "narrowness", "fines", "total")
    main_plot = "costs"

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = email_plane(t)
        layers.draw_boundary(plot, t)
        draw_slack(plot, t)
        layers.draw_points(plot, t, size=8)
        costs = chart(Box((0, 1.65), (0, 1)), t("scale_axis"), t("cost_axis"), aspect=1.25)
        layers.draw_curves(costs, "now", color=palette.MUTED)
        for name, look in CURVES.items():
            costs.line("x", "y", source=source(name), legend_label=t(name), **look)
            costs.scatter(source=source(f"{name}_now"), color=look["color"], size=8)
        layers.draw_rings(costs, t, "cheapest", palette.INK, marker="diamond", size=16)
        return {"plane": plot, "costs": costs}

    def costs(self, k: Floats | float, slack: Floats | float) -> dict[str, Floats]:
        narrowness, fines = np.square(k * widest().line.norm) / 2, np.multiply(self.C, slack)
        return {"narrowness": narrowness, "fines": fines, "total": narrowness + fines}

    def cheapest_scale(self) -> float:
        """The bill is made of parabolas, so it is lowest at the bottom of one or where two meet."""
        (X, y), line = emails(self.outlier), widest().line
        products = np.sort(y * line.score(X))
        bottoms = self.C * products.cumsum() / line.norm**2
        scales = np.concatenate([bottoms, 1 / products]).clip(SCALES[0], SCALES[-1])
        slacks = np.maximum(0, 1 - np.outer(scales, products)).sum(axis=1)
        return without_dust(float(scales[self.costs(scales, slacks)["total"].argmin()]))

    def show(self, frame: Frame) -> None:
        (X, y), line = emails(self.outlier), widest().line.scaled(self.k)
        paying = line.hinge(X, y) > 1e-9
        layers.show_points(frame, X, y)
        layers.show_boundary(frame, BOX, line)
        show_slack(frame, line, X[paying], y[paying])

        curves = self.costs(SCALES, slack_by_scale(self.outlier))
        here = self.costs(self.k, total_slack(self.k, self.outlier))
        now = {name: float(cost) for name, cost in here.items()}
        for name in CURVES:
            frame.data[name] = {"x": SCALES, "y": curves[name]}
            frame.data[f"{name}_now"] = layers.xy((self.k, now[name]))
        best, top = self.cheapest_scale(), 1.06 * curves["total"].max()
        lowest = self.costs(best, total_slack(best, self.outlier))["total"]
        frame.data["cheapest"] = layers.xy((best, float(lowest)))
        frame.data["now"] = layers.curves([[(self.k, 0), (self.k, now["total"])]])
        frame.view("costs", y=(-0.04 * top, top))
        frame.drag("costs", "k", (self.k, now["total"]), axes="x")

        frame.readouts = now | {"width": 2 / line.norm}
        gap = self.k - best
        story = "balanced" if abs(gap) < 0.025 else "too_narrow" if gap > 0 else "too_wide"
        frame.summary = Text(story, best=told_from(best, 1), total=now["total"])

    @challenge
    def no_slack(self, frame: Frame) -> bool | Miss:
        best = self.cheapest_scale()
        if self.outlier or not (within(self.k, 1, 0.05) and within(best, 1, 0.05)):
            return False
        if best < 1:
            return Miss("challenges.no_slack.cheap", best=told_from(best, 1))
        return 1 <= self.k <= 1.02 or Miss("challenges.no_slack.scale")
