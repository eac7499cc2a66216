"""The playground's own counting and its shortcuts, against scikit-learn's plain way."""

import pickle

import numpy as np
import pytest
from sklearn import metrics
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmlab
from app.chapters.playground.grades import grade
from app.chapters.playground.playground import Playground


@pytest.mark.parametrize("classes", [[1, -1], [0, 1, 2, 3]])
@pytest.mark.parametrize("seed", range(3))
def test_grades_equal_scikit_learn(classes, seed):
    y, predicted = np.random.default_rng(seed).choice(classes, (2, 103)).astype(float)
    fold = svmlab.stratified_folds(y, 5, seed)
    whole, folded = (grade(y, predicted, None, classes, each) for each in (None, fold))
    expected = metrics.confusion_matrix(y, predicted, labels=classes)
    assert whole.confusion.tolist() == expected.tolist()
    scorers = {"accuracy": metrics.accuracy_score, "balanced": metrics.balanced_accuracy_score}
    for name, scorer in scorers.items():
        by_fold = [scorer(y[fold == each], predicted[fold == each]) for each in range(5)]
        assert getattr(whole, name) == pytest.approx(scorer(y, predicted))
        assert getattr(folded, name) == pytest.approx(np.mean(by_fold))


def test_a_class_that_misses_a_fold_has_one_recall_over_all_folds():
    y, predicted = np.array([[1.0, 1, 1, 1, -1], [1, -1, 1, 1, -1]])
    assert grade(y, predicted, None, [1, -1], np.array([0, 0, 1, 1, 1])).balanced == 7 / 8


@pytest.mark.parametrize("data", ["moons", "unbalanced", "spirals"])
@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize(("C", "balanced"), [(0.1, False), (3, True), (100, False)])
def test_folds_that_start_from_the_whole_model_end_where_cold_ones_do(data, kernel, C, balanced):
    figure = Playground(data=data, kernel=kernel, C=C, balanced=balanced)
    X, y = figure.sample().training()
    weights = "balanced" if balanced else None
    judge = SVC(kernel=kernel, C=C, gamma=1, class_weight=weights, tol=1e-9)
    folds = PredefinedSplit(svmlab.stratified_folds(y, 5, figure.seed))
    predicted = cross_val_predict(make_pipeline(StandardScaler(), judge), X, y, cv=folds)
    counts = [row[1:] for row in figure.frame().readouts["confusion"].rows]
    assert counts == metrics.confusion_matrix(y, predicted, labels=[1, -1]).tolist()


def test_moving_a_point_leaves_the_toy_that_others_share_as_it_was():
    before = Playground().sample().X.copy()
    moved = Playground(**Playground().move(0, 0.3, 0.8)).sample()
    assert moved.X[(before != moved.X).any(axis=1)].tolist() == [[0.3, 0.8]]
    assert np.array_equal(Playground().sample().X, before)


def test_a_sample_names_the_same_tasks_whatever_has_been_read_from_it():
    sample = Playground(seed=71).sample()
    before = pickle.dumps(sample)
    assert len(sample.shown(with_test=True)) == 200
    assert pickle.dumps(sample) == before


@pytest.mark.parametrize("solver", ["smo", "qp"])
def test_training_scores_equal_scikit_learn(solver):
    X, y = Playground().sample().training()
    expected = SVC(gamma=1, tol=1e-10).fit(X, y).decision_function(X)
    model = svmlab.fit(X, y, svmlab.kernels.RBF(1), solver=solver)
    assert model.training_scores == pytest.approx(expected, abs=1e-5)
