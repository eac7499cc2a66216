"""One face for a two-class machine and for several that vote, on features in their own units."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

import svmlab
from app.chapters.playground.grades import common_score
from app.chapters.playground.settings import Preparation, Settings
from svmlab.arrays import Floats, grid_points
from svmlab.methods.multiclass import MulticlassModel, pairs, votes

CHUNK = 5000
"""Points scored at a time, since there may be hundreds of machines."""
TINY = np.finfo(float).tiny


class Plane(NamedTuple):
    """A linear machine's weights, and then its bias, on the scaled and on the original features."""

    positive: float
    negative: float
    scaled: Floats
    original: Floats


@dataclass(frozen=True, eq=False)
class Classifier:
    prepare: Preparation
    model: svmlab.Model | MulticlassModel
    level: float | None = None
    """The score of every point, if only rounding tells them apart. No street is drawn from it."""

    @classmethod
    def fit(
        cls, X: Floats, y: Floats, settings: Settings, start: svmlab.Model | None = None
    ) -> Self:
        kernel, C, solver, treatment = settings
        prepare, weights = Preparation.fit(X, treatment.scaling), treatment.weights(y)
        if set(y.tolist()) != {1, -1}:
            return cls(prepare, svmlab.fit_multiclass(prepare(X), y, kernel, C, weights=weights))
        model = svmlab.fit(prepare(X), y, kernel, C, solver, start, weights)
        return cls(prepare, model, common_score(model.training_scores))

    @property
    def machines(self) -> tuple[svmlab.Model, ...]:
        return (self.model,) if isinstance(self.model, svmlab.Model) else self.model.models

    def scores(self, X: Floats) -> Floats:
        """One column a machine."""
        if self.level is not None or not len(X):
            return np.full((len(X), len(self.machines)), self.level or 0.0)
        if isinstance(self.model, svmlab.Model):
            return self.model.decision_function(self.prepare(X))[:, None]
        return self.model.scores(self.prepare(X))

    def leads(self, X: Floats) -> Floats:
        """For each point and class, a number that is positive just where that class is predicted.

        Its size is that of the class's closest contest, so it passes smoothly through 0.
        """
        if isinstance(self.model, svmlab.Model):
            score = self.scores(X)
            return np.where(score == 0, -TINY, score) * (-1, 1)
        chunks = np.array_split(X, len(X) // CHUNK + 1)
        return np.vstack([self._leads(self.scores(chunk)) for chunk in chunks])

    def _leads(self, scores: Floats) -> Floats:
        count = len(self.model.classes)
        closest = np.full((len(scores), count), np.inf)
        for score, (j, k) in zip(scores.T, pairs(count), strict=True):
            closest[:, j] = np.minimum(closest[:, j], -score)
            closest[:, k] = np.minimum(closest[:, k], score)
        wins = votes(scores, count).argmax(axis=1)[:, None] == np.arange(count)
        return np.where(wins, 1, -1) * np.maximum(np.abs(closest), TINY)

    def leads_on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """By class, by y and by x. With a single feature, y counts for nothing."""
        count, scaler = len(self.prepare.means), self.prepare.scaler
        if isinstance(self.model, svmlab.Model) and count == 2 and self.level is None:
            axes = ((axis - scaler.mean[n]) / scaler.scale[n] for n, axis in enumerate((xs, ys)))
            score = self.model.decision_grid(*axes)  # much quicker than point by point
            return np.array([-score, score])
        points = grid_points(xs, ys)
        return self.leads(points[:, :count]).T.reshape(-1, len(ys), len(xs))

    def planes(self) -> list[Plane]:
        """One for each machine, under the linear kernel only."""
        scaler, found = self.prepare.scaler, []
        for machine in self.machines:
            if hasattr(machine, "w"):
                w = machine.w / scaler.scale
                original = np.append(w, machine.b - w @ scaler.mean)
                negative, positive = machine.classes.tolist()
                found.append(Plane(positive, negative, np.append(machine.w, machine.b), original))
        return found
