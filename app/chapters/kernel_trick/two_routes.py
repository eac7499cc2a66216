"""One number by two routes: lift and then multiply, or multiply and then raise to a power."""

import numpy as np

from app.chapters.kernel_trick.lifts import lifted
from app.common import Labels, Miss, Percent, Text, layers, palette, without_dust
from app.common.fields import Integer, Point, Switch
from app.common.figure import Figure, challenge
from app.common.frame import Cell, Frame, Table, Tex
from app.common.limits import told_apart
from app.common.plots import Box, Plots, chart, plane, source
from svmlab.arrays import Floats
from svmlab.kernels import Polynomial
from svmlab.kernels.features import monomial_names, polynomial_terms

BOX = Box((-4, 4), (-4, 4))
BARS = {"adds": palette.POSITIVE, "subtracts": palette.NEGATIVE, "direct": palette.INK}
CANCELLED, ALIKE = 0.05, 0.15


class TwoRoutes(Figure):
    x = Point((2, 1), BOX)
    z = Point((1, 3), BOX)
    degree = Integer(2, (1, 3))
    constant = Switch(False)
    weighted = Switch(True)
    readouts = ("long", "short", "long_cost", "short_cost")
    displays = ("coordinates", "working", "table")
    main_plot = "sums"

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        points = plane(BOX)
        layers.draw_curves(points, "arrows", color=palette.INK, line_width=2, line_join="round")
        layers.draw_words(points, "letters", text_font_style="bold", text_font_size="1.15em")
        sums = chart(Box((0, 1), (1, 0)), t("total_axis"), t("term_axis"), aspect=1)
        sums.yaxis.ticker, sums.xaxis.ticker.desired_num_ticks = [], 4
        layers.draw_curves(sums, "target", color=palette.INK, line_dash=palette.DASHED)
        for name, colour in BARS.items():
            bars = source(name, "y", "left", "right")
            look = {"color": colour, "fill_alpha": 0.8, "legend_label": t(name)}
            sums.hbar("y", 0.6, "right", "left", source=bars, **look)
        layers.draw_words(sums, "names", text_align="right", x_offset=-7)
        return {"plane": points, "sums": sums}

    def show(self, frame: Frame) -> None:
        pair = np.array([self.x, self.z])
        outwards = np.where(pair < 0, -0.42, 0.42) * np.where(np.abs(pair) > 3.3, -1, 1)
        if np.linalg.norm(self.x - self.z) < 1:  # or a letter could land on the other point
            outwards = np.array([(0, 0.5), (0, -0.5)]) * (1 if self.x[1] >= self.z[1] else -1)
        frame.data["arrows"] = layers.arrows((0, 0), pair, head=0.4)
        frame.data["letters"] = layers.xy((pair + outwards).clip(-3.8, 3.8)) | {"text": ["x", "z"]}
        frame.drag("plane", "x", self.x)
        frame.drag("plane", "z", self.z)
        if self.degree == 1:  # every factor is 1
            frame.hidden.add("weighted")

        kernel = Polynomial(self.degree, coef0=int(self.constant))
        powers, factors = polynomial_terms(2, kernel)
        squares = np.round(factors**2) if self.weighted else np.ones(len(factors))
        roots = [f"√{square:g} " if square > 1 else "" for square in squares]
        names = [root + name for root, name in zip(roots, monomial_names(powers), strict=True)]
        of_x, of_z = lifted(pair, kernel, self.weighted)
        terms = of_x * of_z
        long, short = without_dust(terms.sum()), without_dust(kernel(pair)[0, 1])
        show_sums(frame, names, terms, short)

        # Each feature of each point is multiplied out from scratch, and then the pairs.
        each_point = np.maximum(powers.sum(axis=1) - 1, 0).sum() + (squares > 1).sum()
        costs = {"long_cost": int(2 * each_point) + len(terms), "short_cost": self.degree + 1}
        head = [Text("feature"), Tex(r"\varphi(\x)"), Tex(r"\varphi(\z)"), Text("product")]
        agree = abs(long - short) < 1e-8
        totals = {"long": long, "short": short} if agree else told_apart(long=long, short=short)
        rows = [*zip(names, of_x, of_z, terms, strict=True), (Text("sum"), "", "", totals["long"])]
        frame.readouts = {"table": Table(head, rows), **totals, **costs}
        frame.readouts |= {"working": self.working(short), "coordinates": self.coordinates()}
        frame.summary = Text("agree" if agree else "differ", **totals, **costs)

    @staticmethod
    def coordinates() -> Table:
        rows = [(Tex(rf"\{name}"), Cell(name, 0, 0), Cell(name, 0, 1)) for name in "xz"]
        return Table((Text("point"), Text("across"), Text("up")), rows)

    def working(self, value: float) -> Tex:
        one, dot = "+ 1" if self.constant else "", without_dust(self.x @ self.z, 4)
        power = rf"{one})^{self.degree}"
        return Tex(rf"(\x \cdot \z {power} = ({dot:g} {power} = {without_dust(value, 3):g}")

    @property
    def is_plain_square(self) -> bool:
        return self.degree == 2 and self.weighted and not self.constant

    @challenge
    def cancel(self, frame: Frame) -> bool | Miss:
        smallest_term = without_dust(min((self.x * self.z) ** 2))
        total = without_dust(float(self.x @ self.z) ** 2)
        if total >= 4 * CANCELLED:
            return False
        if not self.is_plain_square:
            return smallest_term >= 1 and Miss("other_kernel")
        if smallest_term < 1:
            return Miss("challenges.cancel.small_term")
        return total < CANCELLED or Miss("challenges.cancel.nearly")

    @challenge
    def twin(self, frame: Frame) -> bool | Miss:
        features = lifted(np.array([self.x, self.z]), Polynomial(2, coef0=0), weighted=True)
        longer = np.linalg.norm(features, axis=1).max()
        gap = without_dust(float(np.linalg.norm(features[0] - features[1]) / (longer or 1)))
        apart = without_dust(float(np.linalg.norm(self.x - self.z)))
        if gap > 2 * ALIKE or apart < 1.5:
            return False
        if not self.is_plain_square:
            return Miss("other_kernel")
        if apart < 2:
            return Miss("challenges.twin.too_near")
        return gap <= ALIKE or Miss("challenges.twin.nearly", gap=Percent(gap))


def show_sums(frame: Frame, names: list[str], terms: Floats, direct: float) -> None:
    """Each term's bar starts where the last one ended. The kernel's bar lies under them all."""
    right = np.append(terms.cumsum(), direct)
    left = np.array([0, *right[:-2], 0])
    kinds = np.append(np.where(terms < 0, "subtracts", "adds"), "direct")
    rows = np.arange(len(right), dtype=float)
    for name in BARS:
        own = kinds == name
        frame.data[name] = {"y": rows[own], "left": left[own], "right": right[own]}
    low = min(0, right.min())
    span = max(right.max() - low, -low, 1)
    frame.data["names"] = {"x": np.full(len(rows), low), "y": rows, "text": [*names, "K(x, z)"]}
    frame.data["target"] = layers.curves([[(direct, -1), (direct, len(rows))]])
    frame.view("sums", x=(low - 0.4 * span, low + 1.08 * span), y=(len(rows) - 0.4, -0.6))
