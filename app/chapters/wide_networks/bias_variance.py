"""Single fits scatter around their mean, and the mean falls short of the target."""

import numpy as np

from app.chapters.wide_networks import curves
from app.common import Frame, Labels, Percent, Text, layers, palette
from app.common.fields import Integer, Number
from app.common.figure import Figure
from app.common.plots import Box, Plots, chart, source
from svmlab import theory

WAVES, N = 20, 100
SIZES, GRID = (0, 20, 40, 60, 80, 100, 120, 160, 200, 250), np.arange(251.0)
SPLIT = curves.Split("error", unit=N)
TOP = 1.6


class BiasVariance(Figure):
    P = Integer(10, (0, 50))
    noise = Number(0.2, (0, 1), step=0.05)
    ridge = Number(0.005, (0.001, 1), log=True, zero=True)
    readouts = ("ratio", "bias", "variance", "gap", "mean_gap")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        box = Box((-np.pi, np.pi), (-2.5, 3.5))
        waves = chart(box, t("input_axis"), t("output_axis"), aspect=2.4, wide=True)
        single = {"color": palette.SLACK, "legend_label": t("fits")}
        layers.draw_curves(waves, "fits", line_alpha=0.25, **single)
        one = {"color": palette.SLACK, "legend_label": t("one_fit")}
        waves.line(source=source("one_fit"), line_width=1.5, **one)
        waves.scatter(source=source("examples"), size=6, **one)
        waves.line(
            source=source("target"), color=palette.INK, line_width=2.2, legend_label=t("target")
        )
        mean = {"color": palette.NEGATIVE, "line_width": 3}
        waves.line(source=source("mean"), legend_label=t("mean"), **mean)

        box = Box((-0.04, 2.54), (-0.04 * TOP, TOP))
        error = chart(box, t("ratio_axis"), t("error_axis"), aspect=2.4, wide=True)
        curves.draw_guides(error, "now", t("now"))
        SPLIT.draw(error, t)
        return {"waves": waves, "error": error}

    def show(self, frame: Frame) -> None:
        waves = self.need(theory.wave_fits, self.P, self.ridge, self.noise, WAVES // 2)
        self.show_waves(frame, waves)

        problem = theory.WhiteProblem(N, ridge=self.ridge, noise=self.noise)
        dots = curves.simulated(self, problem, SIZES)
        SPLIT.show(frame, GRID, problem.theory(GRID), dots, TOP)
        ratio = self.P / WAVES
        now = problem.theory(self.P * N / WAVES)
        frame.data["now"] = {"x": [ratio]}
        frame.readouts |= {"ratio": ratio, "bias": now.bias, "variance": now.variance}
        frame.readouts["gap"] = curves.gap(dots, problem.theory)

        situation = "summary" if np.isfinite(now.error) else "divergent"
        values = {"learnt": Percent(now.learnt[0]), "bias": now.bias, "variance": now.variance}
        frame.summary = Text(situation if self.P else "no_examples", P=self.P, **values)
        frame.notes.append(Text("waves_differ"))
        if not problem.trusted(N):
            frame.notes.append(Text("near_the_peak"))

    def show_waves(self, frame: Frame, waves: theory.WaveFits) -> None:
        for name, y in ("target", waves.target), ("mean", waves.mean), ("one_fit", waves.fits[0]):
            frame.data[name] = {"x": waves.grid, "y": y}
        frame.data["fits"] = layers.curves(np.column_stack([waves.grid, y]) for y in waves.fits[1:])
        frame.data["examples"] = {"x": waves.x[0], "y": waves.y[0]}
        frame.readouts["mean_gap"] = Percent(waves.gap) if waves.gap < 1 else Text("unsettled")
