"""The chapters in order, with their numbers and addresses."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

CONTENTS = Path(__file__).resolve().parents[1] / "chapters" / "contents.toml"


@cache
def listed_parts() -> list[dict[str, Any]]:
    """Each part's `title`, its `chapters`, and any `prefix` to their numbers."""
    return tomllib.loads(CONTENTS.read_text(encoding="utf-8"))["parts"]


@cache
def chapter_numbers() -> dict[str, str]:
    """Each chapter's number, such as "5" or "A2", by its slug."""
    numbers, counts = {}, Counter[str]()
    for part in listed_parts():
        prefix = part.get("prefix", "")
        for slug in part["chapters"]:
            counts[prefix] += 1
            numbers[slug] = f"{prefix}{counts[prefix]}"
    return numbers


def address(chapter: str | None, language: str, both: bool = False) -> str:
    query = {"chapter": chapter, "lang": language, "both": 1 if both else None}
    return "?" + urlencode({name: value for name, value in query.items() if value})
