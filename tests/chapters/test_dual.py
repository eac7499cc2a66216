import html
import inspect
import re

import numpy as np
import pytest
from sklearn.svm import SVC

from app.chapters.dual.forces import Forces
from app.chapters.dual.runs import DATA, run
from app.chapters.dual.smo import Smo
from app.common.emails import EMAILS, THREE_EMAILS
from app.pages.page import page_for
from svmlab.textbook.smo import best_move, survey

X, Y = EMAILS[:, :2], EMAILS[:, 2]
RELEASED_PAIRS = [
    (0.3, 1, [0, 9]),
    (0.3, 2, [0, 12]),
    (0.3, 21, [9, 0]),
    (0.3, 30, [2, 12]),
    (0.05, 4, [4, 14]),
    (0.1, 7, [9, 0]),
]


def pushes(frame):
    return np.array([row[-1] for row in frame.readouts["table"].rows])


def tails_and_tips(columns):
    return np.stack([columns["xs"], columns["ys"]], axis=2).transpose(1, 0, 2)[:2]


def test_six_emails_push_as_scikit_learn_says():
    frame = Forces().frame()
    judge = SVC(kernel="linear", C=0.1, tol=1e-9).fit(X, Y)
    assert np.count_nonzero(pushes(frame)) == len(judge.support_) == 6
    assert pushes(frame)[judge.support_] == pytest.approx(abs(judge.dual_coef_[0]), abs=1e-3)


@pytest.mark.parametrize("C", [0.01, 0.1, 100])
def test_the_arrows_neither_move_nor_turn_the_street_and_the_walk_ends_at_w(C):
    frame = Forces(C=C).frame()
    tails, tips = tails_and_tips(frame.data["pushes"])
    arrows = tips - tails
    assert arrows.sum(axis=0) == pytest.approx([0, 0], abs=1e-8)
    assert tails[:, 0] @ arrows[:, 1] == pytest.approx(tails[:, 1] @ arrows[:, 0])
    assert tails_and_tips(frame.data["negative_legs"])[1][-1] == pytest.approx(frame.readouts["w"])
    assert frame.readouts["primal"] == pytest.approx(frame.readouts["dual"])


def test_an_email_dragged_deeper_pushes_no_harder():
    points = EMAILS.copy()
    points[2, 1] -= 1
    assert pushes(Forces().frame())[2] == pushes(Forces(points=points).frame())[2] == 0.1


@pytest.mark.parametrize(("C", "push", "floor"), [(1, 0.1, 0.1), (0.05, 0.05, 0.075)])
def test_three_emails_match_the_working_in_the_text(C, push, floor):
    frame = Forces(points=THREE_EMAILS, C=C).frame()
    assert pushes(frame) == pytest.approx([push, push, 0])
    assert frame.readouts["w"] == pytest.approx([2 * push, 4 * push])
    assert frame.readouts["dual"] == pytest.approx(floor)
    assert frame.solved == []


def test_pushes_that_cancel_are_explained():
    frame = Forces(points=[(1, 1, 1), (3, 3, 1), (1, 3, -1), (3, 1, -1)]).frame()
    assert frame.error.key == "no_street"
    assert frame.handles


@pytest.mark.parametrize("data", ["sixteen", "three"])
@pytest.mark.parametrize("C", [0.01, 0.05, 0.1, 0.15, 0.25, 1])
def test_smo_climbs_to_cvxpys_answer(data, C):
    found = run(data, C)
    assert found.converged
    assert np.all(np.diff(found.objectives) > 0)
    assert found.objectives[-1] == pytest.approx(found.optimum, rel=1e-3)


def test_the_first_step_gains_most_and_two_emails_end_up_pushing():
    found = run("sixteen", Smo().C)
    assert np.diff(found.objectives).argmax() == 0
    assert np.count_nonzero(found.alphas[-1]) == 2
    assert found.alphas @ Y == pytest.approx(0)


@pytest.mark.parametrize("step", [1, 2, 4, 21])
def test_each_move_ends_at_the_highest_point_of_its_segment(step):
    frame = Smo(step=step).frame()
    before = Smo(step=step - 1).frame().readouts["objective"]
    gain = frame.readouts["objective"] - before
    highest = before + gain * frame.data["hill"]["ys"][0].max()  # drawn as a share of the gain
    assert highest - 1e-12 <= frame.readouts["objective"] <= highest + 1e-3


@pytest.mark.parametrize("C", [0.01, 0.3, 1])
def test_the_close_ups_keep_the_two_ends_of_every_step_apart_and_in_view(C):
    for step in range(1, Smo(C=C).frame().last_step + 1):
        frame = Smo(C=C, step=step).frame()
        left, right = frame.properties["box.x_range"].values()
        old, new = (frame.data[f"segment_{name}"]["x"][0] for name in ("old", "new"))
        assert left < min(old, new) <= max(old, new) < right
        assert abs(new - old) >= 0.1 * (right - left)
        assert np.isfinite(frame.data["hill"]["ys"][0]).all()


def test_a_step_past_the_end_shows_the_end():
    assert Smo(step=500).frame().summary.key == "finished"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_fold_out_shows_the_very_source(language):
    shown = re.search(
        r"<details class=.note.>(?:(?!</details>).)*<code>(.*?)</code></pre>",
        page_for("dual", language).body,
        re.S,
    )[1]
    shown = html.unescape(re.sub("<.*?>", "", shown.rpartition("<code>")[2]))
    assert shown == inspect.getsource(inspect.getmodule(best_move))


@pytest.mark.parametrize("data", ["sixteen", "three"])
@pytest.mark.parametrize("C", [0.01, 0.018, 0.035, 0.05, 0.1, 0.13, 0.2, 0.3, 1])
def test_the_source_takes_each_of_the_figure_s_steps(data, C):
    points, y = np.hsplit(DATA[data], [2])
    K, y, found = points @ points.T, y[:, 0], run(data, C)
    for before, after, pair in zip(found.alphas, found.alphas[1:], found.pairs, strict=False):
        wish, up, down = survey(K, y, C, before)
        if before.any():
            wish[pair[0]] += 1e-12  # settles a tie for i, and nothing else, as the figure did
        i, j, t = best_move(K, wish, up, down)
        assert [i, j] == pair
        assert (after - before)[pair] == pytest.approx([y[i] * t, -y[j] * t], abs=1e-9)


@pytest.mark.parametrize(("C", "step", "pair"), RELEASED_PAIRS)
def test_a_released_link_shows_the_same_pair(C, step, pair):
    assert run("sixteen", C).pairs[step - 1] == pair


@pytest.mark.parametrize(("C", "end"), [(0.099, "at_wall"), (0.1, "at_both"), (0.101, "at_top")])
def test_the_three_emails_step_is_cut_short_only_below_the_peak_in_the_text(C, end):
    frame = Smo(data="three", C=C, step=1).frame()
    assert frame.summary.values["end"].key == end
    assert bool(frame.solved) == (end == "at_wall")


def test_a_step_past_the_end_is_judged_by_the_step_that_it_shows():
    frame = Smo(data="three", C=0.05, step=5).frame()
    assert (frame.summary.values["step"], frame.solved) == (1, ["cut_short"])


def test_emails_in_another_order_solve_the_same_challenges():
    assert Forces(C=0.3, points=EMAILS[::-1]).frame().solved == ["just_enough"]
    assert Forces(C=1, points=[(4, 5, 1), (6, 3, 1), (2, 1, -1)]).frame().solved == ["share"]
