import numpy as np
import pytest
from sklearn.metrics import hinge_loss
from sklearn.svm import SVC

from app.chapters.soft_margin import real_spam
from app.chapters.soft_margin.hinge_loss import HingeLoss
from app.chapters.soft_margin.real_spam import RealSpam
from app.chapters.soft_margin.soft_margin import SoftMargin
from app.chapters.soft_margin.tug_of_war import SCALES, TugOfWar
from app.common.emails import EMAILS


def segments(frame):
    return np.stack([frame.data["slack"]["xs"], frame.data["slack"]["ys"]], axis=2)


@pytest.mark.parametrize("C", [0.04, 0.3, 10])
def test_street_and_slack_agree_with_scikit_learn(C):
    figure = SoftMargin(C=C)
    X, y = figure.points[:, :2], figure.points[:, 2]
    judge = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
    norm, slack = np.linalg.norm(judge.coef_), 1 - y * judge.decision_function(X)
    frame = figure.frame()
    assert frame.readouts["width"] == pytest.approx(2 / norm, rel=1e-3)
    kinds = [frame.readouts[kind] for kind in ("beyond", "on_edge", "paying")]
    assert kinds == [sum(slack < -1e-3), sum(abs(slack) <= 1e-3), sum(slack > 1e-3)]
    lengths = np.linalg.norm(np.diff(segments(frame), axis=1), axis=2).ravel()
    assert lengths == pytest.approx(slack[slack > 1e-3] / norm, abs=1e-3)


def test_the_outlier_ruins_the_hard_margin_and_a_high_price_brings_it_back():
    soft, hard = SoftMargin().frame().readouts, SoftMargin(hard=True).frame().readouts
    assert round(hard["width"], 2) == 0.28
    assert round(soft["width"] / hard["width"]) == 18
    assert (soft["beyond"], soft["on_edge"], soft["paying"]) == (7, 2, 8)
    assert SoftMargin(C=1000).frame().readouts["width"] == pytest.approx(hard["width"])


def test_two_copies_of_every_email_double_the_price():
    twice = SoftMargin(points=[*EMAILS, *EMAILS], C=0.02).frame().readouts["width"]
    assert twice == pytest.approx(SoftMargin(points=EMAILS, C=0.04).frame().readouts["width"])


def test_three_emails_match_the_working_in_the_text():
    frame = SoftMargin(**SoftMargin().three_emails()).frame()
    numbers = np.array([row[-3:] for row in frame.readouts["table"].rows], dtype=float)
    assert numbers == pytest.approx(np.array([(0.2, 0.8, 0.05), (0.8, 0.2, 0.05), (1.2, 0, 0)]))
    assert frame.readouts["bill"].endswith("= 0.075")
    assert "outlier" not in frame.data


def test_no_other_email_inherits_the_outliers_mark():
    figure = SoftMargin(tool="erase")
    assert not figure.remove(0)["outlier_first"]
    assert not figure.tap(*figure.points[0, :2])["outlier_first"]
    assert figure.remove(1)["outlier_first"]
    assert figure.tap(*figure.points[1, :2])["outlier_first"]


@pytest.mark.parametrize(
    ("state", "error"),
    [
        ({"points": [(7, 6, -1), *EMAILS], "hard": True}, "not_separable"),
        ({"points": [(1, 1, 1), (3, 3, 1), (1, 3, -1), (3, 1, -1)]}, "no_street"),
        ({"points": EMAILS[:3]}, "class_missing"),
    ],
)
def test_without_a_street_the_points_stay_editable(state, error):
    frame = SoftMargin(**state).frame()
    assert frame.error.key == error
    assert frame.handles


@pytest.mark.parametrize(
    ("email", "label", "hinge", "zone"),
    [
        ((4, 3), "positive", 1.7, "in_wrong"),
        ((4, 3), "negative", 0.3, "in_close"),
        ((5, 4), "positive", 1, "in_wrong"),
        ((7, 5), "positive", 0, "in_safe"),
        ((7, 5), "negative", 2, "in_wrong"),
    ],
)
def test_hinge_in_each_zone(email, label, hinge, zone):
    frame = HingeLoss(email=email, label=label).frame()
    assert (frame.readouts["hinge"], frame.summary.key) == (pytest.approx(hinge), zone)
    assert frame.readouts["zero_one"] <= frame.readouts["hinge"]


def test_sliding_along_the_graph_moves_the_email_and_keeps_it_in_the_plot():
    moved = HingeLoss(**HingeLoss().slide(0, 0.5, 0))
    assert moved.frame().readouts["product"] == pytest.approx(0.5)
    assert HingeLoss(**HingeLoss().slide(0, 1e6, 0)).email.tolist() == [10, 8]


def test_the_hinge_cannot_choose_a_width_unless_a_point_is_wrong():
    data = TugOfWar().frame().data
    assert np.array_equal(data["fines"]["y"] == 0, SCALES >= 1)
    assert SCALES[0] < data["cheapest"]["x"][0] < 1
    assert np.all(np.diff(TugOfWar(outlier=True).frame().data["fines"]["y"][SCALES >= 1]) > 0)


def test_the_tug_of_wars_fines_agree_with_scikit_learn():
    X, y = EMAILS[:, :2], EMAILS[:, 2]
    scores = 0.5 * SVC(kernel="linear", C=1e3, tol=1e-8).fit(X, y).decision_function(X)
    expected = 0.05 * len(y) * hinge_loss(y, scores)
    assert TugOfWar().frame().readouts["fines"] == pytest.approx(expected, rel=1e-4)


def test_real_spam_reaches_the_accuracies_in_the_text():
    two, everything = RealSpam().frame().readouts, RealSpam(everything=True).frame().readouts
    strained = RealSpam(everything=True, C=1000).frame().readouts
    assert np.round([two["test"], two["baseline"], everything["test"]], 2).tolist() == [
        0.84,
        0.61,
        0.94,
    ]
    assert strained["training"] > everything["training"]
    assert strained["test"] < everything["test"]

    X, y, training, test = real_spam.emails()
    judge = SVC(kernel="linear").fit(X[training], y[training])
    assert not set(training) & set(test)
    assert everything["test"] == pytest.approx(judge.score(X[test], y[test]), abs=1e-3)


def test_real_spam_takes_one_feature_twice_but_no_unknown_one():
    assert RealSpam(up="charExclamation").frame().summary.values["count"] == 1
    assert RealSpam(up="links").frame().error.key == "no_such_feature"


def test_the_hard_margin_hides_the_price_and_the_three_emails_bring_it_back():
    assert "C" in SoftMargin(hard=True).frame().hidden
    assert "C" in SoftMargin(hard=True, points=[(7, 6, -1), *EMAILS]).frame().hidden
    frame = SoftMargin(**{"hard": True} | SoftMargin(hard=True).three_emails()).frame()
    assert "C" not in frame.hidden
    assert frame.readouts["bill"].endswith("= 0.075")


def test_an_outlier_that_was_removed_and_added_elsewhere_has_been_moved():
    figure = SoftMargin(C=500, points=[*EMAILS, (7, 6, -1)], outlier_first=False)
    assert "priceless" in figure.frame().solved


def test_an_email_just_inside_the_street_is_not_said_to_score_one():
    summary = HingeLoss(email=(7, 4.999)).frame().summary
    assert (summary.key, summary.values["product"]) == ("in_close", "0.9996")


@pytest.mark.parametrize("outlier", [False, True])
@pytest.mark.parametrize("C", [0.01, 0.05, 0.27, 0.276, 1])
def test_the_lowest_bill_is_where_a_fine_search_finds_it(C, outlier):
    judge = SVC(kernel="linear", C=1e3, tol=1e-8).fit(EMAILS[:, :2], EMAILS[:, 2])
    points = np.vstack([EMAILS, (7.6, 6, -1)]) if outlier else EMAILS
    k = np.linspace(0.1, 1.6, 15_001)
    products = np.outer(k, points[:, 2] * judge.decision_function(points[:, :2]))
    bills = k**2 * np.sum(judge.coef_**2) / 2 + C * np.maximum(0, 1 - products).sum(axis=1)
    frame = TugOfWar(C=C, k=1, outlier=outlier).frame()
    assert frame.data["cheapest"]["x"] == pytest.approx([k[bills.argmin()]], abs=2e-4)
    assert bool(frame.solved) == (C >= 0.276 and not outlier)


def test_real_spam_draws_no_street_from_rounding_error():
    frame = RealSpam(across="parts", up="table").frame()
    assert not [name for name in frame.data if name.startswith("boundary")]
    assert frame.notes[0].key == "no_weights"
    assert frame.readouts["test"] == frame.readouts["baseline"]


def test_real_spam_says_when_its_boundary_is_out_of_sight():
    assert [note.key for note in RealSpam(C=0.001).frame().notes] == ["off_the_plot", "credit"]
    assert [note.key for note in RealSpam().frame().notes] == ["credit"]
