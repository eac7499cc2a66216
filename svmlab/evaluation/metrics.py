"""How well a classifier did."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import ClassLabels, Floats, Indices, as_labels, as_signs, as_vector
from svmlab.errors import InputError


def accuracy(y: ArrayLike, predicted: ArrayLike) -> float:
    """The share of predictions that equal the true label."""
    return float(np.mean(np.equal(*_paired(y, predicted))))


def confusion_matrix(
    y: ArrayLike, predicted: ArrayLike, classes: ArrayLike | None = None
) -> Indices:
    """Counts with one row a true label and one column a predicted label.

    The labels are `classes`, or else those that occur, in rising order.
    """
    truth, guess = _paired(y, predicted)
    names = np.union1d(truth, guess) if classes is None else as_labels(classes, name="classes")
    return (truth == names[:, None]).astype(np.intp) @ (guess[:, None] == names)


@dataclass(frozen=True, eq=False)
class Roc:
    """The shares of negatives and of positives that score at least each threshold."""

    false_positive_rate: Floats
    true_positive_rate: Floats

    @property
    def area(self) -> float:
        """The chance that a positive outscores a negative, a tie counting half."""
        return float(np.trapezoid(self.true_positive_rate, self.false_positive_rate))


def roc(y: ArrayLike, scores: ArrayLike) -> Roc:
    """The ROC curve from (0, 0) to (1, 1), the larger label being the positive one."""
    signs, _ = as_signs(y)
    levels, rank = np.unique(-as_vector(scores, "scores", len(signs)), return_inverse=True)

    def rate(side: float) -> Floats:
        counts = np.bincount(rank[signs == side] + 1, minlength=len(levels) + 1)
        return counts.cumsum() / counts.sum()

    return Roc(rate(-1.0), rate(1.0))


def _paired(y: ArrayLike, predicted: ArrayLike) -> tuple[ClassLabels, ClassLabels]:
    truth = as_labels(y)
    if not len(truth):
        raise InputError("no_points")
    guess = as_labels(predicted, len(truth), "predicted")
    as_labels(np.array([truth[0], guess[0]], dtype=object), name="y, predicted")  # of one kind
    return truth, guess
