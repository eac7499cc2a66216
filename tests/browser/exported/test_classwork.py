"""Files, practice, embeds, lectures and marking, with no server behind them."""

import io
import json

import openpyxl
from playwright.sync_api import expect

from tests.browser import test_playground, test_practice, test_progress, test_sharing
from tests.browser.test_marking import choose, gradebook, saved
from tests.browser.test_progress import SAVED, import_file

table = test_playground.table
test_an_upload_is_trained_on_and_its_script_runs = (
    test_playground.test_upload_train_search_click_and_run_the_script
)
test_practice_problems = test_practice.test_the_next_problem_is_fresh_and_a_link_holds_it
test_two_embeds = test_sharing.test_two_embeds_of_one_figure_each_keep_their_own_state
test_progress_files = test_progress.test_a_saved_file_opens_and_damaged_ones_change_nothing


def upload(figure, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    figure.control("upload").set_input_files(file)
    return figure.settle()


def test_each_kind_of_file_is_read_or_says_that_it_needs_a_server(student):
    rows = [
        ("长度", "宽度", "种类"),
        *((n, n % 7, "苹果" if n < 20 else "橙子") for n in range(40)),
    ]
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    text = "\n".join(",".join(map(str, row)) for row in rows)

    student.visit("playground")
    figure = student.figure("playground")
    for name, file in ("a.xlsx", content.getvalue()), ("b.csv", text.encode("gbk")):
        assert upload(figure, name, file).state == "ready", figure.error
        expect(figure.node).to_contain_text(name)
        expect(figure.node).to_contain_text("橙子")
    matlab = b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM"
    assert "server" in upload(figure, "c.mat", matlab).error


def test_a_released_progress_file_is_checked_again_and_marked(student):
    page = student.visit("record")
    expect(import_file(page, SAVED)).to_contain_text("Imported 2")
    passes = "JSON.parse(localStorage.getItem('svmlab.checks'))?.['build-rule.sneak']?.passes"
    page.wait_for_function(f"{passes} === true")

    student.visit("mark")
    page.locator("[name=assignment]").select_option("")
    choose(page, "one.json", SAVED.read_bytes())
    (row,) = gradebook(page)
    assert (row["student"], row["build-rule.sneak"], row["total"]) == ("学生", "1", "1")


def test_an_assignment_is_handed_in(student):
    page = student.visit("assignment-homework")
    page.locator("[name=student]").press_sequentially("A")
    page.locator("[name=id]").press_sequentially("1")
    form = page.locator("[data-problem]").first
    form.locator("input").fill("12345")
    form.locator("input").press("Enter")
    expect(form.locator(".remark")).to_contain_text("Not yet")
    handed = json.loads(saved(page, "hand_in").path().read_bytes())
    assert [each["answer"] for tries in handed["answers"].values() for each in tries] == ["12345"]


def test_a_lecture_works_and_a_room_says_that_it_needs_a_server(student):
    page = student.visit("lecture-slack")
    page.get_by_role("button", name="room").first.click()
    expect(page.get_by_text("A live room needs the course’s server")).to_be_visible()
    page.get_by_role("button", name="Start", exact=True).click()
    figure = student.figure("soft-margin")
    expect(figure.control("C")).to_be_hidden()
    for _ in range(5):  # two questions and their answers lie between
        page.keyboard.press("PageDown")
    expect(page.locator(".slide:visible")).to_have_text("The price of slack")
    figure.settle()
    assert figure.summary != figure.type("C", 0.02).summary

    student.visit("join", "zh")
    expect(page.get_by_text("实时课堂需要课程服务器")).to_be_visible()


def test_unknown_addresses_are_explained(student):
    page = student.visit("nowhere")
    expect(page.locator("#notice")).to_contain_text("no page with that name")
    student.visit("margin", query="&embed=nothing&both=1")
    expect(page.locator("#notice")).to_contain_text("no figure with that name")
    assert page.locator("main [lang=zh-Hans]").count() > 10
