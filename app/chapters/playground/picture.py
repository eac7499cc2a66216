"""The playground's plots and read-outs."""

import numpy as np
from bokeh.models import BasicTickFormatter, HoverTool

from app.chapters.playground.samples import TOY_BOX, Sample, box_around, short
from app.chapters.playground.training import Outcome
from app.common import Frame, Labels, Percent, Table, Text, layers, palette, without_dust
from app.common.plots import Box, Plots, chart, source
from svmlab import metrics
from svmlab.arrays import Floats

OVERFIT_GAP, UNDERFIT_BELOW = 0.1, 0.9
CROWD = 500
"""With more points than this, they are drawn small and without rings."""


def draw(t: Labels) -> Plots:
    plot = chart(TOY_BOX, "x₁", "x₂", aspect=1, share=1.7)
    plot.axis.formatter = BasicTickFormatter(power_limit_high=7, power_limit_low=-5)
    layers.draw_boundary(plot, t)
    marks = []
    for part in ("training", "test"):
        for side, marker, colour in layers.CLASSES:
            fill, line = (colour, "white") if part == "training" else ("white", colour)
            look = {"marker": marker, "fill_color": fill, "line_color": line, "size": "size"}
            points = source(f"{part}_{side}", "x", "y", "size", "line", "name")
            marks.append(plot.scatter(source=points, legend_label=t(f"{part}_{side}"), **look))
    layers.draw_rings(plot, t, size=14, line_width=1, line_alpha=0.8)
    layers.draw_mistakes(plot, t, size=12, line_width=1.2)
    tips = [(t("line"), "@line"), (t("class"), "@name")]
    plot.add_tools(HoverTool(renderers=marks, tooltips=tips))

    square = Box((-0.02, 1.02), (-0.02, 1.02))
    roc = chart(square, t("false_alarms"), t("caught"), aspect=1)
    roc.line([0, 1], [0, 1], color=palette.MUTED, line_dash=palette.DOTTED)
    roc.line(source=source("curve"), color=palette.WEIGHT, line_width=2.5)
    roc.scatter(source=source("threshold"), color=palette.INK, size=9, marker="diamond")
    return {"plane": plot, "roc": roc}


def show_points(frame: Frame, sample: Sample, positions: Floats, box: Box) -> None:
    size = 8.0 if len(sample.y) <= CROWD else 5.0
    for part, in_part in (("training", ~sample.is_test), ("test", sample.is_test)):
        for side, on_side in (("positive", sample.y > 0), ("negative", sample.y < 0)):
            rows = in_part & on_side
            frame.data[f"{part}_{side}"] = layers.xy(positions[rows]) | {
                "size": np.full(rows.sum(), size * (1.25 if side == "positive" else 1)),
                "line": sample.lines[rows],
                "name": sample.names[rows],
            }
    frame.view("plane", x=box.x, y=box.y)


def levelled(outcome: Outcome) -> Outcome:
    """One score everywhere, so that neither a street nor a ROC curve is drawn from rounding."""
    score = without_dust(float(outcome.scores.mean()), 6)
    field = None if outcome.field is None else np.full_like(outcome.field, score)
    return outcome._replace(scores=np.full_like(outcome.scores, score), field=field)


def show_outcome(frame: Frame, sample: Sample, outcome: Outcome) -> None:
    if np.ptp(outcome.scores) < 1e-6 * abs(outcome.scores.mean()):
        outcome = levelled(outcome)
        frame.notes.append(Text("level", score=outcome.scores[0]))
    predicted = np.where(outcome.scores > 0, 1.0, -1.0)
    if outcome.field is None:
        show_points(frame, sample, outcome.positions, box_around(outcome.positions))
        frame.label_axes("plane", x=Text("projection", n=1), y=Text("projection", n=2))
        frame.data["mistake"] = layers.xy(outcome.positions[predicted != sample.y])
        frame.notes.append(Text("projected", features=sample.X.shape[1]))
        frame.hidden |= {"boundary", "boundary_edges", "support"}
    else:
        layers.show_boundary(frame, sample.box, outcome.field)
        if len(sample.y) <= CROWD:
            frame.data["support"] = layers.xy(outcome.positions[outcome.support])
        frame.hide_empty("support")
    if not outcome.converged:
        frame.notes.append(Text("stopped_early"))

    test = sample.is_test
    training = Percent(metrics.accuracy(sample.y[~test], predicted[~test]))
    frame.readouts |= {"training_accuracy": training, "support_count": len(outcome.support)}
    if not test.any():
        frame.summary = Text("no_test", training=training)
        return
    held_out = Percent(metrics.accuracy(sample.y[test], predicted[test]))
    frame.readouts["test_accuracy"] = held_out
    _show_test(frame, sample, predicted[test], outcome.scores[test])
    if training - held_out >= OVERFIT_GAP:
        verdict = "overfits"
    else:
        verdict = "underfits" if training < UNDERFIT_BELOW else "fits"
    frame.summary = Text(verdict, training=training, test=held_out, count=int(test.sum()))


def _show_test(frame: Frame, sample: Sample, predicted: Floats, scores: Floats) -> None:
    y = sample.y[sample.is_test]
    counts = metrics.confusion_matrix(y, predicted, classes=[1.0, -1.0])
    names = f"▲ {short(sample.class_name(1))}", f"● {short(sample.class_name(-1))}"
    frame.readouts["confusion"] = Table(
        [Text("truth"), *(Text("called", name=name) for name in names)],
        [[name, *row] for name, row in zip(names, counts.tolist(), strict=True)],
    )
    if counts.sum(axis=1).all():
        roc = metrics.roc(y, scores)
        caught, false_alarms = counts[:, 0] / counts.sum(axis=1)
        frame.data["curve"] = {"x": roc.false_positive_rate, "y": roc.true_positive_rate}
        frame.data["threshold"] = layers.xy((false_alarms, caught))
        frame.readouts["area"] = roc.area
