"""The same machine on Spambase's real emails, judged on emails that it has not seen."""

from functools import cache
from typing import NamedTuple

import numpy as np

import svmlab
from app.common import FigureError, Frame, Labels, Miss, Percent, Text, layers, palette
from app.common.emails import EmailFigure
from app.common.fields import Number, Pick, Switch
from app.common.figure import challenge
from app.common.limits import NO_STREET, told_from
from app.common.plots import Box, Plots, chart, source
from svmlab.arrays import Floats, Indices
from svmlab.evaluation.metrics import accuracy

SIGNS = {
    "charExclamation": "!",
    "charDollar": "$",
    "charSemicolon": ";",
    "charRoundbracket": "(",
    "charSquarebracket": "[",
    "charHash": "#",
}
TICKS = {"0": 0, "1": 1, "3": 3, "10": 10, "30": 30, "100": 100, "300": 300, "10³": 1e3, "10⁴": 1e4}
BINS = np.linspace(-4, 4, 33)


class Result(NamedTuple):
    line: svmlab.Line
    training: Percent
    test: Percent
    test_scores: Floats


def squeezed(values: Floats | float) -> Floats:
    """A log scale that leaves 0 at 0."""
    return np.log10(np.add(1, values))


@cache
def emails() -> tuple[Floats, Floats, Indices, Indices]:
    """Features, labels, training rows and test rows. Spambase's percentages become per mille."""
    data = svmlab.datasets.spambase()
    units = [1 if name.startswith("capital") else 10 for name in data.feature_names]
    return squeezed(data.X * units), data.y, *svmlab.stratified_split(data.y, test_fraction=0.75)


def train(columns: tuple[int, ...], C: float) -> Result:
    features, y, training, test = emails()
    X = features[:, columns]
    model = svmlab.fit(X[training], y[training], C=C)
    seen, unseen = (Percent(accuracy(y[rows], model.predict(X[rows]))) for rows in (training, test))
    return Result(model.line, seen, unseen, model.decision_function(X[test]))


def describe(name: str, use: str) -> Text:
    """A feature's name in words, for a "menu" or an "axis"."""
    if name.startswith("capital"):
        return Text(name)
    if name in SIGNS:
        return Text(f"sign_{use}", sign=SIGNS[name])
    return Text(f"word_{use}", word=name.removeprefix("num"))


class RealSpam(EmailFigure):
    everything = Switch(False)
    across = Pick("charExclamation")
    up = Pick("charDollar")
    C = Number(1, (0.001, 1000), log=True)
    readouts = ("test", "baseline", "training")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = chart(Box((0, 1), (0, 1)), t("across"), t("up"), aspect=1.1)
        places = {float(squeezed(value)): label for label, value in TICKS.items()}
        plot.axis.ticker, plot.axis.major_label_overrides = list(places), places
        plot.grid.visible = False
        layers.draw_boundary(plot, t)
        layers.draw_points(plot, t, size=5, fill_alpha=0.7, line_color=None)

        scores = chart(Box((-4.2, 4.2), (0, 1)), t("score_axis"), t("count_axis"), aspect=1.1)
        for (label, _, colour), hatch in zip(layers.CLASSES, ("/", " "), strict=True):
            look = {"color": colour, "fill_alpha": 0.4, "hatch_color": colour, "hatch_scale": 6}
            bars = source(f"{label}_bars", "x", "top")
            name = t(f"{label}_bars")
            scores.vbar(
                "x", 0.25, "top", source=bars, hatch_pattern=hatch, legend_label=name, **look
            )
        scores.vspan(x=[0], line_color=palette.INK, line_width=2)
        return {"plane": plot, "scores": scores}

    def show(self, frame: Frame) -> None:
        names = svmlab.datasets.spambase().feature_names
        menu = {name: describe(name, "menu") for name in dict.fromkeys([*SIGNS, *sorted(names)])}
        frame.options = {"across": menu, "up": menu}
        if self.everything:
            frame.hidden = {"plane", "across", "up", "boundary", "boundary_edges"}
            frame.hidden |= {"points_positive", "points_negative"}
            result = self.need(train, tuple(range(len(names))), self.C)
        elif {self.across, self.up} <= set(names):
            result = self.show_plane(frame, (names.index(self.across), names.index(self.up)))
        else:
            raise FigureError("no_such_feature")

        _, y, _, test = emails()
        self.show_scores(frame, result.test_scores, y[test])
        baseline = Percent(max(np.mean(y[test] == label) for label in (-1, 1)))
        frame.readouts = {"test": result.test, "baseline": baseline, "training": result.training}
        count = len(names) if self.everything else len({self.across, self.up})
        frame.summary = Text("summary", count=count, unseen=len(test), **frame.readouts)
        frame.notes.append(Text("credit"))

    def show_plane(self, frame: Frame, columns: tuple[int, int]) -> Result:
        result = self.need(train, columns, self.C)
        features, y, training, _ = emails()
        X = features[training][:, columns]
        box = Box(*((-0.05 * top, 1.05 * top) for top in X.max(axis=0)))
        layers.show_points(frame, X, y[training])
        if result.line.norm < 1 / NO_STREET:
            frame.notes.append(Text("no_weights"))
        else:
            layers.show_boundary(frame, box, result.line)
            if not layers.contour(box, result.line):
                frame.notes.append(Text("off_the_plot"))
        frame.hide_empty("boundary", "boundary_edges")
        frame.view("plane", x=box.x, y=box.y)
        frame.label_axes("plane", x=describe(self.across, "axis"), y=describe(self.up, "axis"))
        return result

    def show_scores(self, frame: Frame, scores: Floats, y: Floats) -> None:
        within = scores.clip(BINS[0], BINS[-1]).round(6)  # many emails score ±1, a bar's edge
        tallest = 0
        for name, label in (("positive_bars", 1), ("negative_bars", -1)):
            counts = np.histogram(within[y == label], BINS)[0]
            frame.data[name] = {"x": (BINS[:-1] + BINS[1:]) / 2, "top": counts}
            tallest = max(tallest, counts.max())
        frame.view("scores", y=(0, 1.08 * tallest))

    @challenge
    def better_pair(self, frame: Frame) -> bool | Miss:
        percent = 100 * frame.readouts["test"]
        if self.everything or percent < 84.4:
            return False
        return percent >= 84.5 or Miss(
            "challenges.better_pair.nearly", test=told_from(percent, 84.5)
        )
