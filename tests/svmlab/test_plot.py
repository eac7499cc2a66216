import numpy as np
import pandas as pd
import pytest
from bokeh.embed import json_item
from numpy.testing import assert_allclose, assert_array_equal

from svmlab import InputError, datasets, fit, fit_multiclass, plot
from svmlab.kernels import RBF


def layers(picture):
    return {item.label.value: item.renderers[0].data_source.data for item in picture.legend.items}


def test_the_lines_are_where_the_scores_say():
    X, y = datasets.moons(60)
    model = fit(pd.DataFrame(X, columns=["a", "b"]), y, RBF(), 10)
    picture = plot(model)
    drawn = layers(picture)
    for name, level in ("boundary", 0), ("margin", 1):
        path = np.column_stack([np.concatenate(drawn[name][axis]) for axis in ("xs", "ys")])
        assert_allclose(abs(model.decision_function(path)), level, atol=0.01)
    assert sorted(drawn["support vectors"]["x"]) == sorted(X[model.support, 0])
    assert (picture.xaxis.axis_label, picture.yaxis.axis_label) == ("a", "b")
    assert json_item(picture)["doc"]["roots"]


@pytest.mark.parametrize("scheme", ["one-vs-one", "one-vs-rest"])
def test_each_class_has_its_points_and_its_region(scheme):
    X, y = datasets.penguins().X[:, :2], datasets.penguins().y
    model = fit_multiclass(X, y, scheme=scheme)
    picture = plot(model)
    for label in model.classes:
        assert_array_equal(layers(picture)[label]["y"], X[y == label, 1])
    lower_right = picture.renderers[0].data_source.data["image"][0][0, -1]
    assert model.classes[lower_right] == "Gentoo"  # long, shallow bills


def test_only_a_classifier_in_the_plane_can_be_drawn():
    with pytest.raises(InputError, match="two features"):
        plot(fit([[0], [1]], [0, 1]))
    with pytest.raises(InputError, match="classifier"):
        plot(RBF())
