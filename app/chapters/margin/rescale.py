"""Multiply w and b by the same number: the scores change, and the line does not."""

import numpy as np

from app.common import Frame, Labels, Miss, Tex, Text, layers, number, palette
from app.common.emails import BOX, EmailFigure, X, email_plane, y
from app.common.fields import Number
from app.common.figure import challenge
from app.common.limits import told_from, within
from app.common.plots import Box, Plots, chart
from svmlab.lines import Line

RULE = Line([1, 2], -13)
RAMP = Box((-4.8, 4.8), (-8, 8))
"""Fixed, so that a steeper ramp looks steeper, even though far emails climb out of sight."""
TOLERANCE = 0.025


class Rescale(EmailFigure):
    k = Number(0.7, (0.1, 2), step=0.01)
    readouts = ("norm", "gap", "least", "margin")
    displays = ("formula",)

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = email_plane(t)
        layers.draw_boundary(plot, t)
        layers.draw_points(plot, t)
        layers.draw_words(plot, "scores", y_offset=-12, text_font_size="0.8em")

        ramp = chart(RAMP, t("distance"), t("score_axis"), aspect=1.25)
        layers.draw_boundary(ramp, t, "side")
        ramp.hspan(y=[-1, 1], line_color=palette.MUTED, line_dash=palette.DOTTED)
        ramp.text([-4.6] * 2, [1, -1], ["+1", "−1"], text_color=palette.INK, text_font_size="0.9em")
        layers.draw_curves(
            ramp, "slope", color=palette.WEIGHT, line_width=2, legend_label=t("slope")
        )
        layers.draw_points(ramp, t, "on_ramp", size=8)
        return {"plane": plot, "ramp": ramp}

    def show(self, frame: Frame) -> None:
        line = RULE.scaled(self.k)
        scores = line.score(X)
        layers.show_boundary(frame, BOX, line)
        layers.show_points(frame, X, y)
        frame.data["scores"] = layers.xy(X) | {"text": [number(score, 2) for score in scores]}

        layers.show_boundary(frame, RAMP, Line([line.norm, 0]), "side")
        layers.show_points(frame, np.column_stack([line.distance(X), scores]), y, "on_ramp")
        frame.data["slope"] = layers.curves([np.outer(RAMP.x, [1, line.norm])])

        least, gap = float((y * scores).min()), 2 / line.norm
        w1, w2 = (rf"\weight{{{weight:.4g}}}" for weight in line.w)
        frame.readouts = {
            "norm": line.norm,
            "gap": gap,
            "least": least,
            "margin": line.margin(X, y),
            "formula": Tex(rf"f(\x) = {w1}\,x_1 + {w2}\,x_2 {line.b:+.4g}"),
        }
        verdict = "just_right" if self.fitted(frame) else "too_steep" if least > 1 else "too_gentle"
        frame.summary = Text(verdict, least=least, gap=gap)
        if hidden := int((np.abs(scores) > RAMP.y[1]).sum()):
            frame.notes = [Text("off_the_ramp", n=hidden, most=RAMP.y[1])]

    @challenge
    def fitted(self, frame: Frame) -> bool | Miss:
        least = frame.readouts["least"]
        if within(least, 1, TOLERANCE):
            return True
        shown = told_from(least, 1 - TOLERANCE, 1 + TOLERANCE)
        return within(least, 1, 2 * TOLERANCE) and Miss("challenges.fitted.nearly", least=shown)
