import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from svmlab import datasets
from tests.browser.driver import FigureOnPage
from tests.browser.network import Network

NASTY = "<b>x</b>"
COURSE_FILES = os.environ.get("SVMLAB_COURSE_FILES")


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

    playground.click("look")
    with page.expect_download() as download:
        playground.click("sklearn_script")
    download.value.save_as(script := tmp_path / "script.py")
    printed = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert f"Test accuracy: {playground.value('test_accuracy'):.1%}" in printed.stdout


def unfold(figure):
    for summary in figure.node.locator(".numbered summary").all():
        summary.click()
    return figure


def shown(figure):
    return figure.settle().node.locator(".readouts output").all_inner_texts()


def text_file(text, name="other.csv"):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


def test_a_file_survives_bad_files_a_reload_and_reset(student, table):
    figure, page = upload(student.embed("playground", "playground"), table), student.page
    before = shown(figure)
    for content, message in [*[("%PDF-1.4", "PDF")] * 11, ("1" * 11 * 2**20, "limit is 10 MB")]:
        figure.control("upload").scroll_into_view_if_needed()
        figure.control("upload").set_input_files(text_file(content))
        refusal = figure.settle().node.locator("[data-field=upload] .refusal")
        expect(refusal).to_contain_text(message)
    expect(refusal).to_be_in_viewport()
    page.reload()
    assert shown(figure) == before

    expect(figure.click("reset").control("data")).to_have_value("moons")
    page.reload()
    assert shown(figure.settle().choose("data", "file")) == before


def test_a_classmate_who_chooses_the_same_file_sees_the_same_picture(student, classmate):
    rows = (f"{n % 7}.5,{n % 11 + n % 3}.25,{'pqr'[n % 3]},{'ab'[n % 2]}" for n in range(90))
    file = text_file("\n".join(["u,v,colour,label", *rows]))
    mine = upload(student.embed("playground", "playground"), file).choose("label", "2")
    mine.choose("classes", "two").choose("positive_class", "2").type("C", 7).click("look")
    link = mine.copy_link()
    expect(student.page.locator("#notice")).to_contain_text("not your file")

    classmate.page.goto(link)
    theirs = FigureOnPage(classmate.page, "playground")
    expect(theirs.node.locator(".error")).to_contain_text("Choose the same file")
    assert shown(upload(theirs.settle(), file)) == shown(mine)
    assert theirs.text("confusion") == mine.text("confusion")
    assert classmate.page.locator("#notice").is_hidden()


def test_a_reload_during_an_upload_never_mixes_two_files(new_student, table):
    student = new_student()
    network = Network(student.page)
    figure = upload(student.embed("playground", "playground"), table).choose("features", "1")
    before = shown(figure)
    network.freeze()
    figure.control("upload").set_input_files(text_file("p,q,r,kind\n" + "1,2,3,a\n4,5,6,b\n" * 9))
    student.page.wait_for_function("document.querySelector('[name=upload]').value === ''")
    student.page.wait_for_timeout(500)  # for the address to catch up
    network.thaw()
    student.page.reload()
    assert (shown(figure), figure.text("understood")[:8]) == (before, "mine.csv")


def test_no_control_vanishes_while_a_file_is_read_again(new_student, table):
    student = new_student()
    network = Network(student.page)
    figure = upload(student.embed("playground", "playground"), table)
    # Every later frame is one that stopped before the table was in.
    stopped = '"hidden":["label"],"unfinished":true'
    network.rewrite = lambda text: text.replace('"unfinished":false', stopped)
    figure.choose("header", "yes")
    expect(figure.control("label")).to_be_visible()


def test_a_failed_guess_shows_the_preview_and_the_controls(student):
    rows = (f"{n % 7}.5,{n / 9:.3f},{n % 40 * 7.5},3A" for n in range(60))
    figure = student.embed("playground", "playground")
    upload(figure, text_file("\n".join(["hours,sleep,mark,class", *rows])))
    expect(figure.node.locator("[data-field=upload] .refusal")).to_contain_text("class")
    assert "hours" in figure.text("preview")
    assert figure.choose("label", "0").state == "ready"


def test_the_test_score_is_sealed_and_nothing_takes_a_look_back(student):
    student.visit("playground")
    figure = student.figure("playground")

    def state():
        return figure.settle().text("test_accuracy"), figure.value("look_count")

    assert state() == ("sealed", 0)
    figure.click("look")
    assert state() == ("95%", 1)
    assert "hollow: test" in figure.node.locator(".legend").inner_text()
    figure.type("gamma", 100)
    assert state() == ("sealed", 1)
    figure.click("look").tool("undo")
    assert state() == ("sealed", 2)
    figure.click("reset")
    student.page.reload()
    assert state() == ("sealed", 2)
    expect(figure.node.locator(".remembered")).to_be_hidden()


def test_a_second_tab_shares_the_count_of_looks(student):
    def new_tab():
        tab = student.context.new_page()
        tab.goto(f"{student.url}/app?chapter=playground&lang=en")
        figure = FigureOnPage(tab, "playground")
        figure.node.scroll_into_view_if_needed()
        return figure.settle()

    first, second = new_tab(), new_tab()
    first.click("look").type("C", 2).click("look")
    assert second.type("C", 5).value("look_count") == 2
    assert new_tab().value("look_count") == 2


def test_an_old_link_shows_its_score_and_an_old_record_keeps_a_retired_challenge(student):
    solution = "#v=1&playground.gamma=100&playground.C=10"
    student.visit("playground", fragment="#v=1&playground.data=penguins")
    figure = student.figure("playground")
    assert (figure.control("negative_class").input_value(), figure.text("look_count")) == (
        "0",
        "always on show",
    )
    figure.choose("data", "moons").type("gamma", 100).type("C", 10)
    assert figure.value("test_accuracy") < 0.8
    assert list(student.record()) == ["playground.overfit"]
    assert "#v=2&" in figure.copy_link()

    page = student.visit("record")
    expect(page.locator("[data-entry='playground.memorize']")).to_be_hidden()
    solved = {
        f"playground.{name}": {"at": "2026-01-01T00:00:00Z", "state": solution}
        for name in ("memorize", "unwind")
    }
    progress = {"format": "svmlab-progress", "version": 1, "student": "", "solved": solved}
    page.locator("[name=import]").set_input_files(text_file(json.dumps(progress)))
    expect(page.locator("[data-entry='playground.unwind']")).to_have_attribute("data-failed", "")
    expect(page.locator("[data-entry='playground.memorize']")).to_have_attribute("data-solved", "")
    expect(page.locator("[data-entry='playground.memorize']")).to_be_visible()


def test_the_penguins_train_on_three_species_and_the_menus_name_the_classes_in_use(student):
    figure = student.embed("playground", "playground").choose("data", "penguins")
    legend = figure.node.locator(".legend .from-data")
    assert legend.all_inner_texts() == ["▲Adelie", "●Chinstrap", "■Gentoo"]
    assert figure.value("cv_accuracy") > 0.95
    figure.choose("classes", "two").choose("negative_class", "0").choose("positive_class", "0")
    assert legend.all_inner_texts() == ["▲Adelie", "●Gentoo"]
    assert figure.control("negative_class").locator(":checked").inner_text() == "Gentoo"


@pytest.mark.skipif(not COURSE_FILES, reason="SVMLAB_COURSE_FILES does not name the course files")
def test_two_exercises_from_real_courses(student):
    files = Path(COURSE_FILES).with_name("more-files")
    figure = student.embed("playground", "playground").choose("kernel", "linear")
    upload(figure, files / "mushrooms.csv")
    assert figure.click("look").value("test_accuracy") == 1
    assert "odor=" in figure.text("weights")

    upload(figure, files / "features.train")
    figure.control("test_upload").set_input_files(files / "features.test")
    figure.settle().choose("classes", "two").choose("positive_class", "1").choose(
        "negative_class", "5"
    )
    unfold(figure).type("C", 0.01).click("standardize").choose("kernel", "polynomial")
    figure.type("degree", 2).type("gamma", 1).click("look")
    assert (figure.text("support_count"), figure.text("test_accuracy")) == ("34", "98.1%")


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
    figure.node.locator("[data-field=upload] textarea").press("ControlOrMeta+v")
    expect(figure.node.locator("output[name=understood]")).to_contain_text("20 usable rows")
    assert "▲ q" in figure.settle().text("confusion")
    assert "▲ b" in figure.choose("label", "2").text("confusion")
    assert "1 feature," in figure.click("categories").choose("features", "0").text("understood")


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


def test_the_grid_zooms_and_hands_over_its_best_cell(student):
    student.visit("playground", fragment="#v=2&playground.size=50&cv-grid.folds=5")
    grid = student.figure("cv-grid")
    coarse = grid.value("best_accuracy")
    assert grid.click("zoom_in").value("best_accuracy") >= coarse
    assert grid.click("use_best").value("your_accuracy") == grid.value("best_accuracy")
    assert student.figure("playground").value("cv_accuracy") == pytest.approx(
        grid.value("best_accuracy")
    )
