"""A network's units, and its tangent kernel as the effect of one training step."""

import numpy as np

from app.common import Frame, Labels, Miss, Percent, Text, layers, palette
from app.common.fields import Integer, Number
from app.common.figure import Figure, challenge
from app.common.plots import Box, Plots, chart, source
from svmlab.networks import WIDTHS, TangentView, tangent_view

UNITS = Box((-3, 3), (-5, 5))
KERNEL = Box((-3, 3), (-1.5, 7))
WIDEST_ON_THE_SPOT = 3000
DOT_EVERY = 5


class TangentFeatures(Figure):
    z = Number(1, (-2, 2), step=0.05)
    width = Integer(30, (10, 10_000), stops=WIDTHS)
    rate = Number(0.09, (0.01, 2), log=True)
    seed = Integer(0, (0, 99))
    readouts = ("step_gap", "limit_gap")
    main_plot = "kernel"

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        units = chart(UNITS, t("input_axis"), t("output_axis"))
        off = {"color": palette.MUTED, "line_dash": palette.DOTTED, "line_alpha": 0.6}
        layers.draw_curves(units, "off", legend_label=t("off"), **off)
        layers.draw_curves(units, "on", color=palette.NEGATIVE, alpha=0.6, legend_label=t("on"))
        bold = {"color": palette.INK, "line_width": 3}
        units.line(source=source("output"), legend_label=t("output"), **bold)

        kernel = chart(KERNEL, t("input_axis"), "K(x, z)")
        dashed = {"color": palette.WEIGHT, "line_width": 2.5, "line_dash": palette.DASHED}
        kernel.line(source=source("limit"), legend_label=t("limit"), **dashed)
        own = {"color": palette.POSITIVE, "line_width": 2.5}
        kernel.line(source=source("own"), legend_label=t("own"), **own)
        dots = {"color": palette.INK, "size": 5}
        kernel.scatter(source=source("effect"), legend_label=t("effect"), **dots)
        for name, plot in ("units", units), ("kernel", kernel):
            plot.vspan("x", source=source(f"{name}_z", "x"), line_color=palette.MUTED)
        return {"units": units, "kernel": kernel}

    def show(self, frame: Frame) -> None:
        frame.drag("kernel", "z", (self.z, 0), axes="x")
        frame.data["units_z"] = frame.data["kernel_z"] = {"x": [self.z]}
        view = self.view()
        x, active = view.grid, np.array(view.active)
        for name, units in ("on", view.units[active]), ("off", view.units[~active]):
            frame.data[name] = {"xs": [x] * len(units), "ys": list(units)}
        frame.data["output"] = {"x": x, "y": view.output}
        frame.data["limit"] = {"x": x, "y": view.limit}
        frame.data["own"] = {"x": x, "y": view.own}
        frame.data["effect"] = {"x": x[::DOT_EVERY], "y": view.step_effect[::DOT_EVERY]}

        curves = np.array([view.own, view.limit, view.step_effect, np.zeros_like(x)])
        frame.view("kernel", y=(min(-1, 1.1 * curves.min()), max(5, 1.1 * curves.max())))
        gaps = {"step_gap": Percent(view.step_gap), "limit_gap": Percent(view.limit_gap)}
        frame.readouts = dict(gaps)
        frame.summary = Text("summary", width=self.width, z=self.z, **gaps)

    def view(self) -> TangentView:
        settings = self.z, self.width, self.seed, self.rate
        if self.width > WIDEST_ON_THE_SPOT:
            return self.need(tangent_view, *settings)
        return tangent_view(*settings)

    @challenge
    def giant_step(self, frame: Frame) -> bool | Miss:
        of_allowance = max(frame.readouts["step_gap"] / 0.005, frame.readouts["limit_gap"] / 0.1)
        if self.rate < 0.8 or of_allowance > 1.5:
            return False
        if self.rate < 1:
            return Miss("challenges.giant_step.timid")
        return of_allowance <= 1 or Miss("challenges.giant_step.nearly")
