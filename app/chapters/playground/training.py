"""Training the playground's model, and all that is read from it. It runs in the pool."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from app.chapters.playground import samples
from app.chapters.playground.classifier import Classifier, Plane
from app.chapters.playground.edits import edited
from app.chapters.playground.grades import Grades, grade
from app.chapters.playground.regions import Regions, regions
from app.chapters.playground.samples import Sample, Toy, as_plane
from app.chapters.playground.settings import Settings
from app.chapters.playground.validation import Validation, validate
from svmlab import Model
from svmlab.arrays import Floats, Indices
from svmlab.kernels import Sigmoid
from svmlab.lessons.projection import principal_plane

VALIDATED_AT_ONCE = 300
"""Up to this many training points, cross-validating is quicker than a second trip to the pool."""


class Outcome(NamedTuple):
    """The arrays have a row for each point of the sample, and then for each unlabelled one."""

    predicted: Floats
    scores: Floats
    """Of the class +1, if there are two."""
    positions: Floats
    """Where to draw each point: its two features, or its projection."""
    regions: Regions | None
    """Only with at most two features."""
    support: Indices
    converged: bool
    level: float | None
    planes: list[Plane]
    training: Grades
    test: Grades | None
    validation: Validation | None


def is_small(sample: Sample) -> bool:
    return int((~sample.is_test).sum()) <= VALIDATED_AT_ONCE


def train_on_toy(toy: Toy, edits: Floats, settings: Settings, draft: bool) -> Outcome:
    """A drag's task. A toy is quicker to make again than to send."""
    sample = edited(samples.toy(*toy), edits)
    if not (draft and len(edits)):
        return train(sample, settings, draft)
    # An invalid kernel's answer depends on where the solver starts.
    start = None if isinstance(settings.kernel, Sigmoid) else _unedited(toy, settings)
    outcome = train(sample, settings, draft, start)
    return outcome._replace(regions=outcome.regions and outcome.regions.in_single_precision())


@lru_cache(maxsize=32)
def _unedited(toy: Toy, settings: Settings) -> Model:
    return Classifier.fit(*samples.toy(*toy).training(), settings).machines[0]


def train(sample: Sample, settings: Settings, draft: bool, start: Model | None = None) -> Outcome:
    """A `draft` is not cross-validated, and has its regions traced on a coarser grid."""
    X, y = sample.training()
    classifier = Classifier.fit(X, y, settings, start)
    points = classifier.prepare.filled(np.vstack([sample.X, sample.unlabelled.X]))
    leads = classifier.leads(points)
    predicted, scores = classifier.model.classes[leads.argmax(axis=1)], leads[:, -1]

    def grade_rows(rows: Indices, scores: Floats | None) -> Grades:
        return grade(sample.y[rows], predicted[rows], scores, list(sample.class_names))

    if X.shape[1] <= 2:
        drawn = np.zeros(len(points), dtype=bool)
        drawn[sample.shown(with_test=True)] = drawn[sample.shown(with_test=False)] = True
        winners = leads[drawn].argmax(axis=1)
        parts = regions(classifier, sample.box, points[drawn], winners, rough=draft)
        positions = as_plane(points)
    else:
        positions, parts = principal_plane(*map(classifier.prepare, (points, X))), None
    (training,), (test,) = (~sample.is_test).nonzero(), sample.is_test.nonzero()
    alpha = classifier.model.alpha if isinstance(classifier.model, Model) else None
    return Outcome(
        predicted=predicted,
        scores=scores,
        positions=positions,
        regions=parts,
        support=training[classifier.model.support],
        converged=all(machine.converged for machine in classifier.machines),
        level=classifier.level,
        planes=classifier.planes(),
        training=grade_rows(training, None),
        test=grade_rows(test, None if draft else scores[test]) if len(test) else None,
        validation=validate(sample, settings, alpha) if not draft and is_small(sample) else None,
    )
