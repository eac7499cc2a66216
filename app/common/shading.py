"""Scores as a smooth field of colour. They are sent on a coarse grid, which field.js fills in."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from bokeh.models import ColumnDataSource, LinearColorMapper

from app.common import palette
from app.common.plots import Box, Plot, source
from svmlab.arrays import Floats

SIDE = 56
STEPS = 32
"""To a score of 1, so that a byte holds all the scores that the eye can tell apart."""
DEEPEST = 0.34


def smoothed(name: str, *columns: str) -> ColumnDataSource:
    """A source with a column `image`, whose values stand at the points of a grid, not in cells."""
    field = source(name, "image", *columns)
    field.tags = ["field"]
    return field


def draw(plot: Plot, name: str) -> None:
    """Nothing at a score of 0, and each class's colour ever deeper on its own side."""
    depths = DEEPEST * np.tanh(np.arange(-127, 128) / STEPS / 3)
    colours = [
        f"{palette.POSITIVE if depth > 0 else palette.NEGATIVE}{round(255 * abs(depth)):02x}"
        for depth in depths
    ]
    mapper = LinearColorMapper(palette=colours, low=-127.5, high=127.5)
    field = smoothed(name, "x", "y", "dw", "dh", "blank")
    plot.image("image", "x", "y", "dw", "dh", source=field, color_mapper=mapper)


def columns(
    box: Box, scores: Floats, axes: Sequence[Floats], is_paved: bool, has_scale: bool
) -> dict[str, Any]:
    """A paved street is left blank. If a score of 1 means nothing, the largest is 3."""
    unit = STEPS if has_scale else 3 * STEPS / (np.fmax.reduce(np.abs(scores), axis=None) or 1)
    if scores.shape == (2, 2):  # a flat function's corners, which must not be cut off
        image = scores * unit
    else:
        even = unit * _resampled(_resampled(scores, *axes[1:]).T, *axes[:1]).T
        image = np.where(np.isnan(even), 0, np.rint(even).clip(-127, 127)).astype(np.int8)
    (left, right), (bottom, top) = box
    place = {
        "x": left,
        "y": bottom,
        "dw": right - left,
        "dh": top - bottom,
        "blank": is_paved * unit,
    }
    return {"image": [image]} | {name: [float(value)] for name, value in place.items()}


def _resampled(rows: Floats, places: Floats | None = None) -> Floats:
    """`SIDE` evenly spaced rows, from any that lie at `places`."""
    if len(rows) == SIDE and places is None:
        return rows
    numbers = np.arange(len(rows), dtype=float)
    places = numbers if places is None else places
    wanted = np.interp(np.linspace(places[0], places[-1], SIDE), places, numbers)
    below = np.minimum(wanted.astype(np.intp), len(rows) - 2)
    share = (wanted - below)[:, None]
    return (1 - share) * rows[below] + share * rows[below + 1]
