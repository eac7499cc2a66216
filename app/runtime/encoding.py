"""A frame as the JSON that the browser draws, with its words in one language."""

import json
import math
from binascii import b2a_base64
from typing import Any

import numpy as np

from app.common.contents import address, is_hidden
from app.common.frame import Cell, Frame, Lines, Link, Prose, Table, Tex
from app.common.labels import Labels
from app.common.text import Text

SHORT = 16
"""Up to this many numbers are quicker to write out than to pack."""


def encode_frame(frame: Frame, t: Labels) -> str:
    def encode(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return _array(value)
        return t.say(value) if isinstance(value, Text) else value.item()

    content = {
        "data": {
            name: {column: _column(values) for column, values in columns.items()}
            for name, columns in frame.data.items()
        },
        "properties": frame.properties,
        "readouts": {
            name: _readout(value, t)
            for name, value in frame.readouts.items()
            if name not in frame.put_off
        },
        "summary": frame.summary,
        "notes": [t.say(note) for note in frame.notes],
        "legend": [(symbol, colour, t.say(label)) for symbol, colour, label in frame.legend],
        "hidden": sorted(frame.hidden),
        "options": {
            field: [(option, t.say(label)) for option, label in options.items()]
            for field, options in frame.options.items()
        },
        "chosen": frame.chosen,
        "lastStep": frame.last_step,
        "handles": frame.handles,
        "scenes": frame.scenes,
        "error": frame.error and t.explain(frame.error),
        "solved": frame.solved,
        "misses": frame.misses,
        "unfinished": frame.unfinished,
        "putOff": sorted(frame.put_off),
    }
    return json.dumps(
        content, default=encode, allow_nan=False, check_circular=False, separators=(",", ":")
    )


def _column(values: Any) -> Any:
    """Numbers go as an array, where NaN, which makes a gap in a line, is allowed."""
    if isinstance(values, np.ndarray):
        return list(values) if values.ndim > 1 else _array(values)
    values = list(values)
    if not (values and isinstance(values[0], float)):
        return values
    is_plain = len(values) == 1 and math.isfinite(values[0])
    return values if is_plain else _array(np.array(values))


def _array(array: np.ndarray) -> Any:
    if array.dtype.kind not in "fiub":
        return array.tolist()
    if array.ndim == 1 and len(array) <= SHORT and array.dtype.kind != "b":
        numbers = array.tolist()
        if math.isfinite(sum(numbers)):
            return numbers
    return _pack(array)


def _pack(array: np.ndarray) -> dict[str, Any]:
    """An array as its bytes. Images need no more than single precision."""
    if array.ndim > 1 and array.dtype == np.int8:
        packed = array
    elif array.ndim > 1:
        packed = np.minimum(np.maximum(array, -3e38), 3e38).astype("<f4")
    else:
        packed = array.astype("<f4" if array.dtype == np.float32 else "<f8", copy=False)
    return {"bytes": b2a_base64(packed.tobytes(), newline=False).decode(), "shape": array.shape}


def _readout(value: Any, t: Labels) -> dict[str, Any]:
    match value:
        case float() | int() | np.number() if not isinstance(value, bool) and math.isfinite(value):
            return {"text": t.say(value), "value": float(value)}
        case Table(head, rows):
            cells = [[_readout(cell, t) for cell in row] for row in (head, *rows)]
            return {"head": cells[0], "rows": cells[1:]}
        case Prose():
            return {"prose": "\n".join(map(t.say, value))}
        case Lines():
            return {"text": "\n".join(map(t.say, value))}
        case Link(label, place) if is_hidden(place.partition("#")[0]):
            return {"text": t.say(label)}
        case Link(label, place):
            chapter, mark, anchor = place.partition("#")
            return {"text": t.say(label), "href": address(chapter, t.language) + mark + anchor}
        case Cell():
            return {"cell": list(value)}
        case Tex():
            return {"tex": str(value)}
    return {"text": t.say(value)}
