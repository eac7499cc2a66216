import math

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import normalize
from sklearn.svm import SVC

from app.chapters.common_kernels import messages
from app.chapters.common_kernels.graph_kernel import MENU, GraphKernel, exam, molecule
from app.chapters.common_kernels.rbf_bumps import LABELS, START, RbfBumps
from app.chapters.common_kernels.similarity import Similarity
from app.chapters.common_kernels.string_kernel import StringKernel, trained
from app.common import FigureError


@pytest.mark.parametrize(
    ("kernel", "settings"),
    [
        ("linear", {}),
        ("polynomial", {"degree": 2, "gamma": 1, "coef0": 1}),
        ("rbf", {"gamma": 0.5}),
        ("sigmoid", {"gamma": 0.5, "coef0": 0}),
    ],
)
def test_similarity_agrees_with_scikit_learn(kernel, settings):
    frame = Similarity(kernel=kernel, z=(1, 2), x=(3, -1)).frame()
    expected = pairwise_kernels([(3, -1), (1, 2)], [(1, 2)], metric=kernel, **settings)[:, 0]
    assert [frame.readouts["value"], frame.readouts["own"]] == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf", "sigmoid"])
def test_only_the_gaussian_peaks_at_z(kernel):
    frame = Similarity(kernel=kernel).frame()
    peaks_at_z = frame.data["profile"]["y"].max() == pytest.approx(frame.readouts["own"])
    assert peaks_at_z == (kernel == "rbf")


def test_coinciding_points_at_the_origin_give_a_flat_field():
    frame = Similarity(kernel="linear", z=(0, 0), x=(0, 0)).frame()
    assert not frame.data["field"]["image"][0].any()
    assert not frame.data["profile"]["y"].any()


@pytest.mark.parametrize(("gamma", "C"), [(1.5, 10), (0.05, 1000), (100, 10), (1, 0.5)])
def test_the_bumps_and_the_bias_add_up_to_scikit_learns_score(gamma, C):
    frame = RbfBumps(gamma=gamma, C=C).frame()
    xs, scores = frame.data["sum"]["x"], frame.data["sum"]["y"]
    bumps = [*frame.data["bumps_positive"]["ys"], *frame.data["bumps_negative"]["ys"]]
    assert len(bumps) == frame.readouts["support_count"]
    assert sum(bumps)[1:-1] + frame.readouts["b"] == pytest.approx(scores, abs=1e-5)
    judge = SVC(gamma=gamma, C=C, tol=1e-8).fit(START[:, :1], LABELS)
    assert scores == pytest.approx(judge.decision_function(xs[:, None]), abs=5e-3)


@pytest.mark.parametrize(
    ("gamma", "crossings", "mistakes"), [(1.5, 4, 0), (100, 10, 0), (0.01, 0, 5)]
)
def test_large_gamma_wraps_each_point_and_small_gamma_flattens(gamma, crossings, mistakes):
    readouts = RbfBumps(gamma=gamma).frame().readouts
    assert (readouts["crossings"], readouts["mistakes"]) == (crossings, mistakes)
    assert readouts["b"] < 0


def test_coinciding_bumps_cancel_and_leave_the_larger_class():
    frame = RbfBumps(points=np.zeros_like(START)).frame()
    assert frame.data["sum"]["y"] == pytest.approx(-1)
    assert (frame.readouts["crossings"], frame.readouts["mistakes"]) == (0, 5)


@pytest.mark.parametrize(
    "message", ["Clik here for a FREE prise", "明天下午一起吃饭", "<b>win</b>"]
)
def test_the_string_score_is_that_of_explicit_counts(message):
    counter = CountVectorizer(analyzer="char", ngram_range=(3, 3))
    features = normalize(counter.fit_transform([*messages.MESSAGES, message])).toarray()
    judge = SVC(kernel="linear", C=10, tol=1e-8).fit(features[:-1], messages.LABELS)
    score = StringKernel(message=message).frame().readouts["score"]
    assert score == pytest.approx(judge.decision_function(features[-1:])[0], abs=1e-4)


def test_lunch_pulls_one_way_and_click_to_claim_the_other():
    data = StringKernel().frame().data
    assert {"lun", "unc", "nch"} <= set(data["words_negative"]["text"])
    assert {"点击领", "击领取"} <= set(data["words_positive"]["text"])


@pytest.mark.parametrize(
    ("message", "summary"), [("", "too_short"), ("👩‍🔬🙂", "too_short"), ("🙂🙂🙂", "unknown")]
)
def test_a_message_with_nothing_known_scores_the_bias(message, summary):
    frame = StringKernel(message=message).frame()
    assert (frame.summary.key, frame.readouts["score"]) == (summary, trained(3).b)


def test_a_long_message_is_refused():
    with pytest.raises(FigureError, match="text_too_long"):
        StringKernel(message="spam" * 51)


@pytest.mark.parametrize("example", [StringKernel.english, StringKernel.chinese])
def test_the_examples_solve_no_challenge(example):
    assert StringKernel(**example(StringKernel())).frame().solved == []


def test_one_round_tells_an_alcohol_from_an_ether():
    assert GraphKernel(rounds=0).frame().summary.key == "blind"
    readouts = GraphKernel().frame().readouts
    # Atoms: 4·4 + 1·1. Then the end carbons, 1·2, and those beside the oxygen, 1·2.
    assert readouts["value"] == sum(row[-1] for row in readouts["counts"].rows) == 17 + 2 + 2
    assert readouts["similarity"] == pytest.approx(21 / math.sqrt((17 + 7) * (17 + 9)))
    assert [exam(0), exam(1)] == [(17, 32), (32, 32)]


@pytest.mark.parametrize("rounds", range(4))
def test_no_round_tells_decalin_from_bicyclopentyl(rounds):
    frame = GraphKernel(first="decalin", second="bicyclopentyl", rounds=rounds).frame()
    assert frame.summary.key == "blind"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_menu_names_each_molecule_as_the_library_does(language):
    for key in MENU:
        assert GraphKernel.labels(language)(key).startswith(molecule(key).name(language))


def test_the_hint_for_an_opposite_point_leads_to_one():
    for z in (0.8, 0.8), (1, 1), (1.2, 0.9):
        assert Similarity(kernel="polynomial", z=z, x=(-3, -3)).frame().solved == ["opposite"]


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "sigmoid"])
def test_a_level_picture_is_not_called_a_ramp(kernel):
    assert Similarity(kernel=kernel, z=(0, 0)).frame().summary.key == "summary.level"


def test_only_a_perfect_match_reads_as_1():
    repeated = messages.SPAM[0] * 7
    for message, shown in (repeated, 1), (repeated + "e", 0.999):
        nearest = StringKernel(message=message, length=1).frame().readouts["nearest"]
        assert nearest.rows[0][2] == shown


@pytest.mark.parametrize("rounds", range(4))
def test_every_tag_is_defined_before_it_is_used(rounds):
    readouts, defined = GraphKernel(rounds=rounds).frame().readouts, set()
    for _, tag, meaning, *_ in readouts["counts"].rows:
        if meaning.key == "beside":
            assert {meaning.values["own"], *meaning.values["around"]} <= defined
        defined.add(tag)
    assert sum(row[-1] for row in readouts["counts"].rows) == readouts["value"]
