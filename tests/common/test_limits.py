import pytest

from app.common.limits import told_from, within


def test_both_ends_of_a_tolerance_count():
    assert [within(value, 2, 0.1) for value in (1.8999, 1.9, 2.1, 2.1001)] == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("value", "shown"), [(0.51234, "0.512"), (0.99961, "0.9996"), (1, "1"), (-2.00004, "−2.00004")]
)
def test_a_value_never_rounds_to_a_limit_that_it_misses(value, shown):
    assert told_from(value, 1, -2) == shown
