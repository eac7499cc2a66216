"""The chapters and their figures, found from their folders."""

import hashlib
import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from operator import methodcaller
from pathlib import Path

import svmlab
from app.classroom.courses.challenges import with_challenges
from app.classroom.courses.parts import Answer, Question, Wording
from app.classroom.courses.reader import declared
from app.common import course_data, course_folder
from app.common.contents import (
    CONTENTS,
    chapter_numbers,
    every_chapter,
    folder_of,
    is_hidden,
    listed_parts,
    read_with_numbers,
    terms_in_use,
)
from app.common.figure import Figure
from app.common.labels import LANGUAGES, SITE_LABELS, Labels, read_labels
from app.common.slips import AuthorError, refuse, unknown
from app.pages import markdown

CHAPTERS = CONTENTS.parent
LIBRARY = Path(svmlab.__file__).parent
FIGURE_FILES = "figure, with a .py and a .toml file, called"


@dataclass(frozen=True)
class Chapter:
    slug: str
    number: str

    @property
    def folder(self) -> Path:
        return folder_of(self.slug)

    def labels(self, language: str) -> Labels:
        return Labels(language, (self.folder / "chapter.toml", SITE_LABELS))

    def text(self, language: str) -> str:
        """In the other language, if it has not been translated."""
        files = [self.folder / f"{code}.md" for code in (language, *LANGUAGES)]
        return read_with_numbers(next(filter(Path.exists, files), files[0]))

    @cached_property
    def figures(self) -> dict[str, type[Figure]]:
        """With any challenges that the teacher has added."""
        added = declared().challenges
        return {
            slug: with_challenges(figure, [each for each in added if each.figure == slug])
            for slug, figure in self.own_figures.items()
        }

    @cached_property
    def own_figures(self) -> dict[str, type[Figure]]:
        """A figure is a module with a TOML file of the same name beside it. In reading order."""
        files = (file for file in sorted(self.folder.glob("*.toml")) if file.stem != "chapter")
        found = {figure.slug(): figure for figure in map(_figure_beside, files)}
        for language in LANGUAGES:
            placed = markdown.figures_placed(self.text(language))
            refuse(self.folder / f"{language}.md", unknown(FIGURE_FILES, placed, found))
        order = markdown.figures_placed(self.text("en"))
        return {slug: found[slug] for slug in [*order, *found]}

    @cached_property
    def question(self) -> Question | None:
        """The one that its text asks, at `{question}`."""

        def wording(key: str) -> Wording:
            return Wording({code: self.labels(code)(f"question.{key}") for code in LANGUAGES})

        labels = self.labels("en")
        if "question.ask" not in labels:
            return None
        answers = {
            key: Answer(wording(f"answers.{key}.text"), wording(f"answers.{key}.why"))
            for key in labels.under("question.answers")
        }
        return Question(f"{self.slug}.question", wording("ask"), answers, self.slug)

    @property
    def added_questions(self) -> list[Question]:
        """The teacher's, which follow the text."""
        return [each for each in declared().questions.values() if each.chapter == self.slug]

    def exercises(self, language: str) -> dict[str, str]:
        """What each exercise asks, by the id that saved progress knows it by."""
        asked = filter(None, [self.question, *self.added_questions])
        questions = {each.id: each.ask(language) for each in asked}
        return questions | self._tasks(language, methodcaller("challenges"))

    def retired_exercises(self, language: str) -> dict[str, str]:
        """The same for the challenges that only an older record can hold."""
        return self._tasks(language, methodcaller("retired_challenges"))

    def _tasks(self, language: str, names: Callable[[type[Figure]], list[str]]) -> dict[str, str]:
        return {
            f"{slug}.{name}": figure.labels(language)(f"challenges.{name}.task")
            for slug, figure in self.figures.items()
            for name in names(figure)
        }


def _figure_beside(labels: Path) -> type[Figure]:
    modules = [module.name for module in pkgutil.iter_modules([str(labels.parent)])]
    refuse(labels, unknown("module beside it called", [labels.stem], modules))
    module = importlib.import_module(f"app.chapters.{labels.parent.name}.{labels.stem}")
    figures = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Figure)
        if value.__module__ == module.__name__
    ]
    if not figures:
        raise AuthorError(f"{module.__file__}: it has labels beside it, but no subclass of Figure.")
    return figures[-1]


@dataclass(frozen=True)
class Part:
    title: Wording
    chapters: list[Chapter]


@cache
def parts() -> list[Part]:
    """A teacher's own choice of chapters is one part."""
    has_own_chapters = declared().has_own_chapters
    numbers = chapter_numbers()
    written = [file.parent.name for file in CHAPTERS.glob("*/chapter.toml")]
    folders = [slug.replace("-", "_") for slug in every_chapter()]
    refuse(CONTENTS, unknown("folder with a chapter.toml called", folders, written))
    own = {"title": read_labels(SITE_LABELS)["chapters"], "chapters": numbers}
    return [
        Part(Wording(part["title"]), [Chapter(slug, numbers[slug]) for slug in part["chapters"]])
        for part in ([own] if has_own_chapters else listed_parts())
    ]


@cache
def chapters() -> dict[str, Chapter]:
    return {chapter.slug: chapter for part in parts() for chapter in part.chapters}


def figures() -> dict[str, type[Figure]]:
    return {slug: kind for chapter in chapters().values() for slug, kind in chapter.figures.items()}


def glossary() -> list[tuple[Chapter, str]]:
    """Each term with its chapter. Those from hidden chapters, which have no number, come last."""
    hidden = [Chapter(slug, "") for slug in filter(is_hidden, every_chapter())]
    return [
        (chapter, term)
        for chapter in (*chapters().values(), *hidden)
        for term in chapter.labels("en").under("terms")
        if chapter.number or term in terms_in_use()
    ]


def questions() -> dict[str, Question]:
    """The chapters' and the teacher's, by exercise id."""
    own = filter(None, (chapter.question for chapter in chapters().values()))
    return {each.id: each for each in own} | dict(declared().questions)


@cache
def version() -> str:
    """A digest of all that a verdict rests on. Records are checked again if it changes."""
    folders = CHAPTERS, *map(CHAPTERS.with_name, ("common", "classroom")), LIBRARY
    code = (file.read_bytes() for folder in folders for file in sorted(folder.rglob("*.py")))
    course = course_folder.written().text.encode(), *map(Path.read_bytes, course_data.files())
    return hashlib.sha256(b"".join([*code, *course])).hexdigest()[:12]
