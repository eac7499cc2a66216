import re
from pathlib import Path

import pytest

from app.classroom.course_file import current
from app.common.labels import LANGUAGES
from app.pages import course
from app.pages.page import EXTRA_PAGES
from tests.common.test_links import STORED_LINKS

AXE = Path(__file__).with_name("axe-core") / "axe.min.js"
LECTURE_LINKS = [
    f"?chapter={slug}{slide.fragment}"
    for lecture in current().lectures.values()
    for slide in lecture.slides
    for slug, chapter in course.chapters().items()
    if slide.figure in chapter.figures
]

SERIOUS_VIOLATIONS = """async () => {
    // KaTeX's visual half is hidden from assistive software, and takes most of axe's time.
    // An empty box of its size still makes a long formula scroll.
    const drawn = [...document.querySelectorAll(".katex-html")]
    for (const [node, width] of drawn.map((node) => [node, node.scrollWidth || node.offsetWidth])) {
        node.replaceChildren()
        node.style = `display: inline-block; width: ${width}px`
    }
    for (const formula of document.querySelectorAll("math")) formula.textContent += ""
    // A rule that can only find lesser faults would be run for nothing.
    const lesser = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact))
    const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]))
    const { violations } = await axe.run(document, { resultTypes: ["violations"], rules })
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)
}"""

UNEQUAL_SCALES = """plots => plots.filter((node) => {
    const { x_scale, y_scale } = node.plot.view.frame
    const [across, up] = [x_scale, y_scale].map((s) => Math.abs(s.compute(1) - s.compute(0)))
    return node.offsetWidth && Math.abs(across / up - 1) > 0.02
}).map((node) => `${node.closest("figure").id}/${node.dataset.plot}`)"""

UNTYPESET = """() => {
    const text = document.querySelector("main").cloneNode(true)
    text.querySelectorAll(".katex, script, code").forEach((node) => node.remove())
    const left = [...text.querySelectorAll(".math")].map((node) => node.textContent).filter(Boolean)
    return [...left, ...(text.textContent.match(/\\\\[a-z]{2,}|\\$\\$|\\$[a-zA-Z][^ ]*\\$/g) ?? [])]
}"""

FOLLOW = """fragment => new Promise((resolve) => {
    addEventListener("hashchange", () => resolve(), { once: true })
    location.hash = fragment
})"""


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("slug", ["", *course.chapters(), *EXTRA_PAGES])
def test_page(student, slug, language):
    page = student.visit(slug, language)
    assert page.locator("html").get_attribute("lang") == LANGUAGES[language]
    for name in page.locator("figure").evaluate_all("all => all.map((each) => each.id)"):
        figure = student.figure(name)
        assert figure.state == "ready", figure.error
        assert figure.summary
    assert page.evaluate(UNTYPESET) == []
    assert page.locator("#notice").is_hidden()
    assert page.locator("[data-equal]").evaluate_all(UNEQUAL_SCALES) == []

    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 390")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(SERIOUS_VIOLATIONS) == [], theme

    if language == "en":  # the page is open anyway, and opening it is what takes the time
        for link in STORED_LINKS + LECTURE_LINKS:
            if link.startswith(f"?chapter={slug}#"):
                check_link(student, link.partition("#")[2])


def check_link(student, fragment):
    """It opens without complaint, and the figure then holds every value that it gave."""
    student.page.evaluate(FOLLOW, fragment)
    figure = student.figure(re.match(r"v=\d&([\w-]+)", fragment)[1])
    assert student.page.locator("#notice").is_hidden(), fragment
    assert figure.summary or figure.error
    assert set(fragment.split("&")[1:]) <= set(re.split("[#&]", figure.copy_link()))
