"""What the runtime needs from whatever hosts it: a line to the browser, and slow tasks run."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from app.common.tasks import Task
from app.common.text import FigureError
from svmlab.errors import InputError


class Transport(Protocol):
    """The line to one open page."""

    def send(self, text: str) -> None: ...

    def is_open(self) -> bool: ...


@dataclass(eq=False)
class Job:
    """The slow tasks behind one state of one figure."""

    page: Transport
    is_visible: Callable[[], bool]
    on_progress: Callable[[], None]
    tasks: dict[str, Task] = field(default_factory=dict)
    """Those still to be done, by their keys in the cache."""
    urgent: bool = False
    results: dict[str, Any] = field(default_factory=dict)
    """Held here too, so that a crowded cache cannot lose them before they are drawn."""
    failure: FigureError | None = None
    seconds: float = 0.0
    deaths: int = 0
    """The time that it has had, and the workers that died on it, for the runner to count."""


class Runner(Protocol):
    """Runs jobs while the event loop carries on."""

    def submit(self, job: Job) -> None:
        """Queue a job, or take note that its tasks have changed.

        As each task ends, it leaves `job.tasks` and its result, or the `InputError` or
        `FigureError` that it raised, enters `job.results` and the cache. If the job cannot go on,
        `job.failure` says why. Either way `job.on_progress` is called, but never from within here.
        A `Limited` task that has to be stopped has the result `FigureError("gave_up")`.
        """

    def withdraw(self, job: Job) -> None:
        """Nobody wants its results any more."""

    def is_waiting(self, job: Job) -> bool:
        """Whether it is held up by other pages."""


def pickled_outcome(task: Task) -> bytes:
    """The task's result, or the error that its input earned, pickled so that its size is known."""
    try:
        return pickle.dumps(task())
    except (InputError, FigureError) as error:
        return pickle.dumps(error)
