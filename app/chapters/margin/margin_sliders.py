"""Solve the hard-margin problem by hand: the shortest w that breaks no constraint."""

import math

import numpy as np

from app.chapters.margin import views
from app.chapters.margin.shared import RevealingFigure
from app.common import Frame, Labels, Miss, Text, layers, without_dust
from app.common.emails import BOX, X, widest, y
from app.common.fields import Number
from app.common.figure import Changes, action, challenge
from app.common.limits import told_from
from app.common.plots import Plots
from svmlab.lines import Line

SIZES = (0.05, 2)


class MarginSliders(RevealingFigure):
    angle = Number(50, (-180, 180), step=1)
    size = Number(0.65, SIZES, step=0.01)
    readouts = ("cost", "broken", "width", "w", "b")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        return {
            "plane": views.draw_street(t),
            "weights": views.draw_weights(t),
            "bars": views.draw_bars(t),
        }

    def show(self, frame: Frame) -> None:
        turn = math.radians(self.angle)
        line = Line.centred(self.size * np.array([math.cos(turn), math.sin(turn)]), X, y)
        products = without_dust(y * line.score(X))
        broken = products < 1
        views.show_street(frame, line, broken)
        views.show_weights(frame, line)
        views.show_bars(frame, products, broken)
        frame.drag("weights", "move_tip", line.w)
        if self.reveal:
            frame.data["best"] = layers.curves(layers.contour(BOX, widest().line))
            frame.data["best_w"] = layers.xy(widest().w)
        frame.hide_empty("best", "best_w")

        frame.readouts = {
            "cost": self.size**2 / 2,
            "broken": int(broken.sum()),
            "width": 2 / self.size,
            "w": without_dust(line.w),
            "b": without_dust(line.b),
        }
        frame.summary = self.advice(frame, float(products.min()))

    def advice(self, frame: Frame, least: float) -> Text:
        if least <= 0:
            turned_round = Line.centred(-frame.readouts["w"], X, y)
            verdict = "hopeless" if turned_round.mistakes(X, y).any() else "backwards"
            return Text(verdict, **frame.readouts)
        just_enough = math.ceil(100 * self.size / least - 1e-6) / 100
        if least < 1:
            verdict = "too_short" if just_enough <= SIZES[1] else "far_too_short"
        elif self.excess() <= 5:
            verdict = "optimal"
        else:
            verdict = "too_long" if just_enough < self.size else "turn"
        return Text(verdict, just_enough=just_enough, **frame.readouts)

    def excess(self) -> float:
        """By how many per cent the cost exceeds the least possible."""
        return 100 * (self.size**2 / 2 / widest().primal_objective - 1)

    @action
    def move_tip(self, index: int, x: float, y: float) -> Changes:
        angle, size = math.degrees(math.atan2(y, x)), np.clip(math.hypot(x, y), *SIZES)
        return {"angle": round(angle, 1), "size": round(size, 3)}

    @challenge
    def cheapest(self, frame: Frame) -> bool | Miss:
        excess = self.excess()
        if frame.readouts["broken"] or excess > 10:
            return False
        if excess > 5:
            return Miss("challenges.cheapest.nearly", excess=told_from(excess, 5))
        return self.unaided or Miss("challenges.cheapest.seen")

    @challenge
    def trespass(self, frame: Frame) -> bool:
        line = Line(frame.readouts["w"], frame.readouts["b"])
        return frame.readouts["broken"] >= 10 and not line.mistakes(X, y).any()
