"""The kinds of state a figure can have. Controls, links and checks all derive from these."""

import re
from collections.abc import Sequence
from numbers import Real
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from app.common.plots import Box
from app.common.text import FigureError
from svmlab.arrays import Floats

T = TypeVar("T")


class Field(Generic[T]):
    """One piece of state. With `control=False` only dragging or an action changes it."""

    kind: ClassVar[str]

    def __init__(self, default: Any, control: bool = True, **spec: Any) -> None:
        self.spec = {"kind": self.kind, "control": control, **spec}
        self.default = self.clean(default)

    def clean(self, value: Any) -> T:
        """The value as the figure sees it. Raises ValueError or TypeError if it is not allowed."""
        raise NotImplementedError

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, figure: Any, owner: Any = None) -> T:
        return self.default if figure is None else vars(figure).get(self.name, self.default)

    def __set__(self, figure: Any, value: Any) -> None:
        raise TypeError(f"“{self.name}” cannot be set. An action returns its changes instead.")


def plain(value: Any) -> Any:
    """A field's value as the browser holds it."""
    if isinstance(value, np.ndarray):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _is_number(value: Any) -> bool:
    return isinstance(value, (float, int, Real)) and not isinstance(value, bool)


class Number(Field[float]):
    """A slider and a box to type in.

    `zero` gives a log slider one more notch, at 0. A `local` field only changes how the browser
    draws a frame, such as the angle of a 3-D view, and sends no request.
    """

    kind = "number"

    def __init__(
        self,
        default: float,
        bounds: tuple[float, float],
        *,
        step: float | None = None,
        log: bool = False,
        zero: bool = False,
        local: bool = False,
        control: bool = True,
    ) -> None:
        super().__init__(
            default, control, bounds=bounds, step=step, log=log, zero=zero, local=local
        )

    def clean(self, value: Any) -> float:
        low, high = self.spec["bounds"]
        _require(_is_number(value) and (low <= value <= high or (self.spec["zero"] and value == 0)))
        return float(value)


class Integer(Field[int]):
    """A whole number. With `stops`, the slider visits only those values."""

    kind = "integer"

    def __init__(
        self,
        default: int,
        bounds: tuple[int, int],
        *,
        stops: Sequence[int] | None = None,
        control: bool = True,
    ) -> None:
        super().__init__(default, control, bounds=bounds, step=1, stops=stops and list(stops))

    def clean(self, value: Any) -> int:
        low, high = self.spec["bounds"]
        _require(_is_number(value) and low <= value <= high and value == int(value))
        return int(value)


class Step(Integer):
    """A place in a trace, with play buttons. The frame's `last_step` says where the trace ends."""

    kind = "step"

    def __init__(self, default: int, most: int, *, per_second: float = 3) -> None:
        super().__init__(default, (0, most))
        self.spec["per_second"] = per_second


class Switch(Field[bool]):
    kind = "switch"

    def clean(self, value: Any) -> bool:
        _require(isinstance(value, bool | np.bool_))
        return bool(value)


class Choice(Field[str]):
    """One of a few options, each labelled `<field>.<option>` or just `<option>`."""

    kind = "choice"

    def __init__(self, default: str, options: Sequence[str], *, control: bool = True) -> None:
        super().__init__(default, control, options=list(options))

    def clean(self, value: Any) -> str:
        _require(value in self.spec["options"])
        return str(value)


class Choices(Field[tuple[str, ...]]):
    """Any number of options, as tick boxes. Without `options`, each frame supplies them."""

    kind = "choices"

    def __init__(self, default: Sequence[str], options: Sequence[str] = ()) -> None:
        super().__init__(default, options=list(options))

    def clean(self, value: Any) -> tuple[str, ...]:
        _require(isinstance(value, list | tuple) and len(value) <= 1000)
        _require(all(isinstance(option, str) for option in value))
        _require(not self.spec["options"] or set(value) <= set(self.spec["options"]))
        return tuple(dict.fromkeys(value))


class Tally(Choices):
    """Things that have happened. Undo, Reset and links add to it, and never take from it."""

    MOST = 200

    def __init__(self) -> None:
        super().__init__([])
        self.spec |= {"control": False, "tally": self.MOST}


class TextBox(Field[str]):
    kind = "text"

    def __init__(
        self, default: str = "", *, longest: int = 200, control: bool = True, rows: int = 3
    ) -> None:
        super().__init__(default, control, longest=longest, rows=rows)

    def clean(self, value: Any) -> str:
        _require(isinstance(value, str))
        if len(value) > self.spec["longest"]:
            raise FigureError("text_too_long", length=len(value), most=self.spec["longest"])
        return value.encode(errors="replace").decode()  # half an emoji cannot be encoded later


class Pick(TextBox):
    """One of the options that each frame supplies, such as the columns of a file."""

    kind = "pick"


class Entry(TextBox):
    """One line of text, which is sent only by Enter or by its button, labelled `<field>_send`.

    For an empty one, the reader is told `<field>_empty`.
    """

    kind = "entry"


class Upload(Field[str]):
    """The id of a file kept in the browser, or "". `Figure.file` gives its contents."""

    kind = "upload"
    LARGEST = 10 * 2**20

    def __init__(self) -> None:
        super().__init__("", largest=self.LARGEST)

    def clean(self, value: Any) -> str:
        _require(re.fullmatch("([0-9a-f]{32})?", value))
        return str(value)


def _inside(value: Any, box: Box, columns: int) -> Floats:
    """Read-only rows whose first two columns lie in the box."""
    rows = np.array(value)
    _require(len(rows) == 0 or (rows.dtype.kind in "if" and rows.shape[1:] == (columns,)))
    rows = rows.astype(float).reshape(-1, columns)
    (left, right), (bottom, top) = box
    if not all(left <= row[0] <= right and bottom <= row[1] <= top for row in rows.tolist()):
        _require(np.isfinite(rows).all())
        raise FigureError("outside", left=left, right=right, bottom=bottom, top=top)
    rows.flags.writeable = False
    return rows


class Point(Field[Floats]):
    """A position (x, y) inside a box."""

    kind = "point"

    def __init__(self, default: Any, box: Box) -> None:
        super().__init__(default, False, box=box)

    def clean(self, value: Any) -> Floats:
        return _inside([value], self.spec["box"], 2).reshape(2)


def split_labels(points: Floats) -> tuple[Floats, Floats]:
    """X and y, from rows (x, y, ±1)."""
    return points[:, :2], points[:, 2]


class Points(Field[Floats]):
    """Rows (x, y) inside a box, or (x, y, ±1) if `labelled`.

    There are as many as in the default, or with `most`, any number up to that.
    """

    kind = "points"

    def __init__(
        self, default: Any, box: Box, *, labelled: bool = False, most: int | None = None
    ) -> None:
        count = (len(default), len(default)) if most is None else (0, most)
        super().__init__(default, False, box=box, labelled=labelled, count=count)

    def clean(self, value: Any) -> Floats:
        fewest, most = self.spec["count"]
        _require(not isinstance(value, str) and len(value) >= fewest)
        if len(value) > most:
            raise FigureError("too_many_to_edit", most=most)
        rows = _inside(value, self.spec["box"], 3 if self.spec["labelled"] else 2)
        _require(set(rows[:, 2:].ravel().tolist()) <= {-1, 1})
        return rows
