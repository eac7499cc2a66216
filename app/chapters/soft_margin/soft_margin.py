"""One outlier, and a street that may pay to ignore it."""

import math

import svmlab
from app.chapters.soft_margin.slack import draw_slack, show_slack
from app.common import Frame, Labels, Miss, Tex, Text, layers, number, palette, without_dust, worked
from app.common.emails import BOX, EMAILS, THREE_EMAILS, count_kept, email_plane
from app.common.fields import Number, Points, Switch
from app.common.figure import Changes, action, button, challenge
from app.common.limits import told_from
from app.common.plots import Plots, source

OUTLIER = (6.9, 4.5, -1)


class SoftMargin(worked.WorkedFigure):
    C = Number(0.04, (0.001, 1000), log=True)
    hard = Switch(False)
    points = Points([OUTLIER, *EMAILS], BOX, labelled=True, most=60)
    outlier_first = Switch(True, control=False)
    readouts = ("width", "beyond", "on_edge", "paying", "mistakes")
    displays = ("bill",)

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = email_plane(t)
        layers.draw_boundary(plot, t)
        halo = {"size": 34, "fill_color": "white", "fill_alpha": 0.85, "line_width": 2}
        plot.scatter(source=source("outlier"), line_color=palette.INK, **halo)
        draw_slack(plot, t)
        layers.draw_points(plot, t)
        layers.draw_rings(plot, t, "edge_points")
        layers.draw_rings(plot, t, "paying_points", palette.SLACK, marker="square", size=18)
        for side, align, offset in ("left", "right", -21), ("right", "left", 21):
            beside = {"text_align": align, "x_offset": offset, "text_font_style": "bold"}
            layers.draw_words(plot, f"tag_{side}", palette.INK, **beside)
        worked.draw_letters(plot)
        return {"plane": plot}

    def show(self, frame: Frame) -> None:
        if self.hard:
            frame.hidden.add("C")
        if frame.put_off:  # with the table open, a draft is a whole frame
            frame.put_off.add("handles")
        try:
            model = self.solve(frame, math.inf if self.hard else self.C)
        finally:
            self.mark_outlier(frame)
        X, y, line = model.X, model.y, model.line
        paying, agreement = model.slack > 0, y * (X.dot(line.w) + line.b)
        payers, on_edge = X[paying], X[~paying & (abs(agreement - 1) <= 1e-6)]
        layers.show_boundary(frame, BOX, line)
        show_slack(frame, line, payers, y[paying])
        frame.data["edge_points"] = layers.xy(on_edge)
        frame.data["paying_points"] = layers.xy(payers)

        values = {
            "width": 2 * model.margin,
            "beyond": len(X) - len(payers) - len(on_edge),
            "on_edge": len(on_edge),
            "paying": len(payers),
            "mistakes": len(X[without_dust(agreement, 6) <= 0]),
        }
        frame.readouts |= values | {"bill": self.bill(model)}
        story = "hard_street" if self.hard else "soft_street" if len(payers) else "nobody_pays"
        frame.summary = Text(story, C=self.C, **values)

    def mark_outlier(self, frame: Frame) -> None:
        if self.outlier_first and len(self.points):
            at = self.points[0, :2].tolist()
            tag = "tag_left" if at[0] > 3 else "tag_right"
            frame.data["outlier"] = layers.xy(at)
            frame.data[tag] = layers.xy((at[0], min(max(at[1], 0.3), 7.7))) | {
                "text": [Text("outlier")]
            }
            # The later of two handles for a point wins, so this one renames the first.
            frame.drag("plane", "points", at, label="outlier", quiet=True, remove="remove")

    def bill(self, model: svmlab.Model) -> Tex:
        narrowness = tex_number(0.5 / model.margin**2)
        if self.hard:
            return Tex(rf"\tfrac12\norm{{\w}}^2 = \weight{{{narrowness}}}")
        slack, total = tex_number(model.slack.sum()), tex_number(model.primal_objective)
        return Tex(
            rf"\underbrace{{\weight{{{narrowness}}}}}_{{\frac12\norm{{\w}}^2}}"
            rf" + \underbrace{{{tex_number(self.C)}}}_{{C}} \times"
            rf" \underbrace{{\slack{{{slack}}}}}_{{\sum\slack{{\xi}}}} = {total}"
        )

    @button
    def three_emails(self) -> Changes:
        return {"points": THREE_EMAILS, "outlier_first": False, "C": 0.05, "hard": False}

    @action
    def remove(self, index: int) -> Changes:
        return super().remove(index) | {"outlier_first": self.outlier_first and index != 0}

    @challenge
    def lone_payer(self, frame: Frame) -> bool | Miss:
        found = frame.readouts
        if not found["paying"] == found["mistakes"] == 1 or found["width"] < 2.4:
            return False
        if count_kept(EMAILS, self.points) < len(EMAILS):
            return Miss("challenges.lone_payer.moved")
        if found["width"] < 2.5:
            return Miss("challenges.lone_payer.narrow", width=told_from(found["width"], 2.5))
        return True

    @challenge
    def priceless(self, frame: Frame) -> bool | Miss:
        if self.C < 500 or not frame.readouts["mistakes"]:
            return False
        same_classes = sorted(self.points[:, 2]) == sorted([OUTLIER[2], *EMAILS[:, 2]])
        only_outlier_moved = same_classes and count_kept(EMAILS, self.points) == len(EMAILS)
        return only_outlier_moved or Miss("challenges.priceless.moved")


def tex_number(value: float) -> str:
    """Without the braces, TeX would leave a gap after the comma of 1,000."""
    return number(value).replace(",", "{,}")
