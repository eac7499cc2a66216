import numpy as np
import pytest

from svmlab import InputError
from svmlab.lessons.cost import gram_bytes, measure_fit


def test_gram_bytes_is_the_size_of_the_array():
    assert gram_bytes(300) == np.zeros((300, 300)).nbytes


def test_support_vectors_grow_with_noisy_data_and_not_with_clean():
    for n in (200, 800):
        assert measure_fit(n).support_count > n / 2
        assert measure_fit(n, noisy=False).support_count < 30


def test_even_the_quickest_fit_has_a_time():
    assert measure_fit(2, noisy=False).seconds > 0


@pytest.mark.parametrize("n", [1, 10_001, 2.5])
def test_a_size_out_of_range_is_refused(n):
    with pytest.raises(InputError):
        measure_fit(n)
