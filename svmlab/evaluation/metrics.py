"""How well a classifier did."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import ClassLabels, Floats, Indices, as_labels, as_signs, as_vector
from svmlab.errors import InputError
from svmlab.inputs.conversion import check_same_kind


def accuracy(y: ArrayLike, predicted: ArrayLike) -> float:
    """The share of predictions that equal the true label."""
    return float(np.mean(np.equal(*_paired(y, predicted))))


def precision(y: ArrayLike, predicted: ArrayLike, positive: Any = None) -> float:
    """Of the points called positive, the share that are; 0 if none is called so.

    The positive label is the larger of two, unless it is given.
    """
    are, called = _positives(y, predicted, positive)
    return float(are[called].mean()) if called.any() else 0.0


def recall(y: ArrayLike, predicted: ArrayLike, positive: Any = None) -> float:
    """Of the positive points, the share that are called so; 0 if there is none."""
    are, called = _positives(y, predicted, positive)
    return float(called[are].mean()) if are.any() else 0.0


def balanced_accuracy(y: ArrayLike, predicted: ArrayLike) -> float:
    """The mean of the recalls of the classes in y, so that a rare class counts like any other."""
    truth, guess = _paired(y, predicted)
    codes = np.unique(truth, return_inverse=True)[1]
    return float(np.mean(np.bincount(codes, truth == guess) / np.bincount(codes)))


def confusion_matrix(
    y: ArrayLike, predicted: ArrayLike, classes: ArrayLike | None = None
) -> Indices:
    """Counts with one row a true label and one column a predicted label.

    The labels are `classes`, or else those that occur, in rising order.
    """
    truth, guess = _paired(y, predicted)
    names = present = np.union1d(truth, guess)
    if classes is not None:
        names = as_labels(classes, name="classes")
        if len(np.unique(names)) < len(names):
            raise InputError("classes_repeat")
        # Too few classes or too many can be meant. Both at once is a misspelling.
        spare = [name for name in names if not (present == name).any()]
        if spare and len(names) - len(spare) < len(present):
            raise _no_match("classes", spare[0], present)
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
    check_same_kind(_first(truth), _first(guess), "y, predicted")
    for labels, others in (truth, guess), (guess, truth):
        # Scores in the place of labels, or True and False beside ±1, would count as mistakes.
        fractions = labels.dtype.kind == "f" and (labels % 1).any() and np.ptp(labels) > 0
        scores = fractions and not np.isin(labels, others).any()
        if scores or (others.dtype == bool and not np.isin(labels, (0, 1)).all()):
            raise _no_match("y, predicted", labels[~np.isin(labels, others)][0], np.unique(others))
    return truth, guess


def _positives(y: ArrayLike, predicted: ArrayLike, positive: Any) -> tuple[Any, Any]:
    """Which points are positive, and which are called so."""
    truth, guess = _paired(y, predicted)
    present = np.union1d(truth, guess)
    if positive is None:
        if len(present) != 2:
            raise InputError("positive_needed", count=len(present))
        positive = present[1]
    check_same_kind(_first(present), _first(as_labels([positive], 1, "positive")), "y, positive")
    if len(present) > 1 and not (present == positive).any():
        raise _no_match("positive", positive, present)
    return truth == positive, guess == positive


def _first(labels: ClassLabels) -> Any:
    return (
        labels[0] if labels.dtype.kind in "mM" else labels.item(0)
    )  # or a date turns into a count


def _no_match(name: str, label: Any, known: ClassLabels) -> InputError:
    shown = repr(np.asarray(label).item())
    return InputError("label_matches_nothing", name=name, label=shown, known=known[:10].tolist())
