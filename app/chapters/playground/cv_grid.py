"""Cross-validated accuracy for each C and γ, on the playground's training points."""

from collections.abc import Iterator

import numpy as np
from bokeh.models import FixedTicker, PrintfTickFormatter
from bokeh.transform import linear_cmap

from app.chapters.playground.grades import MEASURES
from app.chapters.playground.playground import Playground
from app.chapters.playground.settings import KERNELS
from app.chapters.playground.validation import MOST_VALIDATED, deal, validate_row
from app.chapters.playground.window import CELLS, SIDES, STEPS, Axis, Window
from app.common import Download, Frame, Labels, Miss, Percent, Text, layers, palette, without_dust
from app.common.fields import Choice, Integer, Number, TextBox
from app.common.figure import Changes, Figure, action, button, challenge, on_tap
from app.common.plots import Plots, chart, source
from app.common.spreadsheets import csv_file
from svmlab.arrays import Floats

MANY_FEATURES = 20
FEWEST_ROWS = 500
C_BOUNDS, GAMMA_BOUNDS = (Playground.fields()[name].spec["bounds"] for name in ("C", "gamma"))
WIDEST, CLOSEST = -1, max(STEPS)


class CvGrid(Figure):
    folds = Integer(5, (2, 10))
    measure = Choice("accuracy", MEASURES)
    most_rows = Integer(FEWEST_ROWS, (FEWEST_ROWS, MOST_VALIDATED), stops=(500, 1000, 2000))
    zoom = Integer(0, (WIDEST, CLOSEST), control=False)
    centre_C = Number(0, C_BOUNDS, log=True, zero=True, control=False)
    centre_gamma = Number(0, GAMMA_BOUNDS, log=True, zero=True, control=False)
    """Both are 0 for the usual map."""
    zoomed_on = TextBox(control=False)
    """The data whose best cell is the centre. For other data it would be the wrong place."""

    readouts = ("best_accuracy", "best_setting", "your_accuracy", "fits")
    reads = (Playground,)

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = chart(Window.usual().box, "C", "γ", log="xy", aspect=1.15)
        plot.grid.visible = False
        for axis, name in ((plot.xaxis, "C_ticks"), (plot.yaxis, "gamma_ticks")):
            axis.ticker, axis.formatter = FixedTicker(name=name), PrintfTickFormatter(format="%.3g")
        shade = linear_cmap("shade", palette.SEQUENTIAL[:110], 0, 1)
        cells = source("cells", *SIDES, "shade")
        plot.quad(*SIDES, source=cells, fill_color=shade, line_color="white")
        outline = {"fill_color": None, "line_color": palette.POSITIVE, "line_width": 3}
        plot.quad(*SIDES, source=source("best", *SIDES), legend_label=t("best"), **outline)
        layers.draw_words(plot, "percentages", "black")
        layers.draw_words(plot, "tenths", "black", text_font_size="0.75em")
        return {"grid": plot}

    def _data_name(self) -> str:
        playground = self.other(Playground)
        return playground.file_digest if playground.data == "file" else playground.data

    @property
    def is_centred(self) -> bool:
        same_data = not self.zoomed_on or self.zoomed_on == self._data_name()
        return bool(self.centre_C and self.centre_gamma) and same_data

    @property
    def level(self) -> int:
        """The zoom in force."""
        return self.zoom if self.is_centred else min(self.zoom, 0)

    def window(self) -> Window:
        if self.zoom == WIDEST:
            return Window(Axis.whole(C_BOUNDS), Axis.whole(GAMMA_BOUNDS))
        if self.is_centred:
            across = Axis.around(self.centre_C, self.zoom, C_BOUNDS)
            return Window(across, Axis.around(self.centre_gamma, self.zoom, GAMMA_BOUNDS))
        return Window.usual(self.other(Playground).sample().X.shape[1] > MANY_FEATURES)

    def table(self) -> Floats:
        """One row for each γ. NaN where there is no accuracy, or none yet."""
        playground, window = self.other(Playground), self.window()
        sample = playground.sample()
        dealt = self.need(deal, sample, self.folds, self.most_rows)
        treatment, table = playground.settings(sample).treatment, np.full((CELLS, CELLS), np.nan)
        for cells, gamma in zip(table, window.gamma.values.tolist(), strict=True):
            kernel = playground.make_kernel(gamma=gamma)
            if row := self.later(validate_row, dealt, kernel, window.C.values, treatment):
                cells[:] = row[self.measure]
        return table

    @property
    def has_gamma(self) -> bool:
        return "gamma" in KERNELS[self.other(Playground).kernel][1]

    def show(self, frame: Frame) -> None:
        frame.hidden |= {WIDEST: {"zoom_out"}, CLOSEST: {"zoom_in"}}.get(self.level, set())
        playground, window = self.other(Playground), self.window()
        count = int((~playground.sample().is_test).sum())
        frame.hidden |= {"most_rows"} if count <= FEWEST_ROWS else set()
        setting = np.array([[playground.C, playground.gamma]])
        on_the_map = window.box.holds(setting)[0]
        frame.view("grid", x=window.box.x, y=window.box.y)
        for name, axis in window._asdict().items():
            frame.properties[f"{name}_ticks"] = {"ticks": axis.values[::2].tolist()}
        frame.drag("grid", "slide", setting, label="setting")
        table = self.table()
        known = ~np.isnan(table)
        frame.notes += self._notes(table, count)
        if not known.any():
            frame.summary = Text("nothing_known" if self.tasks.complete else "starting")
            return

        cells = window.cells_at(*np.nonzero(known))
        shade = (table[known] - table[known].min()) / (np.ptp(table[known]) or 1)
        frame.data["cells"] = cells | {"shade": shade**2}  # squared, to tell the best cells apart
        decimals = int(self.level > 0)
        frame.data["tenths" if decimals else "percentages"] = {
            "x": np.sqrt(cells["left"] * cells["right"]),
            "y": np.sqrt(cells["bottom"] * cells["top"]),
            "text": [f"{100 * accuracy:.{decimals}f}" for accuracy in table[known]],
        }
        row, column = self.best_cell(table)
        frame.data["best"] = window.cells_at(np.array([row]), np.array([column]))
        accuracy, C, gamma = (
            Percent(table[row, column]),
            window.C.values[column],
            window.gamma.values[row],
        )
        yours = table[window.gamma.cell_of(playground.gamma), window.C.cell_of(playground.C)]
        frame.readouts = {
            "best_accuracy": accuracy,
            "best_setting": (C, gamma) if self.has_gamma else Text("any_gamma", C=C),
            "your_accuracy": Percent(yours) if on_the_map and not np.isnan(yours) else None,
            "fits": int((known if self.has_gamma else known[0]).sum()) * self.folds,
        }
        best = {
            "measure": Text(f"measure.{self.measure}"),
            "accuracy": accuracy,
            "C": C,
            "gamma": gamma,
        }
        frame.summary = Text("summary" if self.has_gamma else "best_C", folds=self.folds, **best)

    def _notes(self, table: Floats, count: int) -> Iterator[Text]:
        if count > self.most_rows:
            yield Text("sampled", shown=self.most_rows, rows=count)
        if not self.has_gamma:
            yield Text("no_gamma")
        if self.tasks.complete and np.isnan(table).any():
            yield Text("blank_cells")

    @staticmethod
    def best_cell(table: Floats) -> tuple[int, int]:
        """Among equals, the smallest γ and then the smallest C: the smoothest model."""
        return divmod(int(np.nanargmax(table.round(12))), CELLS)

    @on_tap("grid")
    def pick(self, C: float, gamma: float) -> Changes:
        across, up = self.window()
        return self.slide(0, across.values[across.cell_of(C)], up.values[up.cell_of(gamma)])

    @action
    def slide(self, index: int, C: float, gamma: float) -> Changes:
        C, gamma = np.clip(C, *C_BOUNDS), np.clip(gamma, *GAMMA_BOUNDS)
        return {"playground.C": float(C), "playground.gamma": float(gamma)}

    def _best_setting(self) -> tuple[float, float] | None:
        table, (across, up) = self.table(), self.window()
        if np.isnan(table).all():
            return None
        row, column = self.best_cell(table)
        return across.values[column], up.values[row] if self.has_gamma else self.other(
            Playground
        ).gamma

    @button
    def use_best(self) -> Changes:
        return self.slide(0, *best) if (best := self._best_setting()) else {}

    @button
    def zoom_in(self) -> Changes:
        if not (best := self._best_setting()):
            return {}
        centre = {"centre_C": best[0], "centre_gamma": best[1], "zoomed_on": self._data_name()}
        return {"zoom": min(self.level + 1, CLOSEST), **centre}

    @button
    def zoom_out(self) -> Changes:
        usual = {"centre_C": 0, "centre_gamma": 0} if self.level <= 1 else {}
        return {"zoom": max(self.level - 1, WIDEST)} | usual

    @button
    def save_table(self) -> Download:
        across, up = self.window()
        rows = [
            [C, gamma, accuracy]
            for gamma, row in zip(up.values.tolist(), self.table().tolist(), strict=True)
            for C, accuracy in zip(across.values.tolist(), row, strict=True)
        ]
        measure = "balanced_accuracy" if self.measure == "balanced" else "accuracy"
        return csv_file("cross-validation.csv", [["C", "gamma", measure], *rows])

    @challenge
    def ridge(self, frame: Frame) -> bool | Miss:
        playground, yours = self.other(Playground), frame.readouts.get("your_accuracy")
        if playground.data != "moons" or playground.kernel != "rbf" or yours is None:
            return False
        behind, up = without_dust(frame.readouts["best_accuracy"] - yours), Window.usual().gamma
        if behind > 0.04 or up.cell_of(playground.gamma) > up.cell_of(0.1):
            return False
        if len(playground.edits):
            return Miss("edited")
        if self.level or self.is_centred:
            return Miss("challenges.ridge.zoomed")
        if behind > 0.03:
            return Miss("challenges.ridge.nearly")
        return playground.gamma <= 0.1 or Miss("challenges.ridge.off_centre")
