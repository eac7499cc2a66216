"""What the learning-curve figures share: theory as a line, simulation as dots, and their gap."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from app.common import Frame, Labels, Percent, Text, palette, without_dust
from app.common.figure import Figure
from app.common.plots import Box, Plot, chart, source
from svmlab import theory
from svmlab.arrays import Floats
from svmlab.theory import LearningCurve, Measurement

RANKS = np.array(theory.sample_sizes(1, 1000, 120))


@dataclass(frozen=True)
class Series:
    """One quantity against the number of examples, which is plotted in multiples of `unit`."""

    name: str
    colour: str = palette.WEIGHT
    marker: str = "circle"
    dash: tuple[int, ...] = ()
    unit: float = 1

    def named(self, suffix: str) -> Self:
        """The same look for another quantity."""
        return replace(self, name=f"{self.name}_{suffix}")

    def draw(self, plot: Plot, label: str, dots_label: str | None = None) -> None:
        self.draw_line(plot, label)
        self.draw_dots(plot, dots_label or label)

    def draw_line(self, plot: Plot, label: str) -> None:
        look = {"color": self.colour, "line_width": 2.2, "line_dash": list(self.dash)}
        plot.line(source=source(self.name), legend_label=label, **look)

    def draw_dots(self, plot: Plot, label: str) -> None:
        bars = source(f"{self.name}_bars", "x", "low", "high")
        plot.segment("x", "low", "x", "high", source=bars, color=self.colour, line_width=1.5)
        size = 12 if self.marker == "diamond" else 9  # equal ink
        solid = {"marker": self.marker, "fill_color": self.colour, "line_color": "white"}
        plot.scatter(source=source(f"{self.name}_dots"), size=size, legend_label=label, **solid)
        hollow = {"marker": "marker", "fill_color": "white", "line_color": self.colour}
        plot.scatter(
            source=source(f"{self.name}_hollow", "x", "y", "marker"), size=size - 1, **hollow
        )

    def show_line(self, frame: Frame, P: ArrayLike, values: Floats) -> None:
        # Bokeh would leave an infinite value out, and the line should run off the top instead.
        frame.data[self.name] = {"x": np.divide(P, self.unit), "y": np.minimum(values, 1e3)}

    def show_dots(
        self,
        frame: Frame,
        dots: Sequence[Measurement],
        values: Sequence[float] | None = None,
        top: float = np.inf,
        bottom: float = -np.inf,
    ) -> None:
        """The errors with bars of two standard errors, or other `values` without bars.

        A dot above `top` or below `bottom` becomes a triangle just inside that edge.
        """
        x = np.array([dot.P for dot in dots]) / self.unit
        y = np.array([dot.error for dot in dots] if values is None else values)
        above, below = y > top, y < bottom
        beyond = above | below
        solid = np.array([dot.trusted for dot in dots], dtype=bool) & ~beyond
        frame.data[f"{self.name}_dots"] = {"x": x[solid], "y": y[solid]}
        markers = np.select([above, below], ["triangle", "inverted_triangle"], self.marker)
        frame.data[f"{self.name}_hollow"] = {
            "x": x[~solid],
            "y": np.select([above, below], [0.97 * top, 1.2 * bottom], y)[~solid],
            "marker": markers[~solid],
        }
        if values is None:
            reach = 2 * np.array([dot.standard_error for dot in dots])
            bars = {"x": x, "low": np.maximum(y - reach, y / 100), "high": y + reach}
            frame.data[f"{self.name}_bars"] = {key: bar[~beyond] for key, bar in bars.items()}
            if above.any():
                frame.notes.append(Text("beyond", highest=y.max()))
            if below.any():
                frame.notes.append(Text("below", lowest=without_dust(y.min(), 12)))


@dataclass(frozen=True)
class Split:
    """An error together with its two parts, bias and variance."""

    name: str
    unit: int = 1

    @property
    def series(self) -> tuple[Series, Series, Series]:
        return (
            Series(self.name, unit=self.unit),
            Series(f"{self.name}_bias", palette.NEGATIVE, "square", palette.DASHED, self.unit),
            Series(f"{self.name}_variance", palette.SLACK, "diamond", palette.DOTTED, self.unit),
        )

    def draw(self, plot: Plot, t: Labels) -> None:
        total, bias, variance = self.series
        bias.draw(plot, t("bias_part"))
        variance.draw(plot, t("variance_part"))
        total.draw(plot, t("whole_error"))

    def show(
        self, frame: Frame, P: Floats, curve: LearningCurve, dots: Sequence[Measurement], top: float
    ) -> None:
        total, bias, variance = self.series
        total.show_line(frame, P, curve.error)
        bias.show_line(frame, P, curve.bias)
        variance.show_line(frame, P, curve.variance)
        total.show_dots(frame, dots, top=top)
        bias.show_dots(frame, dots, [dot.bias for dot in dots], top)
        variance.show_dots(frame, dots, [dot.variance for dot in dots], top)


def simulated(
    figure: Figure, problem: theory.LearningProblem, sizes: Iterable[int]
) -> list[Measurement]:
    """The dots that have come in so far. Each is a task of its own."""
    return [dot for P in sizes if (dot := figure.later(theory.simulate, problem, P))]


def gap(dots: Sequence[Measurement], predict: Callable[[ArrayLike], LearningCurve]) -> Text | None:
    """How far the solid dots lie from the line, or the hollow ones if there are no others."""
    found = theory.agreement(dots, predict, trusted_only=any(dot.trusted for dot in dots))
    if found is None:
        return None
    return Text("gap_size", typical=Percent(found.typical), worst=Percent(found.worst))


def still_climbing(error: Floats) -> bool:
    """Whether a curve is rising where the plot ends, so that a peak is yet to come."""
    return bool(error[-1] > error[-2] * (1 + 1e-9))


def log_chart(t: Labels, box: Box, y_label: str, log: str = "x", aspect: float = 1.3) -> Plot:
    """A plot against the number of examples."""
    plot = chart(box, t("examples_axis"), y_label, log=log, aspect=aspect)
    set_ticks(plot.xaxis, 1, 3, 10, 30, 100, 300)
    return plot


def set_ticks(axis: Plot, *values: float) -> None:
    """Plain numbers, where a logarithmic axis would write powers of ten."""
    axis.ticker = list(values)
    axis.major_label_overrides = {value: f"{value:g}" for value in values}


def draw_guides(plot: Plot, name: str, label: str) -> None:
    """Upright lines at the positions in the column x."""
    look = {"line_color": palette.MUTED, "line_dash": palette.DOTTED, "line_width": 1.5}
    plot.vspan("x", source=source(name, "x"), legend_label=label, **look)


def rank_charts(t: Labels, sets: Iterable[Series], aspect: float) -> dict[str, Plot]:
    """The eigenvalues and the cumulative power of data sets, against the rank of the mode."""
    ranks, label = (1, 1000), t("rank_axis")
    spectra = chart(Box(ranks, (1e-5, 2)), label, t("eigenvalue_axis"), log="xy", aspect=aspect)
    shares = chart(Box(ranks, (0, 1.03)), label, t("share_axis"), log="x", aspect=aspect)
    for series in sets:
        series.named("spectrum").draw_line(spectra, t(series.name))
        series.named("shares").draw_line(shares, t(series.name))
    for plot in spectra, shares:
        set_ticks(plot.xaxis, 1, 10, 100, 1000)
    return {"spectra": spectra, "shares": shares}


def show_ranks(frame: Frame, series: Series, spectrum: theory.DataSpectrum) -> None:
    series.named("spectrum").show_line(frame, RANKS, spectrum.eigenvalues[RANKS - 1])
    series.named("shares").show_line(frame, RANKS, spectrum.cumulative_power[RANKS - 1])
