"""The dot product as a shadow, and the distance to a line as the difference of two shadows."""

import math

import numpy as np

from app.common import Frame, Labels, Miss, Tex, Text, layers, palette, without_dust
from app.common.fields import Number, Point, Switch
from app.common.figure import Figure, challenge
from app.common.limits import told_from, within
from app.common.plots import Box, Plots, plane
from svmlab import Line

BOX = Box((-5, 5), (-5, 5))
ORIGIN = np.zeros(2)
ARC_RADIUS = 0.7


class Projection(Figure):
    w = Point((4, 3), BOX)
    x = Point((1, 4), BOX)
    line = Switch(True)
    b = Number(-7.5, (-20, 20), step=0.5)
    readouts = ("norm_w", "norm_x", "angle", "shadow", "dot", "distance")
    displays = ("two_ways",)

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = plane(BOX)
        layers.draw_boundary(plot, t, street=False)
        layers.draw_curves(plot, "guides", color=palette.MUTED, line_dash=palette.DOTTED)
        layers.draw_curves(plot, "arc", color=palette.MUTED, line_width=1.5)
        shade = {"color": palette.WEIGHT, "line_width": 12, "line_alpha": 0.25}
        layers.draw_curves(plot, "shade", legend_label=t("shade"), **shade)
        gap = {"color": palette.SLACK, "line_width": 2.5, "line_dash": palette.DASHED}
        layers.draw_curves(plot, "gap", legend_label=t("gap"), **gap)
        for name, colour in ("w", palette.WEIGHT), ("x", palette.INK):
            layers.draw_curves(plot, name, color=colour, line_width=3, line_join="round")
            layers.draw_words(plot, f"{name}_name", colour, text_font_style="bold")
        layers.draw_words(plot, "theta", palette.MUTED)
        return {"plane": plot}

    def show(self, frame: Frame) -> None:
        for name, tip in ("w", self.w), ("x", self.x):
            outward = tip / (math.hypot(*tip) or 1)
            beside = np.clip(tip + 0.55 * outward, -4.7, 4.7)
            frame.data[name] = layers.arrows(ORIGIN, tip, head=0.3)
            frame.data[f"{name}_name"] = layers.xy(beside) | {"text": [name]}
            frame.drag("plane", name, tip)
        if not self.line:
            frame.hidden = {"b", "boundary", "gap", "distance"}

        through_origin = Line(self.w)
        shadow = without_dust(through_origin.distance([self.x])[0])
        dot = without_dust(self.w @ self.x)
        length, unit = through_origin.norm, self.w / through_origin.norm
        frame.data["shade"] = layers.curves([(ORIGIN, shadow * unit)])
        frame.data["guides"] = layers.curves([(-8 * unit, 8 * unit), (self.x, shadow * unit)])
        (w1, w2), (x1, x2) = ([factor(entry) for entry in tip] for tip in (self.w, self.x))
        frame.readouts = {
            "norm_w": length,
            "norm_x": math.hypot(*self.x),
            "angle": self.show_angle(frame) if self.x.any() else None,
            "shadow": shadow,
            "dot": dot,
            "two_ways": Tex(
                rf"\begin{{aligned}} \weight{{{w1}}} \times {x1} + \weight{{{w2}}} \times {x2}"
                rf" &= {dot:.4g} \\ \weight{{{factor(length)}}} \times {factor(shadow)}"
                rf" &= {dot:.4g} \end{{aligned}}"
            ),
        }
        if self.line:
            line = Line(self.w, self.b)
            layers.show_boundary(frame, BOX, line, street=False)
            frame.data["gap"] = layers.curves([(self.x, line.foot([self.x])[0])])
            frame.readouts["distance"] = without_dust(line.distance([self.x])[0])
            if not layers.contour(BOX, line):
                frame.notes = [Text("off_the_plot")]
        verdict = "along" if dot > 0 else "against" if dot < 0 else "across"
        frame.summary = Text(verdict, shadow=abs(shadow), length=length, dot=dot)

    def show_angle(self, frame: Frame) -> float:
        """Draw the arc from w to x, and return its size in degrees."""
        start, end = (math.atan2(tip[1], tip[0]) for tip in (self.w, self.x))
        turn = math.remainder(end - start, math.tau)
        turns = start + np.linspace(0, turn, 25)
        arc = ARC_RADIUS * np.column_stack([np.cos(turns), np.sin(turns)])
        frame.data["arc"] = layers.curves([arc])
        frame.data["theta"] = layers.xy(1.45 * arc[len(arc) // 2]) | {"text": ["θ"]}
        return round(abs(math.degrees(turn)), 6)

    @challenge
    def no_shadow(self, frame: Frame) -> bool | Miss:
        angle = frame.readouts["angle"]
        if angle is None or not within(angle, 90, 2):
            return False
        if not within(angle, 90, 1):
            return Miss("challenges.no_shadow.nearly", angle=told_from(angle, 89, 91))
        off_the_axes = bool(np.abs([self.w, self.x]).min() >= 1)
        return off_the_axes or Miss("challenges.no_shadow.near_an_axis")

    @challenge
    def two_behind(self, frame: Frame) -> bool | Miss:
        if not self.line:
            return False
        distance = frame.readouts["distance"]
        if within(distance, 2, 0.05):
            return Miss("challenges.two_behind.in_front")
        if within(distance, -2, 0.05):
            return True
        shown = told_from(-distance, 1.95, 2.05)
        return within(distance, -2, 0.15) and Miss("challenges.two_behind.nearly", distance=shown)


def factor(value: float) -> str:
    return f"({value:.4g})" if value < 0 else f"{abs(value):.4g}"
