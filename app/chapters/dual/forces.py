"""Each support vector pushes on the street. The pushes balance, and they add up to w."""

import numpy as np

import svmlab
from app.chapters.dual.optimum import highest_floor, lowest_bill, solver_name
from app.common import Frame, Labels, Miss, Text, layers, number, palette, without_dust, worked
from app.common.emails import BOX, EMAILS, THREE_EMAILS, email_plane, same_emails
from app.common.fields import Number, Points, split_labels
from app.common.figure import Changes, button, challenge
from app.common.limits import told_from
from app.common.plots import Box, Plots, plane
from svmlab.arrays import Floats

LONGEST_ARROW = 1.0
RING = 0.25
"""Arrows start this far from their points, or short ones would be lost in the rings."""
MOST_NUMBERED = 8
"""With more arrows than this, their numbers would cover one another."""


def both_objectives(X: Floats, y: Floats, C: float) -> dict[str, float | Text]:
    return {"primal": lowest_bill(X, y, C), "dual": highest_floor(X, y, C), "solver": solver_name()}


class Forces(worked.WorkedFigure):
    C = Number(0.1, (0.01, 100), log=True)
    points = Points(EMAILS, BOX, labelled=True, most=40)
    readouts = ("spam_push", "real_push", "w", "primal", "dual", "solver")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = email_plane(t, share=1.5)
        layers.draw_boundary(plot, t)
        arrow = {"line_width": 2.5, "line_join": "round", "line_cap": "round"}
        layers.draw_curves(plot, "pushes", color=palette.FORCE, legend_label=t("pushes"), **arrow)
        layers.draw_points(plot, t)
        layers.draw_rings(plot, t, "free", size=18)
        layers.draw_rings(plot, t, "capped", palette.SLACK, marker="square", size=17)
        layers.draw_words(plot, "sizes", palette.FORCE, text_font_style="bold", x_offset=-6)
        worked.draw_letters(plot)

        walk = plane(Box((0, 1), (0, 1)), "w₁", "w₂")
        for label, _, colour in layers.CLASSES:
            name = f"{label}_legs"
            look = arrow | {"line_width": 1.6, "color": colour}
            layers.draw_curves(walk, name, legend_label=t(name), **look)
        look = arrow | {"line_width": 3.5, "color": palette.WEIGHT}
        layers.draw_curves(walk, "sum", legend_label=t("sum"), **look)
        return {"plane": plot, "walk": walk}

    def show(self, frame: Frame) -> None:
        model = self.solve(frame, self.C)
        X, y, alpha = model.X, model.y, model.alpha
        layers.show_boundary(frame, BOX, model.line)
        capped = without_dust(self.C - alpha) == 0
        frame.data["free"] = layers.xy(X[(alpha > 0) & ~capped])
        frame.data["capped"] = layers.xy(X[capped])
        self.show_pushes(frame, model)
        self.show_walk(frame, model)

        totals = {"spam_push": alpha[y > 0].sum(), "real_push": alpha[y < 0].sum()}
        frame.readouts |= totals | {"w": without_dust(model.w)}
        counts = {"pushing": len(model.support), "all": len(y), "capped": int(capped.sum())}
        frame.summary = Text("summary", **counts, **totals)
        frame.readouts |= self.need(both_objectives, X, y, self.C)

    def show_pushes(self, frame: Frame, model: svmlab.Model) -> None:
        """Each point pushes straight across the street, towards the other class."""
        tails, alpha = model.X[model.support], model.alpha[model.support]
        across = np.outer(-model.y[model.support], model.w * model.margin)
        tips = tails + across * (LONGEST_ARROW * alpha / alpha.max())[:, None]
        frame.data["pushes"] = layers.arrows(tails + RING * across, tips + RING * across)
        if len(alpha) <= MOST_NUMBERED:
            behind = np.outer(np.where(across[:, 1] < 0, 1, -1), (0, 0.65))
            places = np.clip(tails + behind, (0.8, 0.3), (9.6, 7.7))
            frame.data["sizes"] = layers.xy(places) | {"text": [number(a, 2) for a in alpha]}

    def show_walk(self, frame: Frame, model: svmlab.Model) -> None:
        """The vectors α y x laid tip to tail, the spam's first."""
        order = model.support[np.argsort(-model.y[model.support], kind="stable")]
        legs = (model.alpha * model.y)[order, None] * model.X[order]
        tips = legs.cumsum(axis=0)
        low, high = min(0, tips.min()), tips.max()
        reach = (low - 0.06 * (high - low), high + 0.06 * (high - low))
        head = 0.04 * (high - low)
        for name, label in (("positive_legs", 1), ("negative_legs", -1)):
            own = model.y[order] == label
            frame.data[name] = layers.arrows((tips - legs)[own], tips[own], head)
        frame.data["sum"] = layers.arrows((0, 0), model.w, head)
        frame.view("walk", x=reach, y=reach)

    @button
    def three_emails(self) -> Changes:
        return {"points": THREE_EMAILS, "C": 1}

    @challenge
    def just_enough(self, frame: Frame) -> bool | Miss:
        if len(frame.data["capped"]["x"]) or self.C > 0.4 or len(self.points) <= len(THREE_EMAILS):
            return False
        if not same_emails(EMAILS, self.points):
            return Miss("challenges.just_enough.moved")
        return self.C <= 0.35 or Miss("challenges.just_enough.dear")

    @challenge
    def share(self, frame: Frame) -> bool | Miss:
        X, y = split_labels(self.points)
        if sorted(y) != sorted(THREE_EMAILS[:, 2]):
            return False
        if np.array_equal(*X[y > 0]):
            return Miss("challenges.share.together")
        pushes = self.warm_fit(X, y, C=self.C).alpha[y > 0]
        percent = without_dust(float(100 * pushes.min() / pushes.sum()), 6)
        if percent < 40:
            shown = told_from(percent, 40)
            return percent >= 35 and Miss("challenges.share.nearly", share=shown)
        return not len(frame.data["capped"]["x"]) or Miss("challenges.share.capped")
