"""What classes of three sizes take of one server."""

import asyncio
import time

from benchmarks.classroom.client import Tab
from benchmarks.classroom.files import megabytes
from benchmarks.classroom.school import School
from benchmarks.classroom.students import CHAPTER_4, RANDOM, Tally, arrive, drag, leave

SIZES = 30, 120, 300
CHAPTERS = CHAPTER_4, CHAPTER_4, CHAPTER_4, "playground"
ARRIVALS_A_SECOND = 12
TURN, DRAG = 10, 2


async def sizes(school: School) -> None:
    """A class grows to 30, 120 and 300 on one new server without nginx, by 12 students a second.

    Three in four are in chapter 4, and the rest in the playground. Each holds seven sockets. At
    each size, everyone drags for 2 s in every 10, twice. CPU is in cores, and memory counts pages
    that the server and its workers share once.
    """
    server = school.server()
    tabs: list[Tab] = []
    for chapter in set(CHAPTERS):  # so that the pages are built
        await leave(await arrive(server.url, chapter))

    async def join(delay: float, chapter: str) -> Tab:
        await asyncio.sleep(delay)
        return await arrive(server.url, chapter)

    async def take_turns(tab: Tab, tally: Tally, end: float) -> None:
        start = time.perf_counter() + RANDOM.uniform(0, TURN)
        while start < end:
            await asyncio.sleep(start - time.perf_counter())
            await drag(tab, tally, DRAG)
            start += TURN

    def cpu_seconds() -> list[float]:
        return [*server.cpu_seconds(), time.process_time()]

    for size in SIZES:
        chapters = [CHAPTERS[seat % len(CHAPTERS)] for seat in range(len(tabs), size)]
        tabs += await asyncio.gather(
            *(join(k / ARRIVALS_A_SECOND, chapter) for k, chapter in enumerate(chapters))
        )
        tallies = {chapter: Tally() for chapter in CHAPTERS}
        before, began = cpu_seconds(), time.perf_counter()
        end = began + TURN * (1 if school.quick else 2)
        await asyncio.gather(
            *(
                take_turns(tab, tallies[CHAPTERS[seat % len(CHAPTERS)]], end)
                for seat, tab in enumerate(tabs)
            )
        )
        seconds, after = time.perf_counter() - began, cpu_seconds()
        print(f"  {size} students")
        for chapter, tally in tallies.items():
            for name, rank in (("median", 50), ("95th percentile", 95)):
                school.report(f"  {chapter}, latency, {name}", 1000 * tally.percentile(rank), "ms")
        names = "the server", "its workers", "the simulated students"
        for name, first, last in zip(names, before, after, strict=True):
            school.report(f"  cores, {name}", (last - first) / seconds)
        school.report("  memory, with the workers", round(megabytes(server.process.pid)), "MB")
        errors = sum(tally.errors for tally in tallies.values())
        dropped = sum(not tab.is_connected for tab in tabs)
        school.report("  errors and dropped connections", errors + dropped, at_most=0)
    await leave(*tabs)
