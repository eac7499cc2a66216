"""An author's misspelling fails loudly, and the message says where it is."""

import logging
import shutil
import subprocess
import sys

import pytest

from app.chapters.classifier.drag_line import DragLine
from app.common import layers, on_change, on_tap
from app.common.labels import Labels
from app.common.slips import AuthorError
from app.pages.checks import report_slips, slips
from tests.server import PANEL_SERVE, ROOT, free_port

POINT = layers.xy((1, 1))
SLIPS = {
    "no source “mistakes”. Did you mean “mistake”?": lambda f: f.data.update(mistakes=POINT),
    "no source “pionts_positive”": lambda f: layers.show_points(
        f, DragLine().ends, 2 * [1], "pionts"
    ),
    "no column in data[“mistake”] called “y”": lambda f: f.data.update(mistake={"x": [], "Y": []}),
    "no read-out “mistake”": lambda f: f.readouts.update(mistake=1),
    "no thing to hide “swop”": lambda f: f.hidden.add("swop"),
    "no axis, range or model “plain.x_range”": lambda f: f.view("plain", x=(0, 1)),
    "no plot “plain”": lambda f: f.drag("plain", "ends", (1, 1)),
    "no field or action “end”": lambda f: f.drag("plane", "end", (1, 1)),
    "no field “edns”": lambda f: f.options.update(edns={}),
    "no part of a frame “note”": lambda f: setattr(f, "note", []),
}


@pytest.mark.parametrize("message", SLIPS)
def test_a_misspelt_name_in_a_frame(message):
    frame = DragLine().frame()
    SLIPS[message](frame)
    assert f"drag_line.py: there is {message}" in slips(DragLine, frame)[0]


def test_a_misspelt_name_in_a_class():
    class Careless(DragLine):
        drawers = {"more": ("swop",)}  # noqa: RUF012
        labels = DragLine.labels

        @on_change("end")
        def follow(self): ...

        @on_tap("plain")
        def tap(self, x, y): ...

    found = " ".join(slips(Careless, Careless().frame()))
    assert all(f"“{name}”." in found for name in ("swop", "end", "plain"))


def test_the_server_logs_a_slip_once(caplog):
    frame = DragLine().frame()
    frame.data["logged_once"] = POINT
    for _ in range(3):
        report_slips(DragLine, frame, "en")
    assert [record.levelno for record in caplog.records] == [logging.ERROR]
    assert "logged_once" in caplog.text


def test_a_missing_or_broken_label_names_its_file(tmp_path):
    with pytest.raises(KeyError, match=r"drag_line.toml: there is no label titel.zh"):
        DragLine.labels("zh")("titel")
    (file := tmp_path / "broken.toml").write_text('title.en = "unclosed')
    with pytest.raises(AuthorError, match=r"broken.toml: "):
        Labels("en", (file,))("title")


def site_with(folder, file, right, wrong):
    shutil.copytree(ROOT / "app", folder / "app")
    file = folder / "app/chapters" / file
    file.write_text(file.read_text(encoding="utf-8").replace(right, wrong), encoding="utf-8")
    return {"cwd": folder, "capture_output": True, "text": True, "timeout": 120}


def test_a_misspelt_chapter_stops_the_start(tmp_path):
    there = site_with(tmp_path, "contents.toml", '"perceptron"', '"perceptorn"')
    flags = "--port", str(free_port()), "--address", "127.0.0.1"
    done = subprocess.run([*PANEL_SERVE, *flags], **there)
    assert done.returncode != 0
    assert "contents.toml: there is no folder" in done.stdout + done.stderr
    assert "“perceptorn”. Did you mean “perceptron”?" in done.stdout + done.stderr


def test_a_misspelt_figure_in_a_text_is_refused(tmp_path):
    there = site_with(tmp_path, "classifier/zh.md", "{figure drag-line}", "{figure drag_line}")
    code = "from app.pages import course; course.chapters()['classifier'].figures"
    error = subprocess.run([sys.executable, "-c", code], **there).stderr
    assert "zh.md: there is no figure" in error
    assert "Did you mean “drag-line”?" in error
