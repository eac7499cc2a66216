"""Takes the front page's pictures and the README's animation from the running course."""

import base64
import io
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from app.common.emails import widest
from app.pages import course
from app.pages.assets import STATIC
from app.pages.front import picture_path
from tests.browser.driver import Student, launch
from tests.server import ROOT, Server

SIZE = 420, 315
CHOSEN = {
    "classifier": ("drag-line", "plane"),
    "margin": ("support-vectors", "plane"),
    "feature-maps": ("feature-lift", "space"),
    "kernel-trick": ("leave-one-out", "plane"),
    "valid-kernels": ("gram-test", "matrix"),
    "many-classes": ("one-vs-one", "pairs"),
    "probabilities": ("losses", "graph"),
    "history": ("kernel-cousins", "tube"),
    "wide-networks": ("double-descent", "error"),
    "psd": ("quadratic-form", "surface"),
}
"""A figure and one of its plots. Any other chapter shows its first."""
INSIDE_THE_AXES = """async (node) => {
    await new Promise((resolve) => setTimeout(resolve, 500))
    const { view } = node.plot
    const { left, top, right, bottom } = view.frame.bbox
    const box = [left + 1, top + 1, right - 1, bottom - 1].map((side) => side * devicePixelRatio)
    return [view.export().canvas.toDataURL(), box]
}"""
FRAMES, MILLISECONDS = 24, 70


def chapter_picture(student: Student, chapter: course.Chapter) -> Image.Image:
    name, plot = CHOSEN.get(chapter.slug, (next(iter(chapter.figures)), ""))
    figure = student.embed(chapter.slug, name)
    node = figure.node.locator(f"[data-plot={plot}]" if plot else "[data-plot]").first
    address, box = node.evaluate(INSIDE_THE_AXES)
    plotted = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).crop(box)
    picture = Image.alpha_composite(Image.new("RGBA", plotted.size, "white"), plotted).convert(
        "RGB"
    )
    if node.get_attribute("data-space") is None:
        return ImageOps.fit(picture, SIZE)
    return ImageOps.pad(picture.crop(ImageOps.invert(picture).getbbox()), SIZE, color="white")


def drag(student: Student) -> list[Image.Image]:
    """One end and then the other goes to the widest street's centre line."""
    figure, mouse, frames = student.embed("margin", "street"), student.page.mouse, []
    (w1, w2), b = widest().w, widest().b
    for x, y in course.figures()["street"].fields()["ends"].default:
        start, stop = (np.array(figure.pixel("plane", x, at)) for at in (y, -(w1 * x + b) / w2))
        mouse.move(*start)
        mouse.down()
        for share in np.sin(np.linspace(0, np.pi / 2, FRAMES)) ** 2:
            mouse.move(*(start + share * (stop - start)))
            frames.append(_screenshot(figure))
        mouse.up()
    return [*frames, _screenshot(figure)]


def _screenshot(figure: Any) -> Image.Image:
    figure.settle().page.wait_for_timeout(60)
    return Image.open(io.BytesIO(figure.page.screenshot())).convert("RGB")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "log") as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        # In a narrow window the marks are large for their plot, which suits a small picture.
        phone = Student(browser, server.url, width=400, height=1200, device_scale_factor=2)
        for chapter in course.chapters().values():
            chapter_picture(phone, chapter).save(STATIC / picture_path(chapter.slug), quality=82)
        first, *others = drag(Student(browser, server.url, width=880, height=702))
    durations = [900, *[MILLISECONDS] * (len(others) - 1), 2500]
    animation = ROOT / "docs" / "drag.webp"
    first.save(animation, save_all=True, append_images=others, duration=durations, loop=0)


if __name__ == "__main__":
    main()
