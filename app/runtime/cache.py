"""The server's bounded memory of results and uploads."""

from collections import OrderedDict
from typing import Any

MEGABYTE = 2**20
ENTRY_OVERHEAD = 1024  # so that very many tiny results are bounded too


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
            self._drop(next(iter(self._entries)))

    def forget(self, prefix: str) -> None:
        for key in [key for key in self._entries if key.startswith(prefix)]:
            self._drop(key)

    def _drop(self, key: str) -> None:
        self.size -= self._entries.pop(key, (None, 0))[1]


SHARED = Cache(64 * MEGABYTE)
PRIVATE = Cache(256 * MEGABYTE)


def cache_for(key: str) -> Cache:
    """Keys of the form "<page>/…" are uploads and what was computed from them."""
    return PRIVATE if "/" in key else SHARED
