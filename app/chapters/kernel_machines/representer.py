"""Split w in two: the part outside the examples' span changes no training score."""

import numpy as np

from app.common import Frame, Labels, Miss, Text, layers, palette, without_dust
from app.common.fields import Choice, Number
from app.common.figure import Changes, Figure, action, challenge
from app.common.limits import told_from, within
from app.common.numerals import number
from app.common.plots import Box, Plots, chart, plane, source
from svmlab import Line
from svmlab.arrays import Floats
from svmlab.lessons import losses

BOX = Box((-2.6, 2.6), (-2.2, 2.2))
ALONG, ACROSS = np.array([0.8, 0.6]), np.array([-0.6, 0.8])
"""Arrows of length 1, in the span and at a right angle to it."""
X, y = np.outer([-2.5, -0.5, 1.5, 2.5], ALONG), np.array([-1, -1, 1, 1])
NEW_POINT = ALONG - 1.5 * ACROSS
REACH, START_ALONG = 1.5, 1
LOSSES = {name: losses.LOSSES[name] for name in ("hinge", "logistic", "squared")}
PARTS = {"loss_part": palette.SLACK, "inside_part": palette.WEIGHT, "outside_part": palette.MUTED}
LOW_BILL = 0.9


def signed(score: float) -> str:
    return "+" * bool(score > 0) + number(score)


class Representer(Figure):
    across = Number(1.2, (-REACH, REACH), step=0.05)
    along = Number(START_ALONG, (-REACH, REACH), step=0.05)
    loss = Choice("hinge", list(LOSSES))
    readouts = ("total_loss", "bill", "new_score")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = plane(BOX, "φ₁", "φ₂", wide=True)
        plot.axis.ticker = [-2, -1, 0, 1, 2]
        layers.draw_boundary(plot, t)
        band = {"color": palette.FORCE, "line_width": 9, "line_alpha": 0.22}
        plot.line(*np.outer(ALONG, (-4, 4)), legend_label=t("span"), **band)
        arrow = {"line_width": 2.5, "line_join": "round"}
        layers.draw_curves(plot, "outside", color=palette.MUTED, **arrow)
        for name in "inside", "w":
            layers.draw_curves(plot, name, color=palette.WEIGHT, **arrow)
        layers.draw_points(plot, t)
        hollow = {"marker": "diamond", "size": 14, "fill_color": "white", "line_color": palette.INK}
        plot.scatter(source=source("new_point"), legend_label=t("new_point"), **hollow)
        layers.draw_words(plot, "scores", x_offset=12, y_offset=18, background_fill_color="white")
        layers.draw_words(plot, "names", palette.WEIGHT, text_font_style="bold", **layers.BACKING)
        layers.draw_words(plot, "outside_name", palette.MUTED, text_font_style="bold")

        bill = chart(Box((0, 1), (0, 1)), t("bill"), "", aspect=12, wide=True)
        bill.yaxis.visible = bill.ygrid.visible = False
        for name, colour in PARTS.items():
            ends = source(name, "left", "right")
            bill.hbar(0.5, 0.7, "right", "left", source=ends, color=colour, legend_label=t(name))
        return {"plane": plot, "costs": bill}

    def show(self, frame: Frame) -> None:
        inside, outside = self.along * ALONG, self.across * ACROSS
        w = inside + outside
        scores = without_dust(np.vstack([X, NEW_POINT]) @ w)
        layers.show_points(frame, X, y)
        frame.data["new_point"] = layers.xy(NEW_POINT)
        frame.data["scores"] = layers.xy([*X, NEW_POINT]) | {"text": list(map(signed, scores))}
        if w.any():
            layers.show_boundary(frame, BOX, Line(w, 0))
        self.show_arrows(frame, inside, w)

        loss = float(LOSSES[self.loss](y * scores[:-1]).sum())
        parts = np.array([loss, inside @ inside / 2, outside @ outside / 2])
        ends = np.cumsum(parts)
        for name, left, right in zip(PARTS, ends - parts, ends, strict=True):
            frame.data[name] = {"left": [left], "right": [right]}
        # The scale leaves room for any w outside, so that the other two bars hold still.
        frame.view("costs", x=(0, max(3, 1.05 * (ends[1] + REACH**2 / 2))))

        frame.readouts = {"total_loss": loss, "bill": ends[-1], "new_score": scores[-1]}
        verdict = "wasteful" if self.across else "in_span" if self.along else "zero"
        frame.summary = Text(verdict, waste=parts[-1], loss=loss)

    def show_arrows(self, frame: Frame, inside: Floats, w: Floats) -> None:
        frame.data["w"] = layers.arrows((0, 0), w, head=0.16)
        frame.data["inside"] = layers.arrows((0, 0), inside, head=0.16)
        frame.data["outside"] = layers.arrows(inside, w, head=0.16)
        # Each name stands on the far side of its arrow from the rest of the triangle.
        forwards, sideways = np.sign(self.along) * ALONG, np.sign(self.across) * ACROSS
        places = {"w": w + 0.35 * (sideways if self.across else ACROSS)}
        if self.along and self.across:
            places["w∥"] = inside / 2 - 0.3 * sideways
            beside = (inside + w) / 2 + 0.35 * forwards
            frame.data["outside_name"] = layers.xy(beside) | {"text": ["w⊥"]}
        frame.data["names"] = layers.xy(list(places.values())) | {"text": list(places)}
        frame.drag("plane", "move", w, label="w")

    @action
    def move(self, index: int, x: float, y: float) -> Changes:
        along, across = np.clip(np.array([ALONG, ACROSS]) @ (x, y), -REACH, REACH)
        return {"along": without_dust(along, 2), "across": without_dust(across, 2)}

    @challenge
    def swing(self, frame: Frame) -> bool | Miss:
        if frame.readouts["new_score"] < 2:
            return False
        drift = abs(self.along - START_ALONG) * np.abs(X @ ALONG).max()
        return within(drift, 0, 0.1) or Miss("challenges.swing.drifted", by=told_from(drift, 0.1))

    @challenge
    def thrifty(self, frame: Frame) -> bool | Miss:
        bill = without_dust(frame.readouts["bill"])
        if self.loss != "squared":
            return bill < LOW_BILL and Miss("challenges.thrifty.other_loss")
        nearly = Miss("challenges.thrifty.nearly", bill=told_from(bill, LOW_BILL))
        return bill < LOW_BILL or (bill < 1.3 * LOW_BILL and nearly)
