"""One table of a course file. A value of the wrong kind is noted, and read as empty."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from app.classroom.courses.mistakes import Mistakes, Place
from app.classroom.courses.parts import Wording
from app.common.labels import LANGUAGES
from app.common.text import Verbatim

ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
LOST_BACKSLASH = re.compile(r"[\b\f\r]|\$[^$]*(\t[a-z]|\n(u|e|eq|orm|abla)\b)")
"""What TOML makes of TeX such as \\beta, \\frac, \\theta and \\norm."""


@dataclass(frozen=True)
class Entry:
    table: dict[str, Any]
    place: Place
    mistakes: Mistakes

    def fault(self, key: str, sentence: str) -> None:
        self.mistakes.add((*self.place, key) if key in self.table else self.place, sentence)

    def expect(self, kind: str, needed: Collection[str], optional: Collection[str] = ()) -> None:
        keys = [*needed, *optional]
        strangers = [key for key in self.table if key not in keys]
        for key in strangers:
            if self.place and key in ("title", "welcome", "languages", "chapters"):
                self.fault(key, f"{kind} has no “{key}”. The course's own goes above every [[…]].")
            else:
                self.mistakes.known((*self.place, key), f"key in {kind} called", key, keys)
        for key in needed:
            if key not in self.table and not strangers:  # a misspelt key is one mistake
                self.fault(key, f"{kind} needs “{key}”. Add {key} = …")

    def string(self, key: str) -> str:
        value = self.table.get(key, "")
        if key in self.table and not (isinstance(value, str) and value.strip()):
            self.fault(key, f'“{key}” must be a text in quotation marks: {key} = "…".')
            return ""
        return value

    def id(self) -> str:
        name = self.string("id")
        if name and not ID.fullmatch(name):
            rule = "Use up to 40 of a–z, 0–9, _ and -, starting with a letter or digit."
            self.fault("id", f"“{name}” cannot be an id. {rule}")
        return name

    def switch(self, key: str) -> bool:
        if not isinstance(value := self.table.get(key, False), bool):
            self.fault(key, f"“{key}” must be true or false, without quotation marks.")
        return bool(value)

    def names(self, key: str) -> tuple[str, ...]:
        names = self._list(key, str, f'{key} = ["…", "…"]')
        seen = set()
        for index, name in enumerate(names):
            if name in seen:
                self.mistakes.add((*self.place, key, index), f"“{name}” is listed twice. Keep one.")
            seen.add(name)
        return tuple(names)

    def entries(self, key: str) -> list["Entry"]:
        form = f"{key} = [{{…}}, {{…}}]" if self.place else f"[[{key}]] above each"
        tables = enumerate(self._list(key, dict, form))
        return [Entry(table, (*self.place, key, i), self.mistakes) for i, table in tables]

    def _list(self, key: str, kind: type, form: str) -> list[Any]:
        value = self.table.get(key)
        if isinstance(value, list) and all(isinstance(each, kind) for each in value):
            if not value and (self.place or kind is str):
                self.fault(key, f"“{key}” is empty. List at least one.")
            return value
        if key in self.table:
            self.fault(key, f"“{key}” must be a list. Write {form}.")
        return []

    def wording(self, key: str, otherwise: str = "") -> Wording:
        value = self.table.get(key, "")
        texts = value if isinstance(value, dict) else dict.fromkeys(LANGUAGES, value)
        if not all(isinstance(text, str) for text in texts.values()):
            self.fault(key, f'“{key}” must be a text: {key} = "…", or {key}.en and {key}.zh.')
            return Wording({})
        for code in texts:
            self.mistakes.known((*self.place, key, code), "language", code, LANGUAGES)
        if any(LOST_BACKSLASH.search(text) for text in texts.values()):
            self.fault(key, "in \"double quotes\", TeX loses its backslashes. Use 'single quotes'.")
        given = {code: Verbatim(text.strip()) for code, text in texts.items() if text.strip()}
        return Wording(given or ({"en": Verbatim(otherwise)} if otherwise else {}))

    def needed_wording(self, key: str) -> Wording:
        before = len(self.mistakes.found)
        wording = self.wording(key)
        if key in self.table and not wording and len(self.mistakes.found) == before:
            self.fault(key, f"“{key}” is empty. Write something for students to read.")
        return wording
