"""What the frames of a drag cost, and how many of them a whole class gets."""

import asyncio
import time

import numpy as np

from benchmarks.classroom.client import Tab
from benchmarks.classroom.school import School
from benchmarks.classroom.students import CHAPTER_4, Tally, arrive, drag, leave
from tests.server import Server

SHARES_OF_CPU = {CHAPTER_4: 0.4, "playground": 0.3}
FRAMES_A_SECOND = {CHAPTER_4: 20, "playground": 6}
CLASS_SIZE = 120
TURN, DRAG = 10, 2
"""Seconds: each student drags once a turn."""


async def drag_cost(school: School) -> None:
    """CPU time for one frame of a drag, against the first release.

    One student drags on each server in turn, for five rounds of 2 s. The target is for the server's
    own process, whose event loop the whole class shares. Its workers are counted beside it.
    """
    for chapter, target in SHARES_OF_CPU.items():
        print(f"  {chapter}")
        ours, theirs = await _milliseconds_a_frame(school, chapter)
        for name, (server, workers) in (("now", ours), ("released", theirs)):
            school.report(f"  {name}, the server", server, "ms")
            school.report(f"  {name}, its workers", workers, "ms")
        school.report("  the server, against the release", ours[0] / theirs[0], "×", at_most=target)
        school.report("  with its workers, against the release", ours.sum() / theirs.sum(), "×")


async def _milliseconds_a_frame(school: School, chapter: str) -> np.ndarray:
    """Rows for this code and for the release, and columns for the server and for its workers."""

    async def spent(server: Server, tab: Tab) -> list[float]:
        before, tally = server.cpu_seconds(), Tally()
        await drag(tab, tally, DRAG, drafts=server is not school.released)
        if tally.errors:
            raise RuntimeError("A drag failed.")
        return [*(server.cpu_seconds() - before), len(tally.seconds)]

    servers = school.replicas(1)[0], school.released
    seats = [
        (server, await arrive(server.url, chapter, False, bare=server is not school.released))
        for server in servers
    ]
    _warm_up, *rounds = [[await spent(*seat) for seat in seats] for _ in range(6)]
    await leave(*(tab for _, tab in seats))
    totals = np.sum(rounds, axis=0)
    return 1000 * totals[:, :2] / totals[:, 2:]


async def full_class(school: School) -> None:
    """120 students arrive within 10 s, and then each drags for 2 s in every 10, three times.

    All are in chapter 4, and then all in the playground, on one server without nginx. Each fetches
    the page's files and holds seven sockets. The rate is that of all drags together.
    """
    (server,) = school.replicas(1)

    async def student(chapter: str, delay: float, tally: Tally) -> tuple[Tab, float]:
        await asyncio.sleep(delay)
        tab, dragged = await arrive(server.url, chapter), 0.0
        for _ in range(1 if school.quick else 3):
            await asyncio.sleep(TURN - DRAG)
            began = time.perf_counter()
            await drag(tab, tally, DRAG)
            dragged += time.perf_counter() - began
        return tab, dragged

    for chapter, target in FRAMES_A_SECOND.items():
        tally, delays = Tally(), np.random.default_rng(0).uniform(0, TURN, CLASS_SIZE)
        before = server.cpu_seconds().sum(), time.process_time()
        students = await asyncio.gather(*(student(chapter, delay, tally) for delay in delays))
        tabs, seconds = zip(*students, strict=True)
        print(f"  {chapter}")
        rate = len(tally.seconds) / sum(seconds)
        school.report("  frames a second, for a student who drags", rate, at_least=target)
        school.report("  drag latency, 95th percentile", 1000 * tally.percentile(95), "ms")
        spent = np.subtract((server.cpu_seconds().sum(), time.process_time()), before)
        for name, cpu in zip(("the server and its workers", "the simulator"), spent, strict=True):
            school.report(f"  CPU a frame, {name}", 1000 * cpu / len(tally.seconds), "ms")
        dropped = sum(not tab.is_connected for tab in tabs)
        school.report("  errors and dropped connections", tally.errors + dropped, at_most=0)
        await leave(*tabs)
