"""A progress file of version 1 or 2, as static/js/progress.js writes it. It may be forged."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from app.classroom.practice import folded_id
from app.common.tasks import File
from app.common.text import FigureError

FORMAT = "svmlab-progress"
VERSION = 2
LONGEST_NAME = 80
LONGEST_ANSWER = 200

# These could steer a terminal, turn a line round, or fail to encode.
_UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Solution(NamedTuple):
    at: datetime
    state: str


class Try(NamedTuple):
    at: datetime
    answer: str


@dataclass(frozen=True)
class Submission:
    file: str
    name: str
    id: str
    assignment: str | None
    saved: datetime | None
    solved: dict[str, Solution]
    answers: dict[str, list[Try]]
    """By a question's id, or for a problem by "practice.<kind>/<assignment>/<student>"."""

    @property
    def student(self) -> str:
        return self.name or self.id or self.file

    @property
    def identity(self) -> str:
        """What the numbers of the problems follow from."""
        return self.id or self.name

    def tries_by_student(self, problem: str, assignment: str) -> dict[str, list[Try]]:
        """Each id that was typed on the assignment's page had numbers of its own."""
        start = f"{problem}/{assignment}/"
        return {
            student_key(key.removeprefix(start)): tries
            for key, tries in self.answers.items()
            if key.startswith(start)
        }


def showable(text: str) -> str:
    return _UNSHOWABLE.sub("", text)


def student_key(text: str) -> str:
    return folded_id(showable(text))


def read(file: File) -> Submission:
    """Raises a `FigureError` that says what is wrong with the file."""
    try:
        return _submission(showable(file.name), json.loads(file.content))
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        is_meant = file.name.lower().endswith(".json") or FORMAT.encode() in file.content
        raise FigureError("damaged" if is_meant else "not_progress") from None


def _submission(file: str, progress: Any) -> Submission:
    if not isinstance(progress, dict) or progress.get("format") != FORMAT:
        raise FigureError("not_progress")
    if progress["version"] > VERSION:
        raise FigureError("newer")
    if progress["version"] not in (1, VERSION):
        raise ValueError
    added: Any = progress if progress["version"] == VERSION else {"id": "", "answers": {}}
    return Submission(
        file=file,
        name=_text(progress["student"], LONGEST_NAME),
        id=_text(added["id"], LONGEST_NAME),
        assignment=_text(added.get("assignment", ""), LONGEST_NAME) or None,
        saved=_date(added["saved"]) if "saved" in added else None,
        solved={key: _solution(entry) for key, entry in progress["solved"].items()},
        answers={
            key: [Try(_date(each["at"]), _text(each["answer"], LONGEST_ANSWER)) for each in tries]
            for key, tries in added["answers"].items()
        },
    )


def _solution(entry: Any) -> Solution:
    if not isinstance(entry["state"], str):
        raise TypeError
    return Solution(_date(entry["at"]), entry["state"])


def _text(value: str, longest: int) -> str:
    return showable(value).strip()[:longest]


def _date(text: str) -> datetime:
    date = datetime.fromisoformat(text)
    if not 1970 <= date.year < 9999:  # a time zone could carry it out of the calendar
        raise ValueError
    return date if date.tzinfo else date.replace(tzinfo=UTC)
