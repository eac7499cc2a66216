"""Theory, regression with the tangent kernel, and real trained networks on one plot."""

import numpy as np

from app.chapters.wide_networks import curves
from app.common import Frame, Labels, Percent, Text, palette
from app.common.fields import Integer, Number
from app.common.figure import Figure
from app.common.plots import Box, Plots, chart, source
from svmlab import networks, theory
from svmlab.kernels.neural import NNGP, NTK

DIM, TRIALS = 10, 24
DEPTHS = range(1, 11)
SIZES, GRID = (2, 5, 10, 20, 40), np.geomspace(1.7, 60, 60)
ERROR = curves.Series("error")
NETWORK = curves.Series("network", palette.POSITIVE, "diamond", unit=0.92)  # beside, not on top
KERNELS = {"ntk": (NTK, palette.INK, "solid"), "nngp": (NNGP, palette.NEGATIVE, "dashed")}


def ridges_by_depth() -> dict[str, list[float]]:
    """The effective ridge that each kernel brings to the target's degree."""
    return {
        name: [theory.sphere_spectrum(kind(depth), DIM, 1).effective_ridge(1) for depth in DEPTHS]
        for name, (kind, _, _) in KERNELS.items()
    }


class NetLearningCurve(Figure):
    noise = Number(0.5, (0, 4), step=0.1)
    width = Integer(500, (20, 1000), stops=(20, 50, 100, 200, 500, 1000))
    depth = Integer(1, (DEPTHS[0], DEPTHS[-1]))
    readouts = ("effective_ridge", "gap", "excess")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        error = curves.log_chart(t, Box((1.7, 60), (0, 1.2)), t("error_axis"), aspect=1.15)
        curves.set_ticks(error.xaxis, *SIZES)
        ERROR.draw(error, t("theory"), t("regression"))
        NETWORK.draw_dots(error, t("networks"))
        box = Box((0.5, 10.5), (0, 8))
        depths = chart(box, t("depth_axis"), t("effective_ridge_axis"), aspect=1.15)
        for name, (_, colour, dash) in KERNELS.items():
            look = {"color": colour, "line_dash": dash, "line_width": 2}
            depths.line(source=source(name), legend_label=t(name), **look)
        depths.scatter(source=source("chosen"), size=10, color=palette.INK)
        return {"error": error, "depths": depths}

    def show(self, frame: Frame) -> None:
        ridges = self.need(ridges_by_depth)
        for name, values in ridges.items():
            frame.data[name] = {"x": list(DEPTHS), "y": values}
        ridge = frame.readouts["effective_ridge"] = ridges["ntk"][self.depth - 1]
        frame.data["chosen"] = {"x": [self.depth], "y": [ridge]}

        problem = theory.SphereProblem(NTK(self.depth), DIM, noise=self.noise)
        error = problem.theory(GRID).error
        top = 1.4 * max(error.max(), 0.9)
        frame.view("error", y=(0, top))
        ERROR.show_line(frame, GRID, error)
        if self.depth == 1:
            dots = self.show_networks(frame, problem, top)
        else:
            dots = curves.simulated(self, problem, SIZES)
            frame.hidden = {"width", "excess", "network_dots"}
            frame.notes.append(Text("too_deep"))
        ERROR.show_dots(frame, dots, top=top)
        frame.readouts["gap"] = curves.gap(dots, problem.theory)
        last = problem.theory(SIZES[-1]).error
        frame.summary = Text("summary", depth=self.depth, ridge=ridge, P=SIZES[-1], error=last)

    def show_networks(
        self, frame: Frame, problem: theory.SphereProblem, top: float
    ) -> list[theory.Measurement]:
        """Returns the dots of kernel regression on the same training sets."""
        asked = (
            self.later(networks.simulate_network, problem, P, self.width, TRIALS) for P in SIZES
        )
        runs = [run for run in asked if run]
        NETWORK.show_dots(frame, [run.network for run in runs], top=top)
        frame.notes.append(Text("finite", trials=TRIALS))
        if runs:
            frame.readouts["excess"] = Percent(max(abs(run.excess) for run in runs))
        if diverged := sum(run.diverged for run in runs):
            frame.notes.append(Text("diverged", n=diverged))
        return [run.regression for run in runs]
