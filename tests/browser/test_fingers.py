"""On a 390 px touch screen."""

import pytest
from playwright.sync_api import expect

THREE = "#v=1&support-vectors.points=2,1,-1;4,5,1;8,5,1;7,1,-1;6,7,1&support-vectors.tool=erase"
RINGED = """handles => handles.filter((handle) =>
    handle.matches(".quiet") && getComputedStyle(handle, "::after").opacity !== "0").length"""


def points(figure):
    labels = figure.node.locator("[data-handle^=points]").evaluate_all(
        "h => h.map(b => b.ariaLabel)"
    )
    return [label.partition("(")[2][:-1] for label in labels]


def test_a_finger_scrolls_over_a_plot_but_drags_a_handle(phone):
    student = phone
    page = student.visit("classifier")
    figure = student.figure("build-rule")

    def swipe_up(x, y):
        """How far the page scrolled."""
        start = figure.pixel("plane", x, y)
        before = page.evaluate("scrollY")
        figure.touch(start, *((0, -12 * step) for step in range(1, 7)))
        return page.evaluate("scrollY") - before

    assert swipe_up(5, 3) == 0
    score = figure.settle().value("score")
    assert score > 1
    assert swipe_up(1, 1) > 20
    assert figure.settle().value("score") == score


def test_on_a_phone_the_slider_in_use_stays_beside_the_first_plot(phone):
    phone.page.set_viewport_size({"width": 390, "height": 600})
    figure = phone.embed("margin", "margin-sliders")
    slider = figure.node.locator("[data-field=size] [type=range]")
    slider.tap()
    phone.page.evaluate("scrollTo(0, 0)")
    expect(figure.node.locator(".plot").first).to_be_in_viewport(ratio=1)
    expect(slider).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("miss", "slip"), [(8, 0), (20, 0), (0, 4), (8, 10)])
def test_a_clumsy_tap_removes_the_point_and_rings_no_other(phone, miss, slip):
    figure = phone.embed("margin", "support-vectors", fragment=THREE)
    x, y = figure.pixel("plane", 4, 5)
    figure.touch((x + miss, y), *([(0, slip)] if slip else []))
    assert points(figure) == ["2, 1", "8, 5", "7, 1", "6, 7"]
    assert figure.node.locator("[data-handle]").evaluate_all(RINGED) == 0


def test_with_the_same_tool_a_finger_still_drags_and_an_empty_spot_is_safe(phone):
    figure = phone.embed("margin", "support-vectors", fragment=THREE)
    figure.touch(figure.pixel("plane", 2, 6))
    figure.touch(figure.pixel("plane", 4, 5), (-15, 0), (-30, 0))
    assert len(points(figure)) == 5
    assert "4, 5" not in points(figure)


def test_a_swipe_over_the_3d_view_scrolls_or_turns_but_never_both(phone):
    page = phone.visit("psd")
    figure = phone.figure("quadratic-form")

    def swipe(dx, dy):
        start = figure.pixel("surface", 0, 0)
        before = page.evaluate("scrollY")
        figure.touch(start, *((dx * step, dy * step) for step in range(1, 9)))
        angles = [figure.control(name).input_value() for name in ("azimuth", "elevation")]
        return page.evaluate("scrollY") != before, angles

    assert swipe(10, 2) == (False, ["-2", "26"])
    assert swipe(2, -10) == (True, ["-2", "26"])


def test_scrolling_over_a_slider_leaves_it_alone(phone):
    page = phone.visit("soft-margin")
    figure = phone.figure("soft-margin")
    slider = figure.node.locator("[data-field=C] [type=range]")
    slider.evaluate("node => node.scrollIntoView({ block: 'center' })")
    box, before = slider.bounding_box(), page.evaluate("scrollY")
    start = box["x"] + 0.45 * box["width"], box["y"] + 22
    figure.touch(start, *((0, -15 * step) for step in range(1, 8)))
    assert page.evaluate("scrollY") > before
    assert (figure.control("C").input_value(), phone.record()) == ("0.04", {})
    expect(figure.node.locator("[data-tool=undo]")).to_be_disabled()


@pytest.mark.parametrize("chapter", ["playground", "dual", "record"])
def test_every_target_has_44_pixels(phone, chapter):
    page = phone.visit(chapter)
    for name in page.locator("figure").evaluate_all("all => all.map((each) => each.id)"):
        phone.figure(name)
    small = page.locator(
        "button, select, summary, [type=range], [type=number], .masthead a,"
        "label:has([type=radio], [type=checkbox])"
    ).evaluate_all(
        """nodes => nodes.filter((node) => node.checkVisibility())
            .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
            .map((node) => node.outerHTML.slice(0, 80))"""
    )
    assert small == []
