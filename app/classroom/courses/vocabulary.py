"""The names that a check may use: a figure's numbers, switches and choices."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from app.common.figure import Figure
from app.common.frame import Frame
from app.common.tasks import NoTasks
from app.common.text import Withheld

KIND_OF_FIELD = {"number": "number", "integer": "number", "step": "number", "point": "pair"} | {
    "switch": "truth",
    "choice": "text",
    "text": "text",
}

LATE = {
    "words": {
        *("kkt.allowed", "graph-kernel.exam", "cost.time", "spectral-bias.gap"),
        *("bias-variance.gap", "double-descent.gap", "learning-stages.gap"),
        *("net-learning-curve.gap", "alignment.easy_gap", "alignment.chosen_gap"),
        *("noisy-labels.plain_gap", "noisy-labels.shifted_gap"),
        *("forces.solver", "smo.solver", "conics.curve", "string-kernel.verdict", "losses.pushing"),
    },
    "pair": {
        *("smo.before", "smo.after", "cv-grid.best_setting", "workbench.w", "feature-lift.centre"),
    },
    "truth": {"kernel-cousins.parted"},
}
"""The read-outs that a figure starts without and that are not numbers. Computing every figure to
find out would take many seconds, so a test does that instead."""


class Name(NamedTuple):
    label: str
    """The field or read-out that it belongs to."""
    kind: str
    """One of "number", "truth" and "text"."""
    options: tuple[str, ...] = ()


@cache
def vocabulary(figure: type[Figure]) -> dict[str, Name]:
    """A pair, such as w, gives the two numbers w_1 and w_2."""
    names: dict[str, Name] = {}
    for key, name in (*_readouts(figure), *_fields(figure)):
        if name.kind == "pair":
            names |= {f"{key}_{n}": Name(key, "number") for n in (1, 2)}
        else:
            names[key] = name
    return names


def _fields(figure: type[Figure]) -> Iterator[tuple[str, Name]]:
    for key, field in figure.fields().items():
        kind, spec = KIND_OF_FIELD.get(field.kind), field.spec
        if kind and not spec.get("local") and (spec["control"] or kind in ("number", "pair")):
            yield key, Name(key, kind, tuple(spec.get("options", ())))


def _readouts(figure: type[Figure]) -> Iterator[tuple[str, Name]]:
    """Told apart by the default frame, or by `LATE` if it leaves them for later."""
    default = figure()
    default.tasks = NoTasks()
    shown = default.frame().readouts
    for key in figure.readouts:
        match shown.get(key):
            case bool() | np.bool_():
                yield key, Name(key, "truth")
            case None:
                id = f"{figure.slug()}.{key}"
                kind = next((kind for kind, ids in LATE.items() if id in ids), "number")
                if kind != "words":
                    yield key, Name(key, kind)
            case Real() | Withheld():
                yield key, Name(key, "number")
            case value if _is_pair(value):
                yield key, Name(key, "pair")


def _is_pair(value: Any) -> bool:
    listed = isinstance(value, tuple | np.ndarray) and len(value) == 2
    return listed and all(isinstance(each, Real) for each in value)


def values(names: Mapping[str, Name], figure: Figure, frame: Frame) -> dict[str, Any]:
    """A read-out counts only while it shows a number, so a check learns nothing that is sealed."""
    found = {}
    for key, name in names.items():
        if name.label in figure.fields():
            value = getattr(figure, name.label)
        else:
            value = None if name.label in frame.hidden else frame.readouts.get(name.label)
        if key != name.label:
            value = value[int(key[-1]) - 1] if _is_pair(value) else None
        if name.kind == "text":
            found[key] = value
        elif isinstance(value, Real | np.bool_) and not math.isnan(value):
            found[key] = float(value)
    return found
