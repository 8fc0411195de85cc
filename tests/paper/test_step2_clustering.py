import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from filmkin_core.paper.step1_film_similarity import film_similarity
from filmkin_core.paper.step2_clustering import average_linkage, cluster_films, cut
from tests.clustering.films import FOUR_FILMS, groups


def test_heights_are_one_minus_the_mean_similarity_between_the_sides():
    heights = sorted(average_linkage(film_similarity(FOUR_FILMS)).heights)
    assert heights == pytest.approx([1 - 3 / 5, 1 - 2 / 5, 1 - (1 / 6 + 0 + 1 / 6 + 1 / 7) / 4])


def test_groups_weigh_by_their_sizes():
    similarity = np.array([[1, 0.9, 0.2], [0.9, 1, 0.6], [0.2, 0.6, 1]])
    assert average_linkage(similarity, np.array([3, 1, 1])).heights == pytest.approx([0.1, 1 - (3 * 0.2 + 0.6) / 4])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(2, 40), st.integers(1, 8), st.integers(0, 1000))
def test_linkage_agrees_with_scipy(items, wanted, seed):
    distances = np.random.default_rng(seed).random(items * (items - 1) // 2)
    ours, theirs = average_linkage(1 - squareform(distances)), linkage(distances, "average")
    assert sorted(ours.heights) == pytest.approx(theirs[:, 2])
    assert groups(cut(ours, wanted, None)) == groups(fcluster(theirs, wanted, "maxclust"))


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ({"clusters": 1}, [[0, 1, 2, 3]]),
        ({"clusters": 2}, [[0, 1], [2, 3]]),
        ({"clusters": 3}, [[0, 1], [2], [3]]),
        ({"clusters": 9}, [[0], [1], [2], [3]]),
        ({"height": 0.3}, [[0], [1], [2], [3]]),
        ({"height": 0.4}, [[0, 1], [2], [3]]),
        ({"height": 0.7}, [[0, 1], [2, 3]]),
        ({"height": 1.0}, [[0, 1], [2, 3]]),  # lowered, since one cluster would hold most of the films
    ],
)
def test_the_papers_cuts(where, expected):
    assert groups(cluster_films(film_similarity(FOUR_FILMS), **where)) == expected
