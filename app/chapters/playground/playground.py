"""Any data, any kernel, in four steps: choose the data and the model, tune, and test once."""

from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar

import numpy as np

from app.chapters.playground import exports, picture, results, samples, scripts, validation
from app.chapters.playground.challenges import SetsChallenges
from app.chapters.playground.data_choice import PICKS
from app.chapters.playground.editing import EditsPoints
from app.chapters.playground.edits import edited
from app.chapters.playground.model_choice import KERNEL_FIELDS
from app.chapters.playground.names import shortened
from app.chapters.playground.own_data import CELLS, COLUMNS, LAYOUT
from app.chapters.playground.samples import Sample
from app.chapters.playground.settings import KERNELS
from app.chapters.playground.training import Outcome, is_small, train, train_on_toy
from app.common import Download, FigureError, Frame, Labels, Lines, Text
from app.common.figure import button
from app.common.plots import Plots
from app.common.text import Withheld
from svmlab import InputError, tables

MORE_DATA = ("size", "noise", "test_share", "quick", "seed", "tool")
MORE_MODEL = ("standardize", "scaling", "balanced", "positive_weight", "solver")
BALANCED = ("cv_balanced", "test_balanced")
TESTING = ("look", "test_accuracy", "test_balanced", "look_count")
READING = ("test_upload", "drop_second", *COLUMNS, *CELLS, *LAYOUT, "understood", "preview")
SAVING = ("save_points", "save_predictions", "save_weights", "sklearn_script", "svmlab_script")
JUDGEMENT = ("cv_accuracy", "cv_balanced", "confusion", "area", "roc", "summary", "notes")
UNEVEN = 2
"""A class this many times as large as another makes the balanced accuracy worth showing."""


class Playground(SetsChallenges, EditsPoints):
    readouts = (
        "training_accuracy",
        "cv_accuracy",
        "cv_balanced",
        *TESTING[1:],
        "support_count",
        "area",
    )
    displays = ("confusion", "weights", "understood", "preview", "script_note")
    foldouts = ("predictions", "left_out")
    numbered_steps: ClassVar = {
        "data_step": ("data", "classes", *PICKS[:2], "view", *PICKS[2:], *MORE_DATA),
        "model_step": ("kernel", *KERNEL_FIELDS[1:], *MORE_MODEL),
        "tune_step": ("C", "gamma", "training_accuracy", "cv_accuracy", "cv_balanced"),
        "test_step": TESTING,
    }
    folded_controls = (*MORE_DATA, *MORE_MODEL)
    drawers: ClassVar = {
        "own_data": ("upload", "sample_file", *READING),
        "take_away": (*SAVING, "script_note"),
    }
    file_fields = ("upload", "file_digest", "test_upload", *LAYOUT, *COLUMNS, *CELLS)
    link_v1: ClassVar = {
        "sealed": False,
        "classes": "two",
        "view": "pair",
        "quick": True,
        "categories": False,
        "split": "share",
    }

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        return picture.draw(t)

    def show(self, frame: Frame) -> None:
        self._hide_what_may_not_apply(frame)
        if self.data == "file":
            self.show_reading(frame)
        outcome = None
        if frame.draft:  # fit first, or all that follows would be done twice
            with suppress(InputError, FigureError):
                outcome = self._train(draft=True)
        sample = self.sample()
        is_open = self.is_open(sample)
        rows = sample.shown(with_test=is_open)
        self.show_choices(frame, sample)
        self._show_controls(frame, sample, is_open)
        frame.notes += self.data_notes(sample, len(rows), int((~sample.is_test | is_open).sum()))
        frame.notes += self._notes(sample)
        if sample.X.shape[1] <= 2:
            across, up, *_ = *shortened(sample.feature_names), ""
            frame.label_axes("plane", x=across, y=up)
            if not outcome:
                picture.show_points(frame, sample, rows, samples.as_plane(sample.X), sample.box)
        self.show_handles(frame, sample)
        outcome = outcome or self._train(frame.draft)
        picture.show_model(frame, sample, rows, outcome)
        self._show_results(frame, sample, outcome, is_open)

    def _hide_what_may_not_apply(self, frame: Frame) -> None:
        """Each is shown again by whatever finds a use for it."""
        frame.hidden |= {*KERNEL_FIELDS} - {*KERNELS[self.kernel][1]}
        frame.hidden |= set() if self.standardize else {"scaling"}
        frame.hidden |= set() if self.kernel == "linear" else {"weights", "save_weights"}
        frame.hidden |= {*READING, *self.foldouts, "classes", "view", *PICKS, *MORE_DATA}
        frame.hidden |= {"look", *BALANCED, "script_note", "test", "training", "unlabelled"}
        frame.hidden |= {*picture.MODEL_PARTS}

    def _show_controls(self, frame: Frame, sample: Sample, is_open: bool) -> None:
        if sample.selection.all_classes:
            frame.hidden |= {"positive_weight", "solver", "roc", "area"}
        sizes = [size for size in np.bincount(sample.y.astype(np.intp) + 1).tolist() if size]
        if sizes and max(sizes) >= UNEVEN * min(sizes):
            frame.hidden -= {*BALANCED} if is_open else {"cv_balanced"}
        if not sample.is_test.any():
            frame.hidden |= {*TESTING[2:]}
            frame.readouts["test_accuracy"] = Text("no_test")
            return
        frame.readouts["look_count"] = self.look_count(sample) if self.sealed else Text("always")
        if not is_open:
            frame.hidden.remove("look")
            frame.readouts["test_accuracy"] = Withheld("sealed_word")

    def _show_results(self, frame: Frame, sample: Sample, outcome: Outcome, is_open: bool) -> None:
        frame.readouts["training_accuracy"] = outcome.training.accuracy
        frame.readouts["support_count"] = len(outcome.support)
        if is_open and outcome.test:
            results.show_grades(frame, "test", outcome.test)
        if frame.draft:  # cross-validation is five more fits
            frame.put_off |= {*JUDGEMENT}
        else:
            self._show_judgement(frame, sample, outcome, is_open)
        if len(sample.unlabelled.lines):
            results.show_predictions(frame, sample, outcome)
        if outcome.planes:
            results.show_weights(frame, sample, outcome, scaled=self.standardize)
        if differences := scripts.differences(self.settings(sample)):
            frame.readouts["script_note"] = Lines(Text(f"differs.{key}") for key in differences)
            frame.hidden.remove("script_note")

    def _show_judgement(
        self, frame: Frame, sample: Sample, outcome: Outcome, is_open: bool
    ) -> None:
        settings = self.settings(sample)
        validated = outcome.validation or self.later(validation.validate, sample, settings)
        judge, grades = "cv", validated and validated.grades
        if grades:
            results.show_grades(frame, judge, grades)
        if validated and not grades:
            frame.notes.append(Text("not_validated"))
        if outcome.training.size > validation.MOST_VALIDATED:
            frame.notes.append(Text("validation_sampled", used=validation.MOST_VALIDATED))
        if is_open and outcome.test:
            judge, grades = "test", outcome.test
        results.show_verdict(frame, sample, outcome, judge, grades)

    def _notes(self, sample: Sample) -> Iterator[Text]:
        if (looks := self.look_count(sample)) > 1 and self.is_open(sample):
            yield Text("looked_again", n=looks)
        if self.solver != self.solver_in_use() and not sample.selection.all_classes:
            yield Text("smo_instead")
        if advised := self.wider_bumps(sample):
            yield Text("narrow", features=sample.X.shape[1], gamma=advised)
        is_old_file = self.data == "file" and not self.sealed
        if is_old_file and any(note.key in tables.CORRECTED for note in self.table().notes):
            yield Text("read_differently")

    def _train(self, draft: bool = False) -> Outcome:
        original = self.original()
        settings = self.settings(original)
        draft = draft and is_small(original)  # a long fit is done once, for the whole frame too
        if self.is_toy:
            return self.need(train_on_toy, self.toy(), self.edits, settings, draft)
        return self.need(train, edited(original, self.edits), settings, draft)

    def _trained(self) -> tuple[Sample, Outcome]:
        return self.sample(), self._train()

    def _script(self, library: str) -> Download:
        sample = self.sample()
        return self.need(
            scripts.script_file, sample, self.settings(sample), self.is_open(sample), library
        )

    @button
    def sample_file(self) -> Download:
        return self.need(exports.sample_file)

    @button
    def save_points(self) -> Download:
        return self.need(exports.points_file, self.sample())

    @button
    def save_predictions(self) -> Download:
        sample, outcome = self._trained()
        return self.need(exports.predictions_file, sample, outcome, self.is_open(sample))

    @button
    def save_weights(self) -> Download:
        return self.need(exports.weights_file, *self._trained())

    @button
    def sklearn_script(self) -> Download:
        return self._script("sklearn")

    @button
    def svmlab_script(self) -> Download:
        return self._script("svmlab")
