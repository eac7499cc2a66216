"""Put a function to the Gram test, and see what a failure does to the solver."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from bokeh.transform import linear_cmap
from scipy.spatial.distance import pdist

import svmlab
from app.common import Frame, Labels, Miss, Table, Tex, Text, layers, number, palette, without_dust
from app.common.editing import EditableFigure
from app.common.fields import Choice, Points
from app.common.figure import challenge
from app.common.plots import Box, Plots, chart, plane, source
from svmlab.arrays import Floats
from svmlab.kernels import RBF, Linear, Polynomial, Sigmoid, impostors
from svmlab.kernels.gram import gram_test

BOX = Box((-3, 3), (-3, 3))
START = [(2, -1, 1), (-2, 1, 1), (0, 0, 1), (1, 1, -1), (1, 0, -1), (0, 2, -1)]
CANDIDATES = {
    "linear": Linear(),
    "polynomial": Polynomial(2),
    "rbf": RBF(0.5),
    "sigmoid": Sigmoid(gamma=1, coef0=1),
    "distance": impostors.Distance(),
    "box": impostors.Box(1.5),
}
MOST, RUNS, C = 8, 8, 10


def one_for_each_height(runs: list[svmlab.Model]) -> list[svmlab.Model]:
    """Highest first, leaving out any run that only repeats the one before."""
    ranked = sorted(runs, key=lambda run: -run.dual_objective)
    return ranked[:1] + [
        run
        for before, run in pairwise(ranked)
        if not math.isclose(run.dual_objective, before.dual_objective, rel_tol=1e-6)
    ]


class Runs(NamedTuple):
    heights: Floats
    endings: int
    boundaries: dict[str, dict[str, Any]]
    """Of the highest ending, and of the others."""


def run_solver(X: Floats, y: Floats, kernel: str) -> Runs:
    starts = (svmlab.random_start(y, C, seed) for seed in range(RUNS))
    runs = [svmlab.fit(X, y, CANDIDATES[kernel], C, start=start) for start in starts]
    endings = one_for_each_height(runs)
    best, *others = (without_dust(run.decision_grid(*BOX.grid(80))) for run in endings)
    paths = [path for scores in others for path in layers.contour(BOX, scores)]
    boundaries = layers.boundary(BOX, best, street=False) | {"others": layers.curves(paths)}
    return Runs(np.array([run.dual_objective for run in runs]), len(endings), boundaries)


class GramTest(EditableFigure):
    kernel = Choice("sigmoid", list(CANDIDATES))
    points = Points(START, BOX, labelled=True, most=MOST)
    readouts = ("smallest", "endings")
    displays = ("witness",)

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        points = plane(BOX)
        others = {"color": palette.MUTED, "line_width": 1.5, "line_dash": palette.DASHED}
        layers.draw_boundary(points, t, street=False)
        layers.draw_curves(points, "others", legend_label=t("others"), **others)
        layers.draw_points(points, t)
        layers.draw_words(points, "names", text_font_style="bold", **layers.BACKING)

        matrix = chart(Box((0, 1), (1, 0)), t("point_j"), t("point_i"), aspect=1)
        shades = linear_cmap("shade", palette.DIVERGING, -1.7, 1.7)
        cells = source("cells", "x", "y", "shade")
        matrix.rect("x", "y", 1, 1, source=cells, fill_color=shades, line_color="white")
        layers.draw_words(matrix, "entries", "black", text_font_size="0.8em")

        spectrum = chart(Box((0, 1), (0, 1)), t("rank"), t("eigenvalue"), aspect=1.3)
        for name, colour in (("fine", palette.WEIGHT), ("guilty", palette.SLACK)):
            spectrum.vbar("x", 0.6, "y", source=source(name), color=colour, legend_label=t(name))
        spectrum.hspan(y=[0], line_color=palette.MUTED)

        runs = chart(Box((0.5, RUNS + 0.5), (0, 1)), t("start"), t("objective"), aspect=1.3)
        runs.scatter(source=source("runs"), size=10, marker="diamond", color=palette.INK)
        for axis in (matrix.xaxis, matrix.yaxis, spectrum.xaxis, runs.xaxis):
            axis.ticker = list(range(1, max(MOST, RUNS) + 1))
        return {"plane": points, "spectrum": spectrum, "matrix": matrix, "solver": runs}

    def show(self, frame: Frame) -> None:
        X, y = self.show_points(frame, both_classes=False)
        names = [str(n) for n in range(1, len(X) + 1)]
        beside = X + np.where(X > 2.5, -0.24, 0.24)  # on the inner side near the plot's edge
        frame.data["names"] = layers.xy(beside) | {"text": names}

        test = gram_test(CANDIDATES[self.kernel](X))
        self.show_matrix(frame, test.matrix)
        self.show_spectrum(frame, test.eigenvalues)
        frame.readouts = {"smallest": float(test.eigenvalues[-1])}
        if test.witness is None:
            frame.hidden |= {"witness", "guilty"}
            frame.summary = Text("passes", n=len(X))
            if self.kernel == "sigmoid" and test.eigenvalues[-1] == 0 and pdist(X).all():
                frame.notes.append(Text("too_flat"))
        else:
            weights = (Tex("c_i"), *test.witness.round(2))
            frame.readouts["witness"] = Table((Tex("i"), *names), [weights])
            frame.summary = Text("fails", value=test.witness_value)
        if len(set(y)) == 2:
            self.show_runs(frame, X, y)
        else:
            frame.notes.append(Text("one_class"))

    def show_matrix(self, frame: Frame, K: Floats) -> None:
        rows, columns = np.indices(K.shape).reshape(2, -1) + 1
        places = {"x": columns, "y": rows}
        frame.data["cells"] = places | {"shade": K.ravel() / (np.abs(K).max() or 1)}
        frame.data["entries"] = places | {"text": [number(k, 2) for k in K.ravel().round(2)]}
        frame.view("matrix", x=(0.5, len(K) + 0.5), y=(len(K) + 0.5, 0.5))

    def show_spectrum(self, frame: Frame, values: Floats) -> None:
        bars = np.column_stack([np.arange(len(values)) + 1, values])
        frame.data |= {"fine": layers.xy(bars[values >= 0]), "guilty": layers.xy(bars[values < 0])}
        room = np.abs(values).max() / 10 or 1
        heights = (min(values[-1], 0) - room, values[0] + room)
        frame.view("spectrum", x=(0.5, len(values) + 0.5), y=heights)

    def show_runs(self, frame: Frame, X: Floats, y: Floats) -> None:
        runs = self.need(run_solver, X, y, self.kernel)
        frame.data["runs"] = {"x": np.arange(RUNS) + 1, "y": runs.heights}
        frame.view("solver", y=(0, 1.15 * runs.heights.max()))
        frame.data |= runs.boundaries
        frame.hide_empty("others")
        frame.readouts["endings"] = runs.endings

    @challenge
    def expose(self, frame: Frame) -> bool | Miss:
        if self.kernel != "sigmoid" or frame.readouts["smallest"] >= 0:
            return False
        if len(self.points) == 3:
            return Miss("challenges.expose.three")
        return len(self.points) == 2

    @challenge
    def fool(self, frame: Frame) -> bool | Miss:
        if self.kernel != "sigmoid" or len(self.points) < 3 or frame.readouts["smallest"] < 0:
            return False
        if without_dust(pdist(self.points[:, :2]).min()) < 1:
            return Miss("challenges.fool.too_near")
        return frame.readouts["smallest"] > 0 or Miss("challenges.fool.only_rounding")
