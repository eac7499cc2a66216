"""A real network in training, against what the infinite-width kernel says it will do."""

import numpy as np

from app.chapters.wide_networks.curves import set_ticks
from app.common import Frame, Labels, Miss, Text, layers, palette, without_dust
from app.common.fields import Integer, Number, Points, Step
from app.common.figure import Changes, Figure, challenge, on_change
from app.common.plots import Box, Plots, chart, source
from svmlab.networks import EXAMPLE_X, EXAMPLE_Y, WIDTHS, Training, train_line

CURVES = Box((-3, 3), (-2.2, 2.2))
LOSSES = Box((0.8, 1300), (1e-9, 10))
LAST_SNAPSHOT = 34
OFF_THE_CHART = 1e4
SETTINGS = ("width", "rate", "seed")
STALLED = 0.02


def readable(size: float) -> float | Text:
    """Neither rounding dust nor an explosion is worth its digits."""
    return without_dust(size, 12) if size < OFF_THE_CHART else Text("huge")


class NtkVsNet(Figure):
    points = Points(np.column_stack([EXAMPLE_X, EXAMPLE_Y]), Box((-2, 2), (-2, 2)))
    snapshot = Step(LAST_SNAPSHOT, LAST_SNAPSHOT, per_second=5)
    width = Integer(1000, (10, 10_000), stops=WIDTHS)
    rate = Number(0.09, (0.01, 2), log=True)
    seed = Integer(0, (0, 99))
    readouts = ("steps", "real_error", "forecast_error", "gap", "smallest")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        curves = chart(CURVES, t("input_axis"), t("output_axis"), aspect=1.15)
        losses = chart(LOSSES, t("steps_axis"), t("loss_axis"), log="xy", aspect=1.15)
        set_ticks(losses.xaxis, 1, 10, 100, 1000)
        real = {"color": palette.INK, "line_width": 2.5}
        predicted = {"color": palette.WEIGHT, "line_width": 2.5, "line_dash": palette.DASHED}
        dotted = {"color": palette.MUTED, "line_width": 1.5, "line_dash": palette.DOTTED}
        curves.line(source=source("start"), legend_label=t("start"), **dotted)
        curves.line(source=source("network"), legend_label=t("network"), **real)
        curves.line(source=source("limit"), legend_label=t("limit"), **predicted)
        dots = {"color": palette.POSITIVE, "size": 10}
        curves.scatter(source=source("examples"), legend_label=t("points"), **dots)
        losses.line(source=source("loss"), **real)
        losses.line(source=source("limit_loss"), **predicted)
        losses.scatter(source=source("now"), color=palette.INK, size=9)
        return {"curves": curves, "losses": losses}

    def show(self, frame: Frame) -> None:
        frame.data["examples"] = layers.xy(self.points)
        frame.drag("curves", "points", self.points)
        run = self.training()
        frame.last_step = len(run.steps) - 1
        now = min(self.snapshot, frame.last_step)

        shown = {"start": run.network[0], "network": run.network[now], "limit": run.limit[now]}
        for name, curve in shown.items():
            frame.data[name] = {"x": run.grid, "y": curve.clip(-OFF_THE_CHART, OFF_THE_CHART)}
        # The range follows the starting curve alone, so that it holds still during a drag.
        reach = max(CURVES.y[1], 1.1 * np.abs(run.network[0]).max())
        frame.view("curves", y=(-reach, reach))
        for name, loss in ("loss", run.loss), ("limit_loss", run.limit_loss):
            frame.data[name] = {"x": run.steps[1:], "y": loss[1:].clip(1e-12, 1e12)}
        frame.view("losses", y=(LOSSES.y[0], max(LOSSES.y[1], 10 * run.loss.max())))
        frame.data["now"] = {name: path[:now][-1:] for name, path in frame.data["loss"].items()}

        steps = int(run.steps[now])
        gap = readable(run.limit_gap[now])
        frame.readouts = {"steps": steps, "gap": gap, "smallest": run.eigenvalues[0]}
        frame.readouts["real_error"] = readable(run.loss[now])
        frame.readouts["forecast_error"] = readable(run.limit_loss[now])
        outcome: str = run.outcome if now == frame.last_step else "training" if now else "untrained"
        if self.rate > run.stable_rate:
            frame.notes.append(Text("unstable", most=run.stable_rate))
            outcome = "overshot" if outcome in ("stuck", "unfinished") else outcome
        frame.summary = Text(outcome, steps=steps, gap=gap, loss=run.loss[now])

    def training(self) -> Training:
        x, y = self.points.T.tolist()
        return self.need(train_line, self.width, x, y, seed=self.seed, rate=self.rate)

    @on_change(*SETTINGS)
    def skip_to_the_end(self) -> Changes:
        """A run that diverged is short, and its last snapshot is early in the next run."""
        return {"snapshot": LAST_SNAPSHOT} if self.snapshot else {}

    @challenge
    def stall(self, frame: Frame) -> bool | Miss:
        run = self.training()
        lower, higher = sorted([run.loss[-1], run.limit_loss[-1]])
        if higher <= STALLED or np.array_equal(self.points, self.fields()["points"].default):
            return False
        start = {name: self.fields()[name].default for name in SETTINGS}
        if any(getattr(self, name) != value for name, value in start.items()):
            return Miss("challenges.stall.settings", **start)
        if self.rate >= run.stable_rate or run.outcome == "diverged":
            return Miss("challenges.stall.blown_up")
        return bool(lower > STALLED) or Miss("challenges.stall.only_one")
