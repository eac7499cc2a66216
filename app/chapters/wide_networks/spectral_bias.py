"""Shape a spectrum and a target, and watch the modes being learnt in order."""

import numpy as np

from app.chapters.wide_networks import curves
from app.common import Frame, Labels, Miss, Percent, Text, palette
from app.common.fields import Integer, Points, Switch
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, chart, source
from svmlab import theory

MODES, RIDGE = (5, 20, 75), 0.05
PLACES = np.array([1.0, 2.0, 3.0])
SPECTRUM, TARGET = Box((0.4, 3.6), (1e-4, 1)), Box((0.4, 3.6), (0, 1))
SIZES, GRID = theory.sample_sizes(1, 300, 10), np.geomspace(1, 300, 80)
ERROR = curves.Series("error")
GROUPS = (
    curves.Series("first", palette.NEGATIVE),
    curves.Series("second", palette.POSITIVE, "square", palette.DASHED),
    curves.Series("third", palette.SLACK, "diamond", palette.DOTTED),
)


class SpectralBias(Figure):
    P = Integer(20, (0, 300), stops=(0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300))
    spectrum = Points([(1, 0.1), (2, 0.01), (3, 0.001)], SPECTRUM)
    target = Points([(1, 0.6), (2, 0.3), (3, 0.1)], TARGET)
    blind = Switch(False)
    readouts = ("kappa", "strain", "predicted", "gap")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        spectrum = chart(SPECTRUM, t("group_axis"), t("eigenvalue_axis"), log="y", aspect=1.5)
        target = chart(TARGET, t("group_axis"), t("power_axis"), aspect=1.5)
        bars = source("eigenvalues", "x", "y", "colour")
        spectrum.vbar("x", 0.55, "y", SPECTRUM.y[0], source=bars, color="colour")
        water = {"color": palette.MUTED, "fill_alpha": 0.25, "legend_label": t("water")}
        spectrum.vbar(2, 4, "y", SPECTRUM.y[0] / 10, source=source("water", "y"), **water)
        bars = source("power", "x", "y", "learnt", "colour")
        target.vbar("x", 0.55, "y", source=bars, color="colour", fill_alpha=0.12)
        target.vbar("x", 0.55, "learnt", source=bars, color="colour")
        for plot in spectrum, target:
            curves.set_ticks(plot.xaxis, 1, 2, 3)

        learnt = curves.log_chart(t, Box((0.9, 330), (-0.03, 1.05)), t("learnt_axis"), aspect=1.5)
        for number, (group, modes) in enumerate(zip(GROUPS, MODES, strict=True), start=1):
            group.draw(learnt, t("group", number=number, modes=modes))
        error = curves.log_chart(t, Box((0.9, 330), (0, 1)), t("error_axis"), aspect=1.5)
        ERROR.draw(error, t("theory"), t("simulation"))
        curves.draw_guides(learnt, "learnt_now", t("now"))
        curves.draw_guides(error, "error_now", t("now"))
        return {"spectrum": spectrum, "target": target, "learnt": learnt, "error": error}

    @property
    def problem(self) -> theory.ModeProblem:
        eigenvalues = self.spectrum[:, 1] * (1, 1, not self.blind)
        return theory.ModeProblem(tuple(eigenvalues), tuple(self.target[:, 1]), MODES, ridge=RIDGE)

    def show(self, frame: Frame) -> None:
        problem = self.problem
        now, curve = problem.theory(self.P), problem.theory(GRID)
        self.show_bars(frame, now)

        dots = curves.simulated(self, problem, SIZES)
        top = 1.15 * max(curve.error.max(), 0.1)
        frame.view("error", y=(0, top))
        ERROR.show_line(frame, GRID, curve.error)
        ERROR.show_dots(frame, dots, top=top)
        for k, group in enumerate(GROUPS):
            group.show_line(frame, GRID, curve.learnt[:, k])
            if problem.power[k]:  # with no target in a group there is nothing to measure
                group.show_dots(frame, dots, [dot.learnt[k] for dot in dots])
        frame.data["learnt_now"] = frame.data["error_now"] = {"x": [self.P] if self.P else []}

        frame.readouts = {"kappa": now.kappa, "strain": now.gamma, "predicted": now.error}
        frame.readouts["gap"] = curves.gap(dots, problem.theory)
        shares = dict(zip("abc", map(Percent, now.learnt), strict=True))
        frame.summary = Text("summary" if self.P else "no_examples", P=self.P, **shares)
        frame.notes.append(Text("few_modes"))
        if self.blind:
            frame.notes.append(Text("floor", power=problem.power[2]))

    def show_bars(self, frame: Frame, now: theory.LearningCurve) -> None:
        heights, power = np.maximum(self.problem.eigenvalues, SPECTRUM.y[0]), self.target[:, 1]
        bars = {"x": PLACES, "colour": [group.colour for group in GROUPS]}
        frame.data["eigenvalues"] = bars | {"y": heights}
        frame.data["power"] = bars | {"y": power, "learnt": power * now.learnt}
        frame.data["water"] = {"y": [now.kappa / self.P if self.P else 10 * SPECTRUM.y[1]]}
        tops = np.column_stack([PLACES, heights])
        frame.drag("spectrum", "spectrum", tops[:2] if self.blind else tops, axes="y")
        frame.drag("target", "target", np.column_stack([PLACES, power]), axes="y")

    @challenge
    def suit(self, frame: Frame) -> bool | Miss:
        """The whole target is in the second group, and 30 examples nearly finish it."""
        first, second, third = self.target[:, 1].tolist()
        stray, error = max(first, third), float(self.problem.theory(30).error)
        if stray > 0.1 or second < 0.8 or min(error, frame.readouts["predicted"]) > 0.12:
            return False
        if stray > 0.02:
            return Miss("challenges.suit.stray")
        if second < 0.9:
            return Miss("challenges.suit.weak")
        return error < 0.1 or Miss("challenges.suit.error", error=error)
