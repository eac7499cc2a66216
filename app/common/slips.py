"""Telling an author about a slip, such as a misspelt name."""

import difflib
from collections.abc import Collection, Iterable


class AuthorError(Exception):
    """A mistake in the course's own files. Its message starts with the file."""


def unknown(kind: str, names: Iterable[str], known: Collection[str]) -> list[str]:
    """A sentence for each of `names` that is not `known`, with the likeliest cure."""
    slips = []
    for name in names:
        if name not in known:
            cure = "".join(
                f" Did you mean “{k}”?" for k in difflib.get_close_matches(name, known, 1)
            )
            slips.append(f"there is no {kind} “{name}”.{cure}")
    return slips


def refuse(place: object, slips: Iterable[str]) -> None:
    """Raise an `AuthorError` if there are any slips."""
    if lines := [f"{place}: {slip}" for slip in slips]:
        raise AuthorError("\n".join(lines))
