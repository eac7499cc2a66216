"""The playground's slow work, which runs in the pool."""

from typing import NamedTuple

import numpy as np

import svmlab
from app.chapters.playground.samples import Sample, as_plane, short
from app.common import FigureError
from svmlab import kernels
from svmlab.arrays import Floats, Indices
from svmlab.evaluation.cross_validation import cross_validate
from svmlab.evaluation.scaling import Standardizer
from svmlab.evaluation.splits import stratified_folds, stratified_sample
from svmlab.lessons.projection import principal_plane

FIELD_SIZE = 100
MOST_VALIDATED = 500

KERNELS: dict[str, tuple[type[kernels.Kernel], tuple[str, ...]]] = {
    "rbf": (kernels.RBF, ("gamma",)),
    "linear": (kernels.Linear, ()),
    "polynomial": (kernels.Polynomial, ("degree", "gamma", "coef0")),
    "laplace": (kernels.Laplace, ("gamma",)),
    "sigmoid": (kernels.Sigmoid, ("gamma", "coef0")),
    "ntk": (kernels.NTK, ("depth",)),
    "nngp": (kernels.NNGP, ("depth",)),
}
"""Each kernel, with the fields that set it."""


class Settings(NamedTuple):
    kernel: kernels.Kernel
    C: float
    solver: str
    standardize: bool


class Outcome(NamedTuple):
    scores: Floats
    """Of every point, training and test."""
    support: Indices
    converged: bool
    positions: Floats
    """Where to draw each point: its two features, or its projection."""
    field: Floats | None
    """Scores over the sample's box, if it has at most two features."""


class Folds(NamedTuple):
    """The training points that the grid uses, and the fold of each."""

    X: Floats
    y: Floats
    fold: Indices


def train(sample: Sample, settings: Settings) -> Outcome:
    X, y = sample.training()
    count = X.shape[1]
    unchanged = Standardizer(np.zeros(count), np.ones(count))
    scaler = Standardizer.fit(X) if settings.standardize else unchanged
    model = svmlab.fit(scaler.transform(X), y, settings.kernel, settings.C, settings.solver)
    scaled = scaler.transform(sample.X)
    positions, field = as_plane(sample.X), None
    axes = np.column_stack(sample.box.grid(FIELD_SIZE))
    if count == 1:
        field = np.tile(model.decision_function(scaler.transform(axes[:, :1])), (2, 1))
    elif count == 2:
        field = model.decision_grid(*scaler.transform(axes).T)
    else:
        positions = principal_plane(scaled, model.X)
    support = np.flatnonzero(~sample.is_test)[model.support]
    return Outcome(model.decision_function(scaled), support, model.converged, positions, field)


def deal(sample: Sample, folds: int) -> Folds:
    X, y = sample.training()
    kept = stratified_sample(y, MOST_VALIDATED, sample.selection.seed)
    X, y = X[kept], y[kept]
    for sign in (1, -1):
        if (count := int((y == sign).sum())) < folds:
            raise FigureError("too_few", name=short(sample.class_name(sign)), n=count, folds=folds)
    return Folds(X, y, stratified_folds(y, folds, sample.selection.seed))


def validate(dealt: Folds, kernel: kernels.Kernel, Cs: Floats, standardize: bool) -> Floats:
    """One row of the grid. Where C is too large for the solver, the cell is NaN."""
    X, y, folds = dealt
    for count in range(len(Cs), 0, -1):
        try:
            row = cross_validate(X, y, [kernel], Cs[:count], folds, standardize=standardize)[0]
        except svmlab.InputError:
            continue
        return np.pad(row, (0, len(Cs) - count), constant_values=np.nan)
    return np.full(len(Cs), np.nan)
