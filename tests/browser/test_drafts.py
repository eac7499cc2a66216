"""What a gesture puts off comes when it pauses or ends."""

import json

from playwright.sync_api import expect

from app.server.websocket import MARK


def requests_of(page):
    """A list that grows with each request that the page sends."""
    requests = []

    def note(text):
        if text.startswith(MARK) and "serial" in text:
            requests.append(json.loads(text.removeprefix(MARK)))

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return requests


def test_a_closed_table_catches_up_and_an_open_one_keeps_up(student):
    requests = requests_of(student.page)
    figure = student.embed("soft-margin", "soft-margin")
    first_x = figure.node.locator(".foldout input").first
    figure.drag("points.0", 2, 7)
    assert abs(float(first_x.input_value()) - 2) < 0.1
    assert [each["draft"] for each in (requests[0], requests[1], requests[-1])] == [0, 1, 0]

    figure.node.locator(".foldout summary").click()
    requests.clear()
    figure.drag("points.0", 8, 1)
    assert abs(float(first_x.input_value()) - 8) < 0.1
    assert (requests[0]["draft"], requests[0]["unfolded"]) == (True, ["table"])


def test_cross_validation_is_kept_through_a_slide_and_redone_when_it_pauses(student):
    figure = student.embed("playground", "playground")
    accuracy, before = figure.node.locator("output[name=cv_accuracy]"), figure.text("cv_accuracy")
    accuracy.evaluate(
        """node => new MutationObserver(() => {
            if (node.hasAttribute("data-put-off")) window.whilePutOff = node.textContent
        }).observe(node, { attributes: true })"""
    )
    slider = figure.node.locator("[data-field=gamma] [type=range]")
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    student.page.mouse.move(box["x"] + box["width"] - 2, box["y"] + box["height"] / 2)
    student.page.mouse.down()
    expect(accuracy).not_to_have_text(before)
    expect(figure.node.locator("[data-put-off]")).to_have_count(0)
    student.page.mouse.up()
    assert student.page.evaluate("window.whilePutOff") == before


def test_a_handle_stays_where_it_is_dropped_while_the_handles_are_put_off(student):
    figure = student.embed("playground", "playground")
    count = figure.node.locator("[data-handle]").count()
    figure.hold("move.0", 3, 3).settle()
    assert figure.node.locator("[data-handle]").count() == count
    student.page.mouse.up()
    assert "(3, 3)" in figure.handle("move.0").get_attribute("aria-label").replace("2.99", "3")
    assert figure.settle().node.locator("[data-handle]").count() == count
