"""Working out the reply to one request, again and again as its slow results come in."""

import asyncio
import json
import logging
import time
from typing import Any

from app.common.figure import Figure
from app.common.frame import Frame
from app.common.tasks import NotYet
from app.common.text import FigureError
from app.runtime.cache import CONTENT, PRIVATE, cache_for
from app.runtime.cached_tasks import CachedTasks
from app.runtime.encoding import encode_frame
from app.runtime.host import Job
from app.runtime.line import LARGE
from app.runtime.reader import Reader
from app.runtime.request import Request
from app.runtime.states import States, is_default
from app.runtime.turn import Turn
from svmlab.errors import InputError

log = logging.getLogger(__name__)

PATIENCE = 0.25
"""Seconds to hold a reply for a needed result, so that a drag's fits finish one by one."""
PROGRESS_INTERVAL = 0.2
RETRIED = ("queue_full", "too_fast")
"""Refusals that are nobody's fault: the browser asks again by itself."""

UNLUCKY = ("timed_out", "worker_died", "no_workers", "file_stalled", "internal", "stopped")
"""Failures that need not happen twice: the reader is offered another try."""

DEFAULT_REPLIES: dict[tuple[type[Figure], str], tuple[str, str]] = {}
"""Each figure's status and frame in its default state, by language."""


class Reply:
    def __init__(self, kind: type[Figure], request: Request, reader: Reader) -> None:
        self.kind, self.request, self.reader = kind, request, reader
        self.states, self.t = States(kind, request), kind.labels(reader.language)
        self.job = Job(
            reader.transport, lambda: request.figure in reader.visible, self._on_progress
        )
        self.news: dict[str, Any] = {}
        """What the next reply carries besides the frame."""
        self.asked_at = time.monotonic()
        self.turn = Turn(reader, self._on_line_news)
        self._is_finished = False
        self._timer: asyncio.TimerHandle | None = None

    def cancel(self) -> None:
        self._put_work_aside()
        self._stop_timer()
        self.turn.leave()

    def take_over(self, previous: "Reply") -> None:
        """A reader who changes something while waiting keeps their place in the line."""
        self.turn.take_place_of(previous.turn)
        previous.cancel()
        del previous.job, previous.turn  # they point back, and a drag would pile up the cycles

    def stop(self) -> None:
        """The reader will wait no longer, and gets what is finished."""
        if not self._is_finished:
            self.job.failure = FigureError("stopped")
            self.attempt()

    def attempt(self) -> None:
        """Reply with as much as is known, and send for the rest."""
        self._stop_timer()
        if not self.reader.transport.is_open():  # or a timer would queue a dropped job again
            self.cancel()
            return
        try:
            self._attempt()
        except (InputError, FigureError) as error:
            self.refuse(error)
        except Exception:
            log.exception("The figure %s failed", self.request.figure)
            self.refuse(FigureError("internal"))

    def refuse(self, error: InputError | FigureError) -> None:
        self.news |= {"refused": self.t.explain(error), "retry": error.key in RETRIED}
        self.news["tryAgain"] = error.key in UNLUCKY
        self._finish("error")

    def _attempt(self) -> None:
        tasks = CachedTasks(self._look_up, self.reader.owner)
        if self.request.action:
            try:
                self._act(self._figure(tasks), self.request.action)
            except NotYet:
                return self._wait(Frame(unfinished=True), tasks)
        figure = self._figure(tasks)
        is_draft = self.request.draft
        shared = not is_draft and is_default(figure)
        key = self.kind, self.reader.language
        if shared and key in DEFAULT_REPLIES:
            self._hold(tasks)
            return self._finish(*DEFAULT_REPLIES[key])
        if shared or self.request.from_link:  # a cold start gives everyone the same picture
            figure.memory.clear()
        frame = figure.draft_frame(self.request.unfolded) if is_draft else figure.frame()
        if self.reader.check_frame:
            self.reader.check_frame(self.kind, frame, self.reader.language)
        if not tasks.complete:
            return self._wait(frame, tasks)
        reply = "error" if frame.error else "ready", encode_frame(frame, self.t)
        if shared:
            DEFAULT_REPLIES[key] = reply
        self._hold(tasks)
        return self._finish(*reply)

    def _wait(self, frame: Frame, tasks: CachedTasks) -> None:
        if self.job.failure:
            if self.request.action:
                raise self.job.failure
            frame.error, frame.unfinished = self.job.failure, False
            self.news["tryAgain"] = True
            self._hold(tasks)
            return self._finish("error", encode_frame(frame, self.t))
        is_large = tasks.size > LARGE
        if not self.turn.may_go(tasks.missing_file, is_large or tasks.lacks_new_file):
            return self._stand_in_line(frame)
        # Large files would keep the spare worker from the class's drags.
        self.job.tasks, self.job.urgent = tasks.missing, tasks.urgent and not is_large
        self.job.results = tasks.found
        PRIVATE.hold(self.reader.owner, self.job, tasks.read_from_files)
        if tasks.missing:
            self.reader.runner.submit(self.job)
        patience_left = self.asked_at + PATIENCE - time.monotonic()
        if tasks.missing_file:
            self.news |= self.turn.ask_for_file("missingFile")
        elif frame.unfinished and patience_left > 0:
            return self._attempt_in(patience_left)
        done = sum(not key.endswith(CONTENT) for key in tasks.found)
        self.news["progress"] = {
            "done": done,
            "total": done + len(tasks.missing),
            "waiting": bool(tasks.missing) and self.reader.runner.is_waiting(self.job),
        }
        return self._send("busy", None if self.request.action else encode_frame(frame, self.t))

    def _put_work_aside(self) -> None:
        self.reader.runner.withdraw(self.job)
        self.job.tasks, self.job.results = {}, {}
        PRIVATE.hold(self.reader.owner, self.job, set())

    def _stand_in_line(self, frame: Frame) -> None:
        self._put_work_aside()
        self.news |= self.turn.ask_for_file("queuedFile")
        self._tell_to_wait(None if self.request.action else encode_frame(frame, self.t))

    def _tell_to_wait(self, frame: str | None = None) -> None:
        if self.turn.has_new_reason():
            reason = self.turn.told_reason
            self.news["progress"] = {"done": 0, "total": 0, "waiting": True, "reason": reason}
            self._send("busy", frame)

    def _on_line_news(self) -> None:
        turn = self.turn
        if turn.told_reason and turn.is_served:
            self._stop_timer()
            self._attempt_in(0)
        elif not self.reader.transport.is_open():
            self.cancel()
        elif turn.told_reason:
            self._tell_to_wait()
        elif turn.drop_if_stalled():
            self.refuse(FigureError("file_stalled"))

    def _hold(self, tasks: CachedTasks) -> None:
        """Until this figure's next frame."""
        PRIVATE.hold(self.reader.owner, self.request.figure, tasks.read_from_files)

    def _figure(self, tasks: CachedTasks) -> Figure:
        figure = self.states.figure()
        figure.tasks, figure.memory = tasks, self.reader.memories[self.request.figure]
        return figure

    def _act(self, figure: Figure, name: str) -> None:
        if file := self.states.act(figure, name):
            self.news |= self.reader.transfers.start_download(file)
        self.request.action = None
        self.news["acted"] = True

    def _look_up(self, key: str) -> Any:
        return self.job.results[key] if key in self.job.results else cache_for(key)[key]

    def _on_progress(self) -> None:
        if self.job.failure or not self.job.tasks:
            self.attempt()
        elif self._timer is None:
            self._attempt_in(PROGRESS_INTERVAL)

    def _attempt_in(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self.attempt)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _finish(self, status: str, frame: str | None = None) -> None:
        self.cancel()
        self._is_finished = True
        self._send(status, frame)

    def _send(self, status: str, frame: str | None = None) -> None:
        head = {"figure": self.request.figure, "serial": self.request.serial, "status": status}
        text = json.dumps(head | self.states.take_news() | self.news)
        self.news = {}
        self.reader.transport.send(f'{text[:-1]},"frame":{frame or "null"}}}')
