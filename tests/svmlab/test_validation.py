import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as reference
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmlab
from svmlab import InputError, Standardizer, cross_validate, datasets, metrics
from svmlab.kernels import RBF, Linear, Polynomial, Sigmoid

X, Y = datasets.moons(63, 0.5)
FOLDS = svmlab.stratified_folds(Y, 4)


@pytest.mark.parametrize("standardize", [False, True])
def test_the_table_matches_scikit_learn(standardize):
    points, Cs = X * [1, 3] + 2, [10, 0.1, 1]
    kernels = {"linear": Linear(), "rbf": RBF(0.5), "poly": Polynomial(2, 1, 0.5)}

    def theirs(name, C):
        svc = SVC(kernel=name, C=C, gamma=0.5, degree=2, coef0=1, tol=1e-6)
        model = make_pipeline(StandardScaler(), svc) if standardize else svc
        return cross_val_score(model, points, Y, cv=PredefinedSplit(FOLDS)).mean()

    table = cross_validate(points, Y, kernels.values(), Cs, FOLDS, standardize=standardize)
    assert_allclose(table, [[theirs(name, C) for C in Cs] for name in kernels])


@pytest.mark.parametrize("score", ["balanced_accuracy", "precision", "recall"])
def test_other_scores_match_scikit_learn(score):
    weights = np.where(Y > 0, 3.0, 1.0)
    judge = SVC(gamma=1, class_weight={1: 3}, tol=1e-6)
    expected = cross_val_score(judge, X, Y, cv=PredefinedSplit(FOLDS), scoring=score).mean()
    for given in score, getattr(metrics, score):
        table = cross_validate(X, Y, [RBF()], [1], FOLDS, score=given, weights=weights)
        assert table.item() == pytest.approx(expected)


def test_three_classes_match_scikit_learn():
    y = np.digitize(X[:, 0] + Y, [-1, 1])
    judge = make_pipeline(StandardScaler(), SVC(gamma=1, tol=1e-6))
    expected = cross_val_score(judge, X, y, cv=PredefinedSplit(FOLDS)).mean()
    assert cross_validate(X, y, [RBF()], [1], FOLDS, standardize=True) == pytest.approx(expected)


@pytest.mark.parametrize("y", [Y[:30], np.digitize(X[:30, 0] + Y[:30], [-1, 1])])
@pytest.mark.parametrize(("name", "C"), [("linear", 0.01), ("linear", 1), ("rbf", 10)])
def test_leave_one_out_matches_scikit_learn(y, name, C):
    kernel = {"linear": Linear(), "rbf": RBF()}[name]
    expected = cross_val_predict(
        SVC(kernel=name, C=C, gamma=1, tol=1e-8), X[:30], y, cv=LeaveOneOut()
    )
    assert_array_equal(svmlab.leave_one_out(X[:30], y, kernel, C), expected)
    table = cross_validate(X[:30], y, [kernel], [C], "leave-one-out", score="balanced_accuracy")
    assert table.item() == pytest.approx(reference.balanced_accuracy_score(y, expected))


def test_an_invalid_kernel_is_scored_as_fit_would_train_it():
    def held_out(test):
        model = svmlab.fit(X[~test], Y[~test], Sigmoid(), 100)
        return metrics.accuracy(Y[test], model.predict(X[test]))

    expected = np.mean([held_out(np.equal(FOLDS, fold)) for fold in range(4)])
    assert cross_validate(X, Y, [Sigmoid()], [1, 100], 4)[0, 1] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"y": np.arange(63) == 0, "folds": 3}, "too few points.*one class"),
        ({"folds": Y}, "only one class"),
        ({"folds": 1}, "2 or more"),
        ({"folds": [0, 1]}, "63 are needed"),
        ({"folds": "loo"}, "leave-one-out"),
        ({"score": "f1"}, "balanced_accuracy"),
        ({"y": np.arange(63) % 3, "score": "recall"}, "positive="),
        ({"Cs": []}, "one or more"),
        ({"kernels": RBF()}, "one or more"),
        ({"Cs": [1, -1]}, "greater than 0"),
    ],
)
def test_bad_searches(arguments, words):
    with pytest.raises(InputError, match=words):
        cross_validate(**{"X": X, "y": Y, "kernels": [RBF()], "Cs": [1], **arguments})


def test_rows_are_shared_out_class_by_class():
    y = np.random.default_rng(0).permutation(np.repeat(["a", "b"], [90, 10]))
    assert np.bincount(svmlab.stratified_folds(y)[y == "b"]).tolist() == [2] * 5
    train, test = svmlab.stratified_split(y, 0.2)
    assert sorted([*train, *test]) == list(range(100))
    assert (len(test), (y[test] == "b").sum()) == (20, 2)
    for size, rare in [(2, 1), (30, 3), (500, 10)]:
        rows = svmlab.stratified_sample(y, size)
        assert (len(set(rows)), (y[rows] == "b").sum()) == (min(size, 100), rare)


def test_standardizing():
    points = np.column_stack([X, np.full(63, 0.1)])
    expected = StandardScaler().fit_transform(points)
    for data in (points, points * 1e200):
        scaler = Standardizer.fit(data)
        assert_allclose(scaler.transform(data), expected, atol=1e-12)
        assert_allclose(scaler.inverse(expected), data)


def test_metrics():
    scores = np.round(-X[:, 1])
    guess = np.where(scores > 0, 1, -1)
    assert metrics.accuracy(Y, guess) == reference.accuracy_score(Y, guess)
    assert metrics.precision(Y, guess) == reference.precision_score(Y, guess)
    assert metrics.recall(Y, guess, positive=-1) == reference.recall_score(Y, guess, pos_label=-1)
    assert metrics.precision(Y, -abs(Y)) == 0
    assert_array_equal(metrics.confusion_matrix(Y, guess), reference.confusion_matrix(Y, guess))
    curve, expected = (
        metrics.roc(Y, scores),
        reference.roc_curve(Y, scores, drop_intermediate=False),
    )
    assert_allclose([curve.false_positive_rate, curve.true_positive_rate], expected[:2])
    assert curve.area == pytest.approx(reference.roc_auc_score(Y, scores))


@pytest.mark.parametrize("toy", datasets.TOY_SETS.values())
def test_toy_sets_are_seeded_bounded_and_learnable(toy):
    points, y = toy(200)
    assert_array_equal(points, toy(200)[0])
    assert not np.array_equal(points, toy(200, seed=1)[0])
    assert set(toy(2)[1]) == {-1, 1}
    assert abs(points).max() < 3.1
    assert cross_validate(points, y, [RBF(2)], [10])[0, 0] > 0.95


def test_real_sets():
    spam, birds = datasets.spambase(), datasets.penguins()
    assert (spam.X.shape, (spam.y == 1).sum()) == ((4601, 57), 1813)
    assert spam.X[0, spam.feature_names.index("charExclamation")] == 0.778
    assert birds.X.shape == (342, 4)
    assert set(birds.y) == {"Adelie", "Chinstrap", "Gentoo"}
