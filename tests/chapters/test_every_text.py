"""Nothing exists in one language only, and every link leads somewhere."""

import re
from collections import Counter
from functools import cache

import pytest
from markupsafe import Markup

from app.common.contents import read_with_numbers
from app.common.labels import LANGUAGES, SITE_LABELS, read_labels
from app.common.slips import AuthorError
from app.pages import course, front, markdown
from app.pages.lesson import passages
from app.pages.page import EXTRA_PAGES, page_for
from app.pages.tools import tool_pages
from tests.hosting.talk import get

CHAPTERS = course.chapters()
LABEL_FILES = {file.stem: file for file in sorted(SITE_LABELS.parent.glob("*.toml"))} | {
    f"{slug}/{file.stem}": file
    for slug, chapter in CHAPTERS.items()
    for file in sorted(chapter.folder.glob("*.toml"))
}
TERMS = Counter(term for each in CHAPTERS.values() for term in each.labels("en").under("terms"))
CHINESE = re.compile("[一-鿿]")


def without_formulas(text):
    return re.sub(r"\$[^$]*\$|\{[^{}]*\}", "", text)


def lesson(slug, language):
    return markdown.blocks(CHAPTERS[slug].text(language), language)


@cache
def places(slug):
    """The ids that a link may lead to."""
    if slug in EXTRA_PAGES:
        return set(re.findall(r' id="([^"]+)"', page_for(slug, "en").body))
    return {each.anchor for each in passages(CHAPTERS[slug], "en") if each.block.kind != "question"}


@pytest.mark.parametrize("name", LABEL_FILES)
def test_every_label_is_in_both_languages(name):
    for key, wording in read_labels(LABEL_FILES[name]).items():
        assert set(wording) == set(LANGUAGES), key
        english, chinese = wording["en"], wording["zh"]
        placeholders = [
            set(re.findall(r"\{(\w+)[|}]", re.sub(r"\$[^$]*\$", "", text)))
            for text in (english, chinese)
        ]
        assert placeholders[0] == placeholders[1], key
        if re.search(r"\b[a-z]{4,}", without_formulas(english)):
            assert CHINESE.search(chinese), key


@pytest.mark.parametrize("slug", CHAPTERS)
def test_the_texts_match_block_for_block(slug):
    english, chinese = lesson(slug, "en"), lesson(slug, "zh")
    assert [block.kind for block in english] == [block.kind for block in chinese]
    for one, other in zip(english, chinese, strict=True):
        for tag in ("<li>", "<tr>", "<p>", "<a "):
            assert one.html.count(tag) == other.html.count(tag), one.source
        assert "**" not in re.sub("<pre.*?</pre>", "", one.html + other.html, flags=re.S), (
            other.source
        )
        if one.kind in ("p", "h2", "h3", "ul", "div") and without_formulas(one.source).strip():
            assert CHINESE.search(other.source), other.source


@pytest.mark.parametrize("slug", CHAPTERS)
def test_each_figure_and_exercise_appears_once(slug):
    chapter = CHAPTERS[slug]
    kinds = [block.kind for block in lesson(slug, "en")]
    placed = [kind.split()[1] for kind in kinds if kind.startswith("figure ")]
    assert sorted(placed) == sorted(chapter.figures)
    assert kinds.count("question") == 1
    answers = chapter.labels("en").under("question.answers")
    assert "right" in answers
    assert len(answers) >= 3
    assert sum(len(figure.challenges()) for figure in chapter.figures.values()) >= 2


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("slug", [*CHAPTERS, *EXTRA_PAGES])
def test_links_lead_somewhere(server, slug, language):
    # The server's copy, since the browser tests have it build the page anyway.
    body = get(f"{server.url}/app?chapter={slug}&lang={language}").body.decode()
    ids = re.findall(r' id="([^"]+)"', body)
    assert len(ids) == len(set(ids))
    assert places(slug) <= set(ids)
    for target, place in set(re.findall(r'href="\?chapter=([\w-]+)[^"#]*(?:#([^"]*))?"', body)):
        assert target in CHAPTERS or target in tool_pages()
        if place and "=" not in place:
            assert place in places(target), f"{target}#{place}"


def test_every_chapter_s_folder_is_in_the_contents():
    folders = {file.parent for file in course.CHAPTERS.glob("*/chapter.toml")}
    assert folders == {chapter.folder for chapter in CHAPTERS.values()}


def test_each_term_is_defined_once():
    assert [term for term, count in TERMS.items() if count > 1] == []


def test_no_text_types_a_chapter_s_number():
    typed = re.compile(r"(?:[Cc]hapters?|[Aa]ppendix|附录)\s+A?\d|第\s*\d+\s*章")
    files = [*course.CHAPTERS.glob("*/*.md"), *LABEL_FILES.values()]
    assert [file for file in files if typed.search(file.read_text(encoding="utf-8"))] == []


def test_a_chapter_s_number_comes_from_the_contents(tmp_path):
    file = tmp_path / "en.md"
    file.write_text("Chapter {#dual} and appendix {#lagrange}, $x^{2}$.")
    assert read_with_numbers(file) == "Chapter 5 and appendix A2, $x^{2}$."
    file.write_text("Chapter {#duel}.")
    with pytest.raises(AuthorError, match="dual"):
        read_with_numbers(file)


@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_chapter_names_its_subject_and_ends_with_other_books_words(slug):
    assert "subtitle" in CHAPTERS[slug].labels("en")
    for language, title in (("en", "In other books"), ("zh", "其他教材里的说法")):
        headings = [block.source for block in lesson(slug, language) if block.kind == "h2"]
        assert headings[-1] == title


@pytest.mark.parametrize("slug", CHAPTERS)
def test_an_answer_reads_as_well_on_a_slide_where_nothing_is_below_it(slug):
    labels = read_labels(CHAPTERS[slug].folder / "chapter.toml")
    whys = [why for key in labels if key.endswith(".why") for why in labels[key].values()]
    assert [why for why in whys if re.search(r"\bbelow[.,;]|figure below|下图", why)] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_lesson_s_quotation_marks_are_real(slug, language):
    for block in lesson(slug, language):
        prose = re.sub(r'(?s)<code>.*?</code>|class="math.*?<', "><", block.html)
        assert not re.search("['\"]", Markup(prose).striptags()), block.source


@pytest.mark.parametrize("name", LABEL_FILES)
def test_labels_have_real_quotation_marks_and_name_no_shade_that_the_dark_theme_reverses(name):
    for key, versions in read_labels(LABEL_FILES[name]).items():
        for text in versions.values():
            prose = re.sub(r"`[^`]*`", "", without_formulas(text))
            assert not re.search(r"['\"]|\b(black|white|[Dd]ark(er)?)\b|黑", prose), key


@pytest.mark.parametrize("slug", CHAPTERS)
def test_every_chapter_has_a_picture(slug):
    assert front.picture(slug), "Run `make pictures`."
