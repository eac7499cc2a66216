"""Cross-validation on the training points. It runs in the pool."""

from typing import NamedTuple

import numpy as np

from app.chapters.playground.grades import MEASURES, Grades, common_score, grade, means_over
from app.chapters.playground.names import short
from app.chapters.playground.samples import Sample, at_most, class_sizes
from app.chapters.playground.settings import Preparation, Settings, Treatment
from app.common import FigureError
from svmlab import InputError
from svmlab.arrays import Floats, Indices
from svmlab.evaluation.held_out import fold_scores
from svmlab.evaluation.splits import stratified_folds
from svmlab.kernels import Kernel
from svmlab.methods.multiclass import votes
from svmlab.solvers.examples import Examples

FOLDS = 5
MOST_VALIDATED = 2000
NEVER_HIDDEN = -1


class Folds(NamedTuple):
    """The training points that are used, their places among all of those, and their folds."""

    X: Floats
    y: Floats
    rows: Indices
    fold: Indices


class Validation(NamedTuple):
    grades: Grades | None
    """None if there are too few points, or the solver gave no answer on some fold."""


def deal(sample: Sample, folds: int = FOLDS, most: int = MOST_VALIDATED) -> Folds:
    X, y = sample.training()
    rows = at_most(most, y, sample.selection.seed)
    X, y = X[rows], y[rows]
    sizes, fold = class_sizes(y), np.full(len(y), NEVER_HIDDEN)
    if sizes.max() < folds or len(set(y[sizes > 1].tolist())) < 2:
        name = sample.class_names[y[sizes.argmin()]]
        raise FigureError("too_few", name=short(name), n=int(sizes.min()), folds=folds)
    fold[sizes >= folds] = stratified_folds(y[sizes >= folds], folds, sample.selection.seed)
    # A small class misses some folds. A class of one is never hidden, or nobody could learn it.
    for label in set(y[(sizes > 1) & (sizes < folds)]):
        fold[y == label] = np.arange((y == label).sum())
    return Folds(X, y, rows, fold)


def _hidden_scores(
    dealt: Folds, kernel: Kernel, Cs: list[float], treatment: Treatment, guess: Floats | None = None
) -> Floats:
    """Each point's scores while its fold was hidden: by C, by point and by machine."""
    X, y, rows, fold = dealt
    count = len(set(y.tolist()))
    guess = None if guess is None else guess[rows]
    scores = np.zeros((len(Cs), len(y), count * (count - 1) // 2))
    for each in range(fold.max() + 1):
        seen, hidden = fold != each, np.flatnonzero(fold == each)
        prepared = Preparation.fit(X[seen], treatment.scaling)(X)
        weights = None
        if (own := treatment.weights(y[seen])) is not None:
            weights = np.ones(len(y))
            weights[seen] = own
        examples = Examples.checked(prepared, y, kernel, weights)
        scores[:, hidden] = next(fold_scores(examples, Cs, [hidden], guess=guess))
    return scores


def validate(sample: Sample, settings: Settings, guess: Floats | None = None) -> Validation:
    """With two classes, the α of the model of all training points is a `guess` that saves time."""
    try:
        dealt = deal(sample)
        [scores] = _hidden_scores(dealt, settings.kernel, [settings.C], settings.treatment, guess)
    except (InputError, FigureError):
        return Validation(None)
    for part in (dealt.fold == each for each in range(FOLDS)):
        if (level := common_score(scores[part])) is not None:
            scores[part] = level
    judged = dealt.fold != NEVER_HIDDEN
    y, predicted = dealt.y[judged], _winners(dealt, scores)[judged]
    classes = list(sample.class_names)
    return Validation(grade(y, predicted, scores[judged, 0], classes, dealt.fold[judged]))


def validate_row(
    dealt: Folds, kernel: Kernel, Cs: Floats, treatment: Treatment
) -> dict[str, Floats]:
    """One row of the grid, by each measure. Where C is too large for the solver, a cell is NaN."""
    row = np.full((len(Cs), len(MEASURES)), np.nan)
    judged = dealt.fold != NEVER_HIDDEN
    for count in range(len(Cs), 0, -1):
        try:
            winners = _winners(dealt, _hidden_scores(dealt, kernel, Cs[:count].tolist(), treatment))
        except InputError:
            continue
        fold, y = dealt.fold[judged], dealt.y[judged]
        row[:count] = [means_over(fold, y, each[judged]) for each in winners]
        break
    return dict(zip(MEASURES, row.T, strict=True))


def _winners(dealt: Folds, scores: Floats) -> Floats:
    classes = np.unique(dealt.y)
    return classes[votes(scores, len(classes)).argmax(axis=-1)]
