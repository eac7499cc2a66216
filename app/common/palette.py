"""One palette for plots, formulas and the page. Each colour is legible as text on white."""

from bokeh.palettes import interp_palette

POSITIVE = "#c2500a"  # class +1, drawn as triangles
NEGATIVE = "#0a69a8"  # class −1, drawn as circles
WEIGHT = "#00795a"  # w and the street; theory
SLACK = "#a23b8c"  # ξ, losses and mistakes
FORCE = "#8a6a00"  # α and the support vectors
INK = "#1d2430"  # boundaries and main curves
MUTED = "#667085"  # guides, ghosts and comparisons
FAINT = "#e6e9ee"  # grid lines

SERIES = (NEGATIVE, POSITIVE, WEIGHT, SLACK, FORCE, MUTED)
"""For curves that stand for no symbol. Tell them apart by dash or marker too."""

DASHED, DOTTED = (6, 4), (2, 4)
"""For `line_dash`: pixels on, and pixels off."""

DIVERGING = interp_palette((NEGATIVE, "#ffffff", POSITIVE), 255)
SEQUENTIAL = interp_palette(("#ffffff", "#8fd0bc", WEIGHT, "#00362a"), 255)

NAMED = {
    "positive": POSITIVE,
    "negative": NEGATIVE,
    "weight": WEIGHT,
    "slack": SLACK,
    "force": FORCE,
    "ink": INK,
    "muted": MUTED,
    "faint": FAINT,
}

TEX_MACROS = {
    **{f"\\{name}": f"\\textcolor{{{colour[1:]}}}{{#1}}" for name, colour in NAMED.items()},
    r"\w": r"\weight{\mathbf{w}}",
    r"\x": r"\mathbf{x}",
    r"\z": r"\mathbf{z}",
    r"\norm": r"\lVert #1\rVert",
}

DARK_FILTER = "invert(0.93) hue-rotate(180deg)"
"""The dark theme shows every plot through this. Light and dark swap places, and hues stay."""


def channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def in_the_dark(colour: str) -> str:
    """What `DARK_FILTER` makes of a colour, so that words can match the plots."""
    red, green, blue = inverted = [0.93 * 255 - 0.86 * value for value in channels(colour)]
    grey = 0.213 * red + 0.715 * green + 0.072 * blue
    return "#" + bytes(min(max(round(2 * grey - value), 0), 255) for value in inverted).hex()
