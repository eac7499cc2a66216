"""Dragging, adding and removing the playground's points."""

import numpy as np

from app.chapters.playground.edits import unused_id, with_edit
from app.chapters.playground.samples import MOST_EDITABLE, Sample
from app.chapters.playground.seal import SealsTest
from app.common import Changes, Frame, Text, action
from app.common.editing import PointEditor, nearest_in_reach, show_handles
from svmlab.arrays import Indices


class EditsPoints(SealsTest, PointEditor):
    """An `index` counts only the points that can be edited."""

    def _editable(self, sample: Sample) -> Indices:
        return np.flatnonzero((~sample.is_test | (not self.sealed)) & sample.editable)

    def show_handles(self, frame: Frame, sample: Sample) -> None:
        if not sample.editable:
            if sample.X.shape[1] == 2:
                frame.notes.append(Text("read_only", most=MOST_EDITABLE))
            return
        frame.hidden.remove("tool")
        if frame.draft:
            frame.put_off.add("handles")
            return
        rows = self._editable(sample)
        known_as = zip(sample.lines[rows].tolist(), sample.names[rows].tolist(), strict=True)
        tips = [f"{line or '+'}: {name}" for line, name in known_as]
        show_handles(frame, "move", sample.X[rows], tips)

    def _edit(self, index: int, x: float, y: float, keep: bool) -> Changes:
        sample = self.sample()
        if index not in range(len(rows := self._editable(sample))):
            return {}
        point = rows[int(index)]
        row = x, y, sample.y[point] * keep, sample.ids[point]
        return {"edits": with_edit(self.original(), self.edits, row)}

    @action
    def move(self, index: int, x: float, y: float) -> Changes:
        return self._edit(index, x, y, keep=True)

    @action
    def remove(self, index: int) -> Changes:
        return self._edit(index, 0, 0, keep=False)

    def point_at(self, x: float, y: float) -> int | None:
        sample = self.sample()
        if not sample.editable:
            return None
        return nearest_in_reach(sample.X[self._editable(sample)], sample.box, x, y)

    def with_point(self, x: float, y: float, label: int) -> Changes:
        original = self.original()
        if not original.editable:
            return {}
        row = x, y, label, unused_id(original, self.edits)
        return {"edits": with_edit(original, self.edits, row)}
