import pytest

from app.runtime.cache import SharedCache


def test_a_long_drag_leaves_few_results_behind_and_pushes_nothing_else_out():
    cache = SharedCache(2**30, most_unread=3)
    cache.put("simulation", "slow", 1)
    cache.put("sample", "read again", 1, cheap=True)
    assert cache["sample"]
    for frame in range(100):
        cache.put(f"draft {frame}", frame, 1, cheap=True)
    assert (cache["simulation"], cache["sample"], cache["draft 97"]) == ("slow", "read again", 97)
    with pytest.raises(KeyError):
        cache["draft 96"]
