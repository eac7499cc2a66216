"""What holds for every figure. `-k <chapter>` picks one chapter's."""

import json
import re

import numpy as np
import pytest

from app.common.labels import LANGUAGES
from app.common.tasks import NotYet, Tasks
from app.pages import course
from app.pages.checks import slips
from app.pages.drawing import drawing
from app.runtime.encoding import encode_frame

FIGURES = {
    f"{chapter.slug}/{slug}": figure
    for chapter in course.chapters().values()
    for slug, figure in chapter.figures.items()
}


class WithoutSimulations(Tasks):
    """Leaves out whatever a frame can do without, as the first reply to a request does."""

    complete = True

    def result(self, task, urgent):
        if urgent:
            return task()
        self.complete = False
        raise NotYet


def quick_frame(figure):
    figure.tasks = WithoutSimulations()
    return figure.frame()


def named_models(node):
    if isinstance(node, dict):
        if node.get("type") == "object" and "name" in node.get("attributes", {}):
            yield node["attributes"]["name"], node["attributes"]
        node = list(node.values())
    for child in node if isinstance(node, list | tuple) else ():
        yield from named_models(child)


def check_frame(figure, frame):
    """It can be sent in both languages, says no "nan", and fits the drawing."""
    for language in LANGUAGES:
        sent = json.loads(encode_frame(frame, figure.labels(language)))
        words = json.dumps([sent[part] for part in ("summary", "notes", "error", "readouts")])
        assert not re.search(r"\b(nan|NaN|inf|None)\b", words)
        sentences = " ".join(
            filter(None, [sent["summary"], sent["error"], *sent["notes"], *sent["misses"].values()])
        )
        assert not re.search(r"\{\w+[|}]|\$.+\$", sentences)
    assert frame.summary or frame.error
    assert not (found := slips(figure, frame)), "\n".join(found)
    assert not any(isinstance(v, float) and np.isnan(v) for v in frame.readouts.values())
    for name, columns in frame.data.items():
        assert len({len(values) for values in columns.values()}) == 1, name


def extremes(field):
    match field.spec:
        case {"bounds": bounds}:
            return [*bounds, 0] if field.spec.get("zero") else bounds
        case {"kind": "switch"}:
            return [not field.default]
        case {"kind": "choice", "options": options}:
            return [option for option in options if option != field.default]
        case {"kind": "choices", "options": options}:
            return [[], options]
        case {"kind": "text" | "pick", "longest": longest}:
            return ["", "<b>🙂"[:longest], "x" * longest]
        case {"kind": "point", "box": box}:
            return [*np.transpose(box), *([(0, 0)] if box.holds(np.zeros((1, 2))) else [])]
        case {"kind": "points", "box": box, "count": (fewest, _)}:
            heaped = field.default.copy()
            heaped[:, :2] = np.transpose(box)[0]
            return [heaped] if fewest else [heaped, [], field.default[:1]]
    return []


@pytest.mark.parametrize("key", FIGURES)
def test_default_frame_is_whole_and_solves_no_challenge(key):
    figure = FIGURES[key]
    frame = figure().frame()
    assert frame.error is None
    assert frame.solved == []
    check_frame(figure, frame)


@pytest.mark.parametrize("key", FIGURES)
def test_each_field_at_its_extremes(key):
    figure = FIGURES[key]
    for name, field in figure.fields().items():
        for value in extremes(field):
            check_frame(figure, quick_frame(figure(**{name: value})))


@pytest.mark.parametrize("key", FIGURES)
def test_axes_are_labelled(key):
    for name, plot in drawing(FIGURES[key], "en").plots.items():
        models = dict(named_models(plot["item"]))
        for axis in (models[f"{name}.x_axis"], models[f"{name}.y_axis"]):
            assert axis.get("axis_label") or axis.get("visible") is False
