"""The line in which work on large files waits, first come, first served.

Were a whole class served in turns, nobody would finish before everybody did, and all their files
would be in memory at once.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from app.common.text import Text
from app.runtime.cache import PRIVATE

LARGE = 2**19
"""Bytes of a file, or of what was read from it. static/js/transfers.js has the same number."""
PLACES = 3
"""Served at once: enough that one file can travel while two are worked on."""
NEWS_INTERVAL = 2.0


@dataclass(eq=False)
class Ticket:
    """One figure's place in the line. It passes from a request to the one that replaces it."""

    owner: str
    on_news: Callable[[], None]
    """Called when its turn comes, and now and then for as long as it is in the line."""
    needs_room: bool = False
    """Whether it is about to bring in a file."""


class Line:
    def __init__(self) -> None:
        self.waiting: list[Ticket] = []
        self.served: list[Ticket] = []
        self._timer: asyncio.TimerHandle | None = None

    def join(self, ticket: Ticket) -> None:
        if ticket not in (*self.waiting, *self.served):
            self.waiting.append(ticket)
        self._advance(joining=ticket)
        self._send_news_soon()

    def leave(self, ticket: Ticket) -> None:
        if ticket in self.waiting:
            self.waiting.remove(ticket)
        if ticket in self.served:
            self.served.remove(ticket)
            self._advance()

    def reason(self, ticket: Ticket) -> Text:
        """Why it is still waiting."""
        if ticket.needs_room and PRIVATE.is_full() and not self._has_room(ticket):
            return Text("line.no_room")
        return Text("line.ahead", ahead=len(self.served) + self.waiting.index(ticket))

    def _has_room(self, ticket: Ticket) -> bool:
        """A reader who is at work on one large file is not turned away for reading it afresh."""
        return PRIVATE.held_for(ticket.owner) > LARGE

    def _advance(self, joining: Ticket | None = None) -> None:
        called, has_room = [], None
        for ticket in self.waiting:
            if len(self.served) == PLACES:
                break
            if ticket.needs_room and not self._has_room(ticket):
                if has_room is None:
                    has_room = PRIVATE.make_room({t.owner for t in (*self.waiting, *self.served)})
                if not has_room:
                    continue
            self.served.append(ticket)
            called.append(ticket)
        self.waiting = [ticket for ticket in self.waiting if ticket not in called]
        for ticket in called:
            if ticket is not joining:
                ticket.on_news()

    def _send_news_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        delay = NEWS_INTERVAL - time.monotonic() % NEWS_INTERVAL
        self._timer = asyncio.get_running_loop().call_later(delay, self._send_news)

    def _send_news(self) -> None:
        self._advance()
        for ticket in (*self.served, *self.waiting):
            ticket.on_news()
        if self.served or self.waiting:
            self._send_news_soon()


LINE = Line()
