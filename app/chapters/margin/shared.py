"""What the figures of this chapter share: a line to compare with."""

from app.common import Labels, Plot, layers, palette


def draw_comparison(plot: Plot, t: Labels, name: str) -> None:
    """A second line, kept in the background."""
    dotted = {"color": palette.MUTED, "line_width": 2, "line_dash": palette.DOTTED}
    layers.draw_curves(plot, name, legend_label=t(name), **dotted)
