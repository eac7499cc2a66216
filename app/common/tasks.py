"""How a figure asks for slow work and uploaded files, without knowing where they come from."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

Task = partial[Any]


class Limited(partial[Any]):
    """A task with a time limit of its own, which a runner keeps apart from the job's.

    If it runs out of time or ends its worker, its result is an error, and the job goes on.
    """

    seconds = 30.0


class File(NamedTuple):
    name: str
    content: bytes


class NotYet(Exception):
    """A result or a file has been sent for. The figure is asked again when it arrives."""


class Tasks:
    """Runs everything on the spot, which is what a test wants."""

    def __init__(self, files: Mapping[str, File] | None = None) -> None:
        self.files = files or {}

    @property
    def complete(self) -> bool:
        """Whether everything asked for so far was at hand."""
        return True

    def result(self, task: Task, urgent: bool) -> Any:
        return task()

    def file(self, upload: str) -> File:
        return self.files[upload]


class NoTasks(Tasks):
    """Runs nothing, for a look at the start of a frame."""

    def result(self, task: Task, urgent: bool) -> Any:
        raise NotYet

    @property
    def complete(self) -> bool:
        return False
