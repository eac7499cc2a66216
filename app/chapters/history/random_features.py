"""Random waves imitate the Gaussian kernel, and so its boundary."""

from typing import NamedTuple

import numpy as np

import svmlab
from app.common import Frame, Labels, Miss, Percent, Text, layers, palette
from app.common.fields import Integer, Number
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, chart, plane, source
from svmlab.arrays import Floats
from svmlab.datasets import moons
from svmlab.kernels import RBF, Kernel
from svmlab.kernels.random_features import RandomFeatures as Waves

PLANE = Box((-3.2, 3.2), (-2.7, 2.7))
SLICE = Box((-4, 4), (-0.7, 1.5))
COUNTS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
FIRST_COUNT = 20
X, Y = moons(80)


class Comparison(NamedTuple):
    scores: Floats
    """The trained SVM's, over the plane."""
    similarity: Floats
    """K(x, 0) along the first axis."""


def try_kernel(kernel: Kernel) -> Comparison:
    along = np.column_stack([SLICE.grid(161)[0], np.zeros(161)])
    scores = layers.scores_on(PLANE, svmlab.fit(X, Y, kernel, C=10))
    return Comparison(scores, kernel(along, [[0, 0]])[:, 0])


def errors(waves: Waves) -> tuple[float, float]:
    return waves.error(X), waves.expected_error(X)


class RandomFeatures(Figure):
    count = Integer(FIRST_COUNT, (COUNTS[0], COUNTS[-1]), stops=COUNTS)
    gamma = Number(0.5, (0.1, 5), log=True)
    seed = Integer(0, (0, 99))
    readouts = ("error", "expected", "agreement")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        dashed = {"color": palette.WEIGHT, "line_width": 2.2, "line_dash": palette.DASHED}
        kernel = chart(SLICE, t("offset_axis"), "K(x, z)", aspect=1.185)
        kernel.line(source=source("imitation"), color=palette.INK, line_width=2.2)
        kernel.line(source=source("gaussian"), **dashed)
        boundary = plane(PLANE)
        layers.draw_boundary(boundary, t, street=False)
        layers.draw_curves(boundary, "exact", legend_label=t("exact"), **dashed)
        layers.draw_points(boundary, t, size=7)
        return {"similarity": kernel, "plane": boundary}

    def show(self, frame: Frame) -> None:
        layers.show_points(frame, X, Y)
        waves = Waves(self.gamma, self.count, self.seed)
        exact, random = self.need(try_kernel, RBF(self.gamma)), self.need(try_kernel, waves)
        error, expected = self.need(errors, waves)

        offsets = np.linspace(*SLICE.x, len(exact.similarity))
        frame.data["gaussian"] = {"x": offsets, "y": exact.similarity}
        frame.data["imitation"] = {"x": offsets, "y": random.similarity}
        low, high = SLICE.y
        reach = 1.05 * random.similarity
        frame.view("similarity", y=(min(low, reach.min()), max(high, reach.max())))
        layers.show_boundary(frame, PLANE, random.scores, street=False)
        frame.data["exact"] = layers.curves(layers.contour(PLANE, exact.scores))

        agreement = Percent(np.mean((random.scores > 0) == (exact.scores > 0)))
        frame.readouts = {"error": error, "expected": expected, "agreement": agreement}
        frame.summary = Text("summary", count=self.count, error=error, agreement=agreement)

    @challenge
    def fifth(self, frame: Frame) -> bool | Miss:
        _, at_first = self.need(errors, Waves(self.gamma, FIRST_COUNT))
        share = Percent(frame.readouts["expected"] / at_first)
        off_by = abs(5 * share - 1)
        return off_by <= 0.02 or (off_by <= 0.12 and Miss("challenges.fifth.nearly", share=share))
