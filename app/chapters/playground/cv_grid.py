"""Cross-validated accuracy for each C and γ, on the playground's training points."""

import numpy as np
from bokeh.transform import linear_cmap

from app.chapters.playground import exports
from app.chapters.playground.playground import Playground
from app.chapters.playground.training import KERNELS, MOST_VALIDATED, deal, validate
from app.common import Download, Frame, Labels, Miss, Percent, Text, layers, palette, without_dust
from app.common.fields import Integer
from app.common.figure import Changes, Figure, action, button, challenge, on_tap
from app.common.plots import Box, Plots, chart, source
from svmlab.arrays import Floats, Indices

CS = np.array([0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000])
GAMMAS = CS / 10
MANY_FEATURES = 20
SIDES = ("left", "right", "bottom", "top")


def edges(values: Floats) -> Floats:
    """The borders of the cells, evenly spaced on a log axis."""
    return values[0] * 10 ** (np.arange(len(values) + 1) / 2 - 0.25)


def cell_of(values: Floats, value: float) -> int:
    return int(np.searchsorted(edges(values)[1:-1], value))


def box_of(gammas: Floats) -> Box:
    return Box((edges(CS)[0], edges(CS)[-1]), (edges(gammas)[0], edges(gammas)[-1]))


def cells_at(gammas: Floats, rows: Indices, columns: Indices) -> dict[str, Floats]:
    across, up = edges(CS), edges(gammas)
    sides = across[columns], across[columns + 1], up[rows], up[rows + 1]
    return dict(zip(SIDES, sides, strict=True))


class CvGrid(Figure):
    folds = Integer(5, (2, 10))
    readouts = ("best_accuracy", "best_setting", "your_accuracy", "fits")
    reads = (Playground,)

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = chart(box_of(GAMMAS), "C", "γ", log="xy", aspect=1.15)
        plot.grid.visible = False
        shade = linear_cmap("shade", palette.SEQUENTIAL[:130], 0, 1)
        cells = source("cells", *SIDES, "shade")
        plot.quad(*SIDES, source=cells, fill_color=shade, line_color="white")
        outline = {"fill_color": None, "line_color": palette.POSITIVE, "line_width": 3}
        plot.quad(*SIDES, source=source("best", *SIDES), legend_label=t("best"), **outline)
        layers.draw_words(plot, "percentages")
        return {"grid": plot}

    def gammas(self) -> Floats:
        """Many features put the points far apart, which calls for wider bumps."""
        return CS / 100 if self.other(Playground).sample().X.shape[1] > MANY_FEATURES else GAMMAS

    def rows(self) -> list[Floats | None]:
        """The accuracies for each γ, or None where they are still being computed."""
        playground = self.other(Playground)
        dealt = self.need(deal, playground.sample(), self.folds)
        kernels = [playground.make_kernel(gamma=gamma) for gamma in self.gammas().tolist()]
        return [self.later(validate, dealt, k, CS, playground.standardize) for k in kernels]

    def table(self) -> Floats:
        """NaN where there is no accuracy, or none yet."""
        return np.array([np.full(len(CS), np.nan) if row is None else row for row in self.rows()])

    def show(self, frame: Frame) -> None:
        playground, gammas = self.other(Playground), self.gammas()
        box, setting = box_of(gammas), np.array([[playground.C, playground.gamma]])
        frame.view("grid", y=box.y)
        frame.drag("grid", "slide", setting, label="setting")
        table = self.table()
        known = ~np.isnan(table)
        if (count := int((~playground.sample().is_test).sum())) > MOST_VALIDATED:
            frame.notes.append(Text("sampled", shown=MOST_VALIDATED, rows=count))
        has_gamma = "gamma" in KERNELS[playground.kernel][1]
        if not has_gamma:
            frame.notes.append(Text("no_gamma"))
        if self.tasks.complete and not known.all():
            frame.notes.append(Text("blank_cells"))
        if not known.any():
            frame.summary = Text("nothing_known" if self.tasks.complete else "starting")
            return

        cells = cells_at(gammas, *np.nonzero(known))
        shade = (table[known] - table[known].min()) / (np.ptp(table[known]) or 1)
        frame.data["cells"] = cells | {"shade": shade**2}  # squared, to tell the best cells apart
        frame.data["percentages"] = {
            "x": np.sqrt(cells["left"] * cells["right"]),
            "y": np.sqrt(cells["bottom"] * cells["top"]),
            "text": [f"{100 * accuracy:.0f}" for accuracy in table[known]],
        }
        row, column = self.best_cell(table)
        frame.data["best"] = cells_at(gammas, np.array([row]), np.array([column]))
        best = {"accuracy": Percent(table[row, column]), "C": CS[column], "gamma": gammas[row]}
        yours = table[cell_of(gammas, playground.gamma), cell_of(CS, playground.C)]
        on_the_map = box.holds(setting)[0] and not np.isnan(yours)
        frame.readouts = {
            "best_accuracy": best["accuracy"],
            "best_setting": (best["C"], best["gamma"])
            if has_gamma
            else Text("any_gamma", C=best["C"]),
            "your_accuracy": Percent(yours) if on_the_map else None,
            "fits": int((known if has_gamma else known[0]).sum()) * self.folds,
        }
        frame.summary = Text("summary" if has_gamma else "best_C", folds=self.folds, **best)

    @staticmethod
    def best_cell(table: Floats) -> tuple[int, int]:
        """Among equals, the smallest γ and then the smallest C: the smoothest model."""
        return divmod(int(np.nanargmax(table.round(12))), len(CS))

    @on_tap("grid")
    def pick(self, C: float, gamma: float) -> Changes:
        gammas = self.gammas()
        return self.slide(0, CS[cell_of(CS, C)], gammas[cell_of(gammas, gamma)])

    @action
    def slide(self, index: int, C: float, gamma: float) -> Changes:
        gamma = np.clip(gamma, *Playground.fields()["gamma"].spec["bounds"])
        return {"playground.C": min(C, CS[-1]), "playground.gamma": float(gamma)}

    @button
    def save_table(self) -> Download:
        rows = [
            [C, gamma, "" if np.isnan(accuracy) else accuracy]
            for gamma, row in zip(self.gammas().tolist(), self.table().tolist(), strict=True)
            for C, accuracy in zip(CS.tolist(), row, strict=True)
        ]
        return exports.csv_file("cross-validation.csv", [["C", "gamma", "accuracy"], *rows])

    @challenge
    def ridge(self, frame: Frame) -> bool | Miss:
        playground, yours = self.other(Playground), frame.readouts.get("your_accuracy")
        if playground.data != "moons" or playground.kernel != "rbf" or yours is None:
            return False
        behind = without_dust(frame.readouts["best_accuracy"] - yours)
        if behind > 0.04 or cell_of(GAMMAS, playground.gamma) > cell_of(GAMMAS, 0.1):
            return False
        if len(playground.edits):
            return Miss("edited")
        if behind > 0.03:
            return Miss("challenges.ridge.nearly")
        return playground.gamma <= 0.1 or Miss("challenges.ridge.off_centre")
