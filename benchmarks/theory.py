"""The speed of the theory, and of the last chapter's figures: python -m benchmarks.theory"""

import sys
from functools import partial
from typing import Any

import numpy as np

from app.common import Figure, Frame
from app.pages.course import chapters
from app.runtime.cached_tasks import CachedTasks
from benchmarks.timing import best_times, report
from svmlab import theory

FIRST_DOTS_SECONDS, WHOLE_SECONDS = 1, 5


class Opening:
    """A figure in its default state, filling in as on the site, but one task at a time."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.results: dict[str, Any] = {}
        self.tasks = CachedTasks(self.results.__getitem__, owner="")
        self.finished = False

    def advance(self) -> Frame:
        """Run the next task that the last frame asked for, and make a new frame."""
        if missing := self.tasks.missing:
            key = next(iter(missing))
            self.results[key] = missing[key]()
        self.tasks = self.figure.tasks = CachedTasks(self.results.__getitem__, owner="")
        frame = self.figure.frame()
        if frame.error:
            raise frame.error
        self.finished = self.tasks.complete
        return frame

    def run_to_first_dots(self) -> None:
        """A figure that has no simulated dots runs to its end."""
        while not (self.finished or has_dots(self.advance())):
            pass

    def run_to_end(self) -> None:
        while not self.finished:
            self.advance()


def has_dots(frame: Frame) -> bool:
    return any(len(data["x"]) for name, data in frame.data.items() if name.endswith("_dots"))


def time_curves() -> list[bool]:
    matrix = np.cov(np.random.default_rng(0).standard_normal((500, 1000)))
    rank, sizes, ridges = np.arange(1.0, 1001), np.geomspace(1, 999, 100), (0, 0.01)
    curve = partial(theory.learning_curve, rank**-2, rank**-1.5, sizes, noise=0.1)
    eigh, *times = best_times(
        partial(np.linalg.eigh, matrix), *(partial(curve, ridge=ridge) for ridge in ridges)
    )
    return [
        report(f"100 points on 1,000 modes, ridge {ridge} / 500×500 eigh", took / eigh, at_most=0.5)
        for ridge, took in zip(ridges, times, strict=True)
    ]


def time_figures() -> list[bool]:
    met = []
    for slug, figure in chapters()["wide-networks"].figures.items():
        opening = Opening(figure())
        # Once only, since a second run would find the spectra cached.
        first, rest = best_times(opening.run_to_first_dots, opening.run_to_end, repeats=1)
        for part, took, allowed in (
            ("first dots", first, FIRST_DOTS_SECONDS),
            ("whole", first + rest, WHOLE_SECONDS),
        ):
            name = f"{slug}, {part}: {took:.2f} CPU s / {allowed} s"
            met.append(report(name, took / allowed, at_most=1))
    return met


def main() -> int:
    """Print the times, and return 1 if a target is missed."""
    return 0 if all([*time_curves(), *time_figures()]) else 1


if __name__ == "__main__":
    sys.exit(main())
