import math

import numpy as np
import pytest

import svmlab
from svmlab.lessons.capacity import relative_margin


@pytest.mark.parametrize("scale", [0.01, 1, 100])
def test_relative_margin_ignores_scale(scale):
    model = svmlab.fit(scale * np.array([(3, 4), (-3, 4)]), [1, -1], C=math.inf)
    assert relative_margin(model) == pytest.approx(3 / 5)


def test_points_all_at_the_origin_have_no_finite_margin():
    assert relative_margin(svmlab.fit(np.zeros((2, 2)), [1, -1])) == math.inf
