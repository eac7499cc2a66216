"""Make a kernel in three steps, then look at its eigenvalues and its boundary."""

import numpy as np

import svmlab
from app.chapters.valid_kernels import recipes
from app.common import Frame, Labels, Miss, Tex, Text, layers, palette, without_dust
from app.common.fields import Choice, Number
from app.common.figure import Changes, Figure, button, challenge
from app.common.plots import Box, Plots, chart, plane, source
from svmlab.arrays import Floats
from svmlab.kernels import RBF, Kernel, Polynomial
from svmlab.kernels.gram import GramTest, gram_test

BOX = Box((-1.5, 1.5), (-1.5, 1.5))
RINGS, LABELS = svmlab.datasets.rings(24, noise=0.15, seed=1)
X = RINGS / 2
STEPS = ["keep", *recipes.STEPS]
FLOOR = 1e-12
"""Where the logarithmic axis shows an eigenvalue of zero."""
FAMOUS: dict[Kernel, Text] = {
    **{Polynomial(d): Text("is_polynomial", degree=d) for d in range(1, 9)},
    **{RBF(gamma): Text("is_gaussian", gamma=gamma) for gamma in range(1, 17)},
}


def trained(kernel: Kernel) -> tuple[Floats, int]:
    """The scores over the box, and the number of mistakes."""
    model = svmlab.fit(X, LABELS, kernel, C=10)
    return without_dust(model.decision_grid(*BOX.grid(96))), int((model.predict(X) != LABELS).sum())


class KernelBuilder(Figure):
    base = Choice("dot", list(recipes.INGREDIENTS))
    first = Choice("add", STEPS)
    second = Choice("square", STEPS)
    third = Choice("keep", STEPS)
    partner = Choice("one", list(recipes.INGREDIENTS))
    a = Number(2, (-2, 10), step=0.1)
    readouts = ("same_as", "mistakes")
    displays = ("formula",)

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        points = plane(BOX)
        points.axis.ticker = [-1, 0, 1]
        layers.draw_boundary(points, t, street=False)
        layers.draw_points(points, t)
        sizes = Box((0, len(X) + 1), (FLOOR / 4, 4))
        spectrum = chart(sizes, t("rank"), t("size"), log="y", aspect=1)
        spectrum.yaxis.ticker = [FLOOR, 1e-9, 1e-6, 1e-3, 1]
        spectrum.yaxis.major_label_overrides = {FLOOR: "0", 1: "1"}
        for name, marker, colour in (
            ("fine", "square", palette.WEIGHT),
            ("zero", "x", palette.MUTED),
            ("guilty", "inverted_triangle", palette.SLACK),
        ):
            look = {"marker": marker, "color": colour, "size": 8, "legend_label": t(name)}
            spectrum.scatter(source=source(name), **look)
        return {"spectrum": spectrum, "plane": points}

    def show(self, frame: Frame) -> None:
        steps = self.steps()
        recipe = (self.base, steps, self.partner, self.a)
        layers.show_points(frame, X, LABELS)
        frame.readouts["formula"] = Tex(rf"K(\x, \z) = {recipes.formula(*recipe)}")
        if "scale" not in steps:
            frame.hidden.add("a")
        if {"add", "multiply", "subtract"}.isdisjoint(steps):
            frame.hidden.add("partner")

        kernel = recipes.build(*recipe)
        test = gram_test(kernel(X))
        self.show_spectrum(frame, test)
        matches = (name for known, name in FAMOUS.items() if np.allclose(known(X), test.matrix))
        frame.readouts["same_as"] = next(matches, None)
        key = "fails" if not test.passes else "lucky" if "subtract" in steps else "proved"
        above, below = int((test.signs > 0).sum()), int((test.signs < 0).sum())
        frame.summary = Text(key, above=above, below=below, total=len(X))

        scores, frame.readouts["mistakes"] = self.need(trained, kernel)
        layers.show_boundary(frame, BOX, scores, street=False)

    def show_spectrum(self, frame: Frame, test: GramTest) -> None:
        sizes = np.abs(test.eigenvalues)
        marks = np.column_stack([np.arange(len(X)) + 1, (sizes / (sizes.max() or 1)).clip(FLOOR)])
        for name, sign in (("fine", 1), ("zero", 0), ("guilty", -1)):
            frame.data[name] = layers.xy(marks[test.signs == sign])

    def steps(self) -> list[str]:
        return [step for step in (self.first, self.second, self.third) if step != "keep"]

    @button
    def polynomial(self) -> Changes:
        steps = {"first": "add", "second": "square", "third": "keep"}
        return {"base": "dot", "partner": "one", **steps}

    @button
    def gaussian(self) -> Changes:
        steps = {"first": "scale", "second": "exponentiate", "third": "rescale"}
        return {"base": "dot", "a": 2, **steps}

    @button
    def difference(self) -> Changes:
        steps = {"first": "subtract", "second": "keep", "third": "keep"}
        return {"base": "wide", "partner": "narrow", **steps}

    @challenge
    def narrower(self, frame: Frame) -> bool:
        return frame.readouts["same_as"] is FAMOUS[RBF(3)]

    @challenge
    def safe_difference(self, frame: Frame) -> bool | Miss:
        steps, mistakes = self.steps(), frame.readouts["mistakes"]
        if "subtract" not in steps or len(frame.data["guilty"]["x"]):
            return False
        if steps[-1] != "subtract":
            return mistakes == 0 and Miss("challenges.safe_difference.not_last")
        return mistakes == 0 or Miss("challenges.safe_difference.mistakes", n=mistakes)
