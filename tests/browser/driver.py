"""Works a page as a student does, with real pointer and key input."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)

CLIPBOARD_ONCE_FILLED = """async () => {
    for (let tries = 0; tries < 3000; tries++) {
        const text = await navigator.clipboard.readText()
        if (text) return text
        await new Promise((resolve) => setTimeout(resolve, 20))
    }
    throw new Error("Nothing was copied.")
}"""
FORGET = """() => new Promise((resolve) => {
    localStorage.clear()
    sessionStorage.clear()
    Object.assign(indexedDB.deleteDatabase("svmlab"), { onsuccess: resolve, onerror: resolve })
})"""


def launch(playwright):
    """The system's Chromium if there is one, and otherwise Playwright's own."""
    # The headless shell is the same engine with no window, and opens a page in half the time.
    found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    path = os.environ.get("CHROMIUM") or found
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


class Student:
    """One browser profile. `faults` collects console errors and requests to other hosts."""

    def __init__(self, browser, url, width=1280, height=900, **options):
        self.url, self.faults, self.size = url, [], {"width": width, "height": height}
        self.context = browser.new_context(
            viewport=self.size,
            permissions=["clipboard-read", "clipboard-write"],
            **options,
        )
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self.page.on("console", lambda m: m.type == "error" and self.faults.append(m.text))
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.page.on("request", self._check_host)

    def _check_host(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in ("localhost", "127.0.0.1"):
            self.faults.append(f"outside request: {request.url}")

    def start_afresh(self):
        """Forget all but the browser's caches."""
        for tab in self.context.pages[1:]:
            tab.close()
        self.page.goto(f"{self.url}/health")
        self.page.evaluate(FORGET)
        self.page.set_viewport_size(self.size)
        self.page.emulate_media(media="null", reduced_motion="null", color_scheme="light")
        self.faults.clear()

    def record(self):
        """The stored state of each solved exercise."""
        stored = self.page.evaluate("JSON.parse(localStorage.getItem('svmlab.progress'))")
        return {key: entry["state"] for key, entry in (stored or {"solved": {}})["solved"].items()}

    def visit(self, chapter, lang="en", query="", fragment=""):
        self.page.goto(f"{self.url}/app?chapter={chapter}&lang={lang}{query}{fragment}")
        return self.page

    def embed(self, chapter, figure, lang="en", fragment=""):
        """Open one figure alone, which is quicker than its whole chapter."""
        self.visit(chapter, lang, f"&embed={figure}", fragment)
        return self.figure(figure)

    def figure(self, name):
        figure = FigureOnPage(self.page, name)
        figure.node.scroll_into_view_if_needed()
        return figure.settle()


@contextmanager
def fresh_profiles(browser, url, **defaults):
    """Gives a function that opens one, and fails at the end if any of them saw a fault."""
    students = []

    def open_profile(url=url, **options):
        students.append(Student(browser, url, **defaults | options))
        return students[-1]

    yield open_profile
    faults = [fault for each in students for fault in each.faults]
    for each in students:
        each.context.close()
    assert not faults, faults


class FigureOnPage:
    """Every method that gives input waits for the frame that follows, and returns the figure."""

    def __init__(self, page, name):
        self.page, self.name, self.node = page, name, page.locator(f"figure#{name}")

    def settle(self):
        self.node.and_(self.page.locator("[data-state=ready], [data-state=error]")).wait_for()
        return self

    @property
    def state(self):
        return self.node.get_attribute("data-state")

    @property
    def summary(self):
        return self.node.locator(".summary").inner_text()

    @property
    def error(self):
        return self.node.locator(".error").text_content()

    def text(self, readout):
        return self.node.locator(f"output[name={readout}]").inner_text()

    def value(self, readout):
        """A numeric read-out, unrounded."""
        return float(self.node.locator(f"output[name={readout}]").get_attribute("data-value"))

    def control(self, field):
        return self.node.locator(f":is(input, select, textarea)[name={field}]")

    def type(self, field, value):
        self.control(field).fill(str(value))
        self.control(field).press("Tab")
        return self.settle()

    def slide(self, field, key, times=1):
        """Press a key, such as "End" or "ArrowRight", on a field's slider."""
        for _ in range(times):
            self.node.locator(f"[data-field={field}] [type=range]").press(key)
        return self.settle()

    def choose(self, field, option):
        """Pick from a menu, or click a radio button or one of several tick boxes."""
        if self.node.locator(f"select[name={field}]").count():
            self.control(field).select_option(option)
        else:
            self.node.locator(f'input[name={field}][value="{option}"]').click()
        return self.settle()

    def click(self, name):
        """A button or a switch by name, or "rewind", "play", "forward" or "finish"."""
        self.node.locator(f":is(button, input)[name={name}], [data-play={name}]").click()
        return self.settle()

    def handle(self, key):
        """`key` is a field's name, with a row if it has several: "probe" or "ends.0"."""
        return self.node.locator(f'[data-handle="{key}"]')

    def pixel(self, plot, x, y):
        """Where Bokeh itself draws (x, y), in the window."""
        node = self.node.locator(f"[data-plot={plot}]")
        node.scroll_into_view_if_needed()
        return node.evaluate(
            """(node, [x, y]) => {
                const { left, top } = node.getBoundingClientRect()
                const { x_scale, y_scale } = node.plot.view.frame
                return [left + x_scale.compute(x), top + y_scale.compute(y)]
            }""",
            [x, y],
        )

    def drag(self, key, x, y):
        self.hold(key, x, y)
        self.page.mouse.up()
        return self.settle()

    def hold(self, key, x, y):
        """Drag without letting go, or waiting."""
        handle = self.handle(key)
        target = self.pixel(handle.evaluate("h => h.closest('.plot').dataset.plot"), x, y)
        box = handle.bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=4)
        return self

    def tap(self, plot, x, y):
        self.page.mouse.click(*self.pixel(plot, x, y))
        return self.settle()

    def press(self, key_of_handle, key, times=1):
        for _ in range(times):
            self.handle(key_of_handle).press(key)
        return self.settle()

    def touch(self, start, *moves):
        """A finger lands at a pixel, travels by each (dx, dy) from there, and lifts."""
        session = self.page.context.new_cdp_session(self.page)
        for step, (dx, dy) in enumerate([(0, 0), *moves]):
            points = [{"x": start[0] + dx, "y": start[1] + dy}]
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self.settle()

    def tool(self, name):
        self.node.locator(f"[data-tool={name}]").click()
        return self.settle()

    def challenge(self, name):
        return self.page.locator(f'[data-exercise="{self.name}.{name}"]')

    def copy_link(self):
        return self.copy("copy_link")

    def copy(self, tool):
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.node.locator(f"[data-tool={tool}]").click()
        return self.page.evaluate(CLIPBOARD_ONCE_FILLED)
