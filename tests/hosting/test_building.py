"""Pages whose plots are drawn in the workers."""

import asyncio
import json
import re
from unittest.mock import Mock

import pytest

from app.common.text import FigureError
from app.pages import course
from app.pages.drawing import drawing
from app.pages.page import figures_shown, page_for
from app.server.building import Builder, draw
from benchmarks.classroom.client import Tab
from tests.hosting.talk import asynchronous
from tests.server import Server

ID = re.compile(r'(?<=id": ")(?:f\d+)?p\d+')


@asynchronous
async def test_a_first_visit_is_mostly_the_workers_work(tmp_path):
    """The page has a dozen plots."""
    with Server(tmp_path / "log") as server:
        before = server.cpu_seconds()
        tab = Tab(server.url, "history", lang="zh")
        await tab.fetch()
        own, workers = server.cpu_seconds() - before
        assert 2 * own < workers
    ids = [set(ID.findall(json.dumps(spec["plots"]))) for spec in tab.figures.values()]
    assert all(ids)
    assert sum(map(len, ids)) == len(set().union(*ids))


def test_a_worker_s_drawing_differs_only_in_its_ids():
    figure = course.figures()["drag-line"]
    own, workers = (
        json.dumps(each.plots) for each in (drawing(figure, "en"), draw(figure, "en", 7))
    )
    assert ID.findall(workers) == [f"f7{each}" for each in ID.findall(own)]
    assert workers.replace('"f7p', '"p') == own


@pytest.mark.parametrize(
    ("slug", "embed"), [("classifier", None), ("playground", "cv-grid"), ("recheck", None)]
)
def test_the_figures_to_draw_are_those_in_the_page(slug, embed):
    in_page = re.findall(r'<figure id="([^"]+)"', page_for(slug, "en", embed).body)
    assert {figure.slug() for figure in figures_shown(slug, embed)} == set(in_page)


@asynchronous
async def test_a_page_is_built_even_if_the_workers_fail():
    def fail(job):
        job.failure = FigureError("no_workers")
        asyncio.get_running_loop().call_soon(job.on_progress)

    for submit in (fail, FigureError("queue_full")):
        runner = Mock(submit=Mock(side_effect=submit))
        await Builder(runner).build("classifier", "en")
        assert runner.submit.call_count == len(figures_shown("classifier"))
