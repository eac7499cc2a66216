import csv
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import Student
from tests.server import Server

ROOM_FOR_ONE = """
from app.runtime.cache import PRIVATE
from svmlab.cli import main
PRIVATE.room = 2**19
main()
"""
AS_RELEASED = """([id, text]) => new Promise((resolve) => {
    const opening = indexedDB.open("svmlab", 1)
    opening.onupgradeneeded = () => opening.result.createObjectStore("uploads")
    opening.onsuccess = () => {
        const change = opening.result.transaction("uploads", "readwrite")
        const bytes = new TextEncoder().encode(text).buffer
        change.objectStore("uploads").put({ name: "kept.csv", bytes }, id)
        change.oncomplete = resolve
    }
})"""


def write_table(path, rows):
    labels = np.arange(rows) % 2
    X = np.random.default_rng(rows).normal(size=(rows, 80)).round(7) + 3 * labels[:, None]
    head = ",".join([*(f"x{n}" for n in range(80)), "label"])
    np.savetxt(path, np.column_stack([X, labels]), "%.9g", ",", header=head, comments="")
    return path


@pytest.fixture
def pair(browser, tmp_path):
    command = sys.executable, "-c", ROOM_FOR_ONE, "serve"
    with Server(tmp_path / "log", command=command) as server:
        students = [Student(browser, server.url) for _ in range(2)]
        yield students
        faults = [fault for each in students for fault in each.faults]
        for each in students:
            each.context.close()
    assert not faults


def test_a_large_file_goes_both_ways_and_one_that_does_not_fit_waits(pair, tmp_path):
    large, small = write_table(tmp_path / "large.csv", 1000), write_table(tmp_path / "s.csv", 50)
    first = pair[0].embed("playground", "playground")
    first.control("upload").set_input_files(large)
    expect(first.node.locator("output[name=understood]")).to_contain_text("1,000 usable rows")
    with first.page.expect_download() as download:
        first.settle().click("save_points")
    with open(download.value.path(), encoding="utf-8-sig") as saved:
        rows = np.array(list(csv.reader(saved))[1:], dtype=float)
    assert np.array_equal(rows, np.loadtxt(large, delimiter=",", skiprows=1))

    second = pair[1].embed("playground", "playground")
    understood = second.node.locator("output[name=understood]")
    refusal = second.node.get_by_text("The server’s memory is full")
    second.control("upload").set_input_files(large)
    expect(refusal).to_be_visible()
    second.control("upload").set_input_files(small)
    expect(understood).to_contain_text("50 usable rows")
    second.settle().control("upload").set_input_files(large)
    expect(refusal).to_be_visible()
    first.choose("data", "moons")
    expect(understood).to_contain_text("1,000 usable rows")


def test_a_file_that_the_release_stored_still_opens(student, tmp_path):
    upload = "0123456789abcdef" * 2
    student.page.goto(f"{student.url}/health")
    student.page.evaluate(AS_RELEASED, [upload, write_table(tmp_path / "t.csv", 700).read_text()])
    link = f"#v=1&playground.data=file&playground.upload={upload}"
    understood = student.embed("playground", "playground", fragment=link).text("understood")
    assert "kept.csv" in understood
    assert "700 usable rows" in understood
