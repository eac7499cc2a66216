"""How long each figure's frames hold the event loop: python -m benchmarks.frames [figure…]

A page's `Session` answers the requests, as on the server. Its slow tasks run off the clock.
"""

import asyncio
import json
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from app.common import Figure, FigureError
from app.common.fields import Field, plain
from app.pages import course
from app.pages.checks import report_slips
from app.runtime.host import Job
from app.runtime.reply import DEFAULT_REPLIES
from app.runtime.session import Session
from app.server.memory import freeze_memory
from benchmarks.timing import report
from svmlab import InputError

LONGEST_HOLD = 0.010
REPEATS = 3


class Page:
    """A session with its transport and its runner."""

    def __init__(self, kind: type[Figure], results: dict[str, Any]) -> None:
        self.session = Session({kind.slug(): kind}, "en", self, self, report_slips)
        self.results = results
        self.job: Job | None = None

    def send(self, text: str) -> None:
        self.reply = text

    def is_open(self) -> bool:
        return True

    def submit(self, job: Job) -> None:
        self.job = job

    def withdraw(self, job: Job) -> None:
        self.job = None

    def is_waiting(self, job: Job) -> bool:
        return False

    def longest_hold(self, request: dict[str, Any]) -> float:
        holds = [cpu_time(partial(self.session.receive, json.dumps(request)))]
        while job := self.job:
            for key, task in job.tasks.items():
                if key not in self.results:
                    self.results[key] = outcome(task)
                job.results[key] = self.results[key]
            job.tasks = {}
            holds.append(cpu_time(job.on_progress))
        return max(holds)


def outcome(task: Callable[[], Any]) -> Any:
    try:
        return task()
    except (InputError, FigureError) as error:
        return error


def cpu_time(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def changes(field: Field[Any]) -> Iterator[Any]:
    """What one move of a control or a handle can make of a field."""
    match field.spec:
        case {"bounds": bounds}:
            yield from bounds
        case {"kind": "switch"}:
            yield not field.default
        case {"kind": "choice", "options": options}:
            yield from (option for option in options if option != field.default)
        case {"kind": "choices", "options": [*options]} if options:
            yield options
        case {"box": box} if len(field.default):
            moved = field.default.copy()
            np.atleast_2d(moved)[0, :2] = np.mean(box, axis=1)
            yield moved


async def slowest_frame(kind: type[Figure]) -> tuple[float, str]:
    """Of the default state and those one change from it, each at its best of three tries."""
    results: dict[str, Any] = {}
    states = [{name: plain(v)} for name, f in kind.fields().items() for v in changes(f)]
    holds = []
    for state in [{}, *states]:
        tries = []
        for _ in range(REPEATS):
            DEFAULT_REPLIES.clear()
            request = {"figure": kind.slug(), "serial": 1, "states": {kind.slug(): state}}
            tries.append(Page(kind, results).longest_hold(request))
        holds.append((min(tries), next(iter(state), "default")))
    return max(holds)


def main(names: list[str]) -> int:
    """Print each figure's longest hold, with the field that causes it. Return 1 on a miss."""
    met = []
    freeze_memory()
    with threadpool_limits(1):
        for slug, kind in course.figures().items():
            if slug in names or not names:
                seconds, state = asyncio.run(slowest_frame(kind))
                name = f"{slug}, {state}: {1000 * seconds:.1f} ms"
                met.append(report(name, seconds / LONGEST_HOLD, at_most=1))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
