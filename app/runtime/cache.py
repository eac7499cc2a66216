"""The server's bounded memory of results and uploads."""

import time
from collections import OrderedDict
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

MEGABYTE = 2**20
ENTRY_OVERHEAD = 1024  # so that very many tiny results are bounded too
IDLE_SECONDS = 120.0
CONTENT = ":content"
"""Ends the key of an upload's bytes. Without it, the key is that of the file's name and size."""


class Cache:
    """Forgets what was used longest ago, once its entries outgrow a budget in bytes."""

    def __init__(self, budget: int) -> None:
        self.budget, self.size = budget, 0
        self._entries: OrderedDict[str, tuple[Any, int]] = OrderedDict()

    def __getitem__(self, key: str) -> Any:
        self._entries.move_to_end(key)
        return self._entries[key][0]

    def put(self, key: str, value: Any, size: int, cheap: bool = False) -> None:
        """A `cheap` entry is the first to go, so that a long drag does not push out simulations."""
        self._drop(key)
        self._entries[key] = value, size + ENTRY_OVERHEAD
        self._entries.move_to_end(key, last=not cheap)
        self.size += size + ENTRY_OVERHEAD
        while self.size > self.budget:
            self._drop(self._next_to_go())

    def forget(self, prefix: str) -> None:
        for key in [key for key in self._entries if key.startswith(prefix)]:
            self._drop(key)

    def _next_to_go(self) -> str:
        return next(iter(self._entries))

    def _drop(self, key: str) -> None:
        self.size -= self._entries.pop(key, (None, 0))[1]


class SharedCache(Cache):
    """Keeps only the latest of the cheap entries that nobody has asked for again.

    A class's drags would leave thousands, and the garbage collector stops everyone to scan them.
    """

    def __init__(self, budget: int, most_unread: int) -> None:
        super().__init__(budget)
        self.most_unread = most_unread
        self._unread: dict[str, None] = {}

    def __getitem__(self, key: str) -> Any:
        self._unread.pop(key, None)
        return super().__getitem__(key)

    def put(self, key: str, value: Any, size: int, cheap: bool = False) -> None:
        super().put(key, value, size, cheap)
        if cheap:
            self._unread[key] = None
        if len(self._unread) > self.most_unread:
            self._drop(next(iter(self._unread)))

    def _drop(self, key: str) -> None:
        self._unread.pop(key, None)
        super()._drop(key)


class Hold(NamedTuple):
    keys: set[str]
    since: float


class PrivateCache(Cache):
    """What was read from a file is held on to, since only its browser could bring it back.

    Held entries may fill `room`, which leaves the rest of the budget for what can be computed.
    """

    def __init__(self, budget: int, room: int) -> None:
        super().__init__(budget)
        self.room = room
        self._holds: dict[tuple[str, Hashable], Hold] = {}
        """By owner and purpose, the oldest first."""

    def hold(self, owner: str, purpose: Hashable, keys: set[str]) -> None:
        """In place of what was held for the same purpose."""
        self._holds.pop((owner, purpose), None)
        if keys:
            self._holds[owner, purpose] = Hold(keys, time.monotonic())

    def size_of(self, keys: Iterable[str]) -> int:
        return sum(self._entries[key][1] for key in keys if key in self._entries)

    def held_for(self, owner: str) -> int:
        holds = (hold for (holder, _), hold in self._holds.items() if holder == owner)
        return self.size_of({key for hold in holds for key in hold.keys})

    def is_full(self) -> bool:
        return self.size_of(self._held()) >= self.room

    def make_room(self, at_work: set[str]) -> bool:
        """Let go of what idle readers hold until there is room, and say whether there is."""
        for (owner, purpose), hold in list(self._holds.items()):
            if time.monotonic() - hold.since < IDLE_SECONDS or not self.is_full():
                break
            if owner not in at_work:
                del self._holds[owner, purpose]
        return not self.is_full()

    def forget(self, prefix: str) -> None:
        super().forget(prefix)
        self._holds = {
            name: hold
            for name, hold in self._holds.items()
            if not all(key.startswith(prefix) for key in hold.keys)
        }

    def _held(self) -> set[str]:
        return {key for hold in self._holds.values() for key in hold.keys}

    def _next_to_go(self) -> str:
        held = self._held()
        return next((key for key in self._entries if key not in held), super()._next_to_go())


SHARED = SharedCache(64 * MEGABYTE, most_unread=200)
PRIVATE = PrivateCache(320 * MEGABYTE, room=288 * MEGABYTE)
FILES = Cache(24 * MEGABYTE)


def cache_for(key: str) -> Cache:
    """Keys of the form "<page>/…" are uploads and what was computed from them."""
    if key.endswith(CONTENT):
        return FILES
    return PRIVATE if "/" in key else SHARED
