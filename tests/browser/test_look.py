"""The front page, the typefaces, the dark theme, the score field and gliding lines."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from app.common import emails, palette
from app.pages import front
from svmlab.lines import Line

TRACK = """node => {
    const source = node.plot.models.get("boundary")
    const note = () => window.heights.push(source.data.ys[0][0])
    window.heights = []
    source.properties.data.change.connect(note)
    note()
}"""


def pixels(node):
    return np.asarray(Image.open(io.BytesIO(node.screenshot())).convert("RGB"), dtype=int)


def drag_end(page, end, x, y):
    ground = page.locator(".ground").bounding_box()
    page.locator(".ground button").nth(end).hover()
    page.mouse.down()
    scale = ground["width"] / 10
    page.mouse.move(ground["x"] + x * scale, ground["y"] + (8 - y) * scale, steps=3)
    page.mouse.up()


def test_the_front_page_s_street_agrees_with_the_library(student):
    page = student.visit("")
    status = page.locator("#street [role=status]")
    margin = np.abs(Line.through(*np.array(front.FIRST_LINE)).distance(emails.X)).min()
    expect(status).to_contain_text(f"{int(100 * margin / emails.widest().margin)}% of the widest")
    drag_end(page, 0, 2, 7.5)
    wrong = Line.through(np.array([2, 7.5]), np.array(front.FIRST_LINE[1])).mistakes(
        emails.X, emails.y
    )
    expect(status).to_contain_text(f"wrong side: {min(wrong.sum(), (~wrong).sum())}.")
    drag_end(page, 0, 9.5, 2.25)  # the ends change places
    drag_end(page, 1, 2, 5.25)
    expect(status).to_contain_text("support vector machine")
    page.locator(".ground button").first.press("Shift+ArrowUp")
    expect(status).to_contain_text("Your street is")


def test_continue_leads_back_to_the_section_until_the_record_is_cleared(student):
    page = student.visit("")
    expect(page.locator("#continue")).to_be_hidden()
    page.locator("[data-chapter=psd] img").click(force=True)
    page.locator(".outline summary").click()
    section = page.locator(".outline a").nth(1)
    anchor = section.get_attribute("href")
    section.click()
    expect(page.locator(".outline summary")).to_contain_text("2/")
    student.visit("", "zh").locator("#continue").click()
    expect(page).to_have_url(re.compile(f"chapter=psd&lang=zh{anchor}$"))

    page.once("dialog", lambda dialog: dialog.accept())
    student.visit("record").locator("[name=clear]").click()
    expect(student.visit("").locator("#continue")).to_be_hidden()


def test_english_is_set_in_the_shipped_faces_and_chinese_in_the_system_s(student):
    loaded = """document.fonts.ready.then((fonts) => [...fonts]
        .filter((font) => font.status === "loaded").map((font) => font.family))"""
    assert {"Source Sans", "Source Serif"} <= set(student.visit("").evaluate(loaded))
    assert student.visit("", "zh").evaluate(loaded) == []


def test_in_the_dark_a_plot_matches_the_page_and_is_saved_light(student):
    student.page.emulate_media(color_scheme="dark")
    figure = student.embed("margin", "rescale")
    seen = pixels(figure.node.locator(".plot").first).reshape(-1, 3)
    assert seen[0].tolist() == pixels(figure.node)[2, 2].tolist() == [18, 18, 18]
    for colour in (palette.POSITIVE, palette.NEGATIVE):
        assert np.abs(seen - palette.channels(palette.in_the_dark(colour))).max(axis=1).min() <= 2
    green = f"rgb{palette.channels(palette.in_the_dark(palette.WEIGHT))}"
    expect(figure.node.locator(".katex-html [style*=color]").first).to_have_css("color", green)

    with student.page.expect_download() as download:
        figure.tool("save_image")
    saved = np.asarray(Image.open(download.value.path()).convert("L"))
    assert saved[0, 0] == 255
    assert saved[-40:].min() < 60, "The legend is in dark ink."


def test_the_colour_deepens_with_the_score_and_has_no_steps(student):
    figure = student.embed("margin", "street")
    student.page.wait_for_timeout(200)
    box = figure.node.locator(".plot").bounding_box()
    x, top = np.subtract(figure.pixel("plane", 0.3, 3.5), (box["x"], box["y"])).astype(int)
    red = pixels(figure.node.locator(".plot"))[top : top + 150, x, 0]
    red = np.median(red.reshape(-1, 5), axis=1)  # without the grid lines
    assert red[0] - red[-1] > 20
    assert -5 <= np.diff(red).min() <= np.diff(red).max() <= 1


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_line_glides_after_a_button_unless_motion_is_reduced(student, motion):
    page = student.page
    page.emulate_media(reduced_motion=motion)
    figure = student.embed("margin", "street").drag("ends.0", 2, 5.5)
    figure.node.locator(".plot").evaluate(TRACK)
    figure.tool("reset")
    page.wait_for_function("Math.abs(heights.at(-1) - (4.56 + 2 * 1.04 / 7.5)) < 1e-9")
    heights = page.evaluate("heights")
    assert heights == sorted(heights, reverse=True)
    assert (len(set(heights)) > 2) == (motion != "reduce")


def test_an_embed_shows_a_solution_and_says_if_a_link_brought_it(student, classmate):
    figure = student.embed("margin", "street")
    note = figure.node.locator(".achieved")
    expect(note).to_be_hidden()
    figure.drag("ends.0", 2, 5.28).drag("ends.1", 9.5, 2.24)
    expect(note).to_be_visible()
    expect(note.locator("i")).to_be_hidden()
    classmate.page.goto(figure.copy_link())
    expect(classmate.figure("street").node.locator(".achieved i")).to_be_visible()
    figure.drag("ends.0", 2, 7)
    expect(note).to_be_hidden()


def test_a_view_s_angles_are_folded_away(student):
    figure = student.embed("psd", "quadratic-form")
    expect(figure.control("azimuth")).to_be_hidden()
    figure.node.locator(".more summary").click()
    assert "azimuth=10" in figure.type("azimuth", 10).copy_link()
