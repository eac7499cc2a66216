"""The base of every figure: its state, its drawing, and the frame that joins them."""

import inspect
import math
from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, ClassVar, ParamSpec, TypeVar

import numpy as np

import svmlab
from app.common.fields import Field
from app.common.frame import Frame
from app.common.labels import FIGURE_LABELS, SITE_LABELS, Labels
from app.common.plots import Plots
from app.common.tasks import File, NotYet, Tasks
from app.common.text import FigureError, Miss
from svmlab.kernels import Kernel
from svmlab.solvers.same_roles import with_same_roles

Changes = dict[str, Any]
"""New values by field, or by "<figure>.<field>" for a figure that this one `reads`."""

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Method = TypeVar("Method", bound=Callable[..., Any])
Other = TypeVar("Other", bound="Figure")


def _has_only_moved(model: svmlab.Model, X: Any, y: Any, C: float) -> bool:
    """Whether only the places of the points differ from those that the model was trained on."""
    if not (type(X) is type(y) is np.ndarray and X.dtype == float and X.shape == model.X.shape):
        return False
    return C == model.C and y.tolist() == model.y.tolist() and model.classes.tolist() == [-1, 1]


def _mark(method: Method, **marks: Any) -> Method:
    vars(method).update(marks)
    return method


def action(method: Method) -> Method:
    """A method that a handle calls. Like every action, it returns `Changes` or a `Download`."""
    return _mark(method, fired_by={})


def button(method: Method) -> Method:
    """An action with a button of its own."""
    return _mark(method, fired_by={"button": True})


def on_change(*fields: str) -> Callable[[Method], Method]:
    """An action that follows a reader's change to a field. If it raises, the change is undone."""
    return partial(_mark, fired_by={"fields": fields})


def on_tap(plot: str) -> Callable[[Method], Method]:
    """An action that takes the (x, y) of a tap on a plot, or of Enter on its keyboard cursor."""
    return partial(_mark, fired_by={"tap": plot})


def challenge(method: Method) -> Method:
    """A method that says, from the state and its finished frame, whether a challenge is met.

    It returns True, False, or a `Miss` with the reason.
    """
    return _mark(method, is_challenge=True)


def retired_challenge(method: Method) -> Method:
    """A challenge that is no longer set. Records that hold it keep it, and are still checked."""
    return _mark(method, is_retired=True)


class Figure:
    """`drag_line.py` holds the figure "drag-line", and `drag_line.toml` its labels."""

    readouts: ClassVar[tuple[str, ...]] = ()
    """Short values, beside the plots."""
    displays: ClassVar[tuple[str, ...]] = ()
    """Formulas and tables, under the plots."""
    foldouts: ClassVar[tuple[str, ...]] = ()
    """Tables that start folded away."""
    drawers: ClassVar[dict[str, tuple[str, ...]]] = {}
    """Titled groups of controls, buttons and displays, which go under the figure instead."""
    reads: ClassVar[tuple[type["Figure"], ...]] = ()
    """Other figures of the page whose state this one uses."""
    numbered_steps: ClassVar[dict[str, tuple[str, ...]]] = {}
    """Numbered groups of controls, buttons and read-outs, beside the plots."""
    main_plot: ClassVar[str] = ""
    """The one that stays in view on a phone while the reader scrolls on, if not the first."""
    folded_controls: ClassVar[tuple[str, ...]] = ()
    """The controls that start folded away, each within its step if it has one."""
    file_fields: ClassVar[tuple[str, ...]] = ()
    """The uploads and how they are read. Reset, or a link with no file, leaves these alone."""
    link_v1: ClassVar[dict[str, Any]] = {}
    """What fields mean when a link of version 1 leaves them out, if that is not their default."""

    __hash__: ClassVar[Any]  # or mypy denies that a figure's class can be the key of a cache

    def __init__(self, **state: Any) -> None:
        vars(self).update({name: self.clean(name, value) for name, value in state.items()})
        self.tasks = Tasks()
        self.others: Mapping[str, Figure] = {}
        self.memory: dict[str, Any] = {}
        """Lasts from one frame to the next, for one reader. It may only ever save time."""

    @property
    def errands(self) -> Tasks:
        """The released name of `tasks`."""
        return self.tasks

    @errands.setter
    def errands(self, tasks: Tasks) -> None:
        self.tasks = tasks

    @classmethod
    def draw(cls, t: Labels) -> Plots:
        """The plots by name, on empty sources. Called once for each language."""
        return {}

    def show(self, frame: Frame) -> None:
        """Fill in the frame. If this raises an `InputError`, what it filled in so far is shown."""
        raise NotImplementedError

    def frame(self) -> Frame:
        return self._filled(Frame())

    def draft_frame(self, unfolded: Collection[str] = ()) -> Frame:
        """A frame for the middle of a gesture. `unfolded` names the fold-outs that are open."""
        return self._filled(Frame(draft=True, put_off={*self.foldouts} - {*unfolded}))

    def _filled(self, frame: Frame) -> Frame:
        try:
            self.show(frame)
            if self.tasks.complete and not frame.put_off:
                judged = *self.challenges(), *self.retired_challenges()
                verdicts = {name: self.judge(name, frame) for name in judged}
                frame.solved = [name for name, met in verdicts.items() if met]
                frame.misses = {k: why for k, why in verdicts.items() if isinstance(why, Miss)}
        except (svmlab.InputError, FigureError) as error:
            frame.error = error.with_traceback(None)
        except NotYet:
            frame.unfinished = True
        return frame

    def judge(self, name: str, frame: Frame) -> bool | Miss:
        return getattr(self, name)(frame)

    def warm_fit(self, X: Any, y: Any, kernel: Kernel | None = None, *, C: float) -> svmlab.Model:
        """`svmlab.fit` on the spot, from this reader's last solution. For valid kernels only."""
        last, model = self.memory.get("model"), None
        if last and kernel is None and _has_only_moved(last, X, y, C):
            model = with_same_roles(last, X)
        self.memory["model"] = model or svmlab.fit(X, y, kernel, C, start=last)
        return self.memory["model"]

    def fit(
        self, X: Any, y: Any, kernel: Kernel | None = None, C: float = math.inf
    ) -> svmlab.Model:
        """Prefer `warm_fit`, which asks for C: this defaults to ∞, and `svmlab.fit` to 1."""
        return self.warm_fit(X, y, kernel, C=C)

    def need(
        self,
        function: Callable[Arguments, Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """A slow call's result, from the pool. The frame stops here until it is in."""
        return self.tasks.result(partial(function, *args, **kwargs), urgent=True)

    def later(
        self,
        function: Callable[Arguments, Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result | None:
        """A slow call's result, or None for now. The frame is made again as results come in."""
        try:
            return self.tasks.result(partial(function, *args, **kwargs), urgent=False)
        except NotYet:
            return None

    def file(self, upload: str) -> File:
        """The file behind an `Upload` field's value. What is computed after this stays private."""
        return self.tasks.file(upload)

    def other(self, figure: type[Other]) -> Other:
        """The current state of a figure that this one `reads`."""
        other = self.others.get(figure.slug())
        other = other if isinstance(other, figure) else figure()
        other.tasks = self.tasks
        return other

    @classmethod
    def slug(cls) -> str:
        return cls.__module__.rpartition(".")[2].replace("_", "-")

    @classmethod
    @cache
    def labels(cls, language: str) -> Labels:
        own = Path(inspect.getfile(cls)).with_suffix(".toml")
        return Labels(language, (own, own.with_name("chapter.toml"), FIGURE_LABELS, SITE_LABELS))

    @classmethod
    @cache
    def fields(cls) -> dict[str, Field[Any]]:
        return {name: value for name, value in cls._members().items() if isinstance(value, Field)}

    @classmethod
    def secondary_controls(cls) -> list[str]:
        """With a 3-D view's angles, which are more easily changed by dragging it."""
        angles = (name for name, field in cls.fields().items() if field.spec.get("local"))
        return [*cls.folded_controls, *angles]

    @classmethod
    @cache
    def actions(cls) -> dict[str, dict[str, Any]]:
        """What fires each action."""
        return {name: m.fired_by for name, m in cls._members().items() if hasattr(m, "fired_by")}

    @classmethod
    @cache
    def challenges(cls) -> list[str]:
        return [name for name, member in cls._members().items() if hasattr(member, "is_challenge")]

    @classmethod
    @cache
    def retired_challenges(cls) -> list[str]:
        return [name for name, member in cls._members().items() if hasattr(member, "is_retired")]

    @classmethod
    def _members(cls) -> dict[str, Any]:
        """In the order written: the figure's own first, and then those it inherits."""
        members: dict[str, Any] = {}
        for base in cls.__mro__[: cls.__mro__.index(Figure)]:
            members |= {name: value for name, value in vars(base).items() if name not in members}
        return members

    @classmethod
    def clean(cls, name: str, value: Any) -> Any:
        try:
            return cls.fields()[name].clean(value)
        except (KeyError, TypeError, ValueError, OverflowError):
            raise FigureError("bad_value", field=name[:40]) from None
