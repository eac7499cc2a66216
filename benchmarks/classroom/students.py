"""What simulated students do."""

import asyncio
import io
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from benchmarks.classroom.client import Json, Tab

CHAPTER_4 = "soft-margin"
POINTER_INTERVAL = 1 / 60
RANDOM = np.random.default_rng(0)


@dataclass
class Tally:
    """How long each finished frame took, and how many requests ended any other way."""

    seconds: list[float] = field(default_factory=list)
    errors: int = 0

    async def show(self, tab: Tab, figure: str, changes: Json, **action: object) -> None:
        began = time.perf_counter()
        reply = await tab.show(figure, changes, **action)
        if reply["status"] == "ready":
            self.seconds.append(time.perf_counter() - began)
        else:
            self.errors += 1
            print(f"  {figure}: {reply.get('refused') or reply['frame']['error']}")

    def percentile(self, rank: float) -> float:
        return float(np.percentile(self.seconds, rank))


async def arrive(site: str, chapter: str, assets: bool = True, bare: bool = True) -> Tab:
    """Open a chapter as a browser does on a first visit, and wait for its first figure's frame."""
    tab = await Tab(site, chapter).open(assets)
    tab.is_bare = bare
    reply = await tab.show(next(iter(tab.figures)))
    if reply["status"] != "ready":
        raise RuntimeError(reply)
    return tab


async def leave(*tabs: Tab) -> None:
    await asyncio.gather(*(tab.close() for tab in tabs))


async def move_point(tab: Tab, tally: Tally, where: np.ndarray, **flags: bool) -> None:
    """One pointer move in the first figure. `where` is in the unit square, and refits an SVM."""
    figure, spec = next(iter(tab.figures.items()))
    if "move" in spec["actions"]:
        return await tally.show(tab, figure, {}, action="move", arguments=[0, *where], **flags)
    name, points = next((n, f) for n, f in spec["fields"].items() if "box" in f)
    low, high = np.transpose(points["box"])
    value = np.array(points["default"], dtype=float)
    np.atleast_2d(value)[0, :2] = low + where * (high - low)
    return await tally.show(tab, figure, {name: value.tolist()}, **flags)


async def drag(tab: Tab, tally: Tally, seconds: float, drafts: bool = True) -> None:
    """Circle without pause, on a path that nobody has taken, so that no frame is cached.

    As in a browser, one request is in flight, the pointer moves 60 times a second, and the frames
    are drafts until it is let go. The first release has no `drafts`.
    """
    angle, radius = RANDOM.uniform((0, 0.2), (6, 0.4))
    end, flags = time.perf_counter() + seconds, {"draft": True} if drafts else {}
    while (now := time.perf_counter()) < end:
        angle += 0.05
        where = 0.5 + radius * np.array([np.cos(angle), np.sin(angle)])
        await move_point(tab, tally, where, **flags)
        await asyncio.sleep(now + POINTER_INTERVAL - time.perf_counter())
    await move_point(tab, tally, where)


async def upload(tab: Tab, tally: Tally) -> None:
    """Give the playground a new table of 2,000 rows and 10 features, which it trains on."""
    X = RANDOM.normal(size=(2000, 10))
    table = io.BytesIO()
    header = ",".join([*"abcdefghij", "label"])
    rows = np.column_stack([X, X[:, 0] + X[:, 1] ** 2 > 1])
    np.savetxt(table, rows, fmt="%.5g", delimiter=",", header=header, comments="")
    changes = {"upload": tab.choose_file(table.getvalue())}
    await tally.show(tab, "playground", changes, action="open_file")


@dataclass(frozen=True)
class Simulation:
    chapter: str
    figure: str
    settings: Callable[[float], Json]
    """From a number between 0 and 1, so that each run differs and none comes from the cache."""

    async def run(self, tab: Tab, tally: Tally) -> None:
        await tally.show(tab, self.figure, self.settings(RANDOM.random()))


ORDINARY = [
    Simulation("playground", "cv-grid", lambda x: {"playground.noise": x}),
    *(
        Simulation("wide-networks", figure, lambda x: {"noise": 0.1 + x / 2})
        for figure in ("double-descent", "learning-stages", "net-learning-curve", "noisy-labels")
    ),
]
HEAVIEST = [
    Simulation("wide-networks", "lazy-training", lambda x: {"repeats": 7, "seed": int(100 * x)}),
    Simulation("wide-networks", "net-learning-curve", lambda x: {"width": 1000, "noise": 3 + x}),
    Simulation(
        "playground",
        "cv-grid",
        lambda x: {"folds": 10, "playground.size": 2000, "playground.noise": 0.9 + x / 10},
    ),
]
