"""Each figure's reply in its default state, which a page shows before Python has started."""

import asyncio
import json
from typing import Any

from app.common.figure import Figure
from app.common.tasks import NoTasks, Task
from app.export.browser.runner import WorkerRunner, perform
from app.export.errors import ExportError
from app.runtime.session import Session


class _Noting(NoTasks):
    asked = False

    def result(self, task: Task, urgent: bool) -> Any:
        self.asked = True
        return super().result(task, urgent)


class _Replies(asyncio.Queue[str]):
    send = asyncio.Queue.put_nowait

    def is_open(self) -> bool:
        return True


class _OnTheSpot:
    """Does here what the page's workers would."""

    runner: WorkerRunner

    def run(self, key: str, task: bytes, seconds: float) -> None:
        asyncio.get_running_loop().call_soon(self.runner.finish, key, perform(task))

    def stop(self, key: str) -> None:
        """It has ended already."""


def default_reply(figure: type[Figure], language: str) -> str:
    return asyncio.run(_ask(figure, language))


def has_tasks(figure: type[Figure]) -> bool:
    """Whether its default state asks for slow work."""
    default = figure()
    default.tasks = tasks = _Noting()
    default.frame()
    return tasks.asked


async def _ask(figure: type[Figure], language: str) -> str:
    replies, workers = _Replies(), _OnTheSpot()
    workers.runner = WorkerRunner(workers, 1)
    session = Session({figure.slug(): figure}, language, replies, workers.runner)
    session.receive(json.dumps({"figure": figure.slug(), "serial": 0, "states": {}}))
    while (reply := json.loads(text := await replies.get()))["status"] == "busy":
        continue
    if reply.get("tryAgain"):
        raise ExportError(f"The figure “{figure.slug()}” failed, as the lines above say.")
    return text
