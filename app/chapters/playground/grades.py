"""How well a model did on one set of points."""

from typing import NamedTuple

import numpy as np

from app.common import Percent, without_dust
from svmlab import metrics
from svmlab.arrays import Floats, Indices, largest, smallest

MEASURES = ("accuracy", "balanced")
MOST_CORNERS = 600
"""Of a drawn ROC curve. Its area is measured on all of them."""


class Grades(NamedTuple):
    size: int
    accuracy: Percent
    balanced: Percent
    confusion: Indices
    curve: Floats | None = None
    """Rows (false alarms, caught), if there are two classes and both occur."""
    area: float | None = None


def grade(
    y: Floats,
    predicted: Floats,
    scores: Floats | None,
    classes: list[float],
    fold: Indices | None = None,
) -> Grades:
    """`scores` give two classes their curve. With `fold`, the accuracies are the folds' means."""
    labels = np.array(classes)[:, None]  # counted here, since `metrics` would check them each frame
    confusion = (y == labels).astype(np.intp) @ (predicted == labels).T
    right, sizes = confusion.diagonal().tolist(), confusion.sum(axis=1).tolist()
    if fold is None:
        recalls = [hits / size for hits, size in zip(right, sizes, strict=True) if size]
        accuracy, balanced = sum(right) / len(y), sum(recalls) / len(recalls)
    else:
        accuracy, balanced = means_over(fold, y, predicted)
    grades = Grades(len(y), Percent(accuracy), Percent(balanced), confusion)
    if scores is None or len(classes) > 2 or not all(sizes):
        return grades
    roc = metrics.roc(y, scores)
    corners = np.column_stack([roc.false_positive_rate, roc.true_positive_rate])
    drawn = np.linspace(0, len(corners) - 1, min(len(corners), MOST_CORNERS)).round().astype(int)
    return grades._replace(curve=corners[drawn], area=roc.area)


def means_over(fold: Indices, y: Floats, predicted: Floats) -> tuple[float, float]:
    """Each of the `MEASURES`, as its mean over the folds."""
    in_fold = (fold == np.unique(fold)[:, None]).astype(np.intp)
    in_class = y[:, None] == np.unique(y)
    sizes, right = in_fold @ in_class, (in_fold * (y == predicted)) @ in_class
    accuracy = float(np.mean(right.sum(axis=1) / sizes.sum(axis=1)))
    if not sizes.all():  # a fold that lacks a class has no recall for it
        return accuracy, float(np.mean(right.sum(axis=0) / sizes.sum(axis=0)))
    return accuracy, float((right / sizes).mean(axis=1).mean())


def common_score(scores: Floats) -> float | None:
    """The one score of all these points, if they differ only by rounding."""
    low, high = smallest(scores), largest(scores)
    return without_dust(float(scores.mean()), 6) if high - low < 1e-6 * abs(high) else None
