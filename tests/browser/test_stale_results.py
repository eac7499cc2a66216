"""Nothing old passes for current, and the reader can see why the page is waiting."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import Network


@pytest.fixture
def halted_workers(server):
    """Call it to stop the pool where it is. It returns what starts the pool again."""
    halted = []

    def resume():
        while halted:
            halted.pop().resume()

    def halt():
        halted.extend(server.workers())
        for worker in halted:
            worker.suspend()
        return resume

    yield halt
    resume()


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [("alignment", "first", 3), ("noisy-labels", "shift", 5), ("ntk-vs-net", "seed", 41)],
    ids=["wide-networks/alignment", "wide-networks/noisy-labels", "wide-networks/ntk-vs-net"],
)
def test_old_results_are_dimmed_under_a_sign_in_view(student, halted_workers, name, field, value):
    student.page.set_viewport_size({"width": 1280, "height": 500})
    figure = student.embed("wide-networks", name)
    resume = halted_workers()
    figure.control(field).fill(str(value))
    figure.control(field).press("Enter")
    expect(figure.node.locator(".working")).to_contain_text(" of ")
    for part in (".readouts output", ".summary", ".canvas"):
        expect(figure.node.locator(part).first).to_have_css("opacity", "0.3")
    for end in (".title", ".tools"):
        figure.node.locator(end).scroll_into_view_if_needed()
        expect(figure.node.locator(".working")).to_be_visible()
        expect(figure.node.locator(".working")).to_be_in_viewport(ratio=1)
    resume()
    expect(figure.node.locator(".summary")).to_have_css("opacity", "1")


def test_text_that_is_too_long_stays_and_dims_the_results(student):
    figure = student.embed("common-kernels", "string-kernel")
    box, summary = figure.control("message"), figure.node.locator(".summary")
    box.fill("free " * 46)
    figure.slide("length", "ArrowLeft")
    assert ("230 characters" in figure.error, box.input_value()) == (True, "free " * 46)
    expect(summary).to_have_css("opacity", "0.3")
    assert figure.type("message", "free prize").state == "ready"
    expect(summary).to_have_css("opacity", "1")
    box.fill("x" * 201)
    assert figure.click("reset").state == "ready"
    assert box.input_value().startswith("Free lunch")


def test_a_refused_value_leaves_its_cell(student):
    student.page.set_viewport_size({"width": 1280, "height": 360})
    figure = student.embed("margin", "support-vectors")
    figure.node.locator(".foldout summary").click()
    cell = figure.node.locator("td input").first
    for key in ("Enter", "Tab"):
        cell.fill("99")
        cell.press(key)
        assert (cell.input_value(), "from 0 to 10" in figure.error) == ("3", True)
    figure.node.locator("td input").last.evaluate("cell => cell.scrollIntoView({ block: 'end' })")
    expect(figure.node.locator(".error")).not_to_be_in_viewport()
    expect(figure.node.locator(".repeated")).to_be_in_viewport(ratio=1)


def test_a_time_out_a_frozen_server_and_a_lost_one_all_show_in_full_screen(new_student):
    student = new_student()
    network, page = Network(student.page), student.page
    figure = student.embed("classifier", "build-rule").tool("full_screen")
    page.wait_for_function("document.fullscreenElement")

    # tests/runtime/test_pool.py has the real thing, which takes half a minute.
    ready, timed_out = '"status": "ready"', '"status": "error", "tryAgain": true'
    network.rewrite = lambda m: m.replace(ready, timed_out).replace('error":null', 'error":"Late"')
    assert figure.slide("stage", "ArrowLeft").error == "Late"
    network.rewrite = lambda message: message
    figure.node.get_by_role("button", name="Try again").click()
    assert figure.settle().state == "ready"
    expect(figure.node.locator(".again")).to_be_hidden()

    network.freeze()
    figure.handle("probe").press("Shift+ArrowRight")
    expect(page.locator(":fullscreen #silent")).to_be_in_viewport()
    expect(figure.node.locator(".summary")).to_have_css("opacity", "0.3")
    network.thaw()
    assert figure.settle().value("score") == -1.5
    expect(page.locator("#silent")).to_be_hidden()

    page.route("**/health", lambda route: route.fulfill(status=503))
    network.cut()
    expect(page.locator(":fullscreen #offline")).to_be_in_viewport()
    student.faults.clear()  # the cut, and the 503


def test_an_open_record_and_contents_follow_another_tab(student):
    record, contents = student.context.new_page(), student.context.new_page()
    record.goto(f"{student.url}/app?chapter=record&lang=en")
    contents.goto(f"{student.url}/app?lang=en")
    student.visit("classifier").bring_to_front()
    student.figure("build-rule").drag("probe", 9.5, 1.3)
    expect(record.locator("#total")).to_contain_text("1 of")
    expect(contents.locator(".tally").first).to_have_text("1 of 4")
