"""Stochastic gradient descent against the kernel solver, with work counted rather than timed."""

from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

import svmlab
from app.common import Frame, Labels, Miss, Percent, Text, palette
from app.common.fields import Choice, Integer
from app.common.figure import Figure, challenge
from app.common.limits import told_from, within
from app.common.plots import Box, Plots, chart, source
from svmlab.arrays import Floats
from svmlab.kernels import RBF
from svmlab.lessons.sgd import sgd_passes
from svmlab.theory import log_slope

SIZES = (300, 600, 1200, 2400, 4800)
FEATURES, TESTING, MOST_PASSES = 20, 2000, 10
LINEAR_C, KERNEL_C = 0.01, 1
RUNNERS = {"kernel": ("circle", palette.SLACK), "sgd": ("square", palette.WEIGHT)}


class Result(NamedTuple):
    work: int
    """How many times two vectors were compared, by a dot product or by the kernel."""
    error: Percent


def clouds(shape: str, n: int, seed: int) -> tuple[Floats, Floats]:
    """Two overlapping clouds, with different centres or with different spreads."""
    y = np.where(np.arange(n) % 2, 1.0, -1.0)
    noise = np.random.default_rng(seed).standard_normal((n, FEATURES))
    if shape == "apart":
        return noise + 0.18 * y[:, None], y
    return noise * (1 - 0.15 * y[:, None]), y


@cache
def race(shape: str, n: int) -> tuple[Result, list[Result]]:
    """The kernel solver's result, and that of SGD after each pass."""
    (X, y), (new, answers) = clouds(shape, n, seed=0), clouds(shape, TESTING, seed=1)
    model = svmlab.fit(X, y, RBF(1 / FEATURES), KERNEL_C)
    kernel = Result(n * len(model.support), Percent(np.mean(model.predict(new) != answers)))
    lines = islice(sgd_passes(X, y, LINEAR_C), MOST_PASSES)
    errors = [Percent(line.mistakes(new, answers).mean()) for line in lines]
    return kernel, [Result(n * passes, error) for passes, error in enumerate(errors, 1)]


class SgdRace(Figure):
    examples = Choice(str(SIZES[-1]), [str(n) for n in SIZES])
    passes = Integer(5, (1, MOST_PASSES))
    shape = Choice("apart", ["apart", "nested"])
    readouts = ("times", "kernel_error", "sgd_error", "kernel_slope", "sgd_slope")
    main_plot = "error"

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        across = (240, 6000)
        work = chart(Box(across, (1e2, 1e8)), t("size_axis"), t("work_axis"), log="xy", aspect=1.5)
        errors = chart(Box(across, (0, 55)), t("size_axis"), t("error_axis"), log="x", aspect=1.5)
        plots = {"work": work, "error": errors}
        for column, plot in plots.items():
            plot.xaxis.ticker = list(SIZES)
            plot.xaxis.major_label_overrides = {n: f"{n:,}" for n in SIZES}
            plot.vspan(source=source("now", "x"), line_color=palette.FAINT, line_width=16)
            for name, (marker, colour) in RUNNERS.items():
                look = {"source": source(f"{name}_{column}"), "legend_label": t(f"runners.{name}")}
                plot.line(color=colour, line_width=2, **look)
                plot.scatter(color=colour, marker=marker, size=8, **look)
        return plots

    def results(self, n: int) -> dict[str, Result]:
        kernel, by_pass = self.need(race, self.shape, n)
        return {"kernel": kernel, "sgd": by_pass[self.passes - 1]}

    def show(self, frame: Frame) -> None:
        n = int(self.examples)
        frame.data["now"] = {"x": [n]}
        done = {size: self.results(size) for size in SIZES if self.later(race, self.shape, size)}
        for name in RUNNERS:
            work = [results[name].work for results in done.values()]
            percents = [100 * results[name].error for results in done.values()]
            frame.data[f"{name}_work"] = {"x": list(done), "y": work}
            frame.data[f"{name}_error"] = {"x": list(done), "y": percents}
            if len(done) == len(SIZES):
                frame.readouts[f"{name}_slope"] = round(log_slope(SIZES, work)[0], 1)
        if n not in done:
            frame.summary = Text("running", n=n)
            return

        kernel, sgd = done[n].values()
        times = kernel.work // sgd.work
        errors = {"kernel_error": kernel.error, "sgd_error": sgd.error}
        frame.readouts |= {"times": times, **errors}
        frame.summary = Text("summary", n=n, times=times, **errors)

    @challenge
    def thousandth(self, frame: Frame) -> bool | Miss:
        kernel, sgd = self.results(int(self.examples)).values()
        behind = 100 * max(sgd.error - kernel.error, 0)
        times = kernel.work // sgd.work
        if not within(behind, 0, 1):
            close = times >= 1000 and behind < 5
            return close and Miss("challenges.thousandth.behind", points=told_from(behind, 1))
        return times >= 1000 or (times >= 700 and Miss("challenges.thousandth.slow", times=times))
