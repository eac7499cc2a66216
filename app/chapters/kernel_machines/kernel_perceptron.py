"""The perceptron with a kernel: every mistake adds that point's kernel to the score."""

import numpy as np
from bokeh.models import LinearColorMapper

from app.common import Frame, Labels, Miss, Text, layers, palette, shading
from app.common.editing import EditableFigure
from app.common.fields import Choice, Number, Points, Step
from app.common.figure import Changes, challenge, on_change
from app.common.plots import Box, Plots, plane
from svmlab import kernels
from svmlab.arrays import Floats
from svmlab.lessons.dual_perceptron import DualRun, dual_perceptron, mistakes
from svmlab.solvers.separability import separable

BOX = Box((-3, 3), (-2.5, 2.5))
MOST_UPDATES, STUBBORN = 200, 5
GRID_SIZE = 96
START = [
    *[(-0.6, 0.3, 1), (-2.2, 0.5, -1), (0.3, 0.7, 1), (-1.3, 1.7, -1), (0.3, 1.9, -1)],
    *[(1.0, 0.1, 1), (1.8, 1.4, -1), (2.3, -0.1, -1), (0.4, -0.7, 1), (1.7, -1.5, -1)],
    *[(0.1, -2.0, -1), (-0.7, -0.6, 1), (-1.5, -1.7, -1), (-2.3, -0.7, -1), (0.1, 0.0, 1)],
]
DEGREES = {"quadratic": 2, "straight": 1}


class KernelPerceptron(EditableFigure):
    points = Points(START, BOX, labelled=True, most=40)
    step = Step(MOST_UPDATES, MOST_UPDATES, per_second=1.5)
    kernel = Choice("rbf", ["rbf", *DEGREES])
    gamma = Number(1, (0.05, 10), log=True)
    readouts = ("mistakes", "updates", "largest")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = plane(BOX)
        colours = LinearColorMapper(palette=palette.DIVERGING, low=-2.5, high=2.5)
        place = {"x": BOX.x[0], "y": BOX.y[0], "dw": np.ptp(BOX.x), "dh": np.ptp(BOX.y)}
        plot.image("image", source=shading.smoothed("shade"), color_mapper=colours, **place)
        line = {"color": palette.INK, "line_width": 2.2, "legend_label": t("boundary")}
        layers.draw_curves(plot, "boundary", **line)
        layers.draw_points(plot, t)
        layers.draw_rings(plot, t, "counted")
        layers.draw_rings(plot, t, "latest", palette.INK, size=32, line_dash=palette.DOTTED)
        layers.draw_mistakes(plot, t, size=17, line_width=1.2)
        layers.draw_words(plot, "counts", x_offset=18, y_offset=-16, text_font_style="bold")
        return {"plane": plot}

    @property
    def similarity(self) -> kernels.Kernel:
        if self.kernel == "rbf":
            return kernels.RBF(self.gamma)
        return kernels.Polynomial(DEGREES[self.kernel])

    def show(self, frame: Frame) -> None:
        if self.kernel != "rbf":
            frame.hidden.add("gamma")
        X, y = self.show_points(frame)
        gram = self.similarity(X)
        run = dual_perceptron(gram, y, MOST_UPDATES)
        last = frame.last_step = len(run.updates)
        step = min(self.step, last)
        alpha = run.alpha(step)
        wrong, counted = mistakes(gram, y, alpha), alpha > 0

        self.show_score(frame, X, alpha * y)
        frame.data["mistake"] = layers.xy(X[wrong])
        frame.data["counted"] = layers.xy(X[counted])
        frame.data["counts"] = layers.xy(X[counted]) | {"text": [f"{a:g}" for a in alpha[counted]]}
        frame.data["latest"] = layers.xy(X[list(run.updates[:step][-1:])])
        frame.hide_empty("mistake", "counted", "latest")

        hopeless = not run.settled and separable(self.similarity, X, y) is False
        frame.readouts = {
            "mistakes": int(wrong.sum()),
            "updates": last if run.settled else Text("endless" if hopeless else "over", n=last),
            "largest": int(run.alpha(last).max()),
        }
        verdict = "never" if hopeless else self.verdict(run, step, y)
        counts = {"n": int(wrong.sum()), "used": int(counted.sum()), "total": len(y)}
        frame.summary = Text(verdict, step=step, **counts)

    def show_score(self, frame: Frame, X: Floats, coefficients: Floats) -> None:
        scores = self.similarity.weighted_grid(coefficients, X, *BOX.grid(GRID_SIZE))
        # One Gaussian bump keeps its shade from step to step; a larger score is scaled to fit.
        frame.data["shade"] = {"image": [scores / max(1, np.abs(scores).max())]}
        frame.data["boundary"] = layers.curves(layers.contour(BOX, scores))
        frame.hide_empty("boundary")

    def verdict(self, run: DualRun, step: int, y: Floats) -> str:
        if step == 0:
            return "blank"
        if step == len(run.updates):
            return "settled" if run.settled else "unfinished"
        if self.kernel != "rbf":
            return "counted_one"
        return "hill" if y[run.updates[step - 1]] > 0 else "hollow"

    @on_change("kernel", "gamma")
    def skip_to_the_end(self) -> Changes:
        """The last update of a short run is early in a long one."""
        return {"step": MOST_UPDATES}

    @challenge
    def stubborn(self, frame: Frame) -> bool | Miss:
        if frame.readouts["largest"] < STUBBORN:
            return False
        if self.kernel != "rbf":
            return Miss("challenges.stubborn.other_kernel")
        settled = not isinstance(frame.readouts["updates"], Text)
        return settled or Miss("challenges.stubborn.unsettled", most=MOST_UPDATES)
