"""Drag a point over ridge and noise, and watch the learning curve grow or lose its peak."""

import numpy as np

from app.chapters.wide_networks import curves, phase_map
from app.common import Frame, Labels, Miss, Text, palette, without_dust
from app.common.fields import Number
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, chart, source
from svmlab import theory

N, START_NOISE = 100, 0.4
SIZES = (0, 25, 50, 70, 85, 100, 115, 130, 160, 200, 250, 300)
GRID = np.arange(301.0)
LOW_ENOUGH = 0.18
ERROR = curves.Series("error", unit=N)
BEST = curves.Series("best", palette.INK, dash=palette.DASHED, unit=N)
STRAIN = curves.Series("strain", palette.FORCE, unit=N)


def is_flattened(problem: theory.WhiteProblem) -> bool:
    return not problem.extrema and bool(problem.theory(GRID[-1]).error < LOW_ENOUGH)


class DoubleDescent(Figure):
    ridge = Number(0.005, phase_map.BOX.x, log=True, zero=True)
    noise = Number(START_NOISE, phase_map.BOX.y, log=True, zero=True)
    unlearnable = Number(0, (0, 1), step=0.05)
    readouts = ("peak", "last", "gap")
    main_plot = "error"

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        phases = phase_map.draw(t, t("ridge_axis"), t("noise_axis"))
        phases.scatter(source=source("chosen"), size=9, color=palette.INK)
        felt = {"marker": "x", "size": 12, "line_width": 2.5, "color": palette.POSITIVE}
        phases.scatter(source=source("felt"), legend_label=t("felt"), **felt)
        error = chart(Box((-0.05, 3.05), (0, 3)), t("ratio_axis"), t("error_axis"), aspect=1.15)
        BEST.draw_line(error, t("best_line"))
        ERROR.draw(error, t("theory"), t("simulation"))
        strain = chart(Box((-0.05, 3.05), (0, 1.05)), t("ratio_axis"), "γ", aspect=5, wide=True)
        STRAIN.draw_line(strain, t("strain"))
        curves.set_ticks(strain.yaxis, 0, 0.5, 1)
        return {"phases": phases, "error": error, "gamma": strain}

    @property
    def problem(self) -> theory.WhiteProblem:
        return theory.WhiteProblem(N, self.unlearnable, ridge=self.ridge, noise=self.noise)

    def show(self, frame: Frame) -> None:
        problem = self.problem
        felt = problem.effective_noise
        chosen = frame.data["chosen"] = phase_map.places([self.ridge], [self.noise])
        frame.drag("phases", ("ridge", "noise"), [*chosen["x"], *chosen["y"]], label="handle")
        if self.unlearnable:
            frame.data["felt"] = phase_map.places([self.ridge], [felt])
        frame.hide_empty("felt")

        curve, dots = problem.theory(GRID), curves.simulated(self, problem, SIZES)
        best = theory.WhiteProblem(N, self.unlearnable, ridge=felt, noise=self.noise)
        top = max(3, 1.2 + 1.5 * felt)
        frame.view("error", y=(0, top))
        BEST.show_line(frame, GRID, best.theory(GRID).error)
        STRAIN.show_line(frame, GRID, curve.gamma)
        ERROR.show_line(frame, GRID, curve.error)
        ERROR.show_dots(frame, dots, top=top)

        frame.readouts = {"peak": Text("no_peak"), "last": curve.error[-1]}
        frame.readouts["gap"] = curves.gap(dots, problem.theory)
        if extrema := problem.extrema:
            height = frame.readouts["peak"] = problem.theory(N * extrema[-1]).error
            shape = problem.phase if self.ridge else "divergent"
            frame.summary = Text(shape, dip=extrema[0], at=extrema[-1], height=height)
        else:
            frame.summary = Text("falling", first=curve.error[0], last=curve.error[-1])
        if not (self.ridge and self.noise):
            frame.notes.append(Text("on_the_edge"))
        if not problem.trusted(N):
            frame.notes.append(Text("near_the_peak"))

    @challenge
    def flatten(self, frame: Frame) -> bool | Miss:
        # A sideways drag always slips a little, so the slip is allowed but must not be what helps.
        slip = without_dust(abs(self.noise / START_NOISE - 1))
        here = is_flattened(self.problem)
        as_set = is_flattened(theory.WhiteProblem(N, ridge=self.ridge, noise=START_NOISE))
        if here and as_set and slip <= 0.1 and not self.unlearnable:
            return True
        if self.unlearnable:
            return (here or as_set) and Miss("challenges.flatten.other_target")
        if here or as_set:
            return Miss("challenges.flatten.other_noise", noise=self.noise)
        nearly = not self.problem.extrema and frame.readouts["last"] < 1.2 * LOW_ENOUGH
        return bool(nearly) and Miss("challenges.flatten.nearly")

    @challenge
    def noiseless(self, frame: Frame) -> bool | Miss:
        if self.noise > 2 * phase_map.BOX.y[0] or not self.problem.extrema:
            return False
        return self.noise == 0 or Miss("challenges.noiseless.not_zero", noise=self.noise)
