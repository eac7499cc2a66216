"""What can go wrong on a real server, provoked through the real protocol."""

import asyncio
import contextlib
import json
import re
import signal

import psutil
import pytest
from tornado.httpclient import HTTPClientError
from tornado.websocket import WebSocketClosedError

from app.common.labels import Labels
from benchmarks.classroom.client import Tab
from tests.hosting.talk import asynchronous, until
from tests.server import Server

say = Labels("en")
PERFECT = {"ends": [[1, 6], [9, 2]]}


def first_chapter(server):
    return Tab(server.url, "classifier").open()


async def works(tab):
    reply = await tab.show("drag-line", PERFECT)
    return reply["frame"]["readouts"]["mistakes"]["value"] == 0


async def start_simulation(server, **settings):
    """The tab, and its first reply that reports a finished part."""
    tab = await Tab(server.url, "wide-networks", embed="lazy-training").open()
    await tab.request("lazy-training", settings)
    while not (reply := await tab.reply("lazy-training"))["progress"]["done"]:
        pass
    return tab, reply


def status(process):
    try:
        return process.status()
    except psutil.NoSuchProcess:
        return psutil.STATUS_ZOMBIE


@asynchronous
async def test_a_job_survives_its_workers_being_killed(server):
    tab, reply = await start_simulation(server, repeats=1, seed=1)
    killed = server.workers()
    for worker in killed:
        worker.kill()
    while reply["status"] == "busy":
        reply = await tab.reply("lazy-training")
    assert reply["status"] == "ready"
    assert len(server.workers()) == len(killed)
    assert not set(server.workers()) & set(killed)


@asynchronous
async def test_a_job_stops_when_its_student_leaves(server):
    tab, _ = await start_simulation(server, repeats=7, seed=2)
    await tab.close()
    resting = 0
    while resting < 10:
        busy = psutil.STATUS_RUNNING in map(status, server.workers())
        resting = 0 if busy else resting + 1
        await asyncio.sleep(0.05)
    # The workers are at rest. Had they finished the job, this would come from the cache.
    tab, reply = await start_simulation(server, repeats=7, seed=2)
    await tab.close()
    assert reply["progress"]["done"] < reply["progress"]["total"]


@pytest.mark.parametrize("is_bare", [True, False], ids=["bare", "wrapped"])
@asynchronous
async def test_malformed_messages_are_refused_and_the_page_carries_on(server, is_bare):
    tab = await Tab(server.url, "classifier").open()
    tab.is_bare = is_bare
    for data in [
        "",
        "{",
        "[]",
        "[" * 100_000,
        None,
        7,
        ["a list"],
        {"type": "map", "entries": []},
        '{"figure": "no-such-figure", "serial": 1, "states": {}}',
        '{"figure": "drag-line", "serial": 1}',
        json.dumps({"figure": "drag-line", "serial": 1, "states": {}, "action": "x" * 300_000}),
        json.dumps({"file": "0" * 32, "name": "unasked.csv", "content": "A" * 4_000_000}),
    ]:
        await tab.say(str(data) if is_bare else data)
        assert await tab.reply(None) == {"refused": say("errors.bad_message")}
    assert await works(tab)


@asynchronous
async def test_values_out_of_bounds_are_refused(server):
    tab = await first_chapter(server)
    for ends in [[[1, 1], [1e9, 2]], [[1, 1], [float("nan"), 2]], [[1, 1]] * 5000, "text", None]:
        reply = await tab.show("drag-line", {"ends": ends})
        assert (reply["status"], reply["frame"]) == ("error", None)
        assert reply["refused"] != say("errors.internal")
    assert await works(tab)


@pytest.mark.parametrize(
    "fragment",
    ["not JSON", '{"msgtype": "NO-SUCH-KIND"}', b"bytes", "x" * 21 * 2**20],
    ids=["garbage", "unknown", "binary", "oversized"],
)
@asynchronous
async def test_breaking_the_protocol_ends_only_that_connection(server, fragment):
    rogue, other = await first_chapter(server), await first_chapter(server)
    with contextlib.suppress(WebSocketClosedError):
        for part in (fragment, "{}", "{}"):
            await rogue.socket.write_message(part)
    await until(lambda: not rogue.is_connected)
    assert await works(other)


@asynchronous
async def test_a_browser_cannot_edit_the_document(server):
    tab = await first_chapter(server)
    before = tab.document
    model = {"type": "object", "name": "Div", "id": "added", "attributes": {"text": "x"}}
    for event in [
        {"kind": "ModelChanged", "model": tab.model, "attr": "esm", "new": "changed"},
        {"kind": "ModelChanged", "model": tab.model, "attr": "width", "new": "wide"},
        {"kind": "ModelChanged", "model": {"id": "none"}, "attr": "name", "new": "x"},
        {"kind": "RootAdded", "model": model},
        {"kind": "RootRemoved", "model": tab.model},
        {"kind": "TitleChanged", "title": "changed"},
        None,
    ]:
        await tab.patch(event)
    await tab.write("PUSH-DOC", {"doc": {**before, "roots": [model]}})
    await tab.write("PATCH-DOC", {"events": 7})
    await tab.write("PULL-DOC-REQ", {})
    await until(lambda: tab.document is not before)
    assert tab.document == before
    assert await works(tab)


@asynchronous
async def test_a_flood_is_refused_while_others_are_served(server):
    flooder, other = await first_chapter(server), await first_chapter(server)
    burst = [json.dumps({"figure": "drag-line", "serial": 0, "states": {}})] * 20
    served, refusals = asyncio.create_task(works(other)), set()
    for _ in range(100):  # until both are seen, however long a busy machine takes over it
        await asyncio.gather(*(flooder.say(*burst) for _ in range(25)))
        refusals |= {(await flooder.reply("drag-line")).get("refused") for _ in range(500)}
        if served.done() and len(refusals) > 1:
            break
    assert served.result()
    assert refusals == {None, say("errors.too_fast")}
    await asyncio.sleep(0.1)  # at least this long, which earns the page some new requests
    assert await works(flooder)


@asynchronous
async def test_a_foreign_origin_is_refused(server):
    tab = Tab(server.url, "classifier")
    await tab.fetch()
    for origin in [
        "http://elsewhere.example",
        f"http://localhost.elsewhere.example:{server.port}",
        f"http://localhost:{server.port + 1}",
        "null",
    ]:
        with pytest.raises(HTTPClientError, match="403"):
            await tab.connect(origin)
    await tab.connect()
    assert await works(tab)


@pytest.fixture
def interruptible():
    """A shell's background job ignores Ctrl-C, and a server started from it would too."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.mark.usefixtures("interruptible")
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
@asynchronous
async def test_no_worker_outlives_the_server(tmp_path, ending):
    with Server(tmp_path / "log") as server:
        await start_simulation(server, repeats=7)
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert server.workers()
        server.process.send_signal(ending)
        await until(lambda: server.process.poll() is not None)
        await until(lambda: set(map(status, family)) == {psutil.STATUS_ZOMBIE})
    if ending != signal.SIGKILL:
        assert server.process.returncode == 0
        assert not re.search("Traceback|leaked", server.log.read_text()), server.log.read_text()
