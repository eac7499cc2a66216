import itertools

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from app.chapters.feature_maps.bowl import REACH
from app.chapters.feature_maps.conics import FEATURES, SHAPES, C, Conics, examples
from app.chapters.feature_maps.feature_count import FeatureCount, memory
from app.chapters.feature_maps.feature_lift import DATA, LABELS, FeatureLift
from app.common import palette
from app.common.scene import clip
from svmlab import Line


def test_the_default_plane_separates_but_not_before_the_lift():
    assert FeatureLift().frame().readouts["mistakes"] == 0
    flat = FeatureLift(lift=0, height=1, slope1=1).frame()
    assert flat.summary.key == "flat"
    assert flat.readouts["mistakes"] > 0
    assert np.concatenate(flat.data["boundary"]["xs"]) == pytest.approx(-1)


def test_a_sloping_plane_cuts_the_circle_of_the_text():
    frame = FeatureLift(height=1, slope1=1.2, slope2=-1.6).frame()
    assert [*frame.readouts["centre"], frame.readouts["radius"]] == pytest.approx(
        [0.6, -0.8, 2**0.5]
    )
    x1, x2 = (np.concatenate(frame.data["boundary"][column]) for column in ("xs", "ys"))
    assert np.hypot(x1 - 0.6, x2 + 0.8) == pytest.approx(2**0.5, abs=0.002)


def test_no_level_plane_separates_the_off_centre_data():
    heights = (DATA["off_centre"] ** 2).sum(axis=1)
    assert heights[LABELS > 0].max() > heights[LABELS < 0].min()


@pytest.mark.parametrize("data", DATA)
def test_the_button_places_scikit_learns_plane_and_solves_no_challenge(data):
    X, changes = DATA[data], FeatureLift(data=data, lift=3).solve()
    judge = SVC(kernel="linear", C=1e6, tol=1e-8).fit(np.c_[X, (X**2).sum(axis=1)], LABELS)
    expected = np.append(judge.coef_[0, :2], judge.intercept_) / -judge.coef_[0, 2]
    plane = [changes[name] for name in ("slope1", "slope2", "height")]
    assert plane == pytest.approx(expected, abs=0.006)
    frame = FeatureLift(data=data, **changes).frame()
    assert (frame.readouts["mistakes"], frame.solved) == (0, [])


@pytest.mark.parametrize("height", [0, -1])
def test_a_plane_that_misses_the_bowl_has_no_circle(height):
    frame = FeatureLift(height=height).frame()
    assert frame.summary.key == "misses"
    assert "radius" not in frame.readouts


def test_the_scene_stays_in_view_and_is_coloured_for_its_side_of_the_plane():
    for height, slope1, slope2 in itertools.product((-1, 6), (-3, 0, 3), (-3, 0.4)):
        scene = FeatureLift(height=height, slope1=slope1, slope2=slope2).frame().scenes["space"]
        *normal, offset = scene["divider"]
        assert all(np.linalg.norm(word[:3]) <= REACH for word in scene["words"])
        for group in scene["groups"]:
            assert np.linalg.norm(group["corners"], axis=1).max() <= REACH + 1e-9
            if group["alpha"] and "marker" not in group:
                under = group["corners"] @ normal + offset
                assert group["fill"] == palette.POSITIVE or under.max() < 1e-9
                assert group["fill"] == palette.NEGATIVE or under.min() > -1e-9


def test_clipping_a_face_shares_out_its_area():
    square = np.array([[(0, 0, 0), (2, 0, 0), (2, 2, 0), (0, 2, 0)]], dtype=float)
    for offset, corner in ((-1, 0.5), (-2, 2)):
        (large,), (small,) = (clip(square, Line((1, 1, 0), offset).scaled(k)) for k in (1, -1))
        areas = [ConvexHull(part[:, :2]).volume for part in (small, large)]
        assert areas == pytest.approx([corner, 4 - corner])


@pytest.mark.parametrize("shape", SHAPES)
def test_five_features_fit_every_shape(shape):
    assert Conics(shape=shape).frame().readouts["mistakes"] == 0


def test_the_learnt_equation_is_scikit_learns():
    X, y = examples("ellipse")
    squares = PolynomialFeatures((2, 2), include_bias=False).fit_transform(X)
    judge = SVC(kernel="linear", C=C, tol=1e-8).fit(squares, y)
    readouts = Conics(features=["x2x2", "x1x1", "x1x2"]).frame().readouts
    assert readouts["mistakes"] == 0
    for weight, name in zip(judge.coef_[0], list(FEATURES.values())[2:], strict=True):
        assert rf"{weight:+.3g}\,{name}" in readouts["equation"]


def test_the_ellipse_needs_the_product():
    assert Conics(features=["x1", "x2", "x1x1", "x2x2"]).frame().readouts["mistakes"] >= 5


def test_the_parabola_is_a_true_one_only_when_it_has_to_be():
    curves = [Conics(shape="parabola", features=f).frame() for f in ([*FEATURES], ["x2", "x1x1"])]
    assert [f.readouts["curve"].key for f in curves] == ["kinds.ellipse", "kinds.parabola"]
    assert curves[1].readouts["mistakes"] == 0


def test_no_features_is_explained_and_keeps_the_points():
    frame = Conics(features=[]).frame()
    assert frame.error.key == "no_features"
    assert len(frame.data["points_positive"]["x"])


def test_the_counts_of_the_text():
    expected = {"count": 80_931_144, "one_example": "647 MB", "all_examples": "38.8 TB"}
    assert FeatureCount().frame().readouts == expected
    listing = FeatureCount(coordinates=2, degree=2).frame().readouts["listing"]
    assert listing == "x₁, x₂, x₁², x₁x₂, x₂²"


@pytest.mark.parametrize(("n", "d"), [(1, 1), (2, 3), (2, 6), (57, 3)])
def test_the_count_is_scikit_learns(n, d):
    judge = PolynomialFeatures(d, include_bias=False).fit(np.zeros((1, n)))
    count = FeatureCount(coordinates=n, degree=d).frame().readouts["count"]
    assert count == judge.n_output_features_


def test_memory_rounds_up_into_the_next_unit():
    assert [memory(1), memory(124_999)] == ["8 B", "1 MB"]


@pytest.mark.parametrize(("height", "slope1", "slope2"), [(-1, 1.2, 1.6), (-0.05, 0.2, 0.4)])
def test_a_plane_that_only_touches_the_bowl_cuts_no_circle(height, slope1, slope2):
    assert FeatureLift(height=height, slope1=slope1, slope2=slope2).frame().summary.key == "misses"
