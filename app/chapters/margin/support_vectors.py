"""Edit the emails under the widest street, and find out which of them hold it in place."""

import math

import numpy as np

import svmlab
from app.chapters.margin.shared import draw_comparison
from app.common import Frame, Labels, Text, layers, palette, without_dust
from app.common.emails import BOX, EMAILS, THREE_EMAILS, email_plane, widest
from app.common.fields import Points, split_labels
from app.common.figure import Changes, button, challenge
from app.common.plots import Plots, source
from app.common.worked import WorkedFigure, draw_letters
from svmlab.arrays import Floats
from svmlab.lessons.polygons import convex_hull


class SupportVectors(WorkedFigure):
    points = Points(EMAILS, BOX, labelled=True, most=100)
    readouts = ("support_count", "width", "w", "b")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = email_plane(t)
        layers.draw_boundary(plot, t)
        draw_comparison(plot, t, "before")
        bands = source("bands", "xs", "ys", "colour")
        look = {"color": "colour", "fill_alpha": 0.15, "line_width": 2}
        plot.patches("xs", "ys", source=bands, legend_label=t("bands"), **look)
        layers.draw_points(plot, t)
        layers.draw_rings(plot, t)
        draw_letters(plot)
        return {"plane": plot}

    def show(self, frame: Frame) -> None:
        frame.hidden = {"before", "bands"}
        try:
            model = self.solve(frame, C=math.inf)
        except svmlab.NotSeparableError:
            self.show_bands(frame)
            raise
        layers.show_boundary(frame, BOX, model.line)
        frame.data["support"] = layers.xy(model.X[model.support])

        preset = self.preset()
        first = svmlab.fit(*split_labels(preset), C=math.inf)
        if not np.allclose([*model.w, model.b], [*first.w, first.b], atol=1e-6):
            frame.data["before"] = layers.curves(layers.contour(BOX, first.line))
            frame.hidden.remove("before")
        held, width = len(model.support), 2 * model.margin
        frame.readouts |= {"support_count": held, "width": width}
        frame.readouts |= {"w": without_dust(model.w, 8), "b": without_dust(model.b, 8)}
        if "before" in frame.data:
            verdict = "moved"
        else:
            verdict = "untouched" if np.array_equal(self.points, preset) else "stayed"
        frame.summary = Text(verdict, held=held, total=len(self.points), width=width)

    def show_bands(self, frame: Frame) -> None:
        """Why there is no street: the rubber bands round the two classes meet."""
        bands = [convex_hull(self.points[self.points[:, 2] == sign, :2]) for sign in (1, -1)]
        frame.data["bands"] = layers.curves(bands) | {
            "colour": [palette.POSITIVE, palette.NEGATIVE]
        }
        frame.hidden = {"before", "boundary", "boundary_edges", "support"}

    def preset(self) -> Floats:
        """The set of emails that the reader's points grew out of."""
        return max(EMAILS, THREE_EMAILS, key=self.kept_from)

    def kept_from(self, preset: Floats) -> int:
        return int((preset[:, None] == self.points).all(axis=2).any(axis=1).sum())

    @button
    def keep_support(self) -> Changes:
        return {"points": self.points[self.solve(Frame(), C=math.inf).support]}

    @challenge
    def unmoved(self, frame: Frame) -> bool:
        preset = self.preset()
        if "before" in frame.data or not np.array_equal(self.points[:, 2], preset[:, 2]):
            return False
        return bool(np.linalg.norm(self.points - preset, axis=1).max() >= 1 - 1e-9)

    @challenge
    def wider(self, frame: Frame) -> bool:
        one_removed = len(self.points) == self.kept_from(EMAILS) == len(EMAILS) - 1
        return one_removed and frame.readouts["width"] > 2 * widest().margin + 1e-6
