import numpy as np
from sklearn.decomposition import PCA

from svmlab.lessons.projection import principal_plane


def test_agrees_with_scikit_learn_up_to_sign():
    X = np.random.default_rng(0).normal(size=(60, 5)) * [1, 5, 2, 9, 0.1] + 7
    ours, theirs = principal_plane(X, X[:40]), PCA(2).fit(X[:40]).transform(X)
    np.testing.assert_allclose(ours * np.sign(ours[0] * theirs[0]), theirs, atol=1e-9)


def test_points_that_coincide_land_on_the_origin():
    assert not principal_plane(np.ones((4, 3)), np.ones((2, 3))).any()
