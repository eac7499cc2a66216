"""Lesson text: Markdown with maths, fold-out notes, links within the course, and figures."""

from __future__ import annotations

import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from app.common.contents import address, is_hidden
from app.common.text import Verbatim

# Finding a figure imports this module, and should not make a browser's Python load the parsers.
if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

DIRECTIVE = re.compile(r"\{(figure [a-z0-9-]+|question)\}")
HAN = re.compile("[一-鿿]")
SOURCE = re.compile(r"^\{source (svmlab[\w.]*)\}$", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    """A paragraph, heading, list, formula, table or fold-out; or a `{figure …}` or `{question}`."""

    kind: str
    html: Markup
    source: str


def _link(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """`chapter:dual#smo` leads to a page or a place in it, and `term:margin` to the glossary."""
    scheme, _, rest = str(tokens[at].attrs["href"]).partition(":")
    slug, mark, fragment = rest.partition("#")
    if scheme == "chapter" and is_hidden(slug):  # only its words stay
        tokens[at].hidden = next(t for t in tokens[at:] if t.type == "link_close").hidden = True
    elif scheme == "chapter":
        tokens[at].attrs["href"] = address(slug, **env) + mark + fragment
    elif scheme == "term":
        tokens[at].attrs |= {"href": f"{address('glossary', **env)}#{rest}", "class": "term"}
    return renderer.renderToken(tokens, at, options, env)


def _note(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    if tokens[at].nesting < 0:
        return "</details>"
    title = tokens[at].info.strip().removeprefix("note").strip()
    return f'<details class="note"><summary>{inline(title, **env)}</summary>'


def _line_break(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """Chinese has no spaces between words. A Chinese page may hold untranslated text, which has."""
    is_chinese = env["language"] == "zh" and any(HAN.search(each.content) for each in tokens)
    return "" if is_chinese else "\n"


def _code(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    code = tokens[at].content
    python = tokens[at].info.strip() == "python"
    html = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)) if python else escape(code)
    return f'<pre class="scrolls" lang="en"><code>{html}</code></pre>'


def _with_sources(text: str) -> str:
    """`{source svmlab.textbook.smo}` becomes that module's code, so that no copy can go stale."""
    return SOURCE.sub(lambda m: f"```python\n{inspect.getsource(import_module(m[1]))}```", text)


@cache
def _markdown() -> MarkdownIt:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.container import container_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False, "typographer": True})
    parser.enable(["table", "smartquotes"])
    parser.use(dollarmath_plugin, allow_labels=False, renderer=lambda tex, _: str(escape(tex)))
    parser.use(container_plugin, "note", render=_note)
    parser.add_render_rule("link_open", _link)
    parser.add_render_rule("fence", _code)
    parser.add_render_rule("softbreak", _line_break)
    parser.add_render_rule("table_open", lambda *_: '<div class="scrolls"><table>')
    parser.add_render_rule("table_close", lambda *_: "</table></div>")
    return parser


@cache
def _maths_only() -> MarkdownIt:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("zero", {"breaks": True}).enable("newline")
    parser.use(  # "$5 or $10" is not a formula
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
    )
    parser.add_render_rule(  # a slip in a teacher's TeX is shown in red, and stops nothing
        "math_inline",
        lambda _, tokens, at, *__: (
            f'<span class="math inline lenient">{escape(tokens[at].content)}</span>'
        ),
    )
    return parser


def inline(text: str, language: str, both: bool = False) -> Markup:
    parser = _maths_only() if isinstance(text, Verbatim) else _markdown()
    return Markup(parser.renderInline(text, {"language": language, "both": both}))


def blocks(text: str, language: str, both: bool = False) -> list[Block]:
    env = {"language": language, "both": both}
    parser, found, tokens = _markdown(), [], []
    for token in parser.parse(_with_sources(text), env):
        tokens.append(token)
        if token.level == 0 and token.nesting <= 0:
            source = "\n".join(each.content for each in tokens if each.content)
            directive = DIRECTIVE.fullmatch(source)
            html = Markup(parser.renderer.render(tokens, parser.options, env))
            found.append(Block(directive[1] if directive else tokens[0].tag, html, source))
            tokens = []
    return found


def figures_placed(text: str) -> list[str]:
    """The ids in a text's `{figure …}` lines, in order."""
    return re.findall(r"^\{figure +(.*?)\}$", text, flags=re.MULTILINE)


def anchor(heading: Block) -> str:
    """From the English heading, so that a link works in both languages."""
    return "-".join(re.findall("[a-z0-9]+", heading.source.lower()))
