"""The paper's first three steps."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform

from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.clustering import fit
from filmkin_core.clustering.features import features, jaccard
from filmkin_core.clustering.fit import fit_clusters
from filmkin_core.clustering.linkage import average_linkage, sized_groups
from filmkin_core.errors import FilmkinError


def groups(labels):
    return sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))


def test_jaccard_is_shared_features_over_all_features(four_films):
    expected = squareform([3 / 5, 1 / 6, 0, 1 / 6, 1 / 7, 2 / 5]) + np.eye(4)
    assert jaccard(features(four_films)) == pytest.approx(expected)


def test_jaccard_agrees_with_scipy_on_common_and_rare_features(random_films):
    sets = features(Catalogue.of(random_films(200)))
    np.testing.assert_allclose(1 - jaccard(sets), squareform(pdist(sets.toarray() > 0, "jaccard")), atol=1e-6)


def test_roles_differ_and_films_without_features_are_unlike():
    films = [Film(1, "A", directors="Eastwood"), Film(2, "B", cast="Eastwood"), Film(3, "C"), Film(4, "D")]
    assert jaccard(features(Catalogue.of(films))).tolist() == np.diag([1, 1, 0, 0]).tolist()


def test_heights_are_one_minus_the_mean_similarity_between_the_sides(four_films):
    heights = sorted(average_linkage(jaccard(features(four_films))).height)
    assert heights == pytest.approx([1 - 3 / 5, 1 - 2 / 5, 1 - (1 / 6 + 0 + 1 / 6 + 1 / 7) / 4])


def test_groups_weigh_by_their_sizes():
    similarity = np.array([[1, 0.9, 0.2], [0.9, 1, 0.6], [0.2, 0.6, 1]])
    assert average_linkage(similarity, np.array([3, 1, 1])).height == pytest.approx([0.1, 1 - (3 * 0.2 + 0.6) / 4])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(2, 40), st.integers(1, 8), st.integers(0, 1000))
def test_linkage_agrees_with_scipy(items, wanted, seed):
    distances = np.random.default_rng(seed).random(items * (items - 1) // 2)
    ours, theirs = average_linkage(1 - squareform(distances)), linkage(distances, "average")
    assert sorted(ours.height) == pytest.approx(theirs[:, 2])
    assert groups(ours.cut_into(wanted)) == groups(fcluster(theirs, wanted, "maxclust"))


@pytest.mark.parametrize(
    ("cut", "expected"),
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
def test_the_papers_cuts(four_films, cut, expected):
    assert groups(fit_clusters(four_films, **cut).labels) == expected


def test_the_papers_cuts_of_a_catalogue_too_large_for_one_matrix(random_films, monkeypatch):
    monkeypatch.setattr(fit, "_EXACT", 100)
    films = random_films(300)
    catalogue = Catalogue.of([*films, films[7]._replace(id=300)])
    assert [len(fit_clusters(catalogue, clusters=wanted)) for wanted in (1, 7, 120)] == [1, 7, 120]
    assert [7, 300] in groups(fit_clusters(catalogue, height=0).labels)
    assert np.bincount(fit_clusters(catalogue, height=1).labels).max() <= 150


@pytest.mark.parametrize(
    ("cut", "cause"),
    [
        ({"clusters": 0}, "at least 1"),
        ({"height": 1.5}, "between 0 and 1"),
        ({"height": float("nan")}, "between 0 and 1"),
        ({"clusters": 2, "height": 0.5}, "not both"),
    ],
)
def test_an_impossible_cut_is_refused(four_films, cut, cause):
    with pytest.raises(FilmkinError, match=cause):
        fit_clusters(four_films, **cut)


def test_a_small_piece_joins_the_nearest_that_has_room():
    places = np.array([0, 1, 2, 10, 11, 5.5])
    similarity = 1 - np.abs(places[:, None] - places) / 20
    assert groups(sized_groups(similarity, cut=3, smallest=2, largest=4)) == [[0, 1, 2, 5], [3, 4]]
    assert groups(sized_groups(similarity, cut=3, smallest=2, largest=3)) == [[0, 1, 2], [3, 4, 5]]


def test_a_query_selects_the_cluster_with_the_highest_jaccard(four_films):
    """AB pools Crime, Mann, Pacino, Kilmer and Crowe. C has Crime, Comedy and Black."""
    clusters = fit_clusters(four_films, clusters=3)
    ab, c = clusters.labels[[0, 2]]
    crime = {"genres": [four_films.genres.number("Crime")]}
    assert clusters.select(crime) == c  # 1/3 against 1/5
    assert clusters.select(crime | {"cast": [four_films.cast.number("Pacino")]}) == ab  # 2/5 against 1/4
    assert clusters.select({}) is None
    assert clusters.select({"genres": [-1]}) is None
