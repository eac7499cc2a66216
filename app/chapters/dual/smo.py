"""Sequential minimal optimization, one pair of pushes at a time."""

import numpy as np

from app.chapters.dual.runs import DATA, MOST_STEPS, Run, run
from app.common import Frame, Labels, Miss, Text, layers, palette, without_dust
from app.common.emails import BOX, EmailFigure, email_plane
from app.common.fields import Choice, Number, Step, split_labels
from app.common.figure import Changes, challenge, on_change
from app.common.plots import Box, Plots, chart, plane, source
from svmlab.lessons.duality import dual_objective

UNIT_BOX = Box((-0.25, 1.25), (-0.1, 1.1))
HILL_HEIGHTS = (-0.7, 1.5)
"""0 is the floor before the step, and 1 the floor after it."""
SHORTEST_STEP = 0.3
"""The close-ups zoom in until a step is this long, where the box is 1 across."""


class Smo(EmailFigure):
    step = Step(2, MOST_STEPS, per_second=2)
    C = Number(0.3, (0.01, 1), log=True)
    data = Choice("sixteen", list(DATA))
    readouts = ("before", "after", "objective", "optimum", "solver")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = email_plane(t)
        layers.draw_boundary(plot, t)
        discs = {"fill_color": palette.FORCE, "fill_alpha": 0.3, "line_color": None}
        pushes = source("pushes", "x", "y", "size")
        plot.scatter(source=pushes, size="size", legend_label=t("pushes"), **discs)
        layers.draw_points(plot, t, size=8)
        layers.draw_rings(plot, t, "pair", palette.INK, size=27, line_width=1.2)
        layers.draw_words(plot, "names", x_offset=20, y_offset=-12, text_font_style="bold italic")

        climb = chart(Box((0, 1), (0, 1)), t("step"), t("objective_axis"), aspect=1.25)
        climb.xaxis.ticker.min_interval = 1
        target = {"color": palette.MUTED, "line_dash": palette.DOTTED, "line_width": 2}
        layers.draw_curves(climb, "target", legend_label=t("target"), **target)
        climb.line("x", "y", source=source("climb"), color=palette.INK, line_width=2)
        new = {"marker": "diamond", "color": palette.INK, "size": 13}
        climb.scatter(source=source("climb_new"), **new)

        box = plane(UNIT_BOX, t("first_axis"), t("second_axis"))
        box.quad(left=0, right=1, bottom=0, top=1, color=palette.FORCE, fill_alpha=0.06)
        box.axis.ticker, box.axis.major_label_overrides = [0, 0.5, 1], {0.5: "C/2", 1: "C"}
        hill = chart(
            Box(UNIT_BOX.x, HILL_HEIGHTS), t("first_axis"), t("objective_axis"), aspect=1.25
        )
        hill.yaxis.ticker = [0, 1]
        hill.yaxis.major_label_overrides = {0: t("floor_before"), 1: t("floor_after")}
        hill.xaxis.ticker, hill.xaxis.major_label_overrides = [0, 0.5, 1], {0.5: "C/2", 1: "C"}
        for view, name in ((box, "segment"), (hill, "hill")):
            allowed = {"color": palette.FORCE, "line_width": 3, "legend_label": t("segment")}
            layers.draw_curves(view, name, **allowed)
            old = {"marker": "square", "fill_color": "white", "line_color": palette.INK, "size": 9}
            view.scatter(source=source(f"{name}_old"), legend_label=t("old"), **old)
            view.scatter(source=source(f"{name}_new"), legend_label=t("new"), **new)
            layers.draw_words(
                view, f"{name}_words", text_align="left", background_fill_color="white"
            )
        return {"plane": plot, "climb": climb, "box": box, "hill": hill}

    def show(self, frame: Frame) -> None:
        X, y = split_labels(DATA[self.data])
        found = self.need(run, self.data, self.C)
        frame.last_step = last = len(found.pairs)
        step = min(self.step, last)
        alpha, objective = found.alphas[step], found.objectives[step]
        layers.show_points(frame, X, y)
        frame.data["pushes"] = layers.xy(X) | {"size": 36 * np.sqrt(alpha / found.alphas.max())}
        frame.data["climb"] = {"x": np.arange(step + 1), "y": found.objectives[: step + 1]}
        frame.data["climb_new"] = layers.xy((step, objective))
        frame.data["target"] = layers.curves([[(0, found.optimum), (last, found.optimum)]])
        heights = (-0.04 * found.optimum, 1.1 * found.optimum)
        frame.view("climb", x=(-0.04 * last, 1.04 * last), y=heights)
        frame.readouts = {"objective": objective, "optimum": found.optimum, "solver": found.solver}
        if step == 0:
            frame.summary = Text("start")
            return

        layers.show_boundary(frame, BOX, found.lines[step])
        self.show_move(frame, found, step)
        i, j = found.pairs[step - 1]
        frame.summary = Text(
            "finished" if step == last and found.converged else "moved",
            step=step,
            how=Text("same_class" if y[i] == y[j] else "both_classes"),
            end=Text(self.ending(found, step)),
        )

    def show_move(self, frame: Frame, found: Run, step: int) -> None:
        """Show the pair's segment and the objective along it, close enough to see the step."""
        X, y = split_labels(DATA[self.data])
        pair, segment = found.pairs[step - 1], found.segments[step - 1]
        frame.data["pair"] = layers.xy(X[pair])
        frame.data["names"] = layers.xy(X[pair]) | {"text": ["i", "j"]}
        old, new = found.alphas[step - 1 : step + 1, pair] / self.C
        zoom = max(int(SHORTEST_STEP / abs(new[0] - old[0])), 1)
        corners = np.transpose(UNIT_BOX)
        if zoom > 1:
            corners = (old + new) / 2 + (corners - 0.5) / zoom
        across, up = corners.T.tolist()
        frame.view("box", x=across, y=up)
        frame.view("hill", x=across)

        first, last = np.clip(segment[:, 0] / self.C, *across)
        shares = (np.linspace(first, last, 41) - old[0]) / (new[0] - old[0])
        trials = np.tile(found.alphas[step], (len(shares), 1))
        trials[:, pair] = self.C * (old + shares[:, None] * (new - old))
        before, after = found.objectives[step - 1 : step + 1]
        gains = np.array([dual_objective(X, y, trial) for trial in trials]) - before
        hill = np.column_stack([trials[:, pair[0]] / self.C, gains / (after - before)])
        frame.data |= {"segment": layers.curves([segment / self.C]), "hill": layers.curves([hill])}
        for name, readout, pushes, height in (("old", "before", old, 0), ("new", "after", new, 1)):
            frame.readouts[readout] = pushes * self.C
            frame.data[f"segment_{name}"] = layers.xy(pushes)
            frame.data[f"hill_{name}"] = layers.xy((pushes[0], height))
        left, top = 0.97 * corners[0] + 0.03 * corners[1], 0.07 * corners[0] + 0.93 * corners[1]
        gain = Text("gain", gain=float(after - before))
        frame.data["hill_words"] = layers.xy((left[0], 1.33)) | {"text": [gain]}
        if zoom > 1:
            words = Text("zoomed", times=zoom)
            frame.data["segment_words"] = layers.xy((left[0], top[1])) | {"text": [words]}

    def ending(self, found: Run, step: int) -> str:
        """What ended this move: the top of the parabola, the side of the box, or both at once."""
        X, y = split_labels(DATA[self.data])
        pair = found.pairs[step - 1]
        before, after = found.alphas[step - 1 : step + 1, pair]
        if not np.isin(after, (0, self.C)).any():
            return "at_top"
        slopes = 1 - y[pair] * (X[pair] @ found.lines[step].w)  # of the floor, along each push
        still_climbing = without_dust(float(slopes @ np.sign(after - before))) > 0
        return "at_wall" if still_climbing else "at_both"

    @on_change("data")
    def restart(self) -> Changes:
        return {"step": 0}

    @challenge
    def cut_short(self, frame: Frame) -> bool | Miss:
        found = self.need(run, self.data, self.C)
        if min(self.step, len(found.pairs)) != 1:
            return False
        ending = self.ending(found, 1)
        return Miss("challenges.cut_short.at_both") if ending == "at_both" else ending == "at_wall"
