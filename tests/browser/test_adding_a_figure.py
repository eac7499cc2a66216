"""Follows docs/adding-a-figure.md in a copy of the project, as it is and as it was released."""

import re
import shutil
import textwrap
import tomllib

from playwright.sync_api import expect

from tests.browser.driver import Student
from tests.server import ROOT, Server

MANUALS = {"today": ROOT / "docs", "released": ROOT / "tests" / "fixtures" / "released"}


def follow(manual, project):
    """Returns the solution that it gives."""
    blocks = re.findall(r"```\w+\n(.*?) *```", manual, flags=re.S)
    code, labels, paragraph, solution = map(textwrap.dedent, blocks[:4])
    paths = re.findall(r"Create `(.+?)`", manual)
    for path, content in zip(paths, (code, labels), strict=True):
        (project / path).write_text(content, encoding="utf-8")
    for text in (project / paths[0]).parent.glob("*.md"):
        text.write_text(f"{text.read_text(encoding='utf-8')}\n{paragraph}", encoding="utf-8")
    return tomllib.loads(solution)


def test_the_manual_gives_a_working_figure(browser, tmp_path):
    for folder in ("app", "static", "svmlab"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    solutions = {}
    for name, folder in MANUALS.items():
        manual = (folder / "adding-a-figure.md").read_text(encoding="utf-8")
        solutions |= follow(re.sub("spam([-_])circle", rf"{name}\1circle", manual), tmp_path)
    assert len(solutions) == 2

    with Server(tmp_path / "log", folder=tmp_path) as server:
        student = Student(browser, server.url)
        page = student.visit("classifier", "zh")
        for name, solution in solutions.items():
            figure, state = student.figure(name), solution["perfect"]
            assert figure.value("mistakes") == 5
            figure.type("radius", state["radius"]).drag("centre", *state["centre"])
            assert figure.summary == "这个圆分错了 0 封邮件。"
            expect(page.locator(f'[data-exercise="{name}.perfect"] .why')).to_be_visible()
        student.context.close()
    assert not student.faults
    assert "there is no" not in server.log.read_text()
