import math

import numpy as np
import pytest
from scipy.spatial import ConvexHull

import svmlab
from svmlab.lessons.polygons import allowed_weights, convex_hull


@pytest.mark.parametrize("seed", range(5))
def test_the_hull_agrees_with_qhull(seed):
    X = np.random.default_rng(seed).integers(0, 8, (25, 2))
    expected = X[ConvexHull(X).vertices].tolist()
    first = expected.index(min(expected))
    assert convex_hull(X).tolist() == expected[first:] + expected[:first]


def test_flat_hulls():
    assert convex_hull([(1, 1)] * 3).tolist() == [[1, 1]]
    assert convex_hull([(1, 1), (2, 2), (0, 0)]).tolist() == [[0, 0], [2, 2]]


@pytest.mark.parametrize("seed", range(5))
def test_the_allowed_w_nearest_to_the_origin_is_the_svm(seed):
    X, y = svmlab.datasets.blobs(20, noise=0, seed=seed)
    corners = allowed_weights(X, y, limit=10)
    sides = np.roll(corners, -1, axis=0) - corners
    shares = np.clip(-(corners * sides).sum(axis=1) / (sides**2).sum(axis=1), 0, 1)
    nearest = min(corners + shares[:, None] * sides, key=np.linalg.norm)
    assert nearest == pytest.approx(svmlab.fit(X, y, C=math.inf).w, abs=1e-6)


def test_overlapping_classes_allow_no_w():
    assert len(allowed_weights([(0, 0), (1, 1), (2, 2)], [1, -1, 1], limit=10)) == 0


def test_points_must_lie_in_the_plane():
    with pytest.raises(svmlab.InputError):
        convex_hull([(1, 2, 3)])
