import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm
from sklearn.datasets import make_blobs
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils._test_common.instance_generator import PER_ESTIMATOR_XFAIL_CHECKS
from sklearn.utils.estimator_checks import check_estimator

from svmlab import datasets
from svmlab.kernels import RBF, Substring
from svmlab.sklearn import SVC

X, Y = make_blobs(70, centers=4, cluster_std=2.5, random_state=1)
X = X / 4 + 1


@pytest.mark.parametrize(
    "settings", [{}, {"kernel": "precomputed"}, {"probability": True}], ids=str
)
def test_scikit_learns_own_checks(settings):
    results = check_estimator(
        SVC(**settings), expected_failed_checks=PER_ESTIMATOR_XFAIL_CHECKS[svm.SVC], on_skip=None
    )
    assert sum(result["status"] == "passed" for result in results) > 50
    # That one runs only if SciPy was started with its array API switched on.
    skipped = {result["check_name"] for result in results if result["status"] == "skipped"}
    assert skipped <= {"check_array_api_input"}


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"kernel": "linear", "class_weight": {0: 3}},
        {"kernel": "poly", "C": 5, "class_weight": "balanced"},
        {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": "auto"},
        {"kernel": "sigmoid", "gamma": 0.02},
        {"kernel": lambda A, B: (1 + A @ B.T) ** 2},
        {"kernel": "precomputed"},
    ],
)
def test_it_means_what_scikit_learns_means(settings, classes):
    points = RBF()(X) if settings.get("kernel") == "precomputed" else X
    y, weights = np.minimum(Y, classes - 1), np.random.default_rng(0).uniform(0.5, 2, len(Y))
    ours = SVC(**settings).fit(points, y, weights)
    theirs = svm.SVC(tol=1e-9, **settings).fit(points, y, weights)
    assert_array_equal(ours.predict(points), theirs.predict(points))
    assert_allclose(ours.decision_function(points), theirs.decision_function(points), atol=1e-3)
    for name in ("classes_", "support_", "n_support_", "intercept_", "dual_coef_", "class_weight_"):
        assert_allclose(getattr(ours, name), getattr(theirs, name), atol=5e-3, err_msg=name)
    assert hasattr(ours, "coef_") == hasattr(theirs, "coef_")
    assert_allclose(getattr(ours, "coef_", 0), getattr(theirs, "coef_", 0), atol=1e-3)


def test_a_pipeline_in_a_grid_search():
    birds, grid = datasets.penguins(), {"svc__C": [0.1, 10], "svc__gamma": [0.1, 1]}
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), svc), grid, cv=3).fit(birds.X, birds.y)
        for svc in (SVC(), svm.SVC(tol=1e-6))
    )
    assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])


def test_a_precomputed_kernel_is_split_and_calibrated_like_its_points():
    direct, stored = (
        SVC(kernel=RBF(), probability=True),
        SVC(kernel="precomputed", probability=True),
    )
    assert_allclose(
        cross_val_score(direct, X, Y, cv=2, scoring="neg_log_loss"),
        cross_val_score(stored, RBF()(X), Y, cv=2, scoring="neg_log_loss"),
    )


@pytest.mark.parametrize("y", [Y, Y > 0])
def test_the_boundary_display(y):
    ours, theirs = (
        DecisionBoundaryDisplay.from_estimator(
            svc.fit(X, y), X, grid_resolution=12, ax=Figure().subplots()
        )
        for svc in (SVC(), svm.SVC(tol=1e-8))
    )
    assert_allclose(ours.response, theirs.response, atol=1e-3)


def test_a_kernel_on_text():
    model = SVC(kernel=Substring(2)).fit(
        ["free cash", "cash now", "lunch"], ["spam", "spam", "ham"]
    )
    assert model.predict(["cash", "lunch?"]).tolist() == ["spam", "ham"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: SVC(kernel="gauss").fit(X, Y), "linear, poly"),
        (lambda: SVC(gamma="big").fit(X, Y), "scale"),
        (lambda: SVC(class_weight={"1": 2}).fit(X, Y), "matches none"),
        (lambda: SVC(class_weight="equal").fit(X, Y), "balanced"),
        (lambda: SVC(kernel="precomputed").fit(X, Y), "one row and one column"),
        (lambda: SVC().fit(X[:4], ["a", "a", np.nan, np.nan]), "missing"),
        (lambda: SVC().fit(np.ma.masked_less(X, 0), Y), "missing"),
        (lambda: SVC().fit(pd.DataFrame(X), Y).predict(pd.DataFrame(X)[[1, 0]]), "order"),
        (lambda: SVC().fit(X, Y).set_params(probability=True).predict_proba(X), "Fit it again"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_the_library_works_without_scikit_learn():
    code = """
import sys
sys.modules["sklearn"] = None
import svmlab
model = svmlab.fit_multiclass(svmlab.datasets.moons()[0], [0, 1, 2, 3] * 25)
svmlab.calibrate(model), svmlab.fit_svr([[0], [1]], [0, 1], svmlab.kernels.RBF())
print({"cvxpy", "pandas", "bokeh"} & set(sys.modules))
import svmlab.sklearn
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "set()\n"
    assert "[sklearn]" in done.stderr
