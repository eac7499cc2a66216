"""Every figure fits a whole screen. On a phone, its main plot is seen with each control."""

import pytest
from playwright.sync_api import expect

from app.common.labels import LANGUAGES
from app.pages import course

SCREENS = {"width": 1280, "height": 720}, {"width": 1920, "height": 1080}
PHONE = {"width": 390, "height": 844}

MISFITS = """(figure) => {
    const shown = [...figure.querySelectorAll(".plot, .control, button, output, .verdict")]
    const isCut = (node) => {
        const { width, left, right, bottom } = node.getBoundingClientRect()
        const isOutside = left < 0 || right > innerWidth || bottom > innerHeight
        return width && node.checkVisibility() && isOutside
    }
    const plots = [...figure.querySelectorAll(".panel:not([hidden]) .plot")]
    return [
        ...(figure.scrollHeight > figure.clientHeight ? ["it scrolls"] : []),
        ...shown.filter(isCut).map((node) => `cut: ${node.outerHTML.slice(0, 60)}`),
        ...plots.filter((plot) => plot.offsetWidth < innerWidth / 7).map(() => "a tiny plot"),
    ]
}"""

APART = """(figure) => {
    const plots = [...figure.querySelectorAll(".panel:not([hidden]) .plot")]
    const main = plots.findIndex((plot) => plot.closest(".main"))
    const [plot, ...others] = plots.slice(Math.max(main, 0))
    const isSeen = (node) => {
        const { left, right, top, bottom } = node.getBoundingClientRect()
        const at = (y) => document.elementFromPoint((left + right) / 2, y)
        return node.contains(at(top + 2)) && node.contains(at(bottom - 2))
    }
    const controls = [...figure.querySelectorAll(".side .control")]
    return [plot, ...others, ...controls].filter((node) => {
        if (!node.checkVisibility()) return false
        node.scrollIntoView({ block: "end" })
        scrollBy(0, 4)
        return !(isSeen(node) && isSeen(plot))
    }).map((node) => node.dataset.field ?? node.dataset.plot)
}"""


def figures_of(student, slug, language):
    student.visit(slug, language)
    return map(student.figure, course.chapters()[slug].figures)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("slug", course.chapters())
def test_in_full_screen(student, slug, language):
    page, misfits = student.page, {}
    for figure in figures_of(student, slug, language):
        for screen in SCREENS:
            page.set_viewport_size(screen)
            figure.tool("full_screen")
            page.wait_for_function("document.fullscreenElement?.style.length")
            if found := figure.node.evaluate(MISFITS):
                misfits[figure.name, screen["width"]] = found
            figure.tool("full_screen")
            page.wait_for_function("!document.fullscreenElement")
    assert not misfits


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("slug", course.chapters())
def test_on_a_phone(phone, slug, language):
    phone.page.set_viewport_size(PHONE)
    apart = {each.name: each.node.evaluate(APART) for each in figures_of(phone, slug, language)}
    assert not {name: parts for name, parts in apart.items() if parts}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_line_of_a_summary_ends_inside_an_equation(phone, language):
    figure = phone.embed("soft-margin", "soft-margin", language)
    equation = figure.node.locator(".summary").get_by_text("C = 0.04", exact=True)
    lines = """(node) => Array.from({ length: 150 }, (_, extra) => {
        node.parentElement.style.width = `${40 + extra}px`
        return node.getClientRects().length
    })"""
    assert set(equation.evaluate(lines)) == {1}


def test_full_screen_makes_room_for_a_solution_and_gives_the_drawers_back(student):
    page = student.page
    page.set_viewport_size(SCREENS[0])
    figure = student.embed("margin", "street").tool("full_screen")
    page.wait_for_function("document.fullscreenElement?.style.length")
    figure.drag("ends.0", 2, 5.28).drag("ends.1", 9.5, 2.24)
    expect(figure.node.locator(".achieved")).to_be_in_viewport(ratio=1)
    assert figure.node.evaluate(MISFITS) == []

    figure = student.embed("dual", "kkt").tool("full_screen")
    expect(figure.control("points")).to_be_hidden()
    expect(figure.tool("full_screen").control("points")).to_be_visible()
