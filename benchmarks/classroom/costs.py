"""What one student costs: CPU, the wait on arrival, memory and bytes."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import numpy as np
import psutil
from playwright.async_api import async_playwright

from app.common.labels import LANGUAGES
from app.pages import course
from benchmarks.classroom.client import Tab
from benchmarks.classroom.school import School
from benchmarks.classroom.students import CHAPTER_4, Tally, arrive, leave, move_point
from tests.browser.driver import launch
from tests.server import Server


def _open(site: str, chapter: str) -> Awaitable[Tab]:
    return Tab(site, chapter).open()


async def arrival(school: School) -> None:
    """30 students open chapter 4 at the same instant, until the last has the first figure's frame.

    Nobody has asked for that frame before. On the baseline, which has been visited once, a student
    is done on receiving the document with its plots. Neither side fetches static files.
    """

    async def rush(server: Server, visit: Callable[[str, str], Awaitable[Tab]]) -> float:
        began = time.perf_counter()
        tabs = await asyncio.gather(*(visit(server.url, CHAPTER_4) for _ in range(30)))
        seconds = time.perf_counter() - began
        await leave(*tabs)
        return seconds

    (server,) = school.replicas(1)
    await leave(await _open(school.baseline.url, CHAPTER_4))
    ours = await rush(server, partial(arrive, assets=False))
    theirs = await rush(school.baseline, _open)
    school.report("the course", ours, "s")
    school.report("the baseline", theirs, "s")
    school.report("time, against the baseline", ours / theirs, "×", at_most=1 / 3)


async def opening(school: School) -> None:
    """The server's CPU time for a page, its WebSocket and its document, with no frames.

    Two rounds, in each of which every chapter is opened twice and the baseline, an ordinary Panel
    page with three Bokeh figures and ten widgets, ten times.
    """

    async def cost(server: Server, chapters: list[str]) -> float:
        before = server.cpu_seconds()[0]
        for chapter in chapters:
            await leave(await _open(server.url, chapter))
        return 1000 * (server.cpu_seconds()[0] - before) / len(chapters)

    visits = (school.replicas(1)[0], 2 * list(course.chapters())), (school.baseline, 10 * [""])
    for server, chapters in visits:
        await cost(server, chapters[:1])
    ours, theirs = np.mean([[await cost(*each) for each in visits] for _ in range(2)], axis=0)
    school.report("a chapter", ours, "ms")
    school.report("the baseline", theirs, "ms")
    school.report("CPU, against the baseline", ours / theirs, "×", at_most=1 / 4)


async def memory(school: School) -> None:
    """Five rounds of 100 students who open chapter 4, see each figure, drag a little, and leave.

    Figures are the server's resident memory, after one student has warmed it up. All drag the same
    way, which keeps the bounded cache of results out of it. Sessions end 2 s after their student
    leaves, not Bokeh's 15 s. Growth is from the end of round one to the end of round five, and up
    to 2 MB (5 kB a visit) counts as none, since the allocator keeps or returns about that much.
    """
    server = school.server("--unused-session-lifetime", "2000", "--check-unused-sessions", "500")
    process, tally = psutil.Process(server.process.pid), Tally()

    async def student() -> Tab:
        tab = await _open(server.url, CHAPTER_4)
        for figure in tab.figures:
            await tally.show(tab, figure, {})
        for step in (0.4, 0.5, 0.6):
            await move_point(tab, tally, np.array([step, step]))
        return tab

    def megabytes() -> float:
        return process.memory_info().rss / 1e6

    await leave(await student())
    empty, full, after = megabytes(), [], []
    for _ in range(5):
        tabs = [await student() for _ in range(100)]
        full.append(megabytes())
        await leave(*tabs)
        await asyncio.sleep(9)  # for the sessions to end and their garbage to be collected
        after.append(megabytes())
    school.report("the server, empty", empty, "MB")
    workers = sum(worker.memory_full_info().pss for worker in server.workers()) / 1e6
    school.report("its workers together", workers, "MB")
    school.report("a student, in the fullest round", (max(full) - empty) / 100, "MB", at_most=3)
    for number, size in enumerate(after, 1):
        school.report(f"after round {number}", size, "MB")
    school.report("growth", after[-1] - after[0], "MB", at_most=2)
    school.report("errors", tally.errors, at_most=0)


async def transfer(school: School) -> None:
    """Bytes that Chromium receives over HTTP through nginx, headers included and frames not.

    Each chapter is read to the end of its first figure, in each language. The first
    visit is to the largest page with an empty cache. The later pages follow in that same browser.
    """
    site = school.behind_nginx(1)
    for language in LANGUAGES:
        print(f"  {language}")
        await _transfer(school, site, language)


async def _transfer(school: School, site: str, language: str) -> None:
    received: list[float] = []
    sizes = {}
    for chapter in course.chapters():
        tab = Tab(site, chapter, lang=language)
        await tab.fetch()
        sizes[chapter] = len(tab.html)

    async with async_playwright() as playwright:
        browser: Any = await launch(playwright)
        page = await browser.new_page()
        network = await page.context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda e: received.append(e["encodedDataLength"]))
        await network.send("Network.enable")

        async def visit(chapter: str) -> float:
            received.clear()
            await page.goto(f"{site}/app?chapter={chapter}&lang={language}", timeout=120_000)
            await page.locator("figure[data-state]").first.scroll_into_view_if_needed()
            await page.locator("figure[data-state=ready]").first.wait_for(timeout=120_000)
            await page.evaluate("document.fonts.ready.then(() => {})")
            return sum(received)

        largest = max(sizes, key=sizes.__getitem__)
        school.report(f"first visit, {largest}", await visit(largest) / 1e6, "MB", at_most=1.2)
        later = {chapter: await visit(chapter) for chapter in sizes}
    heaviest = max(later, key=later.__getitem__)
    school.report(f"heaviest later page, {heaviest}", later[heaviest] / 1e3, "kB", at_most=150)
