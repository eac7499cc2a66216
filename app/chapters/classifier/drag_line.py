"""Sort the emails by dragging the two ends of a line."""

import numpy as np

from app.common import Frame, Labels, Text, layers, without_dust
from app.common.emails import BOX, EmailFigure, X, email_plane, y
from app.common.fields import Points
from app.common.figure import Changes, button, challenge
from app.common.plots import Plots, source
from svmlab.lines import Line

NEW_EMAILS = np.array([(2.2, 5.2), (4.4, 4.4), (6.2, 3.3), (8.4, 2.4)])


class DragLine(EmailFigure):
    ends = Points([(3.5, 7.6), (6.5, 0.3)], BOX)
    readouts = ("mistakes", "new_spam", "w", "b")

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        plot = email_plane(t)
        layers.draw_boundary(plot, t, street=False)
        layers.draw_points(plot, t)
        for label, marker, colour in layers.CLASSES:
            hollow = {"fill_color": "white", "line_color": colour, "line_width": 2, "size": 12}
            new = source(f"new_{label}")
            plot.scatter(source=new, marker=marker, legend_label=t(f"new_{label}"), **hollow)
        layers.draw_mistakes(plot, t)
        return {"plane": plot}

    def show(self, frame: Frame) -> None:
        layers.show_points(frame, X, y)
        frame.drag("plane", "ends", self.ends)

        line = Line.through(*self.ends)
        wrong = without_dust(y * line.score(X)) <= 0
        verdicts = without_dust(line.score(NEW_EMAILS))
        layers.show_boundary(frame, BOX, line, street=False)
        layers.show_points(frame, NEW_EMAILS, verdicts, "new")
        frame.data["mistake"] = layers.xy(X[wrong])

        mistakes, spam = int(wrong.sum()), int((verdicts > 0).sum())
        frame.readouts = {"mistakes": mistakes, "new_spam": spam}
        frame.readouts |= {"w": without_dust(line.w), "b": without_dust(line.b)}
        if mistakes:
            frame.summary = Text("imperfect", mistakes=mistakes, total=len(y))
        else:
            frame.summary = Text("perfect", spam=spam, new=len(NEW_EMAILS))

    @button
    def swap(self) -> Changes:
        return {"ends": self.ends[::-1]}

    @challenge
    def strict(self, frame: Frame) -> bool:
        return frame.readouts["mistakes"] == 0 and frame.readouts["new_spam"] == len(NEW_EMAILS)

    @challenge
    def lenient(self, frame: Frame) -> bool:
        return frame.readouts["mistakes"] == 0 and frame.readouts["new_spam"] == 0
