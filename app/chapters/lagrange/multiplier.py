"""A ball in a bowl, a wall that holds it, and a push that could take the wall's place."""

import numpy as np

from app.common import Frame, Labels, Miss, Text, layers, palette, without_dust
from app.common.fields import Number
from app.common.figure import Figure, challenge
from app.common.limits import told_from, within
from app.common.plots import Box, Plots, chart, source
from svmlab.lessons.duality import WalledBowl

BOWL = Box((-2.4, 3), (-2.4, 5.4))
FLOORS = Box((-0.2, 5.2), BOWL.y)
PLACES = np.linspace(*BOWL.x, 109)
PUSHES = np.linspace(0, 5, 101)
CLOSE = 0.05
"""One notch of the slider."""


class Multiplier(Figure):
    wall = Number(1, (-2, 2), step=0.05)
    push = Number(0.6, (0, 5), step=0.05)
    readouts = ("rest", "multiplier", "cost", "floor")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        bowl = chart(BOWL, t("place_axis"), t("height_axis"), aspect=1)
        floors = chart(FLOORS, t("push_axis"), t("height_axis"), aspect=1)
        shade = {"fill_color": palette.MUTED, "fill_alpha": 0.14, "line_color": None}
        bowl.patch("x", "y", source=source("forbidden"), legend_label=t("forbidden"), **shade)
        layers.draw_curves(bowl, "face", color=palette.MUTED, line_width=4)
        heights = WalledBowl(0).lagrangian(PLACES, 0)
        bowl.line(PLACES, heights, color=palette.INK, line_width=2.5, legend_label=t("bowl"))
        tilted = {"color": palette.WEIGHT, "line_width": 2, "line_dash": palette.DASHED}
        layers.draw_curves(bowl, "tilted", legend_label=t("tilted"), **tilted)
        solid = {"color": palette.WEIGHT, "line_width": 2.5}
        layers.draw_curves(floors, "floors", legend_label=t("floors"), **solid)
        for plot in (bowl, floors):
            level = {"color": palette.INK, "line_dash": palette.DOTTED, "legend_label": t("level")}
            layers.draw_curves(plot, "level_" + ("bowl" if plot is bowl else "floors"), **level)
        arrow = {"color": palette.FORCE, "line_width": 3.5, "line_join": "round"}
        layers.draw_curves(bowl, "arrow", legend_label=t("arrow"), **arrow)
        bowl.scatter(source=source("ball"), size=16, color=palette.INK, legend_label=t("ball"))
        for plot, name in ((bowl, "bottom"), (floors, "chosen")):
            look = {"marker": "diamond", "size": 14, "color": palette.WEIGHT}
            plot.scatter(source=source(name), legend_label=t("bottom"), **look)
        return {"bowl": bowl, "floors": floors}

    def show(self, frame: Frame) -> None:
        bowl = WalledBowl(self.wall)
        place, floor = map(float, bowl.bottom(self.push))
        face = [(self.wall, height) for height in BOWL.y]
        behind = [(BOWL.x[0], height) for height in reversed(BOWL.y)]
        ball = (bowl.rest, bowl.cost)
        frame.data = {
            "forbidden": layers.xy(face + behind),
            "face": layers.curves([face]),
            "ball": layers.xy(ball),
            "arrow": layers.arrows(ball, (bowl.rest + bowl.multiplier / 4, bowl.cost)),
            "tilted": layers.curves(
                [np.column_stack([PLACES, bowl.lagrangian(PLACES, self.push)])]
            ),
            "bottom": layers.xy((place, floor)),
            "floors": layers.curves([np.column_stack([PUSHES, bowl.bottom(PUSHES)[1]])]),
            "chosen": layers.xy((self.push, floor)),
            "level_bowl": layers.curves([[(x, bowl.cost) for x in BOWL.x]]),
            "level_floors": layers.curves([[(x, bowl.cost) for x in FLOORS.x]]),
        }
        frame.drag("bowl", "wall", (self.wall, -1.5), axes="x")
        frame.drag("floors", "push", (self.push, max(floor, FLOORS.y[0])), axes="x")

        frame.readouts = {"rest": bowl.rest, "multiplier": bowl.multiplier, "cost": bowl.cost}
        frame.readouts["floor"] = without_dust(floor)
        contact = "pressing" if self.wall > 0 else "touching" if self.wall == 0 else "apart"
        excess = without_dust(self.push - bowl.multiplier)
        if abs(excess) <= CLOSE:
            verdict = "close" if excess else "matched"
        else:
            verdict = "strong" if excess > 0 else "weak"
        if floor < BOWL.y[0]:
            frame.notes = [Text("off_the_plot", floor=floor)]
        frame.summary = Text(
            "summary", wall=Text(contact, push=bowl.multiplier), yours=Text(verdict)
        )

    @challenge
    def stand_in(self, frame: Frame) -> bool | Miss:
        best = frame.readouts["multiplier"]
        if self.wall < 1.4 or not within(self.push, best, 4 * CLOSE):
            return False
        if self.wall < 1.5:
            return Miss("challenges.stand_in.wall", wall=told_from(self.wall, 1.5))
        return within(self.push, best, CLOSE) or Miss("challenges.stand_in.nearly")

    @challenge
    def touch(self, frame: Frame) -> bool | Miss:
        if max(abs(self.wall), self.push) > 2 * CLOSE:
            return False
        if self.wall > 0:
            return Miss("challenges.touch.pressing", push=frame.readouts["multiplier"])
        if self.wall < 0:
            return Miss("challenges.touch.apart", gap=-self.wall)
        return self.push == 0 or Miss("challenges.touch.pushing", push=self.push)
