"""Widen the empty street round a line by hand."""

from app.chapters.margin.shared import RevealingFigure, draw_comparison
from app.common import Frame, Labels, Miss, Percent, Text, layers, palette, without_dust
from app.common.emails import BOX, X, email_plane, widest, y
from app.common.fields import Points
from app.common.figure import challenge
from app.common.limits import told_from
from app.common.plots import Plots
from svmlab.lines import Line

CLOSE_ENOUGH = 0.98


class Street(RevealingFigure):
    ends = Points([(2, 4.56), (9.5, 3.52)], BOX)
    readouts = ("margin", "width", "share", "best_width")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = email_plane(t)
        layers.draw_boundary(plot, t)
        draw_comparison(plot, t, "best")
        gap = {"color": palette.WEIGHT, "line_width": 3.5}
        layers.draw_curves(plot, "nearest", legend_label=t("nearest"), **gap)
        layers.draw_points(plot, t)
        layers.draw_mistakes(plot, t)
        return {"plane": plot}

    def show(self, frame: Frame) -> None:
        layers.show_points(frame, X, y)
        frame.drag("plane", "ends", self.ends)
        if self.reveal:
            paths = [layers.contour(BOX, widest(), level)[0][[0, -1]] for level in (-1, 0, 1)]
            frame.data["best"] = layers.curves(paths)
            frame.readouts["best_width"] = 2 * widest().margin
        else:
            frame.hidden = {"best", "best_width"}

        both_ways = Line.through(*self.ends), Line.through(*self.ends[::-1])
        line = min(both_ways, key=lambda line: line.mistakes(X, y).sum())
        distances = without_dust(y * line.distance(X))
        margin = max(float(distances.min()), 0.0)
        share = Percent(margin / widest().margin)
        frame.readouts |= {"margin": margin, "width": 2 * margin, "share": share}
        if margin:
            nearest = X[distances == margin]
            layers.show_boundary(frame, BOX, line.scaled(1 / margin))
            frame.data["nearest"] = layers.curves(zip(nearest, line.foot(nearest), strict=True))
            verdict = "nearly_widest" if share >= CLOSE_ENOUGH else "could_be_wider"
            frame.summary = Text(verdict, margin=margin, width=2 * margin, share=share)
        else:
            layers.show_boundary(frame, BOX, line, street=False)
            frame.data["mistake"] = layers.xy(X[distances <= 0])
            frame.summary = Text("no_street", n=int((distances <= 0).sum()))
        frame.hide_empty("mistake")

    @challenge
    def widen(self, frame: Frame) -> bool | Miss:
        share = frame.readouts["share"]
        if share >= CLOSE_ENOUGH:
            return self.unaided or Miss("challenges.widen.seen")
        if share >= CLOSE_ENOUGH - 0.01:
            return Miss("challenges.widen.nearly", share=told_from(100 * share, 100 * CLOSE_ENOUGH))
        return False
