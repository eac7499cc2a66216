"""The frames in the middle of a gesture."""

import base64
import json

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from app.chapters.playground import regions, training, validation
from app.chapters.playground.playground import Playground
from app.chapters.playground.settings import KERNELS
from app.chapters.soft_margin.soft_margin import SoftMargin
from app.common import Box
from app.pages.checks import slips
from app.runtime.encoding import encode_frame
from tests.chapters.test_every_figure import FIGURES


@pytest.fixture
def one_grid(monkeypatch):
    """For drafts and whole frames alike. A draft's is otherwise coarser, and refined less often."""
    monkeypatch.setattr(regions, "DRAFT_GRID_SIZE", regions.GRID_SIZE)
    monkeypatch.setattr(regions, "ROUNDS", 1)


def sent(kind, frame):
    return json.loads(encode_frame(frame, kind.labels("en")))


@pytest.mark.parametrize("key", [key for key, kind in FIGURES.items() if kind.foldouts])
@pytest.mark.usefixtures("one_grid")
def test_a_draft_is_the_whole_frame_less_what_it_puts_off(key):
    kind = FIGURES[key]
    frame = kind().draft_frame()
    draft, whole = sent(kind, frame), sent(kind, kind().frame())
    assert set(kind.foldouts) <= set(draft["putOff"])
    assert not slips(kind, frame)
    due = {name: value for name, value in whole["readouts"].items() if name not in frame.put_off}
    assert draft["readouts"] == due
    of_the_roc_plot = {"curve", "threshold"} if "roc" in frame.put_off else set()
    assert draft["data"] == {k: v for k, v in whole["data"].items() if k not in of_the_roc_plot}
    assert draft["handles"] == ([] if "handles" in frame.put_off else whole["handles"])
    assert draft["hidden"] == whole["hidden"]


def test_the_playgrounds_rough_boundary_lies_along_the_fine_one():
    rough, fine = (
        np.column_stack([np.concatenate(frame.data["boundary"][axis]) for axis in ("xs", "ys")])
        for frame in (Playground().draft_frame(), Playground().frame())
    )
    assert len(rough) < 0.7 * len(fine)
    assert cdist(rough, fine).min(axis=1).max() < 7 / regions.GRID_SIZE


def test_a_figure_may_change_the_grid_that_it_is_given():
    box = Box((0, 1), (0, 2))
    for axis in box.grid(3):
        axis *= 10
    assert [axis.tolist() for axis in box.grid(3)] == [[0, 0.5, 1], [0, 1, 2]]


def test_an_open_table_is_in_the_draft():
    draft, whole = SoftMargin().draft_frame(["table"]), SoftMargin().frame()
    assert sent(SoftMargin, draft) == sent(SoftMargin, whole)


@pytest.mark.parametrize("size", [200, 500])
def test_a_draft_of_the_playground_is_neither_cross_validated_nor_judged(monkeypatch, size):
    figure = Playground(data="spirals", size=size, noise=0.1, gamma=10, C=10)
    assert figure.frame().solved == ["untangle"]
    for module in (training, validation):
        monkeypatch.setattr(module, "validate", lambda *_: pytest.fail("It was validated."))
    monkeypatch.setattr(Playground, "judge", lambda *_: pytest.fail("It was judged."))
    assert figure.draft_frame().readouts["training_accuracy"] > 0.95


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("edit", [("move", 0, 0.3, 0.8), ("remove", 3)])
@pytest.mark.usefixtures("one_grid")
def test_a_drag_s_warm_draft_draws_what_a_cold_fit_does(kernel, edit):
    action, *arguments = edit
    figure = Playground(kernel=kernel, **getattr(Playground(kernel=kernel), action)(*arguments))
    draft, whole = figure.draft_frame(), figure.frame()
    assert draft.readouts["support_count"] == whole.readouts["support_count"]
    warm, cold = (np.concatenate(frame.data["boundary"]["xs"]) for frame in (draft, whole))
    assert warm.dtype == np.float32
    assert warm == pytest.approx(cold, abs=1e-5)
    packed = sent(Playground, draft)["data"]["boundary"]["xs"][0]
    assert len(base64.b64decode(packed["bytes"])) == 4 * packed["shape"][0]


def test_a_draft_s_grid_is_refined_for_bumps_that_it_would_miss():
    figure = Playground(gamma=100, C=100)
    assert not figure._train(draft=True).regions.too_fine
