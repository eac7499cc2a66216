"""The shapes that a learning curve with equal eigenvalues can take, over ridge and noise."""

import numpy as np
from numpy.typing import ArrayLike

from app.chapters.wide_networks.curves import set_ticks
from app.common import Box, Labels, Plot, chart, palette
from svmlab import theory
from svmlab.arrays import Floats

BOX = Box((1e-3, 10), (0.01, 10))


def draw(t: Labels, x_label: str, y_label: str) -> Plot:
    plot = chart(BOX, x_label, y_label, log="xy", aspect=1.15)
    ridges = np.geomspace(*BOX.x, 81)
    peak, rise = theory.phase_boundary(ridges), theory.rising_boundary(ridges)
    plot.varea(ridges, peak, rise, color=palette.POSITIVE, alpha=0.14)
    plot.varea(ridges, rise, np.full_like(rise, 100), color=palette.SLACK, alpha=0.16)
    plot.line(
        ridges, ridges, color=palette.INK, line_dash=palette.DASHED, legend_label=t("best_line")
    )
    names = [t(f"phases.{phase}") for phase in ("single_peak", "double_descent", "falling")]
    words = {"text_color": palette.INK, "text_font_size": "0.85em", "text_baseline": "middle"}
    plot.text([0.0013, 0.0013, 0.3], [6.5, 0.7, 0.025], names, **words)
    set_ticks(plot.xaxis, 0.001, 0.01, 0.1, 1, 10)
    set_ticks(plot.yaxis, 0.01, 0.1, 1, 10)
    return plot


def places(ridges: ArrayLike, noises: ArrayLike) -> dict[str, Floats]:
    """Columns for points on the map. Those outside it, such as 0, sit on its edge."""
    return {"x": np.clip(ridges, *BOX.x), "y": np.clip(noises, *BOX.y)}
