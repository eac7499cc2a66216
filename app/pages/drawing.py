"""A figure's Bokeh plots, turned once into the JSON and the legend that the page embeds."""

from dataclasses import dataclass
from typing import Any

from bokeh.core.properties import DashPattern
from bokeh.embed import json_item
from bokeh.models import ColumnDataSource, HoverTool, Scatter, Text

from app.common import palette
from app.common.figure import Figure
from app.common.plots import FONT, Plot
from app.common.tasks import NoTasks


@dataclass(frozen=True)
class Swatch:
    """How one renderer looks in the legend."""

    shape: str
    fill: str
    fill_alpha: float
    line: str
    line_alpha: float
    line_width: float
    is_hatched: bool
    dash: str


@dataclass(frozen=True)
class Drawing:
    plots: dict[str, dict[str, Any]]
    legend: dict[str, tuple[str, list[Swatch]]]
    """By label: the name of the entry's source, and its swatches."""
    hidden: set[str]
    """What the default state hides. The page starts that way, so that it does not jump."""
    sources: dict[str, set[str]]
    """The columns of each named source."""
    models: set[str]
    """The names of the Bokeh models whose properties a frame can set."""


DRAWINGS: dict[tuple[type[Figure], str], Drawing] = {}
"""By figure and language. A server fills this from its workers."""


def drawing(figure: type[Figure], language: str) -> Drawing:
    if (figure, language) not in DRAWINGS:
        DRAWINGS[figure, language] = _draw(figure, language)
    return DRAWINGS[figure, language]


def _draw(figure: type[Figure], language: str) -> Drawing:
    plots, sources, models = {}, dict[str, set[str]](), set[str]()
    legend: dict[str, tuple[str, list[Swatch]]] = {}
    for name, plot in figure.draw(figure.labels(language)).items():
        legend |= _take_legend(plot)
        plot.name = name
        plot.x_range.name, plot.y_range.name = f"{name}.x_range", f"{name}.y_range"
        plot.xaxis[0].name, plot.yaxis[0].name = f"{name}.x_axis", f"{name}.y_axis"
        parts = plot.references()
        for words in (part for part in parts if isinstance(part, Text)):
            words.text_font = {"value": FONT}
        models |= {part.name for part in parts if part.name}
        sources |= {
            p.name: set(p.data) for p in parts if isinstance(p, ColumnDataSource) and p.name
        }
        hover = any(isinstance(part, HoverTool) for part in parts)
        plots[name] = {**plot.tags[0], "hover": hover, "item": json_item(plot)}
    default = figure()
    default.tasks = NoTasks()
    return Drawing(plots, legend, default.frame().hidden, sources, models)


def _take_legend(plot: Plot) -> dict[str, tuple[str, list[Swatch]]]:
    """Bokeh's legend would cover the data on a phone, so the page shows its entries as HTML."""
    items = [item for legend in plot.legend for item in legend.items]
    plot.center = [model for model in plot.center if model not in plot.legend]
    for renderer in plot.renderers:  # nothing is ever selected or muted
        renderer.nonselection_glyph = renderer.muted_glyph = None
    return {
        item.label.value: (
            item.renderers[0].data_source.name or "",
            [_swatch(renderer.glyph) for renderer in item.renderers],
        )
        for item in items
    }


def _swatch(glyph: Any) -> Swatch:
    def constant(name: str, if_it_varies: Any) -> Any:
        value = glyph.lookup(name).get_value(glyph) if name in glyph.properties() else None
        return if_it_varies if hasattr(value, "field") else getattr(value, "value", value)

    if isinstance(glyph, Scatter):
        shape = constant("marker", "circle")
    else:
        shape = "area" if "fill_color" in glyph.properties() else "line"
    fill, line = constant("fill_color", palette.MUTED), constant("line_color", palette.MUTED)
    return Swatch(
        shape=shape,
        fill=fill or "none",
        fill_alpha=constant("fill_alpha", 0.5) or 0,
        # A faint area or line that is plain on a plot can vanish in a small swatch.
        line=line or (shape == "area" and fill) or "none",
        line_alpha=max(constant("line_alpha", 0.7) or 0, 0.45) if line else 0.45,
        line_width=min(constant("line_width", 2) or 0, 4),
        is_hatched=constant("hatch_pattern", None) not in (None, " "),
        dash=" ".join(map(str, DashPattern().transform(constant("line_dash", []) or []))),
    )
