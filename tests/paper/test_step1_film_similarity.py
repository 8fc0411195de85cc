import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.paper.step1_film_similarity import feature_sets, film_similarity, jaccard
from tests.clustering.films import FOUR_FILMS, random_films


def test_jaccard_is_shared_features_over_all_features():
    expected = squareform([3 / 5, 1 / 6, 0, 1 / 6, 1 / 7, 2 / 5]) + np.eye(4)
    assert film_similarity(FOUR_FILMS) == pytest.approx(expected)


def test_jaccard_agrees_with_scipy_on_common_and_rare_features():
    sets = feature_sets(Catalogue.of(random_films(200)))
    np.testing.assert_allclose(1 - jaccard(sets), squareform(pdist(sets.toarray() > 0, "jaccard")), atol=1e-6)


def test_roles_differ_and_films_without_features_are_unlike():
    films = [Film(1, "A", directors="Eastwood"), Film(2, "B", cast="Eastwood"), Film(3, "C"), Film(4, "D")]
    assert film_similarity(Catalogue.of(films)).tolist() == np.diag([1, 1, 0, 0]).tolist()
