"""Finds the names that a figure uses and nothing answers to. A page would just leave them out."""

import inspect
import logging
from functools import cache

from app.common.figure import Figure
from app.common.frame import Frame
from app.common.slips import unknown
from app.pages.drawing import drawing

log = logging.getLogger(__name__)

FRAME_PARTS = set(vars(Frame()))


def slips(figure: type[Figure], frame: Frame, language: str = "en") -> list[str]:
    """A sentence for each, starting with the figure's file."""
    found = [*_in_class(figure, language), *_in_put_off(figure, frozenset(frame.put_off), language)]
    if not frame.put_off:  # or else a whole frame follows
        found += _in_frame(figure, frame, language)
    return [f"{inspect.getfile(figure)}: {slip}" for slip in found]


def report_slips(figure: type[Figure], frame: Frame, language: str) -> None:
    """In the server's log, once each. The reader still gets the rest of the figure."""
    for slip in slips(figure, frame, language):
        _log_once(slip)


@cache
def _log_once(slip: str) -> None:
    log.error(slip)


def _outputs(figure: type[Figure]) -> set[str]:
    return {*figure.readouts, *figure.displays, *figure.foldouts}


def _inputs(figure: type[Figure]) -> set[str]:
    return {*figure.fields(), *figure.actions()}


@cache
def _in_class(figure: type[Figure], language: str) -> list[str]:
    plots, found = drawing(figure, language).plots, []
    for trigger in figure.actions().values():
        found += unknown("field for on_change", trigger.get("fields", ()), figure.fields())
        found += unknown("plot for on_tap", [trigger["tap"]] if "tap" in trigger else [], plots)
    found += unknown("plot for main_plot", filter(None, [figure.main_plot]), plots)
    for names in figure.drawers.values():
        found += unknown("control or display", names, _inputs(figure) | set(figure.displays))
    for names in figure.numbered_steps.values():
        found += unknown("control or read-out", names, _inputs(figure) | set(figure.readouts))
    found += unknown(
        "field", [*figure.folded_controls, *figure.file_fields, *figure.link_v1], figure.fields()
    )
    return found


@cache
def _in_put_off(figure: type[Figure], names: frozenset[str], language: str) -> list[str]:
    known = {*_outputs(figure), *drawing(figure, language).plots, "summary", "notes", "handles"}
    return unknown("thing to put off", names, known)


def _in_frame(figure: type[Figure], frame: Frame, language: str) -> list[str]:
    drawn, inputs, outputs = drawing(figure, language), _inputs(figure), _outputs(figure)
    hideable = {
        *inputs,
        *outputs,
        *drawn.plots,
        *drawn.sources,
        *figure.drawers,
        *figure.numbered_steps,
    }
    found = [
        *unknown("part of a frame", vars(frame), FRAME_PARTS),
        *unknown("source", frame.data, drawn.sources),
        *unknown("read-out", frame.readouts, outputs),
        *unknown("axis, range or model", frame.properties, drawn.models),
        *unknown("thing to hide", frame.hidden, hideable),
        *unknown("field", [*frame.options, *frame.chosen], figure.fields()),
        *unknown("plot", [*frame.scenes, *(each["plot"] for each in frame.handles)], drawn.plots),
    ]
    for handles in frame.handles:
        targets = filter(None, [*handles["targets"], handles["remove"]])
        found += unknown("field or action", targets, inputs)
    for name, columns in frame.data.items():
        found += unknown(f"column in data[“{name}”] called", drawn.sources.get(name, ()), columns)
    return found
