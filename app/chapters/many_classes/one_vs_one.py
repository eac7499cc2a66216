"""Three species of penguin, sorted by two different teams of two-class machines."""

from typing import Any, NamedTuple

import numpy as np

import svmlab
from app.common import Frame, Labels, Miss, Percent, Table, Text, layers, palette
from app.common.fields import Choice, Number, Point
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, chart, source
from svmlab.arrays import Floats
from svmlab.evaluation.scaling import Standardizer
from svmlab.kernels import RBF, Linear
from svmlab.methods.multiclass import SCHEMES, MulticlassModel, pairs

BOX = Box((30, 62), (12, 23))
SPECIES = {
    "adelie": ("circle", palette.NEGATIVE),
    "chinstrap": ("triangle", palette.POSITIVE),
    "gentoo": ("square", palette.WEIGHT),
}
NAMES = [Text(name) for name in SPECIES]
CHINSTRAP = 1
KERNELS = {"linear": Linear(), "rbf": RBF(0.5)}
BEAKS = svmlab.datasets.penguins().X[:, :2]
y = np.unique(svmlab.datasets.penguins().y, return_inverse=True)[1]
SCALE = Standardizer.fit(BEAKS)


Sources = dict[str, dict[str, Any]]


class Team(NamedTuple):
    model: MulticlassModel
    accuracy: Percent
    map: Sources
    shares: dict[str, Percent]
    """Of the box: how much no machine claims, and how much several do."""


def train(scheme: str, kernel: str, C: float) -> Team:
    X = SCALE.transform(BEAKS)
    model = svmlab.fit_multiclass(X, y, KERNELS[kernel], C, scheme)
    accuracy = Percent(np.mean(model.predict(X) == y))
    axes = SCALE.transform(np.column_stack(BOX.grid(layers.GRID_SIZE))).T
    grids = np.array([machine.decision_grid(*axes) for machine in model.models])
    if scheme == "one-vs-one":
        leads = leads_in_matches(grids)
        return Team(model, accuracy, species_map("pairs", grids, tints=leads, leads=leads), {})
    _, second, best = np.sort(grids, axis=0)
    leads = np.array([grid - np.delete(grids, k, 0).max(0) for k, grid in enumerate(grids)])
    sources = species_map("rest", grids, tints=np.minimum(grids, -second), leads=leads)
    doubts = {"unclaimed": -best, "contested": second}
    sources |= {name: layers.region(BOX, scores) for name, scores in doubts.items()}
    shares = {f"{name}_share": Percent(np.mean(scores > 0)) for name, scores in doubts.items()}
    return Team(model, accuracy, sources, shares)


def leads_in_matches(grids: Floats) -> Floats:
    """A species leads where even its worse match is a win."""
    leads = np.full_like(grids, np.inf)
    for grid, (j, k) in zip(grids, pairs(len(SPECIES)), strict=True):
        leads[j], leads[k] = np.minimum(leads[j], -grid), np.minimum(leads[k], grid)
    leads[0] = -leads[1:].max(axis=0)  # ties go to the first species
    return leads


def species_map(name: str, grids: Floats, tints: Floats, leads: Floats) -> Sources:
    """Each species is tinted where its `tints` are positive, and wins where its `leads` are."""
    sources = {
        f"{name}_{species}": layers.region(BOX, scores)
        for species, scores in zip(SPECIES, tints, strict=True)
    }
    for part, each in (("machines", grids), ("borders", leads)):
        paths = [path for grid in each for path in layers.contour(BOX, grid)]
        sources[f"{name}_{part}"] = layers.curves(paths)
    return sources


class OneVsOne(Figure):
    probe = Point((46.2, 18.1), BOX)
    C = Number(1, (0.001, 100), log=True)
    kernel = Choice("linear", list(KERNELS))
    readouts = ("pairs_accuracy", "rest_accuracy", "unclaimed_share", "contested_share")
    displays = ("claims", "matches")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plots = {name: chart(BOX, t("length"), t("depth")) for name in ("rest", "pairs")}
        for name, plot in plots.items():
            plot.grid.visible = False
            for species, (_, colour) in SPECIES.items():
                layers.draw_region(plot, f"{name}_{species}", fill_color=colour, fill_alpha=0.12)
        for name, colour in (("unclaimed", palette.MUTED), ("contested", palette.SLACK)):
            look = {"fill_color": colour, "fill_alpha": 0.35, "legend_label": t(name)}
            hatch = {"hatch_pattern": "/", "hatch_color": "white"} if name == "contested" else {}
            layers.draw_region(plots["rest"], name, **look, **hatch)
        for name, plot in plots.items():
            for k, (species, (marker, colour)) in enumerate(SPECIES.items()):
                look = {"marker": marker, "color": colour, "legend_label": t(species)}
                plot.scatter(*BEAKS[y == k].T, size=4.5, alpha=0.7, **look)
            dashed = {"color": palette.MUTED, "line_width": 1.5, "line_dash": palette.DASHED}
            layers.draw_curves(plot, f"{name}_machines", legend_label=t("machines"), **dashed)
            solid = {"color": palette.INK, "line_width": 2, "legend_label": t("borders")}
            layers.draw_curves(plot, f"{name}_borders", **solid)
            star = {"marker": "star", "size": 14, "color": palette.INK, "line_color": "white"}
            plot.scatter(source=source(f"{name}_probe"), legend_label=t("probe"), **star)
            tag = {"background_fill_color": "white", "background_fill_alpha": 0.85, "padding": 2}
            layers.draw_words(plot, f"{name}_verdict", palette.INK, text_font_style="bold", **tag)
        return plots

    def show(self, frame: Frame) -> None:
        for name in ("rest", "pairs"):
            frame.drag(name, "probe", self.probe)
            frame.data[f"{name}_probe"] = layers.xy(self.probe)
        rest, matches = self.team("one-vs-rest"), self.team("one-vs-one")
        frame.summary = Text(
            "summary", rest=self.show_rest(frame, rest), pairs=self.show_pairs(frame, matches)
        )

    def team(self, scheme: str) -> Team:
        return self.need(train, scheme, self.kernel, self.C)

    def show_rest(self, frame: Frame, team: Team) -> Text:
        self.show_map(frame, "rest", team)
        frame.hide_empty("unclaimed", "contested")

        scores = team.model.scores(SCALE.transform([self.probe]))[0]
        rows = [
            (NAMES[k], scores[k], Text("out_of", n=claimed(team, k), total=int(np.sum(y == k))))
            for k in range(len(SPECIES))
        ]
        frame.readouts["claims"] = Table([Text(h) for h in ("machine", "score", "own")], rows)
        claims = int(np.sum(scores > 0))
        return Text(f"claimed_by.{min(claims, 2)}", n=claims, winner=NAMES[scores.argmax()])

    def show_pairs(self, frame: Frame, team: Team) -> Text:
        self.show_map(frame, "pairs", team)

        probe = SCALE.transform([self.probe])
        rows = [
            (Text("against", one=NAMES[j], other=NAMES[k]), NAMES[k if score > 0 else j])
            for score, (j, k) in zip(team.model.scores(probe)[0], pairs(len(SPECIES)), strict=True)
        ]
        frame.readouts["matches"] = Table((Text("match"), Text("winner")), rows)
        votes = team.model.decision_function(probe)[0]
        return Text("wins_both" if votes.max() == 2 else "tie", winner=NAMES[votes.argmax()])

    def show_map(self, frame: Frame, name: str, team: Team) -> None:
        frame.data |= team.map
        frame.readouts |= team.shares | {f"{name}_accuracy": team.accuracy}
        verdict = NAMES[team.model.predict(SCALE.transform([self.probe]))[0]]
        frame.data[f"{name}_verdict"] = {"x": [38], "y": [12.6], "text": [Text("is", name=verdict)]}

    @challenge
    def disagree(self, frame: Frame) -> bool:
        probe = SCALE.transform([self.probe])
        one, other = (self.team(scheme).model.predict(probe)[0] for scheme in SCHEMES)
        return bool(one != other)

    @challenge
    def silent(self, frame: Frame) -> bool | Miss:
        team = self.team("one-vs-rest")
        if claimed(team, CHINSTRAP):
            return False
        return team.accuracy >= 0.85 or Miss("challenges.silent.too_low", accuracy=team.accuracy)


def claimed(team: Team, species: int) -> int:
    """How many birds of a species get a positive score from its machine against the rest."""
    return int(team.model.models[species].predict(SCALE.transform(BEAKS[y == species])).sum())
