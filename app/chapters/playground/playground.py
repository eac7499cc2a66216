"""Any data, any kernel: train, test, edit the points, and take the work away."""

from collections.abc import Iterator
from typing import ClassVar

from app.chapters.playground import exports, picture, samples
from app.chapters.playground.edits import Edits, edited, unused_id, with_edit
from app.chapters.playground.own_data import COLUMNS, LAYOUT, ReadsFile
from app.chapters.playground.samples import REST, TOYS, Sample, Selection, short
from app.chapters.playground.training import KERNELS, Settings, train
from app.common import Download, FigureError, Frame, Labels, Miss, Text
from app.common.editing import PointEditor, nearest_in_reach, show_handles
from app.common.fields import Choice, Integer, Number, Pick, Switch
from app.common.figure import Changes, action, button, challenge, on_change
from app.common.plots import Plots
from svmlab.kernels import Kernel

PICKS = ("positive_class", "negative_class", "across", "up")
READING = (*LAYOUT, *COLUMNS, "understood", "preview", "left_out")
KERNEL_FIELDS = {"gamma", "degree", "coef0", "depth"}


class Playground(ReadsFile, PointEditor):
    data = Choice("moons", [*TOYS, "penguins", "spambase", "file"])
    kernel = Choice("rbf", list(KERNELS))
    C = Number(1, (0.001, 1000), log=True)
    gamma = Number(1, (0.001, 100), log=True)
    degree = Integer(3, (1, 8))
    coef0 = Number(1, (-2, 2), step=0.1)
    depth = Integer(1, (1, 5))
    standardize = Switch(True)
    solver = Choice("smo", ["smo", "qp"])
    size = Integer(200, (20, 2000), stops=(20, 50, 100, 200, 300, 500, 1000, 2000))
    noise = Number(0.5, (0, 1), step=0.05)
    seed = Integer(38, (0, 99))
    positive_class = Pick()
    negative_class = Pick()
    view = Choice("pair", ["pair", "all"])
    across = Pick()
    up = Pick()
    edits = Edits()

    readouts = ("training_accuracy", "test_accuracy", "support_count", "area")
    displays = ("confusion", "understood", "preview")
    foldouts = ("left_out",)
    drawers: ClassVar = {
        "the_data": ("size", "noise", "seed", *PICKS[:2], "view", *PICKS[2:], "tool"),
        "take_away": ("save_points", "save_predictions", "sklearn_script", "svmlab_script"),
        "own_data": ("upload", *LAYOUT, *COLUMNS, "sample_file", "understood", "preview"),
    }

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        return picture.draw(t)

    def show(self, frame: Frame) -> None:
        frame.hidden |= KERNEL_FIELDS - set(KERNELS[self.kernel][1])
        frame.hidden |= set() if self.data in TOYS else {"size", "noise"}
        if self.data == "file" and self.upload:
            self.show_reading(frame)
        else:
            frame.hidden |= set(READING)
        sample = self.sample()
        self.show_choices(frame, sample)
        frame.notes += self.notes(sample)
        if sample.X.shape[1] <= 2:
            picture.show_points(frame, sample, samples.as_plane(sample.X), sample.box)
            across, up, *_ = *map(short, sample.feature_names), ""
            frame.label_axes("plane", x=across, y=up)
            frame.hidden.add("mistake")
        if sample.editable:
            tips = [
                f"{n or '+'}: {name}" for n, name in zip(sample.lines, sample.names, strict=True)
            ]
            show_handles(frame, "move", sample.X, tips)
        picture.show_outcome(frame, sample, self.need(train, sample, self.settings()))

    def show_choices(self, frame: Frame, sample: Sample) -> None:
        chosen = sample.selection
        classes = {str(n): short(name) for n, name in enumerate(sample.classes)}
        features = {str(n): short(name) for n, name in enumerate(sample.features)}
        others = {n: name for n, name in classes.items() if n != chosen.positive}
        frame.options |= {
            "positive_class": classes,
            "negative_class": others | ({REST: Text("rest")} if len(others) > 1 else {}),
            "across": features,
            "up": {n: name for n, name in features.items() if n != chosen.across},
        }
        frame.chosen |= dict(zip(PICKS, chosen, strict=False))
        frame.hidden |= set(PICKS[:2]) if self.data in TOYS else set()
        frame.hidden |= {"view"} if len(features) <= 2 else set()
        frame.hidden |= set(PICKS[2:]) if len(features) <= 2 or chosen.all_features else set()
        frame.hidden |= set() if sample.editable else {"tool"}

    def notes(self, sample: Sample) -> Iterator[Text]:
        chosen, features = sample.selection, len(sample.features)
        if len(sample.classes) > 2 and chosen.negative != REST:
            yield Text("two_classes", classes=len(sample.classes))
        if features > 2 and not chosen.all_features:
            yield Text("pair_only", features=features)
        # Two standardized points are a squared distance of about 2 · features apart.
        if chosen.all_features and self.kernel == "rbf" and self.gamma * features > 5:
            yield Text("narrow", features=features, gamma=float(f"{1 / features:.1g}"))
        if sample.available > samples.MOST_SHOWN:
            yield Text("sampled", shown=len(sample.y), rows=sample.available)
        if not sample.editable:
            yield Text("read_only", most=samples.MOST_EDITABLE)
        if self.data in ("penguins", "spambase"):
            yield Text(f"credit.{self.data}")

    def original(self) -> Sample:
        if self.data in TOYS:
            return samples.toy(self.data, self.size, self.noise, self.seed)
        picks = self.positive_class, self.negative_class, self.across, self.up
        selection = Selection(*picks, all_features=self.view == "all", seed=self.seed)
        if self.data != "file":
            return self.need(samples.built_in, self.data, selection)
        if not self.upload:
            raise FigureError("no_file")
        return self.need(samples.select, self.table(), selection)

    def sample(self) -> Sample:
        return edited(self.original(), self.edits)

    def make_kernel(self, **instead: float) -> Kernel:
        kind, names = KERNELS[self.kernel]
        return kind(**{name: instead.get(name, getattr(self, name)) for name in names})

    def settings(self) -> Settings:
        return Settings(self.make_kernel(), self.C, self.solver, self.standardize)

    def _afresh(self, *names: str, **changes: object) -> Changes:
        """Put some fields back to their defaults, unless the data cannot be used that way."""
        changes |= {name: self.fields()[name].default for name in (*names, "edits")}
        trial = Playground(**({name: getattr(self, name) for name in self.fields()} | changes))
        trial.tasks = self.tasks
        if trial.data == "file" and trial.upload:
            trial.original()
        return changes

    @on_change("upload")
    def open_file(self) -> Changes:
        data = "file" if self.upload else self.fields()["data"].default
        return self._afresh(*LAYOUT, *COLUMNS, *PICKS, data=data)

    @on_change(*LAYOUT)
    def read_again(self) -> Changes:
        return self._afresh(*COLUMNS, *PICKS)

    @on_change("features")
    def choose_features(self) -> Changes:
        if not self.features:  # which would otherwise mean "guess", and tick them all again
            raise FigureError("last_feature")
        return self._afresh(*PICKS)

    @on_change("data", "label")
    def choose_again(self) -> Changes:
        return self._afresh(*PICKS)

    @on_change("size", "noise", "seed", "view", *PICKS)
    def drop_edits(self) -> Changes:
        return self._afresh()

    def _edit(self, index: int, x: float, y: float, keep: bool) -> Changes:
        sample = self.sample()
        if not (sample.editable and index in range(len(sample.y))):
            return {}
        row = x, y, sample.y[int(index)] * keep, sample.ids[int(index)]
        return {"edits": with_edit(self.original(), self.edits, row)}

    @action
    def move(self, index: int, x: float, y: float) -> Changes:
        return self._edit(index, x, y, keep=True)

    @action
    def remove(self, index: int) -> Changes:
        return self._edit(index, 0, 0, keep=False)

    def point_at(self, x: float, y: float) -> int | None:
        sample = self.sample()
        return nearest_in_reach(sample.X, sample.box, x, y) if sample.editable else None

    def with_point(self, x: float, y: float, label: int) -> Changes:
        original = self.original()
        if not original.editable:
            return {}
        row = x, y, label, unused_id(original, self.edits)
        return {"edits": with_edit(original, self.edits, row)}

    @button
    def sample_file(self) -> Download:
        return self.need(exports.sample_file)

    @button
    def save_points(self) -> Download:
        return self.need(exports.points_file, self.sample())

    @button
    def save_predictions(self) -> Download:
        sample = self.sample()
        outcome = self.need(train, sample, self.settings())
        return self.need(exports.predictions_file, sample, outcome.scores)

    @button
    def sklearn_script(self) -> Download:
        return self.need(exports.script_file, self.sample(), self.settings(), "sklearn")

    @button
    def svmlab_script(self) -> Download:
        return self.need(exports.script_file, self.sample(), self.settings(), "svmlab")

    @challenge
    def memorize(self, frame: Frame) -> bool | Miss:
        training, test = frame.readouts["training_accuracy"], frame.readouts.get("test_accuracy", 1)
        if self.data != "moons" or training < 0.98 or test >= 0.8:
            return False
        if len(self.edits):
            return Miss("edited")
        return training == 1 or Miss("challenges.memorize.nearly")

    @challenge
    def unwind(self, frame: Frame) -> bool | Miss:
        test = frame.readouts.get("test_accuracy", 0)
        if self.data != "spirals" or test < 0.93:
            return False
        if len(self.edits):
            return Miss("edited")
        if self.size < 200:
            return Miss("challenges.unwind.too_few", n=self.size)
        return test >= 0.95 or Miss("challenges.unwind.nearly")
