"""Everything that a figure shows for one state."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from app.common.text import FigureError, Text
from svmlab.errors import InputError


class Tex(str):
    """A formula for a read-out or a table. Never put a reader's text in one."""


class Lines(list[Any]):
    """Sentences for a display, each on a line of its own."""


class Prose(Lines):
    """Paragraphs for a display, with `$TeX$` in them. Never put a reader's text in one."""


class Link(NamedTuple):
    """A read-out that leads to a page of the course: `Link(Text("smo"), "dual#smo")`."""

    label: Text
    place: str


class Cell(NamedTuple):
    """A coordinate of a `Points` field, or in row 0 of a `Point`, as a box to type in."""

    field: str
    row: int
    column: int


class Table(NamedTuple):
    head: Sequence[Any]
    rows: Sequence[Sequence[Any]]


class LegendEntry(NamedTuple):
    """A legend entry that depends on the data, such as the name of a class."""

    symbol: str
    colour: str
    label: Text | str


class Download(NamedTuple):
    """What an action returns to hand the reader a file."""

    name: str
    content: bytes


@dataclass
class Frame:
    """Whatever a frame leaves out is cleared, so the picture depends on the state alone."""

    data: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Columns, by the name of their source."""
    properties: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Property values, by the name of their Bokeh model."""
    readouts: dict[str, Any] = field(default_factory=dict)
    """Numbers, `Percent`, `Text`, `Tex`, `Table`, or strings that are shown as they are."""
    summary: Text | None = None
    """One sentence on what the picture shows."""
    notes: list[Text | str] = field(default_factory=list)
    hidden: set[str] = field(default_factory=set)
    """Controls, buttons, read-outs and plots by name, and legend entries by their source's."""
    options: dict[str, dict[str, Any]] = field(default_factory=dict)
    """For a `Pick` or `Choices` field, each option's label."""
    chosen: dict[str, Any] = field(default_factory=dict)
    """For such a field, what to show as chosen while it is empty. For a `TextBox`, what to show
    in the place of its text, until the reader types."""
    last_step: int | None = None
    handles: list[dict[str, Any]] = field(default_factory=list)
    scenes: dict[str, dict[str, Any]] = field(default_factory=dict)

    # Filled in by Figure.frame.
    error: InputError | FigureError | None = None
    solved: list[str] = field(default_factory=list)
    unfinished: bool = False
    """The figure stopped at a result that it needs, so the rest of the old picture stays."""
    misses: dict[str, Text] = field(default_factory=dict)
    """Why a challenge that looks solved is not."""

    legend: list[LegendEntry] = field(default_factory=list)
    """Entries to put before those of the drawing."""

    draft: bool = False
    """The reader is in mid-gesture, and a whole frame follows as soon as they pause."""
    put_off: set[str] = field(default_factory=set)
    """What a draft leaves as it was, dimmed: read-outs, plots, "summary", "notes" or "handles".
    It starts with the fold-outs that are closed. A frame that puts anything off is not judged."""

    def drag(
        self,
        plot: str,
        target: str | tuple[str, str],
        at: ArrayLike,
        *,
        axes: str = "xy",
        label: str | None = None,
        quiet: bool = False,
        remove: str | None = None,
        tips: Sequence[str] = (),
    ) -> None:
        """Put a handle at each position in `at`.

        `target` is what a move changes: a `Point` or `Points` field; a `Number` field, with `axes`
        "x" or "y"; two `Number` fields; or an action that takes (index, x, y). `quiet` handles
        show only when pointed at. `remove` names the action that Delete fires with the index.
        `tips` are shown on hovering, one a handle.

        A draft may put off "handles" if all are quiet: the one that is held moves by itself.
        """
        if "handles" in self.put_off:
            return
        targets = [target] if isinstance(target, str) else list(target)
        positions = np.array(at, ndmin=2, copy=None)
        self.handles.append(
            {
                "plot": plot,
                "targets": targets,
                "at": positions[:, :2].tolist() if positions.size else [],
                "axes": axes,
                "label": Text(label or targets[0]),
                "quiet": quiet,
                "remove": remove,
                "tips": list(tips),
            }
        )

    def hide_empty(self, *sources: str) -> None:
        """Take these sources out of the legend if, so far, they have nothing to show."""
        for name in sources:
            if not any(map(len, self.data.get(name, {}).values())):
                self.hidden.add(name)

    def view(self, plot: str, **ranges: tuple[float, float]) -> None:
        """Set a plot's ranges: `view("curve", y=(0, 2))`."""
        for axis, (start, end) in ranges.items():
            self.properties[f"{plot}.{axis}_range"] = {"start": float(start), "end": float(end)}

    def label_axes(self, plot: str, **labels: Text | str) -> None:
        """Set a plot's axis labels: `label_axes("plane", x=name)`."""
        for axis, label in labels.items():
            if isinstance(label, str):  # a zero-width space stops Bokeh from reading it as TeX
                label = re.sub(r"([$\\])", "\\1\u200b", label)
            self.properties[f"{plot}.{axis}_axis"] = {"axis_label": label}
