"""All the files of the site.

Pages start from `index.html`, which keeps its name from one export to the next. All that it loads
lies in two folders named for what they hold, so a page never gets parts of two versions.
"""

import importlib.metadata
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bokeh.util.paths import bokehjs_path

from app.common.contents import every_chapter, is_hidden
from app.common.labels import (
    FIGURE_LABELS,
    LANGUAGES,
    SITE_LABELS,
    TEACHING_LABELS,
    Labels,
    course_languages,
    read_labels,
)
from app.export.code import course_archive
from app.export.files import Files, compressed, digest, read_folder, under
from app.export.pages import BOKEH, outline, page_files
from app.export.runtime import Runtime
from app.pages.assets import STATIC, STATIC_URL
from app.pages.course import LIBRARY

LABELS = Path(__file__).with_name("labels.toml")
SHARED_WORDS = "try_again", "unknown_chapter", "unknown_figure", "course.hidden_chapter"
LIBRARIES = "fonts", "katex", "minisearch", "uqr"
SCRIPTS = STATIC / "js" / "export"
INDEX = """<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<script>
window.svmlabExport = {settings}
{script}</script>
<noscript>{no_script}</noscript>
"""
FORWARD = """<!DOCTYPE html>
<meta charset="utf-8">
<script>location.replace(`../${location.search}${location.hash}`)</script>
"""


def site_files(runtime: Runtime, report: Callable[[str], None]) -> Files:
    pages = page_files(report)
    report("Compiling the course")
    code = {
        "course.zip.xz": course_archive(runtime.pyodide),
        "worker.js": (SCRIPTS / "worker.js").read_bytes(),
    }
    python = runtime.files()
    own = compressed(code) | under("static", _static())
    course_folder, python_folder = f"course-{digest(own | pages)}", f"python-{digest(python)}"
    moved = f"./{STATIC_URL}".encode(), f"./{course_folder}/static/".encode()
    pages = {path: script.replace(*moved) for path, script in pages.items()}

    versioned = under(course_folder, own | pages) | under(python_folder, python)
    downloads = {path: len(versioned[path]) for path in versioned if path.endswith(".bin")}
    index = _index({"folder": course_folder, "downloads": downloads})
    kept = {"index": index, "files": sorted(versioned)}
    offline = f"self.svmlabSite = {_json(kept)}\n{_script('service-worker.js')}"
    return {
        **versioned,
        **under("licences", runtime.licences() | _other_licences()),
        ".nojekyll": b"",  # or GitHub Pages would leave some files out
        "app/index.html": FORWARD.encode(),  # for links that a server at this address gave out
        "index.html": index.encode(),
        "offline.js": offline.encode(),
    }


def _static() -> Files:
    static = read_folder(STATIC) | {BOKEH: (bokehjs_path() / "js" / "bokeh.min.js").read_bytes()}
    return {path: static[path] for path in static if not path.endswith(".d.ts")}


def _other_licences() -> Files:
    def licence(package: str) -> bytes:
        files = importlib.metadata.files(package) or []
        return next(file for file in files if "licenses" in file.parts).read_binary()

    return {
        "bokeh/LICENSE.txt": licence("bokeh"),
        "svmlab/LICENSE": licence("svmlab"),
        "svmlab/data.md": (LIBRARY / "data" / "README.md").read_bytes(),
        **{f"{name}/LICENSE": (STATIC / name / "LICENSE").read_bytes() for name in LIBRARIES},
    }


def _index(places: dict[str, Any]) -> str:
    labels = {code: Labels(code) for code in course_languages()}
    settings = places | {
        "languages": {code: {"tag": LANGUAGES[code], "words": _words(code)} for code in labels},
        "pages": outline(),
        "hidden": list(filter(is_hidden, every_chapter())),
    }
    no_script = " ".join(t("no_script") for t in labels.values())
    return INDEX.format(settings=_json(settings), script=_script("index.js"), no_script=no_script)


def _words(language: str) -> dict[str, str]:
    t = Labels(language, (LABELS, FIGURE_LABELS, SITE_LABELS, TEACHING_LABELS))
    return {key: t(key) for key in (*read_labels(LABELS), *SHARED_WORDS)}


def _script(name: str) -> str:
    return (SCRIPTS / name).read_text(encoding="utf-8")


def _json(value: Any) -> str:
    """Safe inside a script element."""
    return json.dumps(value, ensure_ascii=False).replace("<", r"\u003c")
