import os
import pickle
import sys
from functools import partial

import psutil

from app.server import pool as pools
from app.server import worker


def done(reply):
    return reply["frame"]["readouts"]["done"]["value"]


async def test_a_frame_comes_at_once_and_then_fills_in(reader, tmp_path):
    student = reader().ask(naps=3, tag="fills", gated=3, gate=str(tmp_path / "gate"))
    assert (student.replies[0]["status"], done(student.replies[0])) == ("busy", 0)
    await student.until(lambda: done(student.replies[-1]) == 3)
    assert student.replies[-1]["progress"] == {"done": 3, "total": 6, "waiting": False}
    (tmp_path / "gate").touch()
    assert done(await student.final()) == 6


async def test_a_result_is_computed_once_for_the_class(reader):
    await reader().ask(naps=3, tag="shared").final()
    (reply,) = reader("zh").ask(naps=3, tag="shared").replies
    assert (reply["status"], reply["frame"]["summary"]) == ("ready", "完成 3 个。")


async def test_pages_take_turns_and_see_that_they_are_waiting(reader, tmp_path):
    """Served in order of arrival, the first page would hold both workers for ever."""
    greedy = reader().ask(naps=2, tag="greedy", gated=9, gate=str(tmp_path / "never"))
    modest = reader().ask(naps=2, tag="modest")
    assert modest.replies[0]["progress"]["waiting"]
    assert done(await modest.final()) == 2
    assert greedy.replies[-1]["status"] == "busy"


async def test_a_needed_result_does_not_wait_behind_simulations(reader, pool):
    reader().ask(naps=2, seconds=100, tag="hog")
    assert done(await reader().ask(naps=1, needed=True, tag="drag").final()) == 1
    assert len(pool.running) == 2


async def test_a_page_runs_two_tasks_at_most(reader, pool):
    pool.workers = 5
    reader().ask(naps=9, seconds=5, tag="many")
    assert len(pool.running) == 2


async def test_a_newer_state_stops_the_running_task(reader, pool):
    student = reader().ask(naps=1, seconds=100, tag="old")
    (run,) = pool.running.values()
    assert done(await student.ask(naps=1, tag="new").final()) == 1
    await student.until(lambda: not pool.running)
    assert run.future.cancelled()


async def test_leaving_stops_the_job(reader, pool):
    student = reader().ask(naps=9, seconds=100, tag="leaves")
    runs = list(pool.running.values())
    student.line.open = False
    await student.until(lambda: not pool.running)
    assert not pool.jobs
    assert all(run.future.cancelled() for run in runs)


async def test_a_progress_report_that_was_due_does_not_revive_the_job(reader, pool):
    student = reader().ask(naps=9, seconds=100, tag="left")
    student.line.open = False
    await student.until(lambda: not pool.jobs)
    student.session.replies["sleeper"].attempt()  # as its timer does
    assert not pool.jobs


async def test_a_time_out_keeps_what_was_finished(reader, monkeypatch, tmp_path):
    await reader().ask(naps=1, tag="slow").final()
    monkeypatch.setattr(pools, "SECONDS_PER_JOB", 1.0)
    reply = await reader().ask(naps=1, tag="slow", gated=1, gate=str(tmp_path / "never")).final()
    assert "limit of 1 seconds" in reply["frame"]["error"]
    assert (done(reply), reply["tryAgain"]) == (1, True)


async def test_a_killed_worker_costs_nothing_but_time(reader, tmp_path):
    reply = await reader().ask(marker=str(tmp_path / "died")).final()
    assert (tmp_path / "died").exists()
    assert reply["status"] == "ready"


async def test_a_full_queue_answers_politely(reader, monkeypatch):
    monkeypatch.setattr(pools, "MOST_JOBS", 1)
    first = reader().ask(naps=2, tag="first")
    (reply,) = reader().ask(naps=2, tag="second").replies
    assert reply["retry"]
    assert "very busy" in reply["refused"]
    assert done(await first.final()) == 2


def test_workers_are_not_forked_from_the_server(pool):
    parent = pool.start().schedule(os.getppid).result()
    assert "forkserver" in " ".join(psutil.Process(parent).cmdline())


def test_a_task_that_no_drag_waits_for_runs_at_a_lower_priority():
    def niceness(urgent):
        return pickle.loads(worker.perform(partial(os.nice, 0), urgent))

    extra = worker.PATIENT_NICENESS if sys.platform == "linux" else 0
    assert niceness(urgent=False) == min(niceness(urgent=True) + extra, 19)
