"""A 3-D view. Python lists what is in it; the browser turns, sorts and draws it."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from app.common import layers, palette
from app.common.frame import Frame
from app.common.plots import Box, Plot, board, source
from svmlab.arrays import Floats
from svmlab.lines import Line

VIEW = Box((-1.6, 1.6), (-1.6, 1.6))


def space(view: Box = VIEW, **layout: Any) -> Plot:
    """A view of the cube [−1, 1]³. Its figure needs `local` fields `azimuth` and `elevation`."""
    plot = board(view, **layout)
    plot.tags[0]["space"] = True
    columns = ("fill_color", "fill_alpha", "line_color", "line_alpha", "line_width")
    faces = source("scene", "xs", "ys", *columns)
    plot.patches("xs", "ys", source=faces, line_join="round", **{name: name for name in columns})
    layers.draw_words(plot, "scene_words")
    return plot


def mesh(grid: Floats) -> Floats:
    """The four-cornered faces between a grid of points, of shape (rows, columns, 3)."""
    corners = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return np.stack(corners, axis=2).reshape(-1, 4, 3)


def steps(path: Floats) -> Floats:
    """A path as short segments, so that each is drawn at its own depth."""
    return np.stack([path[:-1], path[1:]], axis=1)


def clip(faces: Floats, cut: Line) -> list[Floats]:
    """The parts of some convex faces that lie on the positive side of a plane."""
    scores = faces @ cut.w + cut.b
    whole, some = (scores >= 0).all(axis=1), (scores > 0).any(axis=1)
    return [*faces[whole & some], *_clip_crossing(faces[some & ~whole], scores[some & ~whole])]


def _clip_crossing(faces: Floats, scores: Floats) -> list[Floats]:
    """Each corner may give two: where the side that leads to it crosses the plane, and itself."""
    before = np.arange(faces.shape[1]) - 1
    crosses = scores[:, before] * scores < 0
    share = scores / np.where(crosses, scores - scores[:, before], 1)
    crossings = faces + share[..., None] * (faces[:, before] - faces)
    kept = np.stack([crosses, scores >= 0], axis=2)
    corners = np.stack([crossings, faces], axis=2)[kept]
    ends = kept.sum(axis=(1, 2)).cumsum().tolist()
    return [corners[start:end] for start, end in pairwise([0, *ends])]


class Scene:
    """Shapes are sorted by their centres, so keep them small, and `clip` any that cross.

    One large face can lie in the plane `divider`: all that is behind it is drawn first.
    """

    def __init__(self, divider: Line | None = None) -> None:
        self._divider = divider and [*divider.w / divider.norm, divider.b / divider.norm]
        self._groups: list[dict[str, Any]] = []
        self._words: list[tuple[Any, ...]] = []

    def faces(
        self, polygons: Iterable[ArrayLike], colour: str, alpha: float, line_alpha: float = 0.0
    ) -> None:
        """Like tinted glass: `alpha` is for a face seen head on, and it darkens at a slant."""
        self._add(polygons, fill=colour, alpha=alpha, line=colour, lineAlpha=line_alpha, width=0.8)

    def segments(
        self, pairs: Iterable[ArrayLike], colour: str, width: float = 1.0, alpha: float = 1.0
    ) -> None:
        self._add(pairs, fill=colour, alpha=0, line=colour, lineAlpha=alpha, width=width)

    def paths(
        self, paths: Iterable[Floats], colour: str, width: float = 1.0, alpha: float = 1.0
    ) -> None:
        """Each is drawn whole at one depth. That is far quicker than `steps`, and suits guides."""
        there_and_back = (np.concatenate([path, path[::-1]]) for path in paths)  # shapes are closed
        self.segments(there_and_back, colour, width, alpha)

    def markers(
        self, points: ArrayLike, marker: str, colour: str, alpha: float = 1.0, size: float = 1.0
    ) -> None:
        """`marker` is "circle" or "triangle"."""
        spots = np.reshape(points, (-1, 1, 3))
        style = {"fill": colour, "alpha": alpha, "line": "white", "lineAlpha": alpha, "width": 0.8}
        self._add(spots, marker=marker, size=size, **style)

    def axis(self, start: ArrayLike, end: ArrayLike, label: Any) -> None:
        path = np.linspace(np.asarray(start, dtype=float), np.asarray(end, dtype=float), 9)
        self.segments(steps(path), palette.MUTED)
        beyond = (path[-1] - path[0]) / np.linalg.norm(path[-1] - path[0])
        self._words.append((*(path[-1] + 0.11 * beyond).tolist(), label))

    def show(self, frame: Frame, plot: str) -> None:
        scene = {"groups": self._groups, "words": self._words, "divider": self._divider}
        frame.scenes[plot] = scene

    def _add(self, shapes: Iterable[ArrayLike], **style: Any) -> None:
        listed: list[Any] = list(shapes)
        if listed:
            corners, counts = np.concatenate(listed, dtype=float), list(map(len, listed))
            self._groups.append({"corners": corners, "counts": counts, **style})
