import numpy as np
import pytest
from sklearn.linear_model import Perceptron as Judge

from app.chapters.perceptron.perceptron import LABELS, MOST_GHOSTS, MOST_UPDATES, Perceptron
from svmlab import perceptron_trace


def after(figure, changes):
    return Perceptron(**{name: getattr(figure, name) for name in figure.fields()} | changes)


def test_the_run_ends_where_scikit_learn_does():
    figure = Perceptron()
    order = np.random.default_rng(figure.order).permutation(len(LABELS))
    judge = Judge(shuffle=False, tol=None, max_iter=50)
    judge.fit(figure.emails()[order], LABELS[order], coef_init=[figure.start.copy()])
    end = figure.run().lines[-1]
    assert [*end.w, end.b] == pytest.approx([*judge.coef_[0], *judge.intercept_])


def test_other_orders_end_on_other_perfect_lines_which_stay_as_ghosts():
    figure, margins = Perceptron(), set()
    for runs in range(1, 12):
        figure = after(figure, figure.shuffle())
        frame = figure.frame()
        assert (frame.summary.key, frame.readouts["mistakes"]) == ("settled", 0)
        assert len(frame.data["ghosts"]["xs"]) == min(runs, MOST_GHOSTS)
        margins.add(figure.run().lines[-1].margin(figure.emails(), LABELS))
    assert len(margins) > 5
    assert 0 < min(margins) < 0.1


def test_dragging_the_start_leaves_one_ghost():
    figure = Perceptron(step=MOST_UPDATES)
    for x in (-5, -4, -3):
        figure = after(figure, figure.move_start(0, x, -2))
    assert len(figure.frame().data["ghosts"]["xs"]) == 1


@pytest.mark.parametrize("order", range(5))
def test_a_start_at_zero_keeps_to_the_bound(order):
    frame = Perceptron(start=(0, 0), step=0, order=order).frame()
    assert frame.readouts["mistakes"] == len(LABELS)
    assert 0 < frame.readouts["updates"] <= frame.readouts["bound"]


def test_without_the_shift_of_origin_it_takes_many_more_updates():
    X = Perceptron().emails()
    shifted, raw = (perceptron_trace(X + origin, LABELS) for origin in (0, np.array([5, 4])))
    assert raw.settled
    assert len(raw.mistakes) > 5 * len(shifted.mistakes)


def test_on_overlapping_emails_it_never_settles_and_says_so():
    frame = Perceptron(**Perceptron().overlap()).frame()
    assert (frame.summary.key, frame.last_step, frame.solved) == ("never", MOST_UPDATES, [])
    assert frame.readouts["mistakes"] > 0


def test_a_slow_run_is_not_called_endless():
    frame = Perceptron(newsletter=(2, 0.74), step=MOST_UPDATES).frame()
    assert frame.summary.key == "unfinished"


def test_half_a_ghost_in_a_link_is_ignored():
    assert Perceptron(ghosts=[(1, 1)]).frame().data["ghosts"]["xs"] == []


def test_an_update_that_cancels_the_weights_is_not_said_to_move_a_line():
    start = (0, -1.5)
    step = [line.w.any() for line in Perceptron(start=start).run().lines].index(False)
    frame = Perceptron(start=start, step=step).frame()
    assert frame.summary.key == "cancelled"
    assert "boundary" not in frame.data
