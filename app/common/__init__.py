"""What a figure's author imports. Most need only the names below, `layers` and `palette`."""

from app.common.fields import (
    Choice,
    Choices,
    Integer,
    Number,
    Pick,
    Point,
    Points,
    Step,
    Switch,
    TextBox,
    Upload,
)
from app.common.figure import Changes, Figure, action, button, challenge, on_change, on_tap
from app.common.frame import Cell, Download, Frame, Lines, Link, Table, Tex
from app.common.labels import Labels
from app.common.numerals import Percent, number, without_dust
from app.common.plots import Box, Plot, Plots, chart, plane, source
from app.common.text import FigureError, Miss, Text
from svmlab import moved

__all__ = [
    "Box",
    "Cell",
    "Changes",
    "Choice",
    "Choices",
    "Download",
    "Figure",
    "FigureError",
    "Frame",
    "Integer",
    "Labels",
    "Lines",
    "Link",
    "Miss",
    "Number",
    "Percent",
    "Pick",
    "Plot",
    "Plots",
    "Point",
    "Points",
    "Step",
    "Switch",
    "Table",
    "Tex",
    "Text",
    "TextBox",
    "Upload",
    "action",
    "button",
    "challenge",
    "chart",
    "number",
    "on_change",
    "on_tap",
    "plane",
    "source",
    "without_dust",
]

moved.keep_old_names(__name__)
