"""Seeded problems whose answer is a number.

What a seed gives is a stored format. Once a kind is released, its id, its throws of the dice and
what it `require`s must stay as they are. Its words, slips and link may change.
"""

import unicodedata

from app.classroom.practice.judging import Verdict
from app.classroom.practice.kinds import classes, kernels, lines, pushes, slacks, streets
from app.classroom.practice.problem import Kind, Problem

__all__ = ["KINDS", "Kind", "Problem", "Verdict", "assigned", "folded_id", "practised"]

KINDS = {
    each.id: each
    for module in (lines, streets, slacks, pushes, kernels, classes)
    for each in vars(module).values()
    if isinstance(each, Kind)
}
"""In the order of the course."""


def practised(kind_id: str, number: int) -> Problem:
    """The practice page's problem of that number."""
    return KINDS[kind_id].problem("practised", number)


def assigned(kind_id: str, assignment_id: str, student: str) -> Problem:
    """A student's own problem. No number on the practice page has the same seed."""
    return KINDS[kind_id].problem("assigned", assignment_id, folded_id(student))


def folded_id(student: str) -> str:
    """Equal for two ways of typing one id."""
    return unicodedata.normalize("NFKC", student).strip().casefold()
