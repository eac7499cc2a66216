import json
from pathlib import Path

from playwright.sync_api import expect

SAVED = Path(__file__).parents[1] / "fixtures" / "progress-v1.json"


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"Tab never reached {selector}")


def press(page, *keys):
    for key, times in keys:
        for _ in range(times):
            page.keyboard.press(key)


def import_file(page, path):
    page.locator("[name=import]").set_input_files(path)
    return page.locator("#notice")


def test_a_chapter_by_keyboard_alone_then_reload_export_and_import(student, classmate, tmp_path):
    page = student.visit("classifier")
    solved = page.locator(".exercise[data-solved]")

    tab_to(page, "[name=question]")
    press(page, ("Space", 1), ("Tab", 1), ("Enter", 1))
    expect(page.locator("[data-answer=always]")).to_be_visible()
    expect(solved).to_have_count(0)
    press(page, ("Shift+Tab", 1), ("ArrowDown", 1), ("Tab", 1), ("Enter", 1))
    expect(solved).to_have_count(1)

    page.locator("#drag-line[data-state=ready]").wait_for()
    tab_to(page, "#drag-line [data-handle]")
    press(page, ("Shift+ArrowLeft", 7), ("Shift+ArrowDown", 5), ("n", 1))
    press(page, ("Shift+ArrowRight", 7), ("Shift+ArrowUp", 1))
    expect(solved).to_have_count(2)
    press(page, ("Shift+ArrowUp", 6), ("p", 1), ("Shift+ArrowUp", 4))
    expect(solved).to_have_count(3)

    tab_to(page, "a[href*=dot-product]")
    page.locator("#build-rule[data-state=ready]").wait_for()
    tab_to(page, "#build-rule [data-handle]")
    press(page, ("Shift+ArrowRight", 9), ("Shift+ArrowDown", 4))
    expect(solved).to_have_count(4)

    student.visit("")
    page.reload()
    expect(page.locator(".tally").first).to_have_text("4 of 4")
    student.visit("record")
    page.locator("[name=student]").fill("<i>A Student</i>")
    with page.expect_download() as download:
        page.locator("[name=export]").click()
    download.value.save_as(exported := tmp_path / "progress.json")

    page = classmate.visit("record")
    expect(import_file(page, exported)).to_contain_text("Imported 4")
    expect(page.locator("[name=student]")).to_have_value("<i>A Student</i>")
    page.locator('[data-entry="build-rule.sneak"] .outcome a').click()
    expect(page.locator("#build-rule output[name=position]")).to_have_text("(9.5, 1.4)")


def test_a_saved_file_opens_and_damaged_ones_change_nothing(student, tmp_path):
    page = student.visit("record")
    expect(import_file(page, SAVED)).to_contain_text("Imported 2")
    saved = json.loads(SAVED.read_text(encoding="utf-8"))
    script = {"x": {"at": "2026-01-01", "state": "javascript:alert(1)"}}
    for text, message in [
        (SAVED.read_text(encoding="utf-8")[:-20], "damaged"),
        (json.dumps(saved | {"version": 2}), "newer version"),
        (json.dumps(saved | {"solved": script}), "damaged"),
    ]:
        (bad := tmp_path / "bad.json").write_text(text)
        expect(import_file(page, bad)).to_contain_text(message)
    page.reload()
    expect(page.locator("#total")).to_contain_text("2 of")


def test_opening_a_solution_does_not_put_it_on_the_record(student):
    page = student.visit("classifier", fragment="#v=1&build-rule.probe=9.5,1.2")
    expect(page.locator('[data-exercise="build-rule.sneak"] .why')).to_be_visible()
    expect(student.visit("record").locator("#total")).to_contain_text("0 of")
