import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.svm import SVC

import svmlab
from svmlab.errors import InputError
from svmlab.kernels.strings import Substring
from svmlab.lessons.substring_scores import substring_scores
from svmlab.solvers import gram

SPAM = ["win free cash", "free prize now", "cash prize!!!", "免费领取大奖", "免费现金大奖"]
HAM = ["see you at lunch", "lunch at noon?", "notes for you", "明天一起吃饭", "一起去上课吧", ""]
MESSAGES, LABELS = SPAM + HAM, [1] * len(SPAM) + [-1] * len(HAM)
NEW = ["Free cash for you, free!", "免费大奖", "一起吃饭", "lunch", "<b>🎁</b>", "a", ""]


def test_a_case_worked_by_hand():
    # banana: ba 1, an 2, na 2. ananas: an 2, na 2, as 1.
    assert Substring(2)(["banana", "ananas"]).tolist() == [[9, 8], [8, 9]]
    assert Substring(2).shared("banana", "canal") == {"an": (2, 1), "na": (2, 1)}


@pytest.mark.parametrize(
    ("message", "counts"),
    [
        ("", {}),
        ("a", {}),
        ("aAa", {"aa": 2}),
        ("免费免费", {"免费": 2, "费免": 1}),
        ("<b>&\n", {"<b": 1, "b>": 1, ">&": 1, "&\n": 1}),
        ("🎁🎁🎁", {"🎁🎁": 2}),
        ("👍🏽❤️🇨🇳", {"👍🏽❤️": 1, "❤️🇨🇳": 1}),
        ("👨\u200d👩\u200d👧", {}),
        ("e\u0301té", {"ét": 1, "té": 1}),
        ("a\0", {"a\0": 1}),
    ],
)
def test_awkward_messages(message, counts):
    assert Substring(2).counts(message) == counts
    assert Substring(2)([message]).item() == sum(n * n for n in counts.values())


@pytest.mark.parametrize("ignore_case", [True, False])
@pytest.mark.parametrize("length", [1, 2, 4])
def test_random_messages_match_scikit_learn(length, ignore_case):
    rng = np.random.default_rng(length)
    messages = ["".join(rng.choice(list("aAb费🎁<"), size)) for size in range(30)]
    counter = CountVectorizer(analyzer="char", ngram_range=(length, length), lowercase=ignore_case)
    counts = counter.fit_transform(messages).toarray()
    kernel = Substring(length, ignore_case)
    assert np.array_equal(kernel(messages, messages[20:]), counts @ counts[20:].T)


@pytest.mark.parametrize("solver", ["smo", "qp"])
def test_fit_takes_a_list_of_strings(solver):
    kernel = Substring(2)
    model = svmlab.fit(MESSAGES, LABELS, kernel=kernel, C=1, solver=solver)
    judge = SVC(kernel="precomputed", tol=1e-9).fit(kernel(MESSAGES), LABELS)
    expected = judge.decision_function(kernel(NEW, MESSAGES))
    assert model.decision_function(NEW) == pytest.approx(expected, abs=1e-5)
    assert model.predict(NEW[:4]).tolist() == [1, 1, -1, -1]


@pytest.mark.parametrize("kernel", [Substring(2), Substring(2).normalized(), 3 * Substring(3)])
def test_substring_scores_add_up_to_the_score(kernel):
    model = svmlab.fit(MESSAGES, LABELS, kernel=kernel, C=10)
    totals = [model.b + sum(substring_scores(model, message).values()) for message in NEW]
    assert totals == pytest.approx(model.decision_function(NEW))


def test_substring_scores_worked_by_hand():
    # The widest street between (ab: 1) and (cd: 1) has w = (ab: 1, cd: −1) and b = 0.
    model = svmlab.fit(["ab", "cd"], [1, -1], kernel=Substring(2), C=10)
    scores = substring_scores(model, "cd abab")
    assert scores == pytest.approx({"ab": 2, "cd": -1})
    assert list(scores) == ["ab", "cd"]


def test_a_score_that_is_no_sum_over_substrings_is_refused():
    model = svmlab.fit(["ab", "cd"], [1, -1], kernel=Substring(2).exp())
    with pytest.raises(InputError, match="not a sum"):
        substring_scores(model, "ab")


def test_the_length_limit():
    assert Substring(1)(["a" * 10_000]).item() == 10_000**2
    with pytest.raises(InputError, match="at most 10,000 characters"):
        Substring()(["a" * 10_001])


@pytest.mark.parametrize("X", ["one string", [1, 2], [["a"]], [None], [b"a"], 3, np.array("a")])
def test_only_lists_of_strings_are_taken(X):
    with pytest.raises(InputError, match="list of strings"):
        Substring()(X)


@pytest.mark.parametrize("length", [0, -1, 2.5, 21, "3"])
def test_a_bad_length_is_refused(length):
    with pytest.raises(InputError, match="length"):
        Substring(length)


def test_a_solver_that_reads_row_by_row_does_not_count_every_message_for_each_row(monkeypatch):
    rng, counted, counts = np.random.default_rng(0), [], Substring.counts
    messages = ["".join(rng.choice(list("abcdef"), 12)) for _ in range(150)]
    y, kernel = ["ab" in message for message in messages], Substring(2).normalized()
    expected = svmlab.fit(messages[::-1], y[::-1], kernel).alpha[::-1]
    monkeypatch.setattr(gram, "WHOLE_OBJECTS_UP_TO", 0)
    monkeypatch.setattr(Substring, "counts", lambda *given: counted.append(given) or counts(*given))
    assert svmlab.fit(messages, y, kernel).alpha == pytest.approx(expected, abs=1e-6)
    assert len(counted) < len(messages) ** 2 / 10
