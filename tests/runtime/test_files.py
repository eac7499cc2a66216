"""Large files: their pieces, their line, and the memory that they may take."""

import base64
import json
import random

import pytest

from app.runtime import cache, line, turn
from app.runtime.cache import FILES, MEGABYTE, PRIVATE, PrivateCache
from app.runtime.line import LINE, PLACES

UPLOAD = "ab" * 16
LARGE = random.Random(0).randbytes(MEGABYTE + 7)
PIECE = 2**17


@pytest.fixture(autouse=True)
def frequent_news(monkeypatch):
    monkeypatch.setattr(line, "NEWS_INTERVAL", 0.02)


def pieces(content):
    for at in range(0, len(content), PIECE):
        piece = base64.b64encode(content[at : at + PIECE]).decode()
        yield {"file": UPLOAD, "name": "f.csv", "content": piece, "at": at, "size": len(content)}


def send_file(student, content=LARGE):
    for piece in pieces(content):
        student.send(piece)
    return student


def is_asked(student):
    return any("missingFile" in each for each in student.replies)


def reason(student):
    return student.replies[-1]["progress"].get("reason")


async def length(student):
    return (await student.final())["frame"]["readouts"]["length"]["value"]


async def with_file(student, **state):
    assert await length(send_file(student.ask(upload=UPLOAD, **state))) == len(LARGE)
    return student


def fill_places(reader):
    return [reader().ask(upload=UPLOAD) for _ in range(PLACES)]


async def test_a_file_goes_up_and_comes_down_in_pieces(reader):
    student = reader().ask("echo", upload=UPLOAD)
    first, *others = pieces(LARGE)
    for piece in (first, first, *others):  # two figures may each set off a copy
        student.send(piece)
    await student.final()
    answer, parts = student.replies[0], []
    while True:
        parts.append(base64.b64decode(answer["download"][1]))
        if not (at := answer["piece"]["next"]):
            break
        student.send({"download": answer["piece"]["number"], "at": at, "for": "sleeper"})
        (answer,) = student.replies
    assert (b"".join(parts), len(parts)) == (LARGE, 9)
    assert PRIVATE.size < MEGABYTE
    student.send({"download": answer["piece"]["number"], "at": 0, "for": "sleeper"})
    assert "start it again" in student.replies[0]["refused"]


async def test_a_change_while_the_file_travels_does_not_send_for_it_again(reader):
    student = reader().ask(upload=UPLOAD)
    first, *others = pieces(LARGE)
    student.send(first)
    assert not is_asked(student.ask(upload=UPLOAD, tag="changed"))
    for piece in others:
        student.send(piece)
    assert await length(student) == len(LARGE)


@pytest.mark.parametrize("wrong", [{"size": 11 * MEGABYTE}, {"size": 5}, {"at": "0"}])
async def test_a_piece_that_does_not_fit_its_file_is_refused(reader, wrong):
    student = reader().ask(upload=UPLOAD)
    student.send(next(pieces(LARGE)) | wrong)
    assert student.replies == [{"refused": "That request could not be read."}]


async def test_large_files_are_served_in_order_of_arrival(reader):
    served = fill_places(reader)
    first, second = reader().ask(upload=UPLOAD), reader("zh").ask(upload=UPLOAD)
    assert reason(first) == f"Large files take turns on the server. Ahead of yours: {PLACES}."
    assert f"前面还有 {PLACES + 1} 个" in reason(second)
    first.ask(upload=UPLOAD, tag="keeps its place")
    send_file(second)  # out of turn
    assert FILES.size == 0

    await length(send_file(served[0]))
    await first.until(lambda: is_asked(first) and second.replies)
    assert f"前面还有 {PLACES} 个" in reason(second)
    served[1].line.open = False
    await second.until(lambda: is_asked(second))
    assert await length(send_file(second)) == len(LARGE)


async def test_a_small_file_does_not_stand_in_line(reader):
    fill_places(reader)
    student = reader().ask(upload=UPLOAD)
    assert student.replies[0]["queuedFile"] == UPLOAD
    assert await length(send_file(student, LARGE[:300_000])) == 300_000
    assert not LINE.waiting


async def test_a_file_that_stops_arriving_gives_up_its_place(reader, monkeypatch):
    stalled = fill_places(reader)[0]
    stalled.send(next(pieces(LARGE)))
    student = reader().ask(upload=UPLOAD)
    monkeypatch.setattr(turn, "FILE_SILENCE", 0)
    answer = await stalled.final()
    assert ("stopped arriving" in answer["refused"], answer["tryAgain"]) == (True, True)
    await student.until(lambda: is_asked(student))
    monkeypatch.undo()
    await student.until(lambda: not LINE.waiting)
    await with_file(stalled)


async def test_work_on_large_files_leaves_the_spare_worker_to_drags(reader, pool):
    students = [await with_file(reader()) for _ in range(PLACES)]
    for student in students:
        student.ask(upload=UPLOAD, naps=1, seconds=100, needed=True)
    assert len(pool.running) == pool.workers
    assert (await reader().ask(naps=1, needed=True, tag="bystander").final())["status"] == "ready"


async def test_the_bytes_are_sent_again_only_to_be_read_differently(reader):
    student = await with_file(reader())
    FILES.forget("")
    assert await length(student.ask(upload=UPLOAD, naps=1, needed=True)) == len(LARGE)
    assert not is_asked(student)
    assert is_asked(student.ask(upload=UPLOAD, copied=True))
    assert await length(send_file(student)) == len(LARGE)
    FILES.forget("")
    assert is_asked(student.ask("echo", upload=UPLOAD))  # it uses the bytes on the spot
    assert "download" in send_file(student).replies[0]


async def test_a_student_who_does_not_fit_is_told_and_waits_for_room(reader, monkeypatch):
    monkeypatch.setattr(PRIVATE, "room", 2 * MEGABYTE)
    first, second = [await with_file(reader(), copied=True) for _ in range(2)]
    third, fourth = (reader().ask(upload=UPLOAD, copied=True) for _ in range(2))
    assert "memory is full" in reason(third)
    assert await length(send_file(reader().ask(upload=UPLOAD), b"small")) == 5
    assert await length(second.ask(upload=UPLOAD, copied=True, naps=1)) == len(LARGE)
    assert not is_asked(third)

    monkeypatch.setattr(line, "PLACES", 1)
    first.session.close()
    await third.until(lambda: is_asked(third))
    await length(send_file(third))
    await fourth.until(lambda: "memory is full" in reason(fourth))
    monkeypatch.setattr(cache, "IDLE_SECONDS", 0)
    await fourth.until(lambda: is_asked(fourth))


def test_what_was_read_from_a_file_outlasts_what_can_be_computed_again():
    memory = PrivateCache(35_000, room=25_000)
    memory.hold("a", "figure", {"a/table"})
    for key in ("a/table", "a/fit", "b/fit", "c/fit", "d/fit"):
        memory.put(key, key, 10_000)
    assert memory["a/table"] == "a/table"
    assert memory.size_of(["a/fit", "b/fit"]) == 0
    memory.hold("a", "figure", {f"a/{n}" for n in range(9)})
    for n in range(9):
        memory.put(f"a/{n}", n, 10_000)
    assert memory.size <= memory.budget


async def test_a_table_is_held_while_its_model_is_still_being_fitted(reader):
    student = send_file(reader().ask(upload=UPLOAD, copied=True, naps=1, seconds=100, needed=True))
    await student.until(lambda: PRIVATE.held_for(student.session.reader.owner) > MEGABYTE)
    student.session.receive(json.dumps({"figure": "sleeper", "serial": 9, "states": {}}))
    assert PRIVATE.held_for(student.session.reader.owner) == 0
