import numpy as np
import pytest

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering import fit
from filmkin_core.clustering.fit import fit_paper_clusters
from filmkin_core.clustering.linkage import sized_groups
from filmkin_core.clustering.sizes import SizeRules
from filmkin_core.errors import FilmkinError
from tests.clustering.films import FOUR_FILMS, groups, random_films


@pytest.mark.parametrize("cut", [{"clusters": 2}, {"height": 0.7}])
def test_the_papers_cuts_ignore_the_size_rules(cut):
    assert groups(fit_paper_clusters(FOUR_FILMS, **cut).labels) == [[0, 1], [2, 3]]


def test_the_papers_cuts_of_a_catalogue_too_large_for_one_matrix(monkeypatch):
    monkeypatch.setattr(fit, "_EXACT_UP_TO", 100)
    films = random_films(300)
    catalogue = Catalogue.of([*films, films[7]._replace(id=300)])
    assert [len(fit_paper_clusters(catalogue, clusters=wanted)) for wanted in (1, 7, 120)] == [1, 7, 120]
    assert [7, 300] in groups(fit_paper_clusters(catalogue, height=0).labels)
    assert np.bincount(fit_paper_clusters(catalogue, height=1).labels).max() <= 150


@pytest.mark.parametrize(
    ("cut", "cause"),
    [
        ({"clusters": 0}, "at least 1"),
        ({"height": 1.5}, "between 0 and 1"),
        ({"height": float("nan")}, "between 0 and 1"),
        ({"clusters": 2, "height": 0.5}, "not both"),
    ],
)
def test_an_impossible_cut_is_refused(cut, cause):
    with pytest.raises(FilmkinError, match=cause):
        fit_paper_clusters(FOUR_FILMS, **cut)


def test_a_small_piece_joins_the_nearest_that_has_room():
    places = np.array([0, 1, 2, 10, 11, 5.5])
    similarity = 1 - np.abs(places[:, None] - places) / 20
    assert groups(sized_groups(similarity, SizeRules(cut=3, smallest=2, largest=4))) == [[0, 1, 2, 5], [3, 4]]
    assert groups(sized_groups(similarity, SizeRules(cut=3, smallest=2, largest=3))) == [[0, 1, 2], [3, 4, 5]]


def test_an_item_left_among_others_unlike_it_moves():
    similarity = np.full((9, 9), 0.01)
    similarity[:3, :3] = similarity[3:6, 3:6] = 0.9
    similarity[:3, 3:6] = similarity[3:6, :3] = 0.6  # these six merge before the stray can join the first three
    similarity[8, :3] = similarity[:3, 8] = 0.3
    similarity[6:, 6:] = 0.1
    similarity[6, 7] = similarity[7, 6] = 0.9
    similarity[8, 6:8] = similarity[6:8, 8] = 0.14
    similarity[8, 3:6] = similarity[3:6, 8] = -0.1
    assert groups(sized_groups(similarity, SizeRules(cut=3, smallest=2, largest=4))) == [
        [0, 1, 2, 8],
        [3, 4, 5],
        [6, 7],
    ]
