"""Every page at every address, as a script that `index.html` loads, and every default frame."""

import json
import multiprocessing
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from html import escape
from itertools import product
from typing import Any

from app.common.labels import course_languages
from app.export.default_frames import default_reply, has_tasks
from app.export.files import Files
from app.pages import course
from app.pages.assets import STATIC_URL
from app.pages.page import Page, page_for
from app.pages.tools import tool_pages

CONTENTS = "contents"
BOKEH = "bokeh/bokeh.min.js"
MOST_PROCESSES = 4


def outline() -> dict[str, dict[str, Any]]:
    """By each page's slug: the figures that can be embedded, and those that need a worker."""
    figures = {slug: page.figures for slug, page in tool_pages().items()}
    figures |= {slug: chapter.figures for slug, chapter in course.chapters().items()}
    return {
        slug: {
            "embeds": list(own) if slug in course.chapters() else None,
            "withTasks": [name for name, figure in own.items() if has_tasks(figure)],
        }
        for slug, own in figures.items()
    }


def page_files(report: Callable[[str], None]) -> Files:
    slugs = [*course.chapters(), *tool_pages(), CONTENTS]
    processes = min(multiprocessing.cpu_count(), MOST_PROCESSES)
    files: Files = {}
    with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _hide_cvxpy) as pool:
        for number, (slug, own) in enumerate(zip(slugs, pool.map(_files_of, slugs), strict=True)):
            report(f"Page {number + 1} of {len(slugs)}: {slug}")
            files |= own
    return files


def _hide_cvxpy() -> None:
    """A default frame must say what the browser's Python would."""
    sys.modules["cvxpy"] = None  # type: ignore[assignment]


def _files_of(slug: str) -> Files:
    languages = course_languages()
    asked = None if slug == CONTENTS else slug
    chapter = course.chapters().get(slug)
    files = {}
    for language, both in product(languages, [False, True][: len(languages)]):
        page = page_for(asked, language, both=both)
        files[f"pages/{language}{'-both' * both}/{slug}.js"] = _script(page)
    for language, (name, figure) in product(languages, page.figures.items()):
        if chapter:
            files[f"pages/{language}/{slug}.{name}.js"] = _script(page_for(slug, language, name))
        if chapter or name not in course.figures():
            files[f"frames/{language}/{name}.json"] = default_reply(figure, language)
    return {path: text.encode() for path, text in files.items()}


def _script(page: Page) -> str:
    bokeh = f'<script src="./{STATIC_URL}{BOKEH}"></script>' if page.figures else ""
    html = f"<title>{escape(page.title)}</title>\n{page.head}</head>\n<body>\n{page.body}\n{bokeh}"
    return f"document.write({json.dumps(html, ensure_ascii=False)})\n"
