"""Shares a page's task workers between its figures."""

import asyncio
import logging
import pickle
import time
from typing import NamedTuple, Protocol

from app.common.tasks import Limited
from app.common.text import FigureError
from app.runtime.cache import cache_for
from app.runtime.host import Job, pickled_outcome

log = logging.getLogger(__name__)

SLOWER = 4
"""A time limit is this much longer here, where the same work takes longer."""
GRACE = 2.0
"""Seconds that an unwanted task may run on. Stopping it ends its worker, which is slow to start."""


class Workers(Protocol):
    def run(self, key: str, task: bytes, seconds: float) -> None:
        """Have `perform` run it, and give the outcome to `finish`. 0 seconds means no limit."""

    def stop(self, key: str) -> None: ...


class Run(NamedTuple):
    started: float
    limited: bool


class WorkerRunner:
    """The browser's `Runner`. A job has no time limit, since only its own reader waits for it.

    One more worker than `count` is kept for frames that cannot wait.
    """

    def __init__(self, workers: Workers, count: int) -> None:
        self.workers, self.count = workers, count
        self.jobs: list[Job] = []
        self.running: dict[str, Run] = {}
        self._sweeper: asyncio.TimerHandle | None = None

    def submit(self, job: Job) -> None:
        if job not in self.jobs:
            self.jobs.append(job)
        self._dispatch()

    def withdraw(self, job: Job) -> None:
        if job in self.jobs:
            self.jobs.remove(job)

    def is_waiting(self, job: Job) -> bool:
        return False

    def finish(self, key: str, outcome: bytes | None) -> None:
        """With no outcome, the worker ran out of time or died."""
        if not (run := self.running.pop(key, None)):
            return
        if outcome is None:
            result = FigureError("gave_up" if run.limited else "worker_died")
        else:
            result = pickle.loads(outcome)
        failed = isinstance(result, FigureError) and result.key in ("worker_died", "internal")
        if outcome and not failed:
            cache_for(key).put(key, result, len(outcome))
        jobs = [job for job in self.jobs if key in job.tasks]
        for job in jobs:
            if failed:
                job.failure = result
                self.withdraw(job)
            else:
                job.results[key] = result
                del job.tasks[key]
        self._dispatch()
        for job in jobs:
            job.on_progress()

    def _dispatch(self) -> None:
        for job in sorted(self.jobs, key=lambda job: (not job.is_visible(), not job.urgent)):
            for key, task in job.tasks.items():
                if key not in self.running and len(self.running) < self.count + job.urgent:
                    seconds = task.seconds * SLOWER if isinstance(task, Limited) else 0
                    self.running[key] = Run(time.monotonic(), isinstance(task, Limited))
                    self.workers.run(key, pickle.dumps(task), seconds)
        if self.running and self._sweeper is None:
            self._sweeper = asyncio.get_running_loop().call_later(GRACE / 8, self._sweep)

    def _sweep(self) -> None:
        self._sweeper = None
        for key, run in list(self.running.items()):
            wanted = any(key in job.tasks for job in self.jobs)
            if not wanted and time.monotonic() - run.started > GRACE:
                del self.running[key]
                self.workers.stop(key)
        self._dispatch()


def perform(task: bytes) -> bytes:
    """A pickled task's result, or the error that it earned, pickled in turn."""
    try:
        return pickled_outcome(pickle.loads(task))
    except Exception:
        log.exception("A task failed")
        return pickle.dumps(FigureError("internal"))
