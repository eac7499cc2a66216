"""What all figures share, tried on chapter 1 wherever that will do."""

import re

import pytest
from playwright.sync_api import expect


def test_the_address_picks_the_page_and_the_language(new_student):
    student = new_student(locale="zh-CN")
    student.page.goto(f"{student.url}/?chapter=nonsense")
    expect(student.page.locator("#notice")).to_contain_text("没有这个名字的页面")
    student.page.get_by_role("link", name="画一条线", exact=True).click()
    student.page.locator("[rel=next]").click()
    expect(student.page).to_have_url(re.compile(r"chapter=perceptron&lang=zh$"))


def test_switching_language_keeps_the_state_and_the_place(student):
    page = student.visit("classifier")
    figure = student.figure("build-rule").drag("probe", 8, 6)
    score = figure.value("score")
    page.locator("#switch-language").click()
    expect(page.locator("h1")).to_have_text("画一条线")
    expect(figure.node).to_be_in_viewport()
    assert (figure.settle().value("score"), figure.text("verdict")) == (score, "垃圾邮件")

    page.locator("#switch-both").click()
    recap = page.locator("#recap")
    expect(recap.locator("h2")).to_have_text(["小结", "Recap"])
    assert student.figure("build-rule").value("score") == score


def test_a_mangled_link_keeps_what_it_can_and_says_so(student):
    fragment = "#v=1&build-rule.stage=9&build-rule.probe=1,1&drag-line.ends=1,2;%E0&ghost.x=<b>"
    page = student.visit("classifier", fragment=fragment)
    figure = student.figure("build-rule")
    assert (figure.value("score"), figure.control("stage").input_value()) == (-10, "4")
    assert student.figure("drag-line").state == "ready"
    for name in ("build-rule.stage", "drag-line.ends", "ghost.x"):
        expect(page.locator("#notice")).to_contain_text(name)
    student.visit("classifier", fragment="#v=1&build-rule.probe=" + "1," * 120_000)
    expect(figure.node.locator("output[name=score]")).to_have_text("−2")


def test_bad_input_is_explained_and_the_figure_goes_on(student):
    page = student.visit("classifier")
    rule = student.figure("build-rule").type("stage", 7)
    assert "from 1 to 4" in rule.error
    assert (rule.control("stage").input_value(), rule.value("score")) == ("4", -2)
    assert rule.type("stage", 3).state == "ready"

    line = student.figure("drag-line").drag("ends.0", -1, 9).drag("ends.1", -1, 9)
    assert "same place" in line.error
    assert line.drag("ends.1", 9, 1).state == "ready"
    rule.click("reset")
    assert line.click("reset").value("mistakes") == 2
    expect(page).to_have_url(re.compile("lang=en$"))


def test_the_keyboard_reaches_every_handle_through_one_tab_stop(student):
    figure = student.embed("classifier", "drag-line")
    keyboard = student.page.keyboard
    keyboard.press("Tab")
    expect(figure.handle("ends.0")).to_be_focused()
    expect(figure.node.locator(".keys")).to_be_visible()
    assert figure.handle("ends.0").evaluate("h => getComputedStyle(h).outlineStyle") == "solid"
    keyboard.press("n")
    for _ in range(10):
        keyboard.press("ArrowRight")
    assert figure.settle().handle("ends.1").get_attribute("aria-label").endswith("(7.5, 0.3)")
    expect(figure.node.locator("[aria-live=polite]")).to_have_text(figure.summary)
    keyboard.press("Tab")
    expect(figure.node.locator("[name=swap]")).to_be_focused()


def test_full_screen_enlarges_the_words_and_keeps_the_handles_true(student):
    student.page.set_viewport_size({"width": 1920, "height": 1080})
    figure = student.embed("classifier", "build-rule")
    figure.node.locator("[data-tool=full_screen]").click()
    figure.page.wait_for_function(
        """() => {
            const { model, view } = document.querySelector(":fullscreen .plot")?.plot ?? {}
            return parseFloat(model?.below[0].axis_label_text_font_size) > 20
                && view.frame.bbox.left > 80 && view.frame.bbox.width > 600
        }"""
    )
    assert figure.drag("probe", 8, 6).value("score") == pytest.approx(7, abs=0.1)


def test_printing_draws_figures_that_were_never_reached(student):
    page = student.visit("classifier")
    page.evaluate("window.print = () => dispatchEvent(new Event('beforeprint'))")
    page.keyboard.press("Control+p")
    expect(page.locator(".still")).to_have_count(2)
    page.emulate_media(media="print")
    expect(page.locator("#build-rule .still")).to_be_visible()
    expect(page.locator(".masthead")).to_be_hidden()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_play_moves_in_fewer_larger_steps_when_motion_is_reduced(student, motion):
    student.page.emulate_media(reduced_motion=motion)
    figure = student.embed("perceptron", "perceptron").click("rewind")
    figure.node.evaluate(
        """node => {
            window.steps = []
            node.addEventListener("svmlab:frame", ({ detail }) => steps.push(detail.state.step))
        }"""
    )
    figure.click("play")
    figure.page.wait_for_function("steps.length > 1")
    first, second, *_ = figure.page.evaluate("steps")
    assert (second - first > 1) == (motion == "reduce")
