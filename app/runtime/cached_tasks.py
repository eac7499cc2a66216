"""A figure's slow work as a live page sees it: known already, or still to be sent for."""

import hashlib
import io
import pickle
from collections.abc import Callable
from typing import Any

from app.common.tasks import File, NotYet, Task, Tasks
from app.common.text import FigureError
from svmlab.errors import InputError


class CachedTasks(Tasks):
    """Answers from what is already known, and lists what is not, for one try at a frame."""

    def __init__(self, look_up: Callable[[str], Any], owner: str) -> None:
        self.look_up, self.owner = look_up, owner
        self.found: dict[str, Any] = {}
        self.missing: dict[str, Task] = {}
        self.missing_file: str | None = None
        self.urgent = False
        self.prefix = ""
        """Once a file has been read, keys start with its owner, so nobody else can ask for them."""

    @property
    def complete(self) -> bool:
        return not (self.missing or self.missing_file)

    def result(self, task: Task, urgent: bool) -> Any:
        key = self.prefix + self._fingerprint(task)
        try:
            outcome = self.found[key] = self.look_up(key)
        except KeyError:
            self.missing[key] = task
            self.urgent |= urgent
            raise NotYet from None
        if isinstance(outcome, InputError | FigureError):
            raise type(outcome)(outcome.key, **outcome.values)  # a copy: tracebacks hold memory
        return outcome

    def file(self, upload: str) -> File:
        self.prefix = f"{self.owner}/"
        key = self.prefix + upload
        try:
            self.found[key] = self.look_up(key)
        except KeyError:
            self.missing_file = upload
            raise NotYet from None
        return self.found[key]

    def _fingerprint(self, task: Task) -> str:
        # An earlier result is named by its key, which saves hashing a large table on every drag.
        keys = {id(value): key for key, value in self.found.items()}
        buffer = io.BytesIO()
        pickler = pickle.Pickler(buffer)
        pickler.fast = True  # no back-references, so that equal arguments give equal bytes
        arguments = [keys.get(id(value), value) for value in (*task.args, *task.keywords.values())]
        pickler.dump((task.func, arguments, list(task.keywords)))
        return hashlib.blake2b(buffer.getbuffer(), digest_size=16).hexdigest()
