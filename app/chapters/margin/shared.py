"""What the figures of this chapter share: an answer to reveal, and a line to compare with."""

from app.common import Labels, layers, palette
from app.common.emails import EmailFigure
from app.common.fields import Switch
from app.common.figure import Changes, on_change
from app.common.plots import Plot


class RevealingFigure(EmailFigure):
    """A figure that can show its answer, which can then be traced."""

    reveal = Switch(False)
    seen = Switch(False, control=False)
    """Whether the answer has been on show since the last Reset."""

    @on_change("reveal")
    def remember(self) -> Changes:
        return {"seen": True}

    @property
    def unaided(self) -> bool:
        return not (self.reveal or self.seen)


def draw_comparison(plot: Plot, t: Labels, name: str) -> None:
    """A second line, kept in the background."""
    dotted = {"color": palette.MUTED, "line_width": 2, "line_dash": palette.DOTTED}
    layers.draw_curves(plot, name, legend_label=t(name), **dotted)
