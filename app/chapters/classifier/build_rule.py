"""From a point to a verdict, one idea at a time."""

import numpy as np

from app.common import Frame, Labels, Miss, Tex, Text, layers, palette, without_dust
from app.common.emails import BOX, EmailFigure, X, email_plane, y
from app.common.fields import Integer, Point
from app.common.figure import challenge
from app.common.limits import told_from
from app.common.plots import Plots, source
from svmlab.lines import Line

RULE = Line((1, 2), -13)
ARROW_START = np.array([3.0, 5.0])
LEVELS = np.array([-8, -4, 0, 4, 8])
STAGES = ("point_step", "line_step", "score_step", "rule_step")


class BuildRule(EmailFigure):
    stage = Integer(4, (1, 4))
    probe = Point((5, 3), BOX)
    readouts = ("position", "score", "verdict")
    displays = ("sum",)

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = email_plane(t)
        layers.draw_boundary(plot, t, street=False)
        dotted = {"color": palette.MUTED, "line_dash": palette.DOTTED}
        layers.draw_curves(plot, "levels", legend_label=t("levels"), **dotted)
        layers.draw_words(plot, "scores", background_fill_color="white", padding=2)
        layers.draw_points(plot, t, fill_alpha=0.7)
        arrow = {"color": palette.WEIGHT, "line_width": 3, "line_join": "round"}
        layers.draw_curves(plot, "normal", legend_label=t("normal"), **arrow)
        email = {"marker": "diamond", "size": 14, "color": palette.INK}
        plot.scatter(source=source("email"), legend_label=t("email"), **email)
        return {"plane": plot}

    def show(self, frame: Frame) -> None:
        score = without_dust(RULE.score([self.probe])[0])
        verdict = Text("positive" if score > 0 else "negative" if score < 0 else "undecided")
        x1, x2 = self.probe
        layers.show_points(frame, X, y)
        frame.data["email"] = layers.xy(self.probe)
        frame.drag("plane", "probe", self.probe)
        frame.readouts["position"] = self.probe
        if self.stage >= 2:
            frame.data["boundary"] = layers.curves(layers.contour(BOX, RULE))
            frame.data["normal"] = layers.arrows(ARROW_START, ARROW_START + RULE.w)
        if self.stage >= 3:
            self.show_levels(frame)
            w1, w2 = (rf"\weight{{{weight:g}}}" for weight in RULE.w)
            terms = rf"{w1} \times {x1:g} + {w2} \times {x2:g} {RULE.b:+g}"
            frame.readouts |= {"score": score, "sum": Tex(rf"f(\x) = {terms} = {score:g}")}
        if self.stage == 4:
            layers.show_boundary(frame, BOX, RULE, street=False)
            frame.readouts["verdict"] = verdict
        frame.hide_empty("boundary", "normal", "levels")
        values = {"links": x1, "marks": x2, "w": RULE.w, "b": RULE.b}
        frame.summary = Text(STAGES[self.stage - 1], score=score, verdict=verdict, **values)

    def show_levels(self, frame: Frame) -> None:
        paths = [layers.contour(BOX, RULE, level)[0] for level in LEVELS]
        frame.data["levels"] = layers.curves(paths)
        right_ends = np.array([path[path[:, 0].argmax()] for path in paths])
        labels = [f"f = {level}".replace("-", "−") for level in LEVELS]
        frame.data["scores"] = layers.xy(right_ends + np.array([-0.8, 0.4])) | {"text": labels}

    @challenge
    def sneak(self, frame: Frame) -> bool | Miss:
        (links, marks), score = self.probe, without_dust(RULE.score([self.probe])[0])
        if links >= 9 and marks >= 1:
            return Miss("challenges.sneak.undecided") if score == 0 else score < 0
        if links >= 8.8 and marks >= 0.8 and score < 0:
            return Miss(
                "challenges.sneak.few", links=told_from(links, 9), marks=told_from(marks, 1)
            )
        return False
