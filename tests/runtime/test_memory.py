import asyncio
import gc
import weakref

from app.server import memory


class ClosedPage:
    def __init__(self):
        self.itself = self


async def test_the_cycles_that_each_class_leaves_are_collected(monkeypatch):
    monkeypatch.setattr(memory, "DELAY", 0)
    collector = memory.Collector()
    gc.disable()
    try:
        for _ in range(2):
            pages = [weakref.ref(ClosedPage()) for _ in range(30)]
            before = gc.get_stats()[2]["collections"]
            for _ in pages:
                collector.collect_soon()
            while any(page() for page in pages):
                await asyncio.sleep(0.001)
            await asyncio.sleep(0.001)
            assert gc.get_stats()[2]["collections"] == before + 1
    finally:
        gc.enable()
