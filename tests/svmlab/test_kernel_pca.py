import numpy as np
import pytest
from sklearn import decomposition

from svmlab.errors import InputError, NotAKernelError
from svmlab.kernels import RBF, Linear, Polynomial
from svmlab.kernels.impostors import Distance
from svmlab.kernels.strings import Substring
from svmlab.methods.kernel_pca import kernel_pca

X, NEW = np.random.default_rng(0).normal(1, 1, size=(2, 40, 3))


@pytest.mark.parametrize(
    ("kernel", "settings"),
    [
        (Linear(), {"kernel": "linear"}),
        (RBF(0.5), {"kernel": "rbf", "gamma": 0.5}),
        (Polynomial(3, 1, 0.5), {"kernel": "poly", "degree": 3, "coef0": 1, "gamma": 0.5}),
    ],
)
def test_it_agrees_with_scikit_learn(kernel, settings):
    ours, judge = kernel_pca(X, kernel, 3), decomposition.KernelPCA(3, **settings).fit(X)
    signs = np.sign(np.sum(ours.coordinates * judge.transform(X), axis=0))
    assert ours.eigenvalues == pytest.approx(judge.eigenvalues_)
    assert ours.coordinates * signs == pytest.approx(judge.transform(X), abs=1e-8)
    assert ours.transform(NEW) * signs == pytest.approx(judge.transform(NEW), abs=1e-8)


def test_the_linear_kernel_explains_what_ordinary_pca_does():
    expected = decomposition.PCA(2).fit(X).explained_variance_ratio_
    assert kernel_pca(X, Linear()).explained == pytest.approx(expected)


@pytest.mark.parametrize("count", [1, 7])
def test_coinciding_points_have_no_components(count):
    pca = kernel_pca([[0.1, 0.7]] * count, Polynomial(3, 1, 1))
    assert pca.explained.tolist() == [0, 0]
    assert pca.transform([[3, 4]]).tolist() == [[0, 0]]


def test_two_strings_span_one_component():
    coordinates = kernel_pca(["aa", "bb"], Substring(1), 3).coordinates
    assert np.abs(coordinates) == pytest.approx(np.array([[2**0.5, 0, 0]] * 2))


def test_bad_input_is_refused():
    with pytest.raises(NotAKernelError, match="negative eigenvalue"):
        kernel_pca(X, Distance())
    with pytest.raises(InputError, match="components"):
        kernel_pca(X, Linear(), 0)
    with pytest.raises(InputError, match="2,000 points"):
        kernel_pca(np.zeros((2001, 1)), Linear())
