"""Two molecules, compared by what each atom can see around it."""

import numpy as np

import svmlab
from app.common import Frame, Labels, Miss, Table, Text, layers, palette, without_dust
from app.common.fields import Choice, Integer
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, plane, source
from svmlab.datasets.molecules import Molecule, alcohols_and_ethers, lookalikes
from svmlab.kernels.graphs import Graph, Round, WeisfeilerLehman

BOX = Box((-3.05, 3.05), (-1.6, 1.6))
SIDES = ("first", "second")
MENU = (
    *("ethanol", "butan-1-ol", "butan-2-ol", "hexan-1-ol", "hexan-2-ol", "hexan-3-ol"),
    *("methoxymethane", "ethoxyethane", "1-methoxypropane", "2-methoxypropane"),
    *("decalin", "bicyclopentyl"),
)


def molecule(key: str) -> Molecule:
    return next(each for each in (*alcohols_and_ethers(), *lookalikes()) if each.key == key)


def exam(rounds: int) -> tuple[int, int]:
    """Train on the smaller molecules. How many with six carbons come out right, out of how many?"""
    small = [each for each in alcohols_and_ethers() if each.carbons < 6]
    large = [each for each in alcohols_and_ethers() if each.carbons == 6]
    graphs, families = [each.graph for each in small], [each.family for each in small]
    model = svmlab.fit(graphs, families, WeisfeilerLehman(rounds), C=10)
    guesses = model.predict([each.graph for each in large])
    return int((guesses == [each.family for each in large]).sum()), len(large)


class GraphKernel(Figure):
    first = Choice("butan-1-ol", MENU)
    second = Choice("ethoxyethane", MENU)
    rounds = Integer(1, (0, 3))
    readouts = ("value", "similarity", "exam")
    displays = ("counts",)

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plots = {side: plane(BOX) for side in SIDES}
        for side, plot in plots.items():
            plot.axis.visible = plot.grid.visible = False
            layers.draw_curves(plot, f"{side}_bonds", color=palette.MUTED, line_width=3)
            halo = {"marker": "square", "size": 39, "color": palette.POSITIVE, "fill_alpha": 0.15}
            plot.scatter(source=source(f"{side}_oxygen"), legend_label=t("O"), **halo)
            for kind, fill, line, ink in (
                ("both", palette.WEIGHT, palette.WEIGHT, "white"),
                ("alone", "white", palette.SLACK, palette.SLACK),
            ):
                look = {"size": 30, "fill_color": fill, "line_color": line, "line_width": 2}
                plot.scatter(source=source(f"{side}_{kind}"), legend_label=t(kind), **look)
                layers.draw_words(plot, f"{side}_{kind}_words", ink, text_font_style="bold")
        return plots

    def show(self, frame: Frame) -> None:
        kernel = WeisfeilerLehman(self.rounds)
        history = kernel.relabel(self.graphs())
        for side, labels, others in zip(
            SIDES, history[-1].labels, history[-1].labels[::-1], strict=True
        ):
            self.show_molecule(frame, side, np.array(labels), np.isin(labels, others))

        value = int(kernel(self.graphs())[0, 1])
        similarity = without_dust(kernel.normalized()(self.graphs())[0, 1])
        frame.readouts = {"value": value, "similarity": similarity, "counts": self.table(history)}
        key = "same" if self.first == self.second else "blind" if similarity == 1 else "apart"
        frame.summary = Text(key, rounds=self.rounds, similarity=similarity)
        right, total = self.need(exam, self.rounds)
        frame.readouts["exam"] = Text("out_of", right=right, total=total)

    def show_molecule(
        self, frame: Frame, side: str, labels: np.ndarray, in_both: np.ndarray
    ) -> None:
        shown = molecule(getattr(self, side))
        atoms = shown.positions
        frame.data[f"{side}_bonds"] = layers.curves(atoms[np.array(shown.graph.edges)])
        frame.data[f"{side}_oxygen"] = layers.xy(atoms[np.array(shown.graph.labels) == "O"])
        for kind, mine in (("both", in_both), ("alone", ~in_both)):
            frame.data[f"{side}_{kind}"] = layers.xy(atoms[mine])
            frame.data[f"{side}_{kind}_words"] = layers.xy(atoms[mine]) | {"text": labels[mine]}

    def table(self, history: list[Round]) -> Table:
        """Every round's labels, since each is defined by those of the round before."""
        rows = []
        for n, step in enumerate(history):
            for label, (own, around) in step.meanings.items():
                meaning = Text("beside", own=own, around=list(around)) if around else Text(own)
                a, b = (counts[label] for counts in step.counts)
                rows.append((n, label, meaning, a, b, a * b))
        return Table((Text("round"), Text("label"), Text("meaning"), "A", "B", "A × B"), rows)

    def graphs(self) -> list[Graph]:
        return [molecule(self.first).graph, molecule(self.second).graph]

    @challenge
    def second_look(self, frame: Frame) -> bool | Miss:
        _, once, twice = (step.counts for step in WeisfeilerLehman(2).relabel(self.graphs()))
        if once[0] != once[1] or twice[0] == twice[1]:
            return False
        return self.rounds == 2 or Miss("challenges.second_look.rounds")
