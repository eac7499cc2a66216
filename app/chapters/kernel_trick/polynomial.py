"""Train twice, on written-out features and on the kernel, and lay the boundaries together."""

import numpy as np

import svmlab
from app.chapters.kernel_trick.lifts import lifted
from app.common import Frame, Labels, Text, layers, palette
from app.common.fields import Choice, Integer, Switch
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, plane
from svmlab import kernels
from svmlab.arrays import Floats
from svmlab.kernels.features import polynomial_terms

BOX = Box((-1.5, 1.5), (-1.5, 1.5))
C = 100
GRID_SIZE = 96
SAME = 1e-6


def examples(data: str) -> tuple[Floats, Floats]:
    X, y = svmlab.datasets.TOY_SETS[data](80, noise=0.12, seed=1)
    return X / 2, y


def train_twice(
    data: str, kernel: kernels.Polynomial, weighted: bool
) -> tuple[svmlab.Model, Floats, Floats]:
    """The kernel machine, its scores over the plot, and those of a linear one on the features."""
    X, y = examples(data)
    grid = BOX.points(GRID_SIZE)
    by_kernel = svmlab.fit(X, y, kernel, C)
    by_features = svmlab.fit(lifted(X, kernel, weighted), y, kernels.Linear(), C)
    scores = by_kernel.decision_function(grid).reshape(GRID_SIZE, -1)
    explicit = by_features.decision_function(lifted(grid, kernel, weighted))
    return by_kernel, scores, explicit.reshape(scores.shape)


class Polynomial(Figure):
    data = Choice("moons", ["moons", "rings", "xor", "spirals"])
    degree = Integer(3, (1, 7))
    constant = Switch(True)
    weighted = Switch(True)
    readouts = ("features", "mistakes", "gap")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = plane(BOX)
        plot.axis.ticker = [-1, 0, 1]
        band = {"color": palette.WEIGHT, "line_width": 10, "line_alpha": 0.35, "line_join": "round"}
        layers.draw_curves(plot, "explicit", legend_label=t("explicit"), **band)
        layers.draw_boundary(plot, t, street=False)
        layers.draw_points(plot, t, size=9)
        layers.draw_mistakes(plot, t, size=17)
        return {"plane": plot}

    def show(self, frame: Frame) -> None:
        kernel = kernels.Polynomial(self.degree, coef0=int(self.constant))
        if self.degree == 1:  # every factor is 1
            frame.hidden.add("weighted")
        model, scores, explicit = self.need(train_twice, self.data, kernel, self.weighted)
        X, y = examples(self.data)
        wrong = y * model.decision_function(X) <= 0
        layers.show_points(frame, X, y)
        layers.show_boundary(frame, BOX, scores, street=False)
        frame.data["explicit"] = layers.curves(layers.contour(BOX, explicit))
        frame.data["mistake"] = layers.xy(X[wrong])

        gap = float(np.abs(scores - explicit).max())
        counts = {"features": len(polynomial_terms(2, kernel)[0]), "mistakes": int(wrong.sum())}
        frame.readouts = {**counts, "gap": Text("no_gap") if gap < SAME else gap}
        frame.summary = Text("coincide" if gap < SAME else "part", gap=gap, **counts)

    @challenge
    def frugal(self, frame: Frame) -> bool:
        three = frame.readouts["features"] == 3
        return self.data == "xor" and three and frame.readouts["mistakes"] == 0
