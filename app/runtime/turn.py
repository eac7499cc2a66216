"""One request's wait: for its turn in the line, and then for its file to arrive."""

import time
from collections.abc import Callable

from app.common.labels import Labels
from app.runtime.line import LARGE, LINE, Ticket
from app.runtime.reader import Reader

FILE_SILENCE = 20.0
"""Seconds without a piece of a file, after which its place in the line goes to the next."""


class Turn:
    def __init__(self, reader: Reader, on_news: Callable[[], None]) -> None:
        self.reader, self.ticket = reader, Ticket(reader.owner, on_news)
        self.missing_file: str | None = None
        self.told_reason = ""
        """Why the reader was last told to wait, for as long as it stands in the line."""
        self._asked_at = 0.0

    @property
    def is_served(self) -> bool:
        return self.ticket in LINE.served

    def take_place_of(self, other: "Turn") -> None:
        on_news, self.ticket, other.ticket = self.ticket.on_news, other.ticket, self.ticket
        self.ticket.on_news = on_news

    def leave(self) -> None:
        self.missing_file = None
        LINE.leave(self.ticket)

    def may_go(self, missing_file: str | None, is_large: bool) -> bool:
        """Work that is large, or may turn out so, joins the line. Any other leaves it."""
        self.missing_file, self.told_reason = missing_file, ""
        self.ticket.needs_room = bool(missing_file)
        if is_large:
            LINE.join(self.ticket)
        else:
            LINE.leave(self.ticket)
        return self.ticket not in LINE.waiting

    def has_new_reason(self) -> bool:
        """Brings `told_reason` up to date, and says whether it changed."""
        old = self.told_reason
        self.told_reason = Labels(self.reader.language).say(LINE.reason(self.ticket))
        return self.told_reason != old

    def ask_for_file(self, key: str) -> dict[str, str]:
        """What to add to a reply: nothing, if no file is missing or it is on its way."""
        self._asked_at, upload = time.monotonic(), self.missing_file
        return {key: upload} if upload and upload not in self.reader.transfers.arriving else {}

    def accepts(self, upload: str, size: int) -> bool:
        return upload == self.missing_file and (size <= LARGE or self.is_served)

    def drop_if_stalled(self) -> bool:
        """Forget what has come of a file if no more is coming, and say whether that was so."""
        upload, arriving = self.missing_file, self.reader.transfers.arriving
        if upload is None:
            return False
        heard_at = arriving[upload].heard_at if upload in arriving else self._asked_at
        if is_stalled := time.monotonic() - heard_at > FILE_SILENCE:
            arriving.pop(upload, None)
        return is_stalled
