"""When the server collects garbage, and gives memory back."""

import asyncio
import ctypes
import gc
import platform
from functools import cache

DELAY = 3.0
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def return_free_memory() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)


def return_large_blocks() -> None:
    """Left to itself, glibc keeps the space of each file and table that has passed through.

    Smaller blocks are reused, since copying a table into fresh pages takes three times as long.
    """
    if glibc := _glibc():
        glibc.mallopt(M_MMAP_THRESHOLD, 2**22)
        glibc.mallopt(M_TRIM_THRESHOLD, 2**23)


def share_one_heap() -> None:
    """Or each thread would keep free memory of its own."""
    if glibc := _glibc():
        glibc.mallopt(M_ARENA_MAX, 1)


def freeze_memory() -> None:
    """What exists now is here to stay. With less to scan, the collector's pauses are shorter."""
    gc.collect()
    gc.freeze()


class Collector:
    """A closed page leaves reference cycles, which Panel often fails to collect.

    The next class would then be laid out around them, and the process would creep upwards.
    """

    def __init__(self) -> None:
        self._due = False

    def collect_soon(self) -> None:
        """Once for a whole class that leaves together."""
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_later(DELAY, self._collect)

    def _collect(self) -> None:
        self._due = False
        gc.collect()


COLLECTOR = Collector()
