"""One email in two pictures: where it stands in the plane, and what it pays for standing there."""

import numpy as np

from app.chapters.soft_margin.slack import draw_slack, show_slack
from app.common import Frame, Labels, Miss, Text, layers, palette, without_dust
from app.common.emails import BOX, EmailFigure, email_plane
from app.common.fields import Choice, Point
from app.common.figure import Changes, action, challenge
from app.common.limits import told_from, within
from app.common.plots import Box, Plot, Plots, chart, source
from svmlab import Line

RULE = Line([0.3, 0.4], -3.1)
GRAPH = Box((-3.25, 3.25), (-0.6, 4.6))
PRODUCT = Line([1.0], 0.0)
"""Scores a number as itself, so that its losses are those of y·f."""
ZONES = {
    "wrong": (-4.0, 0.0, palette.SLACK, 0.17),
    "close": (0.0, 1.0, palette.SLACK, 0.06),
    "safe": (1.0, 4.0, palette.WEIGHT, 0.11),
}
"""The range of y·f in each zone, and its tint."""


def draw_losses(graph: Plot, t: Labels) -> None:
    products = np.array([GRAPH.x[0], 0, 1e-4, 1, GRAPH.x[1]])
    for name, loss, colour, dash, (x, y) in (
        ("zero_one_curve", PRODUCT.mistakes, palette.MUTED, palette.DOTTED, (-3.1, 1.1)),
        ("hinge_curve", PRODUCT.hinge, palette.INK, (), (-2.3, 3.5)),
    ):
        losses = loss(products[:, None], np.ones_like(products)).astype(float)
        graph.line(products, losses, color=colour, line_dash=dash, line_width=2.5)
        graph.text([x], [y], [t(name)], text_color=colour, text_font_size="0.95em")


class HingeLoss(EmailFigure):
    email = Point((4, 3), BOX)
    label = Choice("positive", ["positive", "negative"])
    readouts = ("score", "product", "hinge", "zero_one")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = email_plane(t)
        graph = chart(GRAPH, t("product_axis"), t("loss_axis"), aspect=1.25)
        for zone, (low, high, colour, alpha) in ZONES.items():
            tint = {"fill_color": colour, "fill_alpha": alpha, "line_color": None}
            plot.patch("x", "y", source=source(zone), legend_label=t(zone), **tint)
            graph.quad(left=low, right=high, bottom=GRAPH.y[0], top=GRAPH.y[1], **tint)
        boundary = {"color": palette.INK, "line_width": 2}
        edge = {"color": palette.WEIGHT, "line_width": 1.5, "line_dash": palette.DASHED}
        for name, product, look in (("boundary", 0, boundary), ("own_edge", 1, edge)):
            layers.draw_curves(plot, name, legend_label=t(name), **look)
            graph.line([product, product], GRAPH.y, **look | {"line_width": 1})
        layers.draw_curves(plot, "far_edge", **edge | {"line_width": 1, "line_alpha": 0.45})

        draw_losses(graph, t)
        draw_slack(plot, t)
        layers.draw_curves(graph, "height", color=palette.SLACK, line_width=3)
        layers.draw_points(plot, t, size=12)
        layers.draw_points(graph, t, "dot", size=12)
        return {"plane": plot, "graph": graph}

    @property
    def y(self) -> int:
        return 1 if self.label == "positive" else -1

    def show(self, frame: Frame) -> None:
        X, y = self.email[None], np.array([self.y])
        score = without_dust(RULE.score(X)[0])
        product = self.y * score
        loss = without_dust(RULE.hinge(X, y)[0])
        layers.show_points(frame, X, y)
        layers.show_points(frame, np.array([(product, loss)]), y, "dot")
        frame.drag("plane", "email", self.email)
        frame.drag("graph", "slide", (product, loss), axes="x")
        self.show_zones(frame)
        if loss:
            show_slack(frame, RULE, X, y)
            frame.data["height"] = layers.curves([[(product, 0), (product, loss)]])

        zone = "wrong" if product <= 0 else "close" if product < 1 else "safe"
        frame.readouts = {"score": score, "product": product, "hinge": loss}
        frame.readouts["zero_one"] = int(zone == "wrong")
        frame.summary = Text(f"in_{zone}", product=told_from(product, 1), loss=loss)

    def show_zones(self, frame: Frame) -> None:
        for zone, (low, high, *_) in ZONES.items():
            frame.data[zone] = layers.xy([*self.level(low), *self.level(high)[::-1]])
        frame.data["boundary"] = layers.curves([self.level(0)])
        frame.data["own_edge"] = layers.curves([self.level(1)])
        frame.data["far_edge"] = layers.curves([self.level(-1)])

    def level(self, product: float) -> list[tuple[float, float]]:
        """Where the line y·f = `product` meets the plot's left and right sides."""
        w1, w2 = RULE.w
        return [(x, (self.y * product - RULE.b - w1 * x) / w2) for x in BOX.x]

    @action
    def slide(self, index: int, product: float, _: float) -> Changes:
        """Carry the email straight across the street until it has this y·f."""
        foot = Line(RULE.w, RULE.b - self.y * product).foot([self.email])[0]
        return {"email": BOX.clip(foot).round(3)}

    @challenge
    def right_but_paying(self, frame: Frame) -> bool | Miss:
        loss = frame.readouts["hinge"]
        if frame.readouts["product"] == 0:
            return Miss("challenges.right_but_paying.on_the_line")
        if 0.7 <= loss < 0.75:
            return Miss("challenges.right_but_paying.nearly", loss=told_from(loss, 0.75))
        return frame.readouts["zero_one"] == 0 and loss >= 0.75

    @challenge
    def far_edge(self, frame: Frame) -> bool | Miss:
        loss = frame.readouts["hinge"]
        if within(loss, 2, 0.1):
            return self.label == "negative" or Miss("challenges.far_edge.spam")
        if self.label == "negative" and within(loss, 2, 0.2):
            return Miss("challenges.far_edge.nearly", loss=told_from(loss, 1.9, 2.1))
        return False
