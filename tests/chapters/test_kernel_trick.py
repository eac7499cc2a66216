import itertools

import numpy as np
import pytest
from sklearn.svm import SVC

from app.chapters.kernel_trick import polynomial
from app.chapters.kernel_trick.capacity import Capacity, trials
from app.chapters.kernel_trick.two_routes import TwoRoutes
from app.common import Cell
from svmlab import kernels


def test_the_worked_example():
    frame = TwoRoutes().frame()
    assert [row[3] for row in frame.readouts["table"].rows] == pytest.approx([4, 12, 9, 25])
    assert (frame.readouts["long_cost"], frame.readouts["short_cost"]) == (11, 3)
    assert frame.data["adds"]["left"] == pytest.approx([0, 4, 16])
    assert frame.data["adds"]["right"] == pytest.approx([4, 16, 25])


@pytest.mark.parametrize(("degree", "constant"), [*itertools.product((1, 2, 3), (False, True))])
def test_both_routes_give_the_formula(degree, constant):
    for x, z in np.random.default_rng(degree).uniform(-4, 4, (10, 2, 2)).round(2):
        frame = TwoRoutes(x=x, z=z, degree=degree, constant=constant).frame()
        routes = [frame.readouts["long"], frame.readouts["short"]]
        assert routes == pytest.approx(2 * [(x @ z + constant) ** degree])
        assert frame.summary.key == "agree"


def test_the_routes_part_without_the_factors():
    frame = TwoRoutes(weighted=False).frame()
    assert (frame.readouts["long"], frame.summary.key) == (4 + 6 + 9, "differ")


def test_a_right_angle_gives_exactly_zero():
    readouts = TwoRoutes(x=(0.3, 0.7), z=(-2.1, 0.9)).frame().readouts
    assert readouts["long"] == readouts["short"] == 0


@pytest.mark.parametrize(("data", "degree"), [("moons", 3), ("rings", 2), ("spirals", 7)])
def test_features_and_kernel_both_give_scikit_learns_scores(data, degree):
    _, scores, explicit = polynomial.train_twice(data, kernels.Polynomial(degree), weighted=True)
    assert np.abs(explicit - scores).max() < 1e-6
    judge = SVC(kernel="poly", degree=degree, gamma=1, coef0=1, C=polynomial.C, tol=1e-8)
    xs, ys = polynomial.BOX.grid(len(scores))
    expected = judge.fit(*polynomial.examples(data)).decision_function(np.c_[xs, ys])
    assert scores.diagonal() == pytest.approx(expected, rel=0.01, abs=0.01)


def test_the_boundaries_part_without_the_factors():
    assert polynomial.Polynomial().frame().summary.key == "coincide"
    assert polynomial.Polynomial(weighted=False).frame().readouts["gap"] > 1


def test_the_margin_tells_the_labellings_apart():
    frame = Capacity().frame()
    assert frame.readouts["features"] == 28
    assert frame.data["true_training"]["y"][5] == frame.data["shuffled_training"]["y"][5] == 0
    assert frame.readouts["true_ratio"] > 0.1
    assert frame.readouts["shuffled_ratio"] < 0.001
    assert frame.readouts["true_test"] < 0.01
    assert frame.readouts["shuffled_test"] == pytest.approx(0.5, abs=0.05)
    assert frame.data["true_test"]["y"][9] > frame.data["true_test"]["y"][5]


def test_the_ratio_is_scikit_learns():
    trial = trials("true", 0)[5]
    X = trial.model.X
    gram = (X @ X.T + 1) ** 6
    judge = SVC(kernel="precomputed", C=1e6, tol=1e-8).fit(gram, trial.model.y)
    squared_norm = np.abs(judge.dual_coef_).sum()
    assert trial.ratio == pytest.approx((squared_norm * gram.max()) ** -0.5, rel=1e-4)


def test_the_shuffled_street_has_the_width_shown():
    trial = trials("shuffled", 0)[5]
    model = trial.model
    assert (model.y * model.decision_function(model.X)).min() == pytest.approx(1, abs=1e-4)
    assert trial.ratio == pytest.approx((model.alpha.sum() * 2**6) ** -0.5, rel=1e-4)


@pytest.mark.parametrize(("degree", "summary"), [(1, "neither"), (2, "only_true")])
def test_low_degrees_say_that_there_is_no_hard_margin(degree, summary):
    frame = Capacity(degree=degree).frame()
    assert (frame.summary.key, frame.readouts["shuffled_ratio"].key) == (summary, "no_street")
    assert [note.key for note in frame.notes] == ["fallback"]
    assert frame.solved == []


def test_routes_that_differ_never_look_equal():
    frame = TwoRoutes(x=(3, 0.2), z=(3.5, 0.2), weighted=False).frame()
    # 10.5² + 10.5 · 0.04 + 0.04² = 110.67, and 10.54² = 111.09.
    assert "give 110.7 but the kernel gives 111.1" in TwoRoutes.labels("en").say(frame.summary)
    assert (frame.readouts["long"], frame.readouts["short"]) == ("110.7", "111.1")


def test_both_points_can_be_read_and_typed():
    rows = TwoRoutes().frame().readouts["coordinates"].rows
    assert [row[1:] for row in rows] == [(Cell(name, 0, 0), Cell(name, 0, 1)) for name in "xz"]


@pytest.mark.parametrize("figure", [TwoRoutes, polynomial.Polynomial])
def test_the_factors_are_offered_only_where_there_are_any(figure):
    assert "weighted" in figure(degree=1).frame().hidden
    assert "weighted" not in figure(degree=2).frame().hidden


def test_each_letter_stands_nearest_to_its_own_point():
    pair = np.array([(3, 0.2), (3.5, 0.2)])
    letters = TwoRoutes(x=pair[0], z=pair[1]).frame().data["letters"]
    for own, place in enumerate(zip(letters["x"], letters["y"], strict=True)):
        assert np.linalg.norm(pair - place, axis=1).argmin() == own
