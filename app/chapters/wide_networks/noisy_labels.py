"""All ten digits with noisy labels, as written and shifted at random."""

from functools import partial

import numpy as np
from bokeh.models import LinearColorMapper
from bokeh.palettes import interp_palette

from app.chapters.wide_networks import curves
from app.common import Frame, Labels, Percent, Text, palette
from app.common.fields import Integer, Number
from app.common.figure import Figure
from app.common.plots import Box, Plots, plane, source
from svmlab import theory
from svmlab.datasets.digits import PIXELS, DigitSet

KERNEL = theory.rbf_of_width(0.1, PIXELS)
SIZES, GRID = (5, 10, 20, 40, 80, 150, 300), np.geomspace(5, 300, 48)
SETS = {
    "plain": curves.Series("plain", palette.INK),
    "shifted": curves.Series("shifted", palette.POSITIVE, dash=palette.DASHED),
}
ROWS = (1.15, 0.05)


class NoisyLabels(Figure):
    noise = Number(0.5, (0, 1), step=0.05)
    ridge = Number(0.01, (0.001, 1), log=True)
    shift = Integer(6, (0, 6))
    readouts = ("plain_share", "shifted_share", "plain_gap", "shifted_gap")
    main_plot = "shifted"

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        images = plane(Box((-3, 10), (0, 2.2)), wide=True)
        images.axis.visible = images.grid.visible = False
        greys = interp_palette(("#ffffff", palette.INK), 64)
        ink = LinearColorMapper(palette=greys, low=0, high=255)
        rows = source("rows", "image", "y")
        images.image("image", 0, "y", 10, 1, source=rows, color_mapper=ink)
        words = {"text_baseline": "middle", "text_font_size": "0.9em", "text_color": palette.INK}
        images.text([-2.85, -2.85], np.add(ROWS, 0.5), [t(name) for name in SETS], **words)
        plots = {"images": images, **curves.rank_charts(t, SETS.values(), aspect=1.7)}
        for name in SETS:
            plots[name] = curves.log_chart(t, Box((4.5, 330), (0, 4)), t("error_axis"), aspect=1.4)
            curves.Split(f"{name}_error").draw(plots[name], t)
        return plots

    def show(self, frame: Frame) -> None:
        shifts = {"plain": 0, "shifted": self.shift}
        sets = {k: DigitSet(tuple(range(10)), 100, by, centred=True) for k, by in shifts.items()}
        spectra = {k: self.need(theory.digit_spectrum, data, KERNEL) for k, data in sets.items()}
        sheets = [self.need(data.sheet, 1)[::-1] for data in sets.values()]
        frame.data["rows"] = {"image": sheets, "y": ROWS}

        problems = {
            name: theory.DigitProblem(data, KERNEL, ridge=self.ridge, noise=self.noise)
            for name, data in sets.items()
        }
        lines = {name: self.need(problems[name].theory, GRID, spectra[name]) for name in SETS}
        top = 1.12 * max(curve.error.max() for curve in lines.values())
        for name, series in SETS.items():
            curves.show_ranks(frame, series, spectra[name])
            dots = curves.simulated(self, problems[name], SIZES)
            frame.view(name, y=(0, top))
            curves.Split(f"{name}_error").show(frame, GRID, lines[name], dots, top)
            frame.readouts[f"{name}_share"] = Percent(spectra[name].cumulative_power[9])
            predict = partial(problems[name].theory, spectrum=spectra[name])
            frame.readouts[f"{name}_gap"] = curves.gap(dots, predict)
        frame.summary = Text("summary", **{name: shape(curve) for name, curve in lines.items()})
        frame.notes.append(Text("small_set"))


def shape(curve: theory.LearningCurve) -> Text:
    """Where a curve peaks, to the nearest ten examples, and where it ends."""
    if curves.still_climbing(curve.error):
        return Text("climbing", last=curve.error[-1])
    if len(peaks := theory.peaks(GRID, curve.error)):
        return Text("peaked", at=max(round(int(GRID[peaks[-1]]), -1), 10), last=curve.error[-1])
    return Text("smooth", last=curve.error[-1])
