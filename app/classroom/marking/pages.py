"""The page of each assignment, and the marking page."""

from typing import NamedTuple

from markupsafe import Markup

from app.classroom import practice
from app.classroom.course_file import Assignment, current
from app.classroom.marking.marker import Marker
from app.classroom.marking.own_problem import OwnProblem
from app.classroom.marking.words import words
from app.common.fields import Upload
from app.common.figure import Figure
from app.pages import course, markdown
from app.pages.tool_page import ToolPage


class Exercise(NamedTuple):
    kind: str
    """One of "question", "problem" and "challenge"."""
    task: Markup


def marking_pages() -> dict[str, ToolPage]:
    assignments = current().assignments
    pages = {f"assignment-{id}": _assignment_page(each) for id, each in assignments.items()}
    context = {"words": words, "assignments": assignments, "largest": Upload.LARGEST}
    figures = {Marker.slug(): Marker}
    return pages | {"mark": ToolPage("mark", lambda code: words(code)("title"), figures, context)}


def _assignment_page(assignment: Assignment) -> ToolPage:
    blocks = _blocks(assignment)
    figures = {each.slug(): each for each, _ in blocks if not isinstance(each, str)}
    if has_problems := any(id.startswith("practice.") for id in assignment.exercises):
        figures[OwnProblem.slug()] = OwnProblem
    context = {
        "words": words,
        "assignment": assignment,
        "blocks": blocks,
        "has_problems": has_problems,
        "exercise": _exercise,
    }
    return ToolPage("assignment", assignment.title, figures, context)


def _blocks(assignment: Assignment) -> list[tuple[str | type[Figure], list[str]]]:
    """Exercise ids, and figures with their challenges. A figure follows any that it reads."""
    blocks: dict[str | type[Figure], list[str]] = {}
    figures = course.figures()
    for id in assignment.exercises:
        slug, _, name = id.partition(".")
        if slug == "practice" or id in course.questions():
            blocks[id] = []
            continue
        for read in figures[slug].reads:
            blocks.setdefault(figures[read.slug()], [])
        blocks.setdefault(figures[slug], []).append(name)
    return list(blocks.items())


def _exercise(id: str, language: str) -> Exercise:
    slug, _, name = id.partition(".")
    if id in course.questions():
        return Exercise("question", course.questions()[id].ask.html(language))
    if slug == "practice":
        return Exercise("problem", markdown.inline(practice.KINDS[name].title(language), language))
    task = course.figures()[slug].labels(language)(f"challenges.{name}.task")
    return Exercise("challenge", markdown.inline(task, language))
