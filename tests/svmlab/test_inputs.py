"""Data as people bring it gives the right answer, or a message that names the cause."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array, csr_matrix

import svmlab
from svmlab import InputError, Line, Standardizer, datasets, fit, metrics
from svmlab.kernels import RBF, Graph, Linear, Substring, WeisfeilerLehman
from svmlab.methods.kernel_pca import kernel_pca

X, Y = datasets.moons(20)
FRAME = pd.DataFrame(X, columns=["a", "b"])
TRAINED = {
    "fit": lambda X, y: fit(X, y).decision_function,
    "line": lambda X, y: fit(X, y).line.scaled(2).distance,
    "centred line": lambda X, y: Line.centred([1, 2], X, y).score,
    "perceptron": lambda X, y: svmlab.perceptron_trace(X, y, max_updates=5).lines[-1].score,
    "trace": lambda X, y: svmlab.smo_trace(X, y).steps[-1].model.predict,
    "multiclass": lambda X, y: svmlab.fit_multiclass(X, y).predict,
    "calibrate": lambda X, y: svmlab.calibrate(fit(X, y)).probabilities,
    "svr": lambda X, y: svmlab.fit_svr(X, y, RBF()).predict,
    "ridge": lambda X, y: lambda Z: svmlab.kernel_ridge(X, y, RBF(), 1).predict(Z).ravel(),
    "pca": lambda X, y: kernel_pca(X, RBF()).transform,
    "standardizer": lambda X, y: Standardizer.fit(X).transform,
    "kernel": lambda X, y: lambda Z: RBF()(Z, X),
    "plane": lambda X, y: lambda Z: svmlab.projection.principal_plane(Z, X),
}
every_method = pytest.mark.parametrize("train", TRAINED.values(), ids=TRAINED)


@every_method
def test_columns_must_keep_their_names_and_order(train):
    apply, expected = train(FRAME, Y), train(X, Y)(X)
    for same in FRAME, X, pd.DataFrame(X):
        assert_allclose(apply(same), expected, atol=1e-9)
    for reordered in FRAME[["b", "a"]], [FRAME.iloc[0][["b", "a"]]]:
        with pytest.raises(InputError, match=r"order \['b', 'a'\]"):
            apply(reordered)
    with pytest.raises(InputError, match="same names"):
        apply(FRAME.rename(columns={"b": "c"}))
    with pytest.raises(InputError, match="order"):
        train(pd.DataFrame(X), Y)(pd.DataFrame(X)[[1, 0]])


@every_method
def test_sparse_matrices_and_a_column_of_labels(train):
    assert_allclose(train(csr_matrix(X), Y[:, None])(csr_array(X)), train(X, Y)(X), atol=1e-9)


@pytest.mark.parametrize(
    ("points", "words"),
    [
        (FRAME.assign(sex="male"), "Column 'sex' of X holds text, such as 'male'"),
        (FRAME.assign(day=pd.Timestamp("2020")), "Column 'day' of X holds dates"),
        (FRAME.assign(age=pd.array([None] * 20, "Int64")), "Column 'age' of X holds a missing"),
        (FRAME.assign(wait=pd.Timedelta(1)), "Column 'wait' of X holds dates"),
        (np.array([["2020"], ["2021"]], "datetime64[D]"), "dates"),
        ([[np.datetime64("2020"), 1.5]], "Column 0 of X holds dates"),
        ([[1, datetime.date(2020, 1, 1)]], "Column 1 of X holds dates"),
        ([[1, None]], "missing"),
        (np.ma.masked_less(X, 0), "missing"),
        (list(np.ma.masked_less(X, 0)), "missing"),
        (X + 1j, "complex"),
        ([[1, 2], [3]], "equal length"),
        ({(0, 1), (1, 0)}, "not a set"),
        ([{"a": 1}], "type dict"),
        ([[2**60], [2**60 + 1]], "Subtract the smallest"),
        (csr_array((10_000, 10_000)), "sparse"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_number_is_named(points, words):
    for use in lambda: fit(points, Y), lambda: Standardizer.fit(points), lambda: RBF()(points):
        with pytest.raises(InputError, match=words) as caught:
            use()
        assert "Column" not in caught.value.message.text("zh")


def test_numbers_of_any_type_keep_their_values():
    assert Linear()([[True, "1.5", Decimal(2), 3 + 0j]], np.eye(4)).tolist() == [[1, 1.5, 2, 3]]
    assert Linear()(np.array([[200]], np.uint8)) == 40_000
    assert RBF(np.float32(0.5)) == RBF(0.5)  # an overflow warning would be an error here
    assert fit([[0], [2]], [0, 1], C=np.float32("inf")).w == pytest.approx(1)


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        (["spam", "spam", np.nan, np.nan], "row 2 is missing"),
        (["spam", "spam", None, None], "row 2 is missing"),
        (pd.Series(["a", "a", pd.NA, pd.NA], dtype="string"), "missing"),
        (pd.Series([True, True, None, None], dtype="boolean"), "missing"),
        (pd.Categorical(["a", "a", None, None]), "missing"),
        (np.array(["2020", "2020", "NaT", "NaT"], "datetime64[D]"), "missing"),
        (np.array([1, 1, np.nan, np.nan], np.float32), "missing"),
        (np.ma.masked_equal([1, 1, 9, 9], 9), "missing"),
        ([1, 1, "1", "0"], "1 is mixed with '1'"),
        (["a", "a", b"a", b"b"], "mixed"),
        ([1j, 1j, 1, 1], "complex"),
        ({0: "a", 1: "a", 2: "b", 3: "b"}, "not a dict"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_label_is_named(labels, words):
    for use in (
        lambda: fit(X[:4], labels),
        lambda: svmlab.fit_multiclass(X[:4], labels),
        lambda: svmlab.stratified_split(labels),
        lambda: svmlab.cross_validate(X[:4], [0, 1, 0, 1], [RBF()], [1], folds=labels),
        lambda: metrics.accuracy(labels, labels),
        lambda: metrics.roc(labels, [1, 2, 3, 4]),
    ):
        with pytest.raises(InputError, match=words):
            use()


@pytest.mark.parametrize(
    "labels", [["nan", "x"], [False, True], np.array(["2020", "2021"], "datetime64[D]")], ids=str
)
def test_labels_come_back_as_they_went_in(labels):
    for given in labels, pd.Series(labels), pd.DataFrame(labels):
        predicted = fit([[0], [1]], given).predict([[0], [1]])
        assert_array_equal(predicted, labels)
        assert metrics.balanced_accuracy(given, predicted) == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda: metrics.confusion_matrix([0, 1], [0, 1], classes=["0", "1"]),
        lambda: metrics.confusion_matrix(["ham", "spam"], ["ham", "ham"], ["ham", "Spam"]),
        lambda: metrics.recall(["ham", "spam"], ["ham", "ham"], positive="Spam"),
        lambda: metrics.accuracy([-1, 1], [-0.7, 1.2]),
        lambda: metrics.accuracy([-1, 1], [False, True]),
    ],
)
def test_classes_that_match_nothing(call):
    with pytest.raises(InputError, match="matches none"):
        call()


def test_classes_may_be_fewer_or_more_than_occur():
    assert metrics.accuracy([0.5, 0.5], [1.5, 1.5]) == 0
    assert metrics.confusion_matrix([0, 1], [0, 1], [1]).tolist() == [[1]]
    assert metrics.confusion_matrix([1], [1], [0, 1]).tolist() == [[0, 0], [0, 1]]


def test_a_graph_takes_its_labels_from_a_dictionary():
    path = [(0, 1), (1, 2)]
    graphs = [Graph({2: "O", 0: "C", 1: "C"}, path), Graph(dict.fromkeys(range(3), "N"), path)]
    assert WeisfeilerLehman(1)(graphs).tolist() == [[8, 0], [0, 14]]
    for labels in {1: "C", 2: "O"}, {"C", "O"}, {0: "C"}.items(), ["C", np.nan], [1, "1"]:
        with pytest.raises(InputError):
            Graph(labels)


@pytest.mark.parametrize("texts", [{"a", "b"}, {"a": "free", "b": "cash"}])
def test_texts_must_come_in_order(texts):
    with pytest.raises(InputError, match="in the order of the points"):
        fit(texts, [0, 1], Substring())
