"""A whole class at work on large files of its own."""

import asyncio
import contextlib
import io
import multiprocessing
import os
import re
import sys
import time
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import psutil

from benchmarks.classroom import watched
from benchmarks.classroom.client import Json, Tab
from benchmarks.classroom.school import School
from benchmarks.classroom.students import CHAPTER_4, RANDOM, Tally, arrive, drag, leave

FIGURE = "playground"


def different_files(count: int) -> Iterable[bytes]:
    """60,000 rows of 10 features, in two classes that barely overlap: 5 MB each."""
    labels = RANDOM.integers(2, size=60_000)
    rows = np.column_stack([RANDOM.normal(size=(60_000, 10)) + 2 * labels[:, None] - 1, labels])
    text = io.BytesIO()
    np.savetxt(text, rows, fmt="%.5g", delimiter=",")
    lines = text.getvalue().splitlines(keepends=True)
    for _ in range(count):
        yield b"".join([b"a,b,c,d,e,f,g,h,i,j,label\n", *RANDOM.permutation(lines)])


def megabytes(pid: int) -> float:
    """Of a server and all its processes, with shared pages counted once."""
    process, total = psutil.Process(pid), 0
    for each in (process, *process.children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += each.memory_full_info().pss
    return total / 2**20


async def large_files(school: School) -> None:
    """60 students upload different 5 MB files at once, then all move C, then all save their points.

    Meanwhile one bystander drags in chapter 4 and another in the playground, each for 1 s in 4.
    """
    server = school.server(command=(sys.executable, "-m", watched.__name__, "serve"))
    files = list(different_files(12 if school.quick else 60))
    bystanders = {name: await arrive(server.url, name) for name in (CHAPTER_4, FIGURE)}
    tabs = await asyncio.gather(*(arrive(server.url, FIGURE) for _ in files))
    states: dict[Tab, Json] = {
        tab: {"upload": tab.choose_file(file)} for tab, file in zip(tabs, files, strict=True)
    }
    # A reading takes 40 ms of CPU, which the bystanders must not be kept waiting for.
    watcher = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), os.nice, (13,))

    def read_memory() -> Awaitable[float]:
        return asyncio.wrap_future(watcher.submit(megabytes, server.process.pid))

    memory = [await read_memory()]
    idle = {name: Tally() for name in bystanders}
    for name, tab in bystanders.items():
        await drag(tab, Tally(), 1)
        await drag(tab, idle[name], 3)
        school.report(f"95th percentile in {name}, idle", 1000 * idle[name].percentile(95), "ms")
    beside = {name: Tally() for name in bystanders}

    async def keep_dragging() -> None:
        while True:
            for name, tab in bystanders.items():
                await drag(tab, beside[name], 1)
            await asyncio.sleep(2)

    async def watch_memory() -> None:
        while True:
            reading, _ = await asyncio.gather(read_memory(), asyncio.sleep(0.5))
            memory.append(reading)

    async def everyone(title: str, step: Callable[[Tab], Awaitable[Json]]) -> None:
        logged, began, sent = len(server.log.read_text()), time.monotonic(), _files_sent(tabs)

        async def timed(tab: Tab) -> tuple[float, bool]:
            failed = (await step(tab))["status"] != "ready"
            return time.monotonic() - began, failed

        a_round_of_drags = asyncio.create_task(asyncio.sleep(4))
        seconds, failures = zip(*await asyncio.gather(*map(timed, tabs)), strict=True)
        await a_round_of_drags
        holds = re.findall(rf"{watched.MARK} (\S+)", server.log.read_text()[logged:])
        print(f"  {title}")
        for name, rank in (("first", 0), ("median", 50), ("last", 100)):
            school.report(f"  {name} to finish", float(np.percentile(seconds, rank)), "s")
        if step is not save:
            share = float(np.median(seconds)) / max(seconds)
            school.report("  median against last, 0.5 if one after another", share, "×", 0.7)
        school.report("  files sent", _files_sent(tabs) - sent, at_most=len(tabs) * (not sent))
        longest = max(map(float, holds), default=watched.SHORTEST)
        school.report("  longest hold on the event loop", 1000 * longest, "ms", at_most=50)
        for name, tally in beside.items():
            ratio = tally.percentile(95) / idle[name].percentile(95)
            school.report(f"  95th percentile in {name}, against idle", ratio, "×", at_most=3)
            tally.seconds.clear()
        school.report("  peak memory so far, with the workers", max(memory) / 1024, "GB", at_most=1)
        errors = sum(failures) + sum(tally.errors for tally in beside.values())
        school.report("  errors", errors, at_most=0)

    async def upload(tab: Tab) -> Json:
        reply = await tab.show(FIGURE, states[tab], action="open_file")
        states[tab] |= tab.changes[FIGURE]
        return reply

    async def move_c(tab: Tab) -> Json:
        states[tab]["C"] = 2
        return await tab.show(FIGURE, states[tab])

    async def save(tab: Tab) -> Json:
        return await tab.show(FIGURE, states[tab], action="save_points")

    background = [asyncio.create_task(each()) for each in (keep_dragging, watch_memory)]
    for title, step in (("uploading", upload), ("moving C", move_c), ("saving", save)):
        await everyone(title, step)
    for task in background:
        task.cancel()
    watcher.shutdown()
    await leave(*tabs, *bystanders.values())


def _files_sent(tabs: list[Tab]) -> int:
    return sum(tab.files_sent for tab in tabs)
