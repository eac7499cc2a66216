"""A real browser against servers that restart, die, ask for a password or sit in a frame."""

import re
from contextlib import ExitStack

import pytest
from bokeh.util.token import generate_jwt_token, generate_session_id
from playwright.sync_api import expect

from tests.browser.driver import FigureOnPage, Student
from tests.hosting.nginx import Nginx
from tests.server import SVMLAB_SERVE, Server

PASSWORD = "open sesame 芝麻"
PERFECT = "#v=1&drag-line.ends=1,6;9,2"


@pytest.fixture
def visitor(browser):
    students = []

    def arrive(url):
        students.append(Student(browser, url))
        return students[-1]

    yield arrive
    for student in students:
        student.context.close()


def classroom(log):
    """A server as deploy/compose.yaml runs it."""
    settings = {"PANEL_BASIC_AUTH": PASSWORD, "PANEL_COOKIE_SECRET": "the same on each replica"}
    return Server(log, "--use-xheaders", command=SVMLAB_SERVE, env=settings)


def log_in(page, password):
    page.get_by_label("Class password").fill(password)
    page.get_by_role("button").click()


def lose_server_in_mid_drag(figure, server):
    """The student drags on as the server dies, and makes the line perfect."""
    page = figure.page
    figure.drag("ends.0", 1, 6)
    figure.handle("ends.1").hover()
    page.mouse.down()
    page.mouse.move(*figure.pixel("plane", 7, 0.5), steps=3)
    assert figure.settle().value("mistakes") > 0
    end = figure.pixel("plane", 9, 2)
    server.process.kill()
    page.mouse.move(*end)
    page.mouse.up()
    expect(page.locator("#offline")).to_be_visible()


def comes_back_with_its_state(student, figure):
    expect(student.page.locator("#offline")).to_be_hidden()
    assert figure.settle().value("mistakes") == 0
    assert figure.click("swap").value("mistakes") == 16
    assert not [fault for fault in student.faults if "outside" in fault]


def test_a_page_comes_back_after_a_restart(visitor, tmp_path):
    with Server(tmp_path / "log") as server:
        student = visitor(server.url)
        figure = student.embed("classifier", "drag-line")
        lose_server_in_mid_drag(figure, server)
        server.process.wait()
        server.start()
        comes_back_with_its_state(student, figure)


def test_a_class_with_a_password_outlives_a_replica(visitor, tmp_path):
    with ExitStack() as stack:
        replicas = [classroom(tmp_path / name).launch() for name in "ab"]
        for replica in replicas:
            stack.callback(replica.stop)
        proxy = stack.enter_context(Nginx([each.wait_until_healthy() for each in replicas], "/svm"))
        student = visitor(proxy.url)
        page = student.visit("classifier", "en", "&embed=drag-line", "#v=1&drag-line.ends=3,7;6,0")
        log_in(page, "a guess")
        expect(page.get_by_role("alert")).to_contain_text("wrong")
        log_in(page, PASSWORD)
        figure = student.figure("drag-line")
        asked_for = "app?chapter=classifier&lang=en&embed=drag-line#v=1&drag-line.ends=3,7;6,0"
        assert page.url == f"{proxy.url}/{asked_for}"
        assert not student.faults

        port = proxy.ports_for("/svm/app?")[-1]
        lose_server_in_mid_drag(figure, next(each for each in replicas if each.port == port))
        comes_back_with_its_state(student, figure)

        page.goto(f"{proxy.url}/logout")
        student.visit("classifier")
        expect(page).to_have_url(re.compile("/svm/login"))
        assert not [fault for fault in student.faults if "outside" in fault]


def test_logins_under_a_prefix_in_two_tabs_and_after_a_change_of_password(visitor, tmp_path):
    (passwords := tmp_path / "passwords.json").write_text('{"student": "first"}')
    flags = "--prefix", "/svm", "--basic-auth", str(passwords)
    with Server(tmp_path / "log", *flags, command=SVMLAB_SERVE, prefix="/svm") as server:
        student = visitor(server.url)
        page, other = student.page, student.context.new_page()
        page.goto(f"{server.url}/login")
        log_in(page, "first")
        expect(page).to_have_url(f"{server.url}/app")
        expect(page.locator(".contents").first).to_be_visible()

        passwords.write_text('{"student": "second"}')
        student.visit("glossary")
        other.goto(f"{server.url}/app?chapter=record")
        for tab, chapter in (page, "glossary&lang=en"), (other, "record"):
            expect(tab).to_have_url(re.compile("/svm/login"))
            log_in(tab, "second")
            expect(tab).to_have_url(f"{server.url}/app?chapter={chapter}")


def test_a_figure_works_in_another_sites_frame(new_student, server):
    student = new_student()
    # Loopback under its other name is a different site.
    course_site = f"http://127.0.0.1:{server.port}/health"
    student.page.goto(course_site)
    source = f"{server.url}/app?chapter=classifier&embed=drag-line{PERFECT}"
    student.page.set_content(f'<iframe src="{source}" width="1100" height="800"></iframe>')
    figure = FigureOnPage(student.page.frame_locator("iframe"), "drag-line").settle()
    assert figure.value("mistakes") == 0
    assert figure.click("swap").value("mistakes") == 16


def test_a_page_works_when_its_socket_finds_no_session(new_student):
    """As when a frame, which gets no cookie, reaches a replica that did not serve its page."""
    student = new_student()
    token = generate_jwt_token(generate_session_id())
    student.page.add_init_script(
        f"""WebSocket = class extends WebSocket {{
            constructor(url) {{ super(url, ["bokeh", "{token}"]) }}
        }}"""
    )
    assert student.embed("classifier", "drag-line", fragment=PERFECT).value("mistakes") == 0


def test_pages_work_under_any_address_of_the_server(new_student, server):
    student = new_student()
    student.url = f"http://127.0.0.1:{server.port}"
    assert student.embed("classifier", "drag-line", fragment=PERFECT).value("mistakes") == 0


def test_pages_without_figures_open_no_socket(new_student):
    student, sockets = new_student(), []
    student.page.on("websocket", lambda socket: sockets.append(socket))
    for page in ("", "glossary", "record"):
        student.visit(page).wait_for_load_state("networkidle")
    assert not sockets
