"""Four losses on the sixteen emails, and what one far email does to each of their lines."""

import numpy as np

from app.common import Frame, Labels, Miss, Text, layers, palette, without_dust
from app.common.emails import EmailFigure, X, y
from app.common.fields import Choice, Number, Point, Switch
from app.common.figure import Changes, challenge, on_change
from app.common.limits import NO_STREET
from app.common.plots import Box, Plots, chart, plane, source
from svmlab import Line
from svmlab.arrays import Floats
from svmlab.lessons.losses import LOSSES, LinearFit, fit_with_loss

NEAR, WIDE = Box((0, 25), (0, 20)), Box((0, 65), (0, 52))
GRAPH = Box((-3, 3), (-0.3, 6))
FIRST_C = 0.1
LOOKS = {
    "hinge": (palette.SLACK, (10, 3)),
    "squared_hinge": (palette.FORCE, palette.DASHED),
    "logistic": (palette.WEIGHT, (8, 3, 2, 3)),
    "squared": (palette.MUTED, palette.DOTTED),
}


def mistakes_among_sixteen(fit: LinearFit) -> int:
    return int(fit.line.mistakes(X, y).sum())


def fit_every_loss(points: Floats, labels: Floats, C: float) -> dict[str, LinearFit]:
    return {loss: fit_with_loss(points, labels, loss, C) for loss in LOSSES}


class Losses(EmailFigure):
    extra = Point((20, 16), WIDE)
    loss = Choice("hinge", list(LOSSES))
    label = Choice("negative", ["negative", "positive"])
    C = Number(FIRST_C, (0.01, 10), log=True)
    zoomed_out = Switch(False)
    readouts = ("extra_push", "pushing")
    main_plot = "plane"

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = plane(NEAR, t("links"), t("exclamations"))
        graph = chart(GRAPH, t("product_axis"), t("loss_axis"), aspect=1.25)
        layers.draw_boundary(plot, t, street=False)
        graph.line(source=source("chosen_curve"), color=palette.INK, line_width=2.2)
        for name, (colour, dash) in LOOKS.items():
            look = {"color": colour, "line_dash": dash, "line_width": 2}
            layers.draw_curves(plot, f"{name}_line", legend_label=t(f"loss.{name}"), **look)
            graph.line(source=source(f"{name}_curve"), **look)
        layers.draw_points(graph, t, "charged", size=8, fill_alpha=0.7)
        layers.draw_points(plot, t, size=8)
        layers.draw_rings(plot, t, "pushes", size=13, line_width=1.2)
        layers.draw_mistakes(plot, t, size=16, line_width=1.5)
        return {"graph": graph, "plane": plot}

    @property
    def emails(self) -> tuple[Floats, Floats]:
        """The sixteen, and then the extra one."""
        return np.vstack([X, self.extra]), np.append(y, 1 if self.label == "positive" else -1)

    def fits(self) -> dict[str, LinearFit]:
        return self.need(fit_every_loss, *self.emails, self.C)

    def trained(self, loss: str) -> LinearFit:
        return self.fits()[loss]

    def show(self, frame: Frame) -> None:
        box = NEAR if NEAR.holds(self.extra[None])[0] and not self.zoomed_out else WIDE
        frame.view("plane", x=box.x, y=box.y)
        points, labels = self.emails
        layers.show_points(frame, points, labels)
        frame.drag("plane", "extra", self.extra)

        fits = self.fits()
        line, alpha = fits[self.loss]
        layers.show_boundary(frame, box, line, street=False)
        for name in LOSSES.keys() - {self.loss}:
            frame.data[f"{name}_line"] = layers.curves(layers.contour(box, fits[name].line))
        frame.hidden = {f"{self.loss}_line"}
        if box == NEAR:  # from further away, the marks would bury the emails
            frame.data["pushes"] = layers.xy(points[alpha != 0])
            frame.data["mistake"] = layers.xy(X[line.mistakes(X, y)])
        frame.hide_empty("pushes", "mistake")
        self.show_graph(frame, line)

        pushing = Text("out_of", n=np.count_nonzero(alpha), total=len(alpha))
        frame.readouts = {"extra_push": float(alpha[-1]), "pushing": pushing}
        counts = {name: mistakes_among_sixteen(fit) for name, fit in fits.items()}
        frame.summary = Text("summary", **counts)
        if not without_dust(fits["squared"].alpha - fits["squared_hinge"].alpha).any():
            frame.notes.append(Text("squares_agree"))
        if not layers.contour(box, line):
            frame.notes.append(Text("no_weights" if line.norm < 1 / NO_STREET else "off_the_plot"))

    def show_graph(self, frame: Frame, line: Line) -> None:
        """The four losses, with each email on the chosen one. The view grows to hold them all."""
        points, labels = self.emails
        products = labels * line.score(points)
        charges = LOSSES[self.loss](products)
        layers.show_points(frame, np.column_stack([products, charges]), labels, "charged")
        left, right = min(GRAPH.x[0], products.min() - 1), max(GRAPH.x[1], products.max() + 1)
        top = max(GRAPH.y[1], 1.1 * charges.max())
        frame.view("graph", x=(left, right), y=(-0.05 * top, top))
        m = np.union1d(np.linspace(left, right, 60), np.linspace(*GRAPH.x, 61))
        for name, loss in LOSSES.items():
            curve = "chosen_curve" if name == self.loss else f"{name}_curve"
            frame.data[curve] = {"x": m, "y": loss(m)}

    @on_change("zoomed_out")
    def keep_in_view(self) -> Changes:
        return {} if self.zoomed_out else {"extra": NEAR.clip(self.extra)}

    @challenge
    def too_right(self, frame: Frame) -> bool | Miss:
        if self.label != "positive" or self.trained("hinge").alpha[-1] > 0:
            return False
        wrong = mistakes_among_sixteen(self.trained("squared"))
        if wrong < 3:
            return wrong > 0 and Miss("challenges.too_right.too_few", n=wrong)
        return self.C == FIRST_C or Miss("challenges.too_right.price")
