"""Links and embeds on their way out."""

import html
import re

from playwright.sync_api import expect

from tests.browser.driver import CLIPBOARD_ONCE_FILLED, FigureOnPage

LONG = "#v=1&support-vectors.points=" + ";".join(
    f"{n / 10 + 0.0123456:.7f},{1.1234567 if n % 2 else 7.1234567},{-1 if n % 2 else 1}"
    for n in range(99)
)
NO_CLIPBOARD = "navigator.clipboard.writeText = () => Promise.reject()"
OVERFLOW = "document.documentElement.scrollHeight - innerHeight"


def test_an_embed_keeps_its_state_fits_its_frame_and_leaves_the_host_where_it_is(student):
    page = student.visit("margin")
    code = student.figure("margin-sliders").type("size", 1).copy("copy_embed")
    filtered = re.sub(r' onload="[^"]*"', "", code)  # as many course sites would leave it
    assert "svmlabHeight" in html.unescape(code) != filtered
    for width, frame_code in (700, filtered), (360, filtered), (500, code):
        page.goto(f"{student.url}/health")
        page.set_viewport_size({"width": width, "height": 900})
        page.set_content(f'<div style="padding-top: 850px">{frame_code}</div>')
        inside = page.frame_locator("iframe")
        expect(inside.locator("output[name=width]")).to_have_text("2")
        expect(inside.locator("figure")).to_have_count(1)
        page.frames[1].wait_for_function(f"{OVERFLOW} <= 0")
        assert page.evaluate("scrollY") == 0
    page.frames[1].wait_for_function("innerHeight - document.documentElement.offsetHeight <= 1")


def test_two_embeds_of_one_figure_each_keep_their_own_state(student):
    page, address = student.page, f"{student.url}/app?chapter=classifier&embed=build-rule"
    page.goto(f"{student.url}/health")
    frames = (
        f'<iframe src="{address}#v=1&build-rule.probe={at}"></iframe>' for at in ("1,1", "2,1")
    )
    page.set_content("<style>iframe { width: 600px; height: 780px }</style>" + "".join(frames))
    first, second = (FigureOnPage(frame, "build-rule") for frame in page.frames[1:])
    for figure in first, second:
        figure.settle().handle("probe").press("Shift+ArrowRight")
        figure.page.wait_for_url(re.compile(r"probe=\d\.5"))
    with first.page.expect_navigation():
        first.page.evaluate("location.reload()")
    assert (first.settle().value("score"), second.settle().value("score")) == (-9.5, -8.5)


def test_on_plain_http_a_long_link_is_copied_whole_or_offered_whole(student):
    figure, page = student.embed("margin", "support-vectors", fragment=LONG), student.page
    link = figure.copy_link()
    assert len(link) > 2000
    page.evaluate(f"{NO_CLIPBOARD}, 0")
    page.evaluate("Clipboard.prototype.writeText.call(navigator.clipboard, '')")
    figure.tool("copy_link")
    expect(page.locator("dialog")).to_be_hidden()
    assert page.evaluate(CLIPBOARD_ONCE_FILLED) == link

    page.reload()
    page.evaluate(f"{NO_CLIPBOARD}, document.execCommand = () => false, 0")
    figure.settle().tool("copy_link")
    expect(page.locator("dialog textarea")).to_have_value(link)
    page.locator("dialog button").click()
    assert figure.node.locator(".copied").text_content() == ""


def test_a_copy_is_acknowledged(student):
    figure = student.embed("classifier", "drag-line")
    figure.node.locator(".copied").evaluate(
        "node => new MutationObserver(() => window.said ||= node.textContent)"
        ".observe(node, { childList: true })"
    )
    figure.copy_link()
    assert student.page.wait_for_function("window.said").json_value() == "Copied."
