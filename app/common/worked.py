"""A base for figures in which a reader can check a pencil-and-paper solution."""

import math

import numpy as np

from app.common import layers
from app.common.editing import EditableFigure
from app.common.emails import THREE_EMAILS, EmailFigure
from app.common.fields import split_labels
from app.common.figure import Changes, button
from app.common.frame import Cell, Frame, Table, Tex
from app.common.limits import NO_STREET
from app.common.numerals import without_dust
from app.common.plots import Plot
from app.common.text import FigureError, Text
from svmlab import Model

LETTERS = ("A", "B", "D")
"""What the text calls the three emails. C is the price of slack."""

HEAD = (
    Text("point"),
    Tex("x_1"),
    Tex("x_2"),
    Text("class"),
    Tex(r"y\,f(\x)"),
    Tex(r"\slack{\xi}"),
    Tex(r"\force{\alpha}"),
)


def draw_letters(plot: Plot) -> None:
    """The names of the three emails, which `WorkedFigure.show_table` fills in."""
    layers.draw_words(plot, "letters", x_offset=16, y_offset=-16, text_font_style="bold")


class WorkedFigure(EditableFigure, EmailFigure):
    """Editable points, with a table of their numbers and the three emails as a preset."""

    foldouts = ("table",)

    @button
    def three_emails(self) -> Changes:
        return {"points": THREE_EMAILS}

    def solve(self, frame: Frame, C: float = math.inf) -> Model:
        """Show the points and their table, and fit a line. If that fails, both stay editable."""
        self.show_table(frame)
        model = self.warm_fit(*self.show_points(frame), C=C)
        self.show_table(frame, model)
        if model.margin > NO_STREET:
            raise FigureError("no_street")
        return model

    def show_table(self, frame: Frame, model: Model | None = None) -> None:
        X, y = split_labels(self.points)
        lettered = y.tolist() == THREE_EMAILS[:, 2].tolist()
        if lettered:
            frame.data["letters"] = layers.xy(X) | {"text": LETTERS}
        if "table" in frame.put_off:
            return
        solution = np.full((len(y), 3), None)
        if model is not None:
            products = without_dust(y * model.decision_function(X), 6)
            solution = np.column_stack([products, model.slack, model.alpha])
        names = LETTERS if lettered else range(1, len(y) + 1)
        marks = ["▲ +1" if label > 0 else "● −1" for label in y]
        rows = [
            [name, Cell("points", i, 0), Cell("points", i, 1), marks[i], *solution[i]]
            for i, name in enumerate(names)
        ]
        frame.readouts["table"] = Table(HEAD, rows)
