"""svmlab against scikit-learn's SVC at its default settings: `python -m benchmarks.solvers`."""

import sys
from collections import deque
from functools import partial
from itertools import product
from statistics import geometric_mean

import numpy as np
from sklearn.datasets import load_breast_cancer, make_moons
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

import svmlab
from benchmarks.timing import best_times, report
from svmlab.arrays import ClassLabels, Floats
from svmlab.datasets import spambase
from svmlab.datasets.digits import DigitSet
from svmlab.kernels import RBF, Linear, Polynomial

KERNELS = {"linear": Linear(), "poly": Polynomial(3, 1.0, 1.0), "rbf": RBF(1.0)}
moons = partial(make_moons, noise=0.25, random_state=0)


def svc(kernel: str, C: float) -> SVC:
    """scikit-learn's counterpart of `KERNELS[kernel]`."""
    return SVC(kernel=kernel, C=C, degree=3, coef0=1.0, gamma=1.0)


def show(name: str, ours: float, theirs: float) -> None:
    print(f"    {name:<36} svmlab {ours * 1e3:8.2f} ms   scikit-learn {theirs * 1e3:9.2f} ms")


def drag(C: float, moves: int = 10) -> bool:
    """Drag a free support vector among 200 points; refit and draw a 128×128 field each move."""
    X, y = moons(200)
    first = svmlab.fit(X, y, KERNELS["rbf"], C)
    held = np.flatnonzero((first.alpha > 0) & (first.alpha < C))[0]
    path = np.repeat(X[None], moves, axis=0)
    path[:, held] += np.outer(np.arange(1, moves + 1), [0.03, 0.02])
    xs, ys = np.linspace(-2, 3, 128), np.linspace(-2, 2, 128)
    grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)

    def with_svmlab() -> None:
        model = first
        for points in path:
            model = svmlab.fit(points, y, KERNELS["rbf"], C, start=model)
            model.decision_grid(xs, ys)

    def with_svc() -> None:
        for points in path:
            svc("rbf", C).fit(points, y).decision_function(grid)

    ours, theirs = best_times(with_svmlab, with_svc, repeats=25, budget=10)
    show("one move", ours / moves, theirs / moves)
    return report(f"Drag update, C = {C:g}: speed-up", theirs / ours, at_least=25)


def unscaled() -> bool:
    """Columns whose scales differ by a factor of 100,000."""
    X, y = load_breast_cancer(return_X_y=True)
    ours, theirs = best_times(lambda: svmlab.fit(X, y, C=100), lambda: svc("linear", 100).fit(X, y))
    show("one fit", ours, theirs)
    return report("Unscaled breast cancer, linear, C = 100: speed-up", theirs / ours, at_least=100)


def cold_fits() -> bool:
    """Ordinary problems, on which compiled code is at its best."""
    ratios = []
    for n, kernel, C in product((200, 2000), KERNELS, (1.0, 100.0)):
        X, y = moons(n)
        ours, theirs = best_times(
            partial(svmlab.fit, X, y, KERNELS[kernel], C), partial(svc(kernel, C).fit, X, y)
        )
        show(f"{n} points, {kernel}, C = {C:g}", ours, theirs)
        ratios.append(ours / theirs)
    return report("Cold fits: time taken, geometric mean", geometric_mean(ratios), at_most=1.5)


def odd_against_even(*digits: int) -> tuple[Floats, ClassLabels]:
    """500 images of each digit, with pixels from 0 to 1."""
    chosen = DigitSet(digits)
    return chosen.images().reshape(len(chosen), -1) / 255, chosen.labels() % 2


def real_fit(name: str, X: Floats, y: ClassLabels, kernel: str = "rbf", C: float = 1.0) -> float:
    """svmlab's time over scikit-learn's, with the latter's default γ. Both must agree."""
    ours_kernel = RBF(1 / (X.shape[1] * X.var())) if kernel == "rbf" else Linear()
    models, reference = deque[svmlab.Model](maxlen=1), SVC(kernel=kernel, C=C)
    ours, theirs = best_times(
        lambda: models.append(svmlab.fit(X, y, ours_kernel, C)), partial(reference.fit, X, y)
    )
    show(name, ours, theirs)
    model, sample = models[0], X[::10]
    apart = np.abs(model.decision_function(sample) - reference.decision_function(sample))
    print(f"        KKT gap {model.kkt_gap:.0e}; median difference in score {np.median(apart):.0e}")
    if not (model.kkt_gap < 1e-9 and np.median(apart) < 1e-2):
        sys.exit(f"{name}: the answer is not exact")
    return ours / theirs


def real_fits() -> bool:
    """Cold fits on standardized Spambase and on handwritten digits."""
    emails = spambase()
    X, y = (emails.X - emails.X.mean(axis=0)) / emails.X.std(axis=0), emails.y
    ratios = [
        real_fit("Spambase, rbf, C = 1", X, y),
        real_fit("Spambase, rbf, C = 100", X, y, C=100.0),
        real_fit("Spambase, linear, C = 1", X, y, "linear"),
        real_fit("1,000 digits, 4 against 9", *odd_against_even(4, 9)),
        real_fit("5,000 digits, odd against even", *odd_against_even(*range(10))),
    ]
    mean = report("Real data: time taken, geometric mean", geometric_mean(ratios), at_most=1)
    return report("5,000 digits: time taken", ratios[-1], at_most=0.7) and mean


def grid_search() -> bool:
    """A 9×9 grid of γ and C with 5 folds on 200 points."""
    X, y = moons(200)
    gammas, Cs = np.logspace(-2, 2, 9), np.logspace(-1, 3, 9)
    folds = svmlab.stratified_folds(y, 5)
    ours_run = partial(svmlab.cross_validate, X, y, [RBF(g) for g in gammas], Cs, folds)
    search = GridSearchCV(SVC(), {"C": Cs, "gamma": gammas}, cv=PredefinedSplit(folds), refit=False)
    ours, theirs = best_times(ours_run, partial(search.fit, X, y), budget=6.0)
    show("the whole grid", ours, theirs)
    differences = np.abs(ours_run() - search.cv_results_["mean_test_score"].reshape(9, 9).T)
    print(
        f"    equal accuracy in {(differences < 1e-9).sum()} of 81 cells;"
        f" the largest difference is {differences.max() * len(y):.0f} of {len(y)} points"
    )
    return report("Cross-validation grid: speed-up", theirs / ours, at_least=3.5)


if __name__ == "__main__":
    met = [drag(1.0), drag(100.0), unscaled(), cold_fits(), real_fits(), grid_search()]
    sys.exit(not all(met))
