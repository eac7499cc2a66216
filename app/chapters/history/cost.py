"""Training time, measured on this server, and the size of the Gram matrix."""

import numpy as np

from app.common import Frame, Labels, Miss, Percent, Text, palette
from app.common.fields import Number
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, chart, source
from svmlab.lessons.cost import gram_bytes, measure_fit
from svmlab.theory import log_slope

SIZES = (300, 600, 1200, 2400, 4800)
RANGE = (100, 10**7)
GIGABYTE = 10**9
LAPTOP = 16
"""Its memory in gigabytes."""
SERIES = {"noisy": ("circle", palette.SLACK), "clean": ("square", palette.NEGATIVE)}
UNITS = {"days": 86_400, "hours": 3600, "minutes": 60}


def duration(seconds: float) -> Text:
    unit = next((name for name, size in UNITS.items() if seconds >= 2 * size), "seconds")
    return Text(unit, n=float(f"{seconds / UNITS.get(unit, 1):.2g}"))


class Cost(Figure):
    examples = Number(100_000, RANGE, log=True)
    readouts = ("memory", "time", "noisy_slope", "clean_slope")
    main_plot = "gigabytes"

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        time = chart(Box(RANGE, (1e-4, 1e6)), t("examples_axis"), t("time_axis"), log="xy")
        for name, (marker, colour) in SERIES.items():
            look = {"marker": marker, "color": colour, "size": 8}
            time.scatter(source=source(name), legend_label=t(name), **look)
        dashed = {"color": palette.SLACK, "line_dash": palette.DASHED, "line_width": 1.5}
        time.line(source=source("trend"), legend_label=t("trend"), **dashed)

        memory = chart(Box(RANGE, (1e-4, 1e6)), t("examples_axis"), t("memory_axis"), log="xy")
        sizes = [gram_bytes(n) / GIGABYTE for n in RANGE]
        memory.line(RANGE, sizes, color=palette.INK, line_width=2.2, legend_label=t("memory"))
        dotted = {"color": palette.POSITIVE, "line_dash": palette.DOTTED, "line_width": 2}
        memory.line(RANGE, [LAPTOP] * 2, legend_label=t("laptop", size=LAPTOP), **dotted)
        for name, plot in ("time", time), ("memory", memory):
            plot.vspan("x", source=source(f"{name}_mark", "x"), line_color=palette.MUTED)
        return {"seconds": time, "gigabytes": memory}

    def show(self, frame: Frame) -> None:
        n, memory = round(self.examples), Text("size", n=self.gigabytes())
        frame.data["time_mark"] = frame.data["memory_mark"] = {"x": [n]}
        frame.drag("gigabytes", "examples", (n, self.gigabytes()), axes="x")
        frame.readouts["memory"] = memory
        frame.summary = Text("measuring", n=n, memory=memory)

        for name in SERIES:
            costs = [self.later(measure_fit, size, noisy=name == "noisy") for size in SIZES]
            done = [cost for cost in costs if cost is not None]
            seconds = [cost.seconds for cost in done]
            frame.data[name] = {"x": [cost.n for cost in done], "y": seconds}
            if len(done) < len(SIZES):
                continue
            slope, line = log_slope(SIZES, seconds)
            frame.readouts[f"{name}_slope"] = round(slope, 1)
            share = Percent(done[-1].support_count / SIZES[-1])
            frame.notes.append(Text(f"{name}_support", n=SIZES[-1], share=share))
            if name == "noisy":
                *ends, here = line[0] * (np.array([*RANGE, n]) / SIZES[0]) ** slope
                frame.data["trend"] = {"x": RANGE, "y": ends}
                frame.readouts["time"] = duration(here)
                frame.summary = Text("summary", n=n, memory=memory, time=duration(here))

    def gigabytes(self) -> float:
        return gram_bytes(round(self.examples)) / GIGABYTE

    @challenge
    def fill_laptop(self, frame: Frame) -> bool | Miss:
        share = self.gigabytes() / LAPTOP
        if share > 1:
            return share < 1.3 and Miss("challenges.fill_laptop.too_large")
        return share >= 0.75 or (share > 0.6 and Miss("challenges.fill_laptop.too_small"))
