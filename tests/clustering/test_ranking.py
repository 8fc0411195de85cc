import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.numerics.top_k import contenders, highest


@settings(derandomize=True)
@given(st.lists(st.integers(0, 5), max_size=12), st.integers(-1, 14))
def test_the_highest_are_the_start_of_a_stable_sort(scores, limit):
    order = sorted(range(len(scores)), key=lambda place: -scores[place])
    assert highest(np.array(scores), limit).tolist() == order[: max(limit, 0)]


def test_all_that_tie_for_the_last_place_contend():
    assert contenders(np.array([2, 1, 3, 2]), 2).tolist() == [0, 2, 3]
