"""Shares the worker processes fairly between pages. All of this runs on the event loop."""

import asyncio
import itertools
import logging
import os
import pickle
import time
from collections import Counter
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from pebble import ProcessExpired, ProcessPool

from app.common.tasks import Limited
from app.common.text import FigureError
from app.runtime.cache import cache_for
from app.runtime.host import Job, Transport
from app.server.processes import Processes
from app.server.worker import perform

log = logging.getLogger(__name__)

TASKS_PER_PAGE = 2
SECONDS_PER_JOB = 30.0
MOST_JOBS = 300
DEATHS = (ProcessExpired, BrokenExecutor)
CHEAP = 0.1
GRACE = 0.5
"""Seconds that an unwanted task may run on. Stopping it costs a worker, and most end sooner."""
OVERDUE = 2.0
"""Seconds past its limit after which a task shows that the workers hang.

Pebble's own clock starts only once a worker has taken the task.
"""
HEALTH_SECONDS = 3.0


@dataclass(eq=False)
class Run:
    future: Any
    processes: ProcessPool
    started: float
    seconds: float
    """How long it may take."""
    limited: bool


class Pool:
    """The server's `Runner`. Pages take turns, a task at a time.

    One worker is kept for frames that cannot wait.
    """

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.jobs: list[Job] = []
        self.running: dict[str, Run] = {}
        self.processes = Processes(workers + 1)
        self._turns = itertools.count(1)
        self._last_turns: WeakKeyDictionary[Transport, int] = WeakKeyDictionary()
        self._sweeper: asyncio.TimerHandle | None = None

    def start(self) -> ProcessPool:
        return self.processes.start()

    def stop(self) -> None:
        self.processes.stop()

    async def is_healthy(self) -> bool:
        """Whether a free worker answers. Those that are all busy are left to their time limits."""
        at_work = sum(run.future.running() for run in self.running.values())
        if at_work > self.workers and self.processes.working():
            return True
        probe, deadline = self.processes.probe(), time.monotonic() + HEALTH_SECONDS
        while probe and not probe.done() and time.monotonic() < deadline:
            await asyncio.sleep(0.01)
        return probe is not None and probe.done() and not probe.exception()

    def submit(self, job: Job) -> None:
        """Queue a job, or take note that its tasks have changed."""
        if job not in self.jobs:
            if len(self.jobs) >= MOST_JOBS:
                raise FigureError("queue_full")
            self.jobs.append(job)
        self._dispatch()

    def withdraw(self, job: Job) -> None:
        if job in self.jobs:
            self.jobs.remove(job)

    def is_waiting(self, job: Job) -> bool:
        """Whether other pages hold the workers."""
        return not any(key in self.running for key in job.tasks)

    def _dispatch(self) -> None:
        while len(self.running) <= self.workers and (job := self._next_job()):
            if not (processes := self.processes.working()):
                break
            key = next(key for key in job.tasks if key not in self.running)
            self._last_turns[job.page] = next(self._turns)
            task = job.tasks[key]
            seconds = task.seconds if isinstance(task, Limited) else SECONDS_PER_JOB - job.seconds
            future = processes.schedule(perform, [task, job.urgent], timeout=max(seconds, 0.1))
            run = Run(future, processes, time.monotonic(), seconds, isinstance(task, Limited))
            self.running[key] = run
            asyncio.wrap_future(future).add_done_callback(partial(self._on_done, key, run))
        if (self.running or self.jobs) and self._sweeper is None:
            self._sweeper = asyncio.get_running_loop().call_later(GRACE / 2, self._sweep)

    def _next_job(self) -> Job | None:
        busy = Counter(job.page for job in self.jobs for key in self.running if key in job.tasks)
        only_spare_is_free = len(self.running) == self.workers
        ready = (
            job
            for job in self.jobs
            if busy[job.page] < TASKS_PER_PAGE
            and (job.urgent or not only_spare_is_free)
            and any(key not in self.running for key in job.tasks)
        )
        return min(
            ready,
            key=lambda job: (
                self._last_turns.get(job.page, 0),
                not job.is_visible(),
                not job.urgent,
            ),
            default=None,
        )

    def _on_done(self, key: str, run: Run, future: "asyncio.Future[bytes]") -> None:
        if not future.cancelled():
            self._finish(key, run, future.exception())

    def _finish(self, key: str, run: Run, error: BaseException | None) -> None:
        if self.running.get(key) is not run:
            return
        del self.running[key]
        jobs = [job for job in self.jobs if key in job.tasks]
        seconds = time.monotonic() - run.started
        if error is None:
            result = pickle.loads(run.future.result())
            cheap = seconds < CHEAP and all(job.urgent for job in jobs)
            cache_for(key).put(key, result, len(run.future.result()), cheap)
        elif run.limited and isinstance(error, (TimeoutError, *DEATHS)):
            result, error = FigureError("gave_up"), None
        for job in jobs:
            side_by_side = 1 + sum(other in job.tasks for other in self.running)
            if not run.limited:
                job.seconds += seconds / side_by_side  # the time that the reader saw it compute
            if error is None:
                job.results[key] = result
                del job.tasks[key]
            job.deaths += isinstance(error, DEATHS)
            job.failure = _failure(job, error)
            if job.failure:
                self.withdraw(job)
        self._dispatch()
        for job in jobs:
            job.on_progress()

    def _sweep(self) -> None:
        """Drop the jobs of readers who have left, and stop tasks that nobody wants."""
        self._sweeper = None
        self.jobs = [job for job in self.jobs if job.page.is_open()]
        for key, run in list(self.running.items()):
            wanted = any(key in job.tasks for job in self.jobs)
            if not wanted and time.monotonic() - run.started > GRACE:
                if not run.future.running():  # a free worker should have taken it by now
                    self.processes.probe()
                self.running.pop(key).future.cancel()
        self._end_lost_work()
        self._dispatch()

    def _end_lost_work(self) -> None:
        """Tasks that Pebble will never report on, and jobs for which there are no workers."""
        for key, run in list(self.running.items()):
            if run.future.done():
                continue
            if run.processes is not self.processes.working():
                self._finish(key, run, BrokenExecutor())
            elif time.monotonic() - run.started > run.seconds + OVERDUE:
                self.processes.replace()
                self._finish(key, run, TimeoutError())
        if self.processes.cannot_start and not self.processes.are_starting:
            jobs, self.jobs = self.jobs, []
            for job in jobs:
                job.failure = FigureError("no_workers")
                job.on_progress()


def _failure(job: Job, error: BaseException | None) -> FigureError | None:
    """Why the job must end here, if it must."""
    if isinstance(error, TimeoutError) or (job.tasks and job.seconds > SECONDS_PER_JOB):
        return FigureError("timed_out", seconds=SECONDS_PER_JOB)
    if isinstance(error, DEATHS):
        return FigureError("worker_died") if job.deaths > 2 * TASKS_PER_PAGE else None
    if error:
        log.error("A task failed", exc_info=error)
        return FigureError("internal")
    return None


POOL = Pool(int(os.environ.get("SVMLAB_WORKERS") or min(max(os.cpu_count() or 2, 2), 4)))
