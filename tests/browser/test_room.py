"""A teacher and three students in a live room, behind nginx, with a password and two replicas."""

import re
import time
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.classroom.room_client import Refused, RoomTab
from tests.browser.driver import Student
from tests.browser.lecturing import COURSE, scan, type_address, violations
from tests.hosting.nginx import Nginx
from tests.hosting.talk import asynchronous, get
from tests.server import Server

LOGIN = {"PANEL_BASIC_AUTH": "sesame", "PANEL_COOKIE_SECRET": "the same on each replica"}
PHONE = {"width": 390, "height": 800, "has_touch": True, "locale": "zh-CN"}

PASSES_THROUGH = """(line, [x, y]) => {
    const { left, top } = line.ownerSVGElement.getBoundingClientRect()
    return line.isPointInStroke(new DOMPoint(x - left, y - top))
}"""


@pytest.fixture
def school(browser, tmp_path):
    with ExitStack() as stack:
        replicas = [Server(tmp_path / name, env=COURSE | LOGIN).launch() for name in "ab"]
        for replica in replicas:
            stack.callback(replica.stop)
        proxy = stack.enter_context(Nginx([each.wait_until_healthy() for each in replicas], "/svm"))

        def log_in(address, **options):
            person = Student(browser, proxy.url, **options)
            stack.callback(person.context.close)
            person.page.goto(f"{proxy.url}/{address}")
            person.page.get_by_label("Class password").fill("sesame")
            person.page.keyboard.press("Enter")
            return person

        yield proxy, replicas, log_in
    assert not [each for each in replicas if "Traceback" in each.log.read_text()]


@asynchronous
async def is_closed_without_the_password(site, code):
    assert [get(f"{site}/{path}").status for path in ("room/new", "addresses")] == [403, 403]
    with pytest.raises(Refused, match="log_in"):
        await RoomTab(site, code, member="0" * 32).connect()


def vote(student, letter):
    student.page.locator(f".ballot [value={letter}]").click()


def test_a_lesson_in_a_live_room(school):
    proxy, replicas, log_in = school
    teacher = log_in("app?chapter=lecture-test")
    screen = teacher.page
    status, counts = screen.locator(".room-status"), screen.locator(".asking .count")
    expect(screen.get_by_text("no address that other computers can reach")).to_be_visible()
    type_address(screen, "school.example/svm/app?chapter=margin")
    screen.get_by_role("button", name="Open a live room").click()
    expect(status).to_contain_text("0 here")
    code, scanned = screen.locator(".code b").inner_text(), scan(screen)
    assert scanned.startswith(f"http://school.example/svm/join?room={code.replace('-', '')}")
    is_closed_without_the_password(proxy.url, code.replace("-", ""))

    # Two scan the code, and one types it.
    invitation = scanned.partition("/svm/")[2]
    students = first, second, third = (
        log_in(invitation),
        log_in(invitation, **PHONE),
        log_in("join"),
    )
    third.page.get_by_label("Room code").fill("0000-0000")
    third.page.keyboard.press("Enter")
    expect(third.page.get_by_text("No open room has that code")).to_be_visible()
    assert violations(third.page) == []
    third.page.get_by_label("Room code").fill(f" {code.lower()}")
    third.page.keyboard.press("Enter")
    expect(status).to_contain_text("3 here")

    screen.keyboard.press("PageDown")
    for student, letter in zip(students, "ABC", strict=True):
        vote(student, letter)
    vote(first, "B")
    expect(first.page.locator(".ballot")).to_contain_text("Your vote for B is in")
    first.page.goto(f"{proxy.url}/{invitation}")  # scanning again gives no second vote
    expect(first.page.locator(".ballot [value=B]")).to_be_checked()
    expect(first.page.locator(".ballot legend")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(screen.locator(".turnout")).to_have_text("Votes: 3 of 3")
    expect(counts).to_have_text([""] * 3)
    screen.keyboard.press("PageDown")
    tally = ["0 · 0%", "2 · 67%", "1 · 33%"]
    expect(counts).to_have_text(tally)
    expect(second.page.locator(".ballot .count")).to_have_text(tally)
    assert violations(second.page) == []
    assert second.page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not [fault for each in (teacher, *students) for fault in each.faults]

    # The room's replica goes down. The room moves to the other, and back when it returns.
    asked = f"room/replica?code={code.replace('-', '')}"
    get(f"{proxy.url}/{asked}")
    home = next(each for each in replicas if each.port == proxy.ports_for(asked)[-1])
    views, deadline = [], time.monotonic() + 120
    screen.on("websocket", lambda new: new.on("framereceived", lambda text: views.append(text)))
    home.process.kill()
    home.process.wait()
    expect(third.page.locator(".member:not([data-connected])")).to_be_visible()
    vote(third, "A")
    tally = ["1 · 33%", "2 · 67%", "0 · 0%"]
    expect(counts).to_have_text(tally)
    restarted = get(f"{home.start().url}/{asked}").body.decode()
    while not any(restarted in view for view in views):
        screen.wait_for_timeout(100)
        assert time.monotonic() < deadline
    expect(status).to_have_text(f"Room {code} · 3 here")
    expect(counts).to_have_text(tally)
    screen.keyboard.press("PageDown")
    expect(third.page.locator(".ballot")).to_contain_text("You chose A. <i>No.</i>")

    # One student has work of their own in the figure that everyone is sent to, and one has left.
    second.page.get_by_role("button", name="退出").click()
    expect(status).to_contain_text("2 here")
    screen.keyboard.press("PageDown")
    first.visit("classifier")
    own = first.figure("drag-line").drag("ends.0", 0, 7.5).drag("ends.1", 10, 2)
    work = own.text("w")
    screen.keyboard.press("PageDown")
    shown = teacher.figure("drag-line")
    screen.get_by_role("button", name="Send everyone here").click()
    expect(third.page).to_have_url(re.compile(r"chapter=classifier#v=1&drag-line.ends=1,6;9,2"))
    expect(own.node.locator("output[name=w]")).to_have_text(shown.text("w"))
    expect(first.page.locator("#room")).to_contain_text("Undo, in the figure")
    assert own.tool("undo").text("w") == work
    third.figure("drag-line").drag("ends.0", 2, 1)
    assert "chapter=join" in second.page.url

    screen.get_by_role("button", name="Challenges").click()
    expect(shown.challenge("lenient")).to_contain_text("Solved by 1 of 2")
    expect(shown.challenge("strict")).to_contain_text("Solved by 0 of 2")
    screen.get_by_role("button", name="Everyone’s lines (2)").click()
    lines = shown.node.locator(".class-lines line")
    for point in [(5, 4.75), (5.5, 1.5)]:  # midway between each student's handles
        pixel = shown.pixel("plane", *point)
        assert sum(line.evaluate(PASSES_THROUGH, pixel) for line in lines.all()) == 1

    screen.on("dialog", lambda dialog: dialog.accept())
    screen.get_by_role("button", name="QR code").click()
    screen.get_by_role("button", name="End the room").click()
    expect(first.page.locator("#notice")).to_contain_text("The room has ended")
    expect(first.page.locator("#room")).to_be_hidden()
    assert teacher.record() == {}
