"""How many features a polynomial lift needs, and the memory that they fill."""

import numpy as np

from app.common import Frame, Labels, Miss, Text, layers, number, palette
from app.common.fields import Integer
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, chart, source
from svmlab.kernels.features import monomial_count, monomial_exponents, monomial_names

DEGREES = range(1, 7)
BOX = Box((0.7, 6.3), (1, 1e22))
STOPS = (1, 2, 3, 4, 5, 10, 20, 57, 100, 200, 400, 784, 1000, 2000, 5000, 10_000)
UNITS = ("B", "kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB")
BYTES_EACH = 8
EXAMPLES = 60_000
MOST_LISTED = 60


def memory(numbers: int) -> str:
    size = float(f"{numbers * BYTES_EACH:.3g}")
    power = min(int(np.log10(size)) // 3, len(UNITS) - 1)
    return f"{number(size / 1000**power)} {UNITS[power]}"


def growth(coordinates: int) -> list[tuple[int, float]]:
    return [(degree, float(monomial_count(coordinates, degree))) for degree in DEGREES]


class FeatureCount(Figure):
    coordinates = Integer(784, (1, STOPS[-1]), stops=STOPS)
    degree = Integer(3, (DEGREES[0], DEGREES[-1]))
    readouts = ("count", "one_example", "all_examples")
    displays = ("listing",)

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = chart(BOX, t("degree_axis"), t("count_axis"), log="y", aspect=1.45)
        plot.xaxis.ticker, plot.grid.visible = list(DEGREES), False
        plot.yaxis.ticker.desired_num_ticks = 8
        dotted = {"color": palette.MUTED, "line_dash": palette.DOTTED}
        layers.draw_curves(plot, "sizes", legend_label=t("sizes"), **dotted)
        layers.draw_words(plot, "units", palette.MUTED, text_align="left", text_baseline="bottom")
        for name, colour, dash in (
            ("chosen", palette.SERIES[0], ()),
            ("two", palette.MUTED, palette.DASHED),
        ):
            look = {"source": source(name), "color": colour, "legend_label": t(name)}
            plot.line(line_width=2.2, line_dash=dash, **look)
            plot.scatter(size=7, **look)
        return {"growth": plot}

    def show(self, frame: Frame) -> None:
        count = monomial_count(self.coordinates, self.degree)
        frame.data["chosen"] = layers.xy(growth(self.coordinates))
        frame.data["two"] = layers.xy(growth(2))
        levels = 1000.0 ** np.arange(2, 7) / BYTES_EACH
        frame.data["sizes"] = layers.curves([[(x, level) for x in BOX.x] for level in levels])
        units = [f"1 {unit}" for unit in UNITS[2:7]]
        frame.data["units"] = layers.xy([(0.75, level) for level in levels]) | {"text": units}
        frame.drag("growth", "degree", (self.degree, float(count)), axes="x", label="degree_axis")

        sizes = {"one_example": memory(count), "all_examples": memory(count * EXAMPLES)}
        frame.readouts = {"count": count, **sizes}
        if count <= MOST_LISTED:
            exponents = monomial_exponents(self.coordinates, self.degree)
            frame.readouts["listing"] = ", ".join(monomial_names(exponents))
        else:
            frame.hidden.add("listing")
        frame.summary = Text("summary", n=self.coordinates, d=self.degree, count=count, **sizes)

    @challenge
    def million(self, frame: Frame) -> bool | Miss:
        if self.degree != 2 or not 980_000 <= frame.readouts["count"] <= 1_000_000:
            return False
        one_more = monomial_count(self.coordinates + 1, 2)
        return one_more > 1_000_000 or Miss("challenges.million.room")
