"""The same features fit true labels with a wide street, and shuffled ones with a hair's breadth."""

import math
from typing import Any, NamedTuple

import numpy as np

import svmlab
from app.common import Frame, Labels, Percent, Text, layers, palette
from app.common.fields import Integer
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, chart, plane, source
from svmlab.kernels import Polynomial
from svmlab.kernels.features import monomial_count
from svmlab.lessons.capacity import relative_margin

BOX = Box((-1.1, 1.1), (-1.1, 1.1))
DEGREES = range(1, 11)
TRAINING, TESTING = 30, 1000
FALLBACK_C = 1000
LABELLINGS = {"true": (palette.WEIGHT, "circle"), "shuffled": (palette.SLACK, "square")}


class Trial(NamedTuple):
    model: svmlab.Model
    ratio: float
    """Margin over radius, or NaN, which a plot leaves out, if there is no hard margin."""
    training: Percent
    test: Percent
    boundary: dict[str, dict[str, Any]]


def trials(labelling: str, seed: int) -> list[Trial]:
    """One for each degree."""
    X, y = svmlab.datasets.rings(TRAINING, noise=0.1, seed=seed)
    new, answers = svmlab.datasets.rings(TESTING, noise=0.1, seed=seed + 1000)
    X, new = (points / np.linalg.norm(X, axis=1).max() for points in (X, new))
    if labelling == "shuffled":
        y, answers = map(np.random.default_rng(seed + 2000).permutation, (y, answers))

    def trial(kernel: Polynomial) -> Trial:
        try:
            model = svmlab.fit(X, y, kernel, C=math.inf)
            ratio = relative_margin(model)
        except svmlab.InputError:  # no street, or one too thin to measure
            model, ratio = svmlab.fit(X, y, kernel, C=FALLBACK_C), math.nan
        errors = np.mean(model.predict(X) != y), np.mean(model.predict(new) != answers)
        boundary = layers.boundary(BOX, model.decision_grid(*BOX.grid(96)), f"{labelling}_rule")
        return Trial(model, ratio, Percent(errors[0]), Percent(errors[1]), boundary)

    return [trial(Polynomial(degree)) for degree in DEGREES]


class Capacity(Figure):
    degree = Integer(6, (DEGREES[0], DEGREES[-1]))
    seed = Integer(0, (0, 20))
    readouts = ("features", "true_ratio", "shuffled_ratio", "true_test", "shuffled_test")
    main_plot = "shuffled"

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plots = {name: plane(BOX) for name in LABELLINGS}
        ratios = chart(Box((0.5, 10.5), (1e-6, 1)), t("degree_axis"), t("ratio_axis"), log="y")
        errors = chart(Box((0.5, 10.5), (-3, 65)), t("degree_axis"), t("error_axis"))
        for plot in (ratios, errors):
            plot.xaxis.ticker = list(DEGREES)
            plot.vspan(source=source("now", "x"), line_color=palette.FAINT, line_width=16)
        for name, (colour, marker) in LABELLINGS.items():
            plots[name].axis.ticker = [-1, 0, 1]
            layers.draw_boundary(plots[name], t, f"{name}_rule")
            layers.draw_points(plots[name], t, name, size=9)
            for plot, column in ((ratios, "ratio"), (errors, "test")):
                look = {"source": source(f"{name}_{column}"), "legend_label": t(name)}
                plot.line(color=colour, line_width=2, **look)
                plot.scatter(color=colour, marker=marker, size=7, **look)
            dashed = {"color": colour, "line_width": 2, "line_dash": palette.DOTTED}
            errors.line(source=source(f"{name}_training"), **dashed)
        return plots | {"ratios": ratios, "errors": errors}

    def show(self, frame: Frame) -> None:
        now = {}
        for name in LABELLINGS:
            every = self.need(trials, name, self.seed)
            trial = now[name] = every[self.degree - 1]
            layers.show_points(frame, trial.model.X, trial.model.y, name)
            frame.data |= trial.boundary
            for column, scale in (("ratio", 1), ("training", 100), ("test", 100)):
                values = [scale * getattr(each, column) for each in every]
                frame.data[f"{name}_{column}"] = layers.xy(np.column_stack([DEGREES, values]))
            separated = not math.isnan(trial.ratio)
            frame.readouts[f"{name}_ratio"] = trial.ratio if separated else Text("no_street")
            frame.readouts[f"{name}_test"] = trial.test
        frame.data["now"] = {"x": [self.degree]}
        frame.readouts["features"] = monomial_count(2, self.degree) + 1

        true, shuffled = now.values()
        if math.isnan(shuffled.ratio):
            frame.notes.append(Text("fallback", C=FALLBACK_C))
        if math.isnan(true.ratio):
            frame.summary = Text("neither", true=true.training, shuffled=shuffled.training)
        elif math.isnan(shuffled.ratio):
            frame.summary = Text("only_true", test=true.test, shuffled=shuffled.training)
        else:
            times = round(float(f"{true.ratio / shuffled.ratio:.2g}"))
            frame.summary = Text("both", times=times, true=true.test, shuffled=shuffled.test)

    @challenge
    def memorize(self, frame: Frame) -> bool:
        separated = np.isfinite(frame.data["shuffled_ratio"]["y"])
        return bool(self.degree == DEGREES[separated.argmax()])
