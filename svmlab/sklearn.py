"""svmlab's classifier as a scikit-learn estimator. It needs the extra `svmlab[sklearn]`.

scikit-learn supplies base classes, input checks and exceptions here, and no mathematics.
"""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import ClassLabels, Floats, Items, as_labels, as_points, as_positive, as_weights
from svmlab.errors import InputError
from svmlab.inputs.conversion import holds_objects
from svmlab.inputs.rounding import constant_columns, precision_of
from svmlab.kernels import RBF, Kernel, Linear, Polynomial, Sigmoid
from svmlab.kernels.base import KernelLike, as_kernel
from svmlab.messages import Message
from svmlab.methods.multiclass import fit_multiclass, pairs, votes
from svmlab.methods.probabilities import calibrate

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.exceptions import ConvergenceWarning, NotFittedError
    from sklearn.utils.metaestimators import available_if
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(Message("needs_sklearn")) from error

KERNEL_NAMES = ("linear", "poly", "rbf", "sigmoid", "precomputed")


@dataclass(frozen=True, eq=False)
class _Precomputed(Kernel):
    """Looks its values up. A point is its row number."""

    K: Floats

    def matrix(self, X: Items, Z: Items) -> Floats:
        return self.K[np.ix_(X[:, 0].astype(np.intp), Z[:, 0].astype(np.intp))]


class SVC(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """One against one, with the arguments and fitted attributes of `sklearn.svm.SVC`.

    `kernel` can also be any svmlab kernel. `model_` is the fitted `MulticlassModel`.
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: str | KernelLike = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        class_weight: str | Mapping[Any, float] | None = None,
        probability: bool = False,
    ) -> None:
        self.C, self.kernel, self.degree, self.gamma, self.coef0 = C, kernel, degree, gamma, coef0
        self.class_weight, self.probability = class_weight, probability

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train. With `kernel="precomputed"`, X is the Gram matrix."""
        self._validate(X, y=y)
        labels = as_labels(y)
        check_classification_targets(labels)
        classes, codes = np.unique(labels, return_inverse=True)
        self.class_weight_ = self._class_weights(classes, codes)
        given = as_weights(sample_weight, len(labels))
        weights = self.class_weight_[codes] * (1.0 if given is None else given)
        kernel = self._kernel(X)
        points = np.arange(len(labels))[:, None] if self._precomputed else X

        self.model_ = fit_multiclass(points, labels, kernel, self.C, weights=weights)
        if not all(machine.converged for machine in self.model_.models):
            warnings.warn(Message("search_not_converged", C=self.C), ConvergenceWarning, 2)
        self.calibrated_ = calibrate(self.model_) if self.probability else None
        self._describe(codes)
        return self

    def decision_function(self, X: Any) -> Floats:
        """The score or, with several classes, each one's votes and less than ⅓ for its scores."""
        scores = self._scores(X)
        count = len(self.classes_)
        if count == 2:
            return scores[:, 0]
        totals = scores @ np.diff(np.eye(count)[np.array(pairs(count))], axis=1)[:, 0]
        return votes(scores, count) + totals / (3 * (np.abs(totals) + 1))

    def predict(self, X: Any) -> ClassLabels:
        """The class with the most votes. A tie gives the smallest label."""
        scores = self._scores(X)
        return self.classes_[votes(scores, len(self.classes_)).argmax(axis=1)]

    @available_if(lambda self: self.probability)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Floats:
        """One column a class, by Platt scaling. The likeliest need not be the predicted one."""
        scores = self._scores(X)
        if self.calibrated_ is None:
            raise NotFittedError(Message("fitted_without_probability"))
        return self.calibrated_.from_scores(scores)

    @available_if(lambda self: self.probability)  # type: ignore[untyped-decorator]
    def predict_log_proba(self, X: Any) -> Floats:
        """The logarithm of `predict_proba`."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    @property
    def coef_(self) -> Floats:
        """w for each pair of classes, under the linear kernel only."""
        check_is_fitted(self)
        return self._sign * np.array([machine.w for machine in self.model_.models])

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise, tags.input_tags.sparse = self._precomputed, not self._precomputed
        return tags

    @property
    def _precomputed(self) -> bool:
        return self.kernel == "precomputed"

    @property
    def _sign(self) -> int:
        """With more than two classes, scikit-learn's positive class is the first of each pair."""
        return 1 if len(self.classes_) == 2 else -1

    def _validate(self, X: Any, **options: Any) -> None:
        """scikit-learn's checks. svmlab goes on with the caller's own X, and adds its own."""
        if not isinstance(self.kernel, str) and holds_objects(X):
            return
        sparse = False if self._precomputed else "csr"
        validate_data(self, X, accept_sparse=sparse, dtype=np.float64, **options)

    def _scores(self, X: Any) -> Floats:
        check_is_fitted(self)
        self._validate(X, reset=False)
        model = self.model_
        if not self._precomputed:
            return model.scores(X)
        return as_points(X)[:, model.support] @ model.coefficients + [m.b for m in model.models]

    def _kernel(self, X: Any) -> Kernel:
        if not isinstance(self.kernel, str):
            return as_kernel(self.kernel)
        points = as_points(X)
        match self.kernel:
            case "linear":
                return Linear()
            case "poly":
                return Polynomial(self.degree, self.coef0, self._gamma(points))
            case "rbf":
                return RBF(self._gamma(points))
            case "sigmoid":
                return Sigmoid(self._gamma(points), self.coef0)
            case "precomputed":
                if points.shape[0] != points.shape[1]:
                    raise InputError("gram_not_square", shape=points.shape)
                return _Precomputed(points.copy())
        raise InputError("unknown_kernel", value=repr(self.kernel), names=", ".join(KERNEL_NAMES))

    def _gamma(self, X: Floats) -> float:
        if not isinstance(self.gamma, str):
            return self.gamma
        if self.gamma not in ("scale", "auto"):
            raise InputError("unknown_gamma", value=repr(self.gamma))
        if self.gamma == "auto":
            return 1 / X.shape[1]
        constant = constant_columns(X.reshape(-1, 1), precision_of(X)).item()
        return 1.0 if constant else 1 / (X.shape[1] * X.var())

    def _class_weights(self, classes: ClassLabels, codes: Any) -> Floats:
        if isinstance(self.class_weight, str) and self.class_weight == "balanced":
            return len(codes) / (len(classes) * np.bincount(codes))
        given, labels = {} if self.class_weight is None else self.class_weight, classes.tolist()
        if not isinstance(given, Mapping):
            raise InputError("unknown_class_weight", value=repr(given))
        # A fold may lack a class. A spare key is a slip only if some class is left without one.
        if (spare := [key for key in given if key not in labels]) and set(labels) - set(given):
            raise InputError(
                "label_matches_nothing", name="class_weight", label=repr(spare[0]), known=labels
            )
        return np.array(
            [as_positive(given.get(c, 1), "class_weight", or_zero=True) for c in labels]
        )

    def _describe(self, codes: Any) -> None:
        """Set the attributes that describe the fit, in scikit-learn's layout."""
        model, order = self.model_, codes[self.model_.support].argsort(kind="stable")
        self.classes_, self.support_ = model.classes, model.support[order]
        self.support_vectors_ = np.empty((0, 0)) if self._precomputed else model._vectors[order]
        own, count = codes[self.support_], len(model.classes)
        self.n_support_ = np.bincount(own, minlength=count)
        self.intercept_ = self._sign * np.array([machine.b for machine in model.models])
        self.dual_coef_ = np.zeros((count - 1, len(own)))  # a row for each other class
        for column, (j, k) in zip(
            self._sign * model.coefficients[order].T, pairs(count), strict=True
        ):
            self.dual_coef_[k - 1, own == j] = column[own == j]
            self.dual_coef_[j, own == k] = column[own == k]
