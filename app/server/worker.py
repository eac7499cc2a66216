"""Starting the worker processes, and what runs inside them."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from multiprocessing import forkserver, util
from pathlib import Path
from typing import Any

from pebble import ProcessPool

from app.common.tasks import Task
from app.runtime.host import pickled_outcome
from app.server.memory import return_free_memory, share_one_heap

ROOT = Path(__file__).resolve().parents[2]
PRELOADED = ["app.server.worker", "cvxpy", "panel.command", "app.chapters.playground.playground"]
LONG_TASK = 0.1
"""Seconds. After a shorter one, giving memory back would only slow the next."""
PATIENT_NICENESS = 8
"""Added for a task that no drag waits for. It still gets a seventh of a core shared with one."""


def start_workers(count: int, preloaded: list[str] = PRELOADED) -> ProcessPool:
    # Workers inherit these: one BLAS thread each, and this copy of the code rather than another.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    paths = filter(None, [str(ROOT), *os.environ.get("PYTHONPATH", "").split(os.pathsep)])
    os.environ["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(paths))
    context: Any = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    multiprocessing.set_forkserver_preload(preloaded)  # a replaced worker then starts at once
    return ProcessPool(count, initializer=_prepare, context=context)


def kill_workers() -> None:
    """And the process that they are forked from. Python then starts another when it needs one."""
    for worker in multiprocessing.active_children():
        worker.kill()
    server: Any = forkserver._forkserver
    if server._forkserver_pid:
        os.kill(server._forkserver_pid, signal.SIGKILL)
        with suppress(FileNotFoundError):  # its socket may have been cleaned away
            server._stop()


def restore_temporary_folder() -> None:
    """Workers are started through a socket in it, and systems clean such folders every few days."""
    folder = Path(util.get_temp_dir())
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if sys.platform != "win32" and folder.lstat().st_uid != os.getuid():
        raise PermissionError(f"{folder} now belongs to another user")


def _prepare() -> None:
    gc.freeze()  # scanning what was preloaded would give each worker its own copy of it
    share_one_heap()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if sys.platform != "win32":
        os.nice(5)  # a drag comes before a simulation
    threading.Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


@cache
def _patient_thread() -> ThreadPoolExecutor:
    """On Linux, priority belongs to a thread, and once lowered it cannot be raised again."""
    return ThreadPoolExecutor(1, initializer=os.nice, initargs=(PATIENT_NICENESS,))


def perform(task: Task, urgent: bool = True) -> bytes:
    if not urgent and sys.platform == "linux":
        return _patient_thread().submit(perform, task).result()
    began = time.process_time()
    outcome = pickled_outcome(task)
    if time.process_time() - began > LONG_TASK:
        return_free_memory()
    return outcome
