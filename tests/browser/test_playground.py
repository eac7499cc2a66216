import subprocess
import sys

import pytest
from playwright.sync_api import expect

from svmlab import datasets
from tests.browser.driver import FigureOnPage

NASTY = "<b>x</b>"


@pytest.fixture
def table(tmp_path):
    X, y = datasets.moons(80, 0.4, 3)
    rows = [
        f"{n},{1000 * a:.1f},{b:.3f},{NASTY if sign > 0 else '=1+1'}"
        for n, ((a, b), sign) in enumerate(zip(X, y, strict=True), 1)
    ]
    path = tmp_path / "mine.csv"
    path.write_text("\n".join([f"id,$$a$$,{NASTY},kind", *rows, "81,?,1,=1+1"]))
    return path


def upload(figure, path):
    figure.control("upload").set_input_files(path)
    return figure.settle()


def test_upload_train_search_click_and_run_the_script(student, table, tmp_path):
    page = student.visit("playground")
    playground = upload(student.figure("playground"), table)
    assert "80 usable rows, 2 features" in playground.text("understood")
    assert NASTY in playground.text("preview")
    assert NASTY in playground.text("confusion")
    assert NASTY in "".join(
        playground.node.locator("[data-handle]").evaluate_all("hs => hs.map(h => h.title)")
    )
    assert playground.node.locator("output b").count() == 0

    grid = student.figure("cv-grid")
    assert grid.value("fits") == 81 * 5
    grid.tap("grid", 28, 0.33)
    playground.settle()
    assert [playground.control(name).input_value() for name in ("C", "gamma")] == ["30", "0.3"]

    with page.expect_download() as download:
        playground.click("sklearn_script")
    download.value.save_as(script := tmp_path / "script.py")
    printed = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert f"Test accuracy: {playground.value('test_accuracy'):.1%}" in printed.stdout


def test_a_file_survives_bad_files_and_a_reload_but_not_a_link(student, classmate, table, tmp_path):
    owner, stranger = student, classmate
    figure = upload(owner.embed("playground", "playground"), table)
    accuracy = figure.text("test_accuracy"), figure.text("support_count")
    for content, message in [(b"%PDF-1.4", "PDF"), (bytes(11 * 2**20), "limit is 10 MB")]:
        (bad := tmp_path / "bad.csv").write_bytes(content)
        figure.control("upload").set_input_files(bad)
        expect(figure.node.locator(".error")).to_contain_text(message)
        assert "mine.csv" in figure.settle().text("understood")

    link = figure.copy_link()
    expect(owner.page.locator("#notice")).to_contain_text("not your file")
    owner.page.reload()
    assert (figure.settle().text("test_accuracy"), figure.text("support_count")) == accuracy

    stranger.page.goto(link)
    expect(stranger.page.locator("#notice")).to_contain_text("does not carry its file")
    expect(stranger.figure("playground").control("data")).to_have_value("moons")


def test_a_refused_file_has_left_the_address_when_its_message_shows(student, table):
    figure, page = upload(student.embed("playground", "playground"), table), student.page
    page.wait_for_url("**/*playground.data=file*")
    page.wait_for_timeout(1000)  # at rest, the next change reaches the address at once
    before = page.url
    figure.node.locator(".error").evaluate(
        "node => new MutationObserver(() => window.address ||= node.textContent && location.href)"
        ".observe(node, { childList: true })"
    )
    bad = {"name": "bad.csv", "mimeType": "text/csv", "buffer": b"%PDF-1.4"}
    figure.control("upload").set_input_files(bad)
    assert page.wait_for_function("window.address").json_value() == before


def test_pasted_cells_can_be_read_another_way(student):
    figure = student.embed("playground", "playground")
    rows = [f"{n % 7}.5\t{n % 5}.25\t{'ab'[n % 2]}\t{'pq'[n < 9]}" for n in range(20)]
    student.page.evaluate("text => navigator.clipboard.writeText(text)", "\n".join(rows))
    figure.node.locator(".upload textarea").press("ControlOrMeta+v")
    expect(figure.node.locator("output[name=understood]")).to_contain_text("20 usable rows")
    assert "▲ q" in figure.settle().text("confusion")
    assert "▲ b" in figure.choose("label", "2").text("confusion")
    assert "1 feature," in figure.choose("features", "0").text("understood")


def test_points_are_edited_and_the_plot_is_saved(student, tmp_path):
    figure = student.embed("playground", "playground", fragment="#v=1&playground.size=20")
    handles = figure.node.locator("[data-handle^=move]")
    assert figure.tap("plane", 3, 3).node.locator("[data-handle^=move]").count() == 21
    figure.drag("move.20", -3, 3)
    assert figure.handle("move.20").get_attribute("aria-label").startswith("Point 21 (-3")
    figure.press("move.20", "Delete")
    assert handles.count() == 20
    with student.page.expect_download() as download:
        figure.node.locator("[data-tool=save_image]").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    assert download.value.path().stat().st_size > 30_000


def test_the_grid_shows_progress_and_a_change_cancels_it(student):
    slow = "#v=1&playground.data=spambase&playground.view=all&playground.seed=7&cv-grid.folds=10"
    student.visit("playground", query="&embed=cv-grid", fragment=slow)
    grid = FigureOnPage(student.page, "cv-grid")
    student.page.wait_for_function(
        "document.querySelector('.working').textContent.includes('of 11')"
    )
    assert grid.type("folds", 2).value("fits") == 81 * 2
