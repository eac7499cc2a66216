"""Each page's HTML, built once and shared by the whole class."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import jinja2

from app.classroom.course_file import current
from app.common import palette
from app.common.contents import address, is_hidden
from app.common.fields import plain
from app.common.figure import Figure
from app.common.labels import LANGUAGES, Labels
from app.pages import course, front, glossary, markdown
from app.pages.assets import STATIC, STATIC_URL, asset, example_download
from app.pages.drawing import drawing
from app.pages.lectures import LINE_FIGURES, room_labels
from app.pages.lesson import passages
from app.pages.tools import RECHECK, tool_pages

EXTRA_PAGES = ("glossary", "record", "search")

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).resolve().parents[1] / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}


@dataclass(frozen=True)
class Page:
    title: str
    language_tag: str
    head: str
    body: str
    figures: Mapping[str, type[Figure]]


def page_for(slug: str | None, language: str, embed: str | None = None, both: bool = False) -> Page:
    """The page at an address. Unknown names are dropped here, which keeps the cache bounded."""
    both = both and len(current().languages) > 1
    chapter = course.chapters().get(slug or "")
    if chapter and embed in chapter.figures:
        return _page("embed", slug, language, embed=embed)
    if chapter:
        return _page("chapter", slug, language, both, notice="unknown_figure" if embed else None)
    if tool := tool_pages().get(slug or ""):
        return _page(tool.template, slug, language, both)
    notice = "course.hidden_chapter" if is_hidden(slug or "") else "unknown_chapter"
    return _page("contents", None, language, both, notice=notice if slug else None)


def figures_shown(slug: str | None, embed: str | None = None) -> list[type[Figure]]:
    """Those whose plots are in the page at an address."""
    chapter = course.chapters().get(slug or "")
    if chapter and embed in chapter.figures:
        return [chapter.figures[embed], *chapter.figures[embed].reads]
    page = chapter or tool_pages().get(slug or "")
    return list(page.figures.values()) if page and slug != RECHECK else []


def load_course() -> None:
    """All that pages share, so that the first one takes no longer than the others."""
    tool_pages()
    course.version()
    for name in _TEMPLATES.list_templates(["html"]):
        _TEMPLATES.get_template(name)


@cache
def _page(
    template: str,
    slug: str | None,
    language: str,
    both: bool = False,
    embed: str | None = None,
    notice: str | None = None,
) -> Page:
    chapter = course.chapters().get(slug or "")
    t = Labels(language)
    tool = None if chapter else tool_pages().get(slug or "")
    labels = chapter.labels(language) if chapter else None
    name = current().title(language)
    heading = (
        tool.title(language) if tool else labels("title") if labels else name or t("contents.title")
    )
    context = {
        "t": t,
        "slug": slug,
        "chapter": chapter,
        "language": language,
        "other": next(code for code in LANGUAGES if code != language),
        "tags": LANGUAGES,
        "both": both,
        "embed": embed,
        "notice": notice,
        "course": course,
        "taught": current(),
        "palette": palette,
        "inline": partial(markdown.inline, language=language, both=both),
        "address": partial(address, language=language, both=both),
        "passages": passages,
        "glossary": glossary,
        "front": front,
        "drawing": drawing,
        "figure_spec": _figure_spec,
        "room": room_labels(language),
        "line_figures": LINE_FIGURES,
        "outlines": _outlines,
        "asset": asset,
        "example_download": example_download,
        "modules": sorted(
            file.relative_to(STATIC).as_posix() for file in STATIC.glob("js/**/*.js")
        ),
        "static_url": STATIC_URL,
        **(tool.context if tool else {}),
    }
    return Page(
        title=f"{heading} · {name if name and slug else 'svmlab'}",
        language_tag=LANGUAGES[language],
        head=_TEMPLATES.get_template("head.html").render(context),
        body=_TEMPLATES.get_template(f"{template}.html").render(context),
        figures=chapter.figures if chapter else tool.figures if tool else {},
    )


def _outlines() -> dict[str, dict[str, Any]]:
    """What the browser needs to read any figure's link, and to ask about its challenges."""
    return {
        slug: {
            "fields": {
                name: {"kind": field.kind, **_in_old_links(figure, name)}
                for name, field in figure.fields().items()
            },
            "challenges": figure.challenges() + figure.retired_challenges(),
            "reads": [other.slug() for other in figure.reads],
        }
        for slug, figure in course.figures().items()
    }


def _in_old_links(figure: type[Figure], name: str) -> dict[str, Any]:
    return {"v1": figure.link_v1[name]} if name in figure.link_v1 else {}


def _figure_spec(figure: type[Figure], language: str) -> dict[str, Any]:
    """What the browser needs to run a figure."""
    return {
        "fields": {
            name: {**field.spec, "default": plain(field.default), **_in_old_links(figure, name)}
            for name, field in figure.fields().items()
        },
        "actions": figure.actions(),
        "fileFields": figure.file_fields,
        "retired": figure.retired_challenges(),
        "reads": [other.slug() for other in figure.reads],
        "plots": drawing(figure, language).plots,
    }
