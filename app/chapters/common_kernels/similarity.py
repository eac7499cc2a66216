"""What each kernel thinks is similar to one point z."""

import numpy as np
from bokeh.models import LinearColorMapper

from app.common import Frame, Labels, Miss, Text, layers, palette, shading, without_dust
from app.common.fields import Choice, Integer, Number, Point
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, chart, plane, source
from svmlab.kernels import RBF, Kernel, Linear, Polynomial, Sigmoid

BOX = Box((-3, 3), (-3, 3))
LEVELS = np.array([0.25, 0.5, 0.75])
DIALS = {"linear": set(), "polynomial": {"degree"}, "rbf": {"gamma"}, "sigmoid": {"gamma"}}


class Similarity(Figure):
    kernel = Choice("rbf", list(DIALS))
    gamma = Number(0.5, (0.05, 20), log=True)
    degree = Integer(2, (1, 4))
    z = Point((1, 0.5), BOX)
    x = Point((-0.4, 1), BOX)
    readouts = ("value", "own", "distance")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        field = plane(BOX)
        colours = LinearColorMapper(palette=palette.DIVERGING, low=-1.3, high=1.3)
        place = {"x": -3, "y": -3, "dw": 6, "dh": 6}
        field.image("image", source=shading.smoothed("field"), color_mapper=colours, **place)
        for name, colour in (("above", palette.POSITIVE), ("below", palette.NEGATIVE)):
            layers.draw_curves(field, name, color=colour, legend_label=t(name))
        cut = {"color": palette.INK, "line_width": 2, "line_dash": palette.DASHED}
        field.line(source=source("cut"), legend_label=t("cut"), **cut)

        profile = chart(Box((-4, 4), (0, 1)), t("along"), "K(x, z)", aspect=1)
        profile.hspan(y=[0], line_color=palette.MUTED)
        profile.line(source=source("profile"), color=palette.INK, line_width=2.2)
        for plot, name in ((field, "pair"), (profile, "heights")):
            plot.scatter(source=source(name), size=9, color=palette.INK, line_color="white")
            layers.draw_words(
                plot, f"{name}_names", x_offset=14, y_offset=-17, text_font_style="bold"
            )
        return {"field": field, "slice": profile}

    def show(self, frame: Frame) -> None:
        kernel, pair = self.chosen(), np.array([self.z, self.x])
        frame.drag("field", "z", self.z)
        frame.drag("field", "x", self.x)

        field = kernel.weighted_grid(np.ones(1), pair[:1], *BOX.grid(layers.GRID_SIZE))
        shade = field / (np.abs(field).max() or 1)
        frame.data["field"] = {"image": [shade]}
        for name, levels in (("above", LEVELS), ("below", -LEVELS)):
            paths = layers.contours(BOX, shade, levels)
            frame.data[name] = layers.curves(paths)
            frame.hide_empty(name)

        distance = float(np.hypot(*(self.x - self.z)))
        direction = (self.x - self.z) / distance if distance else np.array([1.0, 0.0])
        reach = max(4, 1.3 * distance)
        steps = np.linspace(-reach, reach, 401)
        cut = self.z + steps[:, None] * direction
        profile = kernel(cut, [self.z])[:, 0]
        frame.data |= {"cut": layers.xy(cut), "profile": {"x": steps, "y": profile}}
        low, high = min(profile.min(), 0), max(profile.max(), 1)
        frame.view("slice", x=(-reach, reach), y=(low - (high - low) / 20, high + (high - low) / 7))

        own, value = without_dust(kernel(pair, [self.z])[:, 0])
        for name, spots in (("pair", pair), ("heights", [(0, own), (distance, value)])):
            frame.data[name] = layers.xy(spots)
            frame.data[f"{name}_names"] = layers.xy(spots) | {"text": ["z", "x"]}
        frame.readouts = {"value": value, "own": own, "distance": distance}
        shape = self.kernel if np.ptp(field) else "level"
        frame.summary = Text(f"summary.{shape}", value=value, own=own)
        frame.hidden |= {"gamma", "degree"} - DIALS[self.kernel]

    def chosen(self) -> Kernel:
        return {
            "linear": Linear(),
            "polynomial": Polynomial(self.degree),
            "rbf": RBF(self.gamma),
            "sigmoid": Sigmoid(self.gamma),
        }[self.kernel]

    @challenge
    def opposite(self, frame: Frame) -> bool | Miss:
        value, own = frame.readouts["value"], frame.readouts["own"]
        if self.kernel != "polynomial" or self.x @ self.z >= -1 or value < 0.8 * own:
            return False  # nothing but an even power can turn a negative x·z + 1 into a large K
        return bool(value > own) or Miss("challenges.opposite.nearly")
