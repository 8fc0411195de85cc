"""The paper's equations on a case small enough to work out."""

import numpy as np
import pytest
from pytest import approx

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.recommender import Method
from tests.recommender.worlds import world

PAPER, RATINGS = Method("paper"), Method("ratings")
FILMS = [Film(row + 1, f"Film{row}", genres="Horror" if row < 5 else "Romance") for row in range(7)]
REVIEWS = [
    # Mean 4; words in the horror cluster: red, green, blue, black.
    (1, 0, 5, "red green"),
    (1, 1, 2, "blue"),
    (1, 3, 5, "the black"),
    # Mean 3; words there: red, pink. The others are in the other cluster.
    (2, 0, 4, "red"),
    (2, 1, 3, "pink"),
    (2, 2, 3.5, "pink"),
    (2, 3, 1.5, "pink"),
    (2, 5, 3, "green blue"),
    # Mean 2.5; words: grey.
    (3, 0, 1, "grey"),
    (3, 1, 4, "grey"),
    (3, 4, 2.5, "grey"),
]
MINE = {0: (4.5, "Red and green."), 1: (2.5, "blues"), 2: (3.5, "")}  # mean 3.5; words: red, green, blue


@pytest.fixture(scope="module")
def small():
    return world(FILMS, REVIEWS, clusters=2)


def test_similarity_is_the_jaccard_of_word_sets_within_the_cluster(small):
    assert small.taste(MINE, PAPER).closeness([1, 2, 3]) == approx([3 / 4, 1 / 4, 0])


def test_a_prediction_is_the_own_mean_plus_the_neighbours_weighted_deviations(small):
    predictions = small.taste(MINE, PAPER).predict([3])
    assert predictions.stars == approx([3.5 + (3 / 4 * (5 - 4) + 1 / 4 * (1.5 - 3)) / (3 / 4 + 1 / 4)])
    assert not predictions.fallback[0]


@pytest.mark.parametrize("method", [Method("paper", neighbours=1), Method("paper", alpha=0.25)])
def test_neighbours_are_the_top_k_above_alpha(small, method):
    assert small.taste(MINE, method).predict([3]).stars == approx([3.5 + (5 - 4)])


def test_without_a_neighbour_it_falls_back_to_the_own_mean_or_the_overall_one(small):
    predictions = small.taste(MINE, PAPER).predict([4, 5])
    assert predictions.stars == approx([3.5, 3.5]) and predictions.fallback.all()
    assert small.taste({}, PAPER).predict([3]).stars == approx([np.mean([review[2] for review in REVIEWS])])


def test_the_twin_uses_pearson_over_the_films_that_both_rated(small):
    taste = small.taste(MINE, RATINGS)
    assert taste.closeness([1, 2, 3]) == approx([1, 1, -1])
    assert taste.predict([3, 4]).stars == approx([3.5 + (1 - 1.5) / 2, 3.5])
    assert small.taste({0: 4, 1: 4}, RATINGS).closeness([1, 2, 3]) == approx([0, 0, 0])
    assert small.taste({0: 5, 1: 1, 2: 5}, RATINGS).closeness([2]) == approx([3**0.5 / 2])


def test_films_above_the_threshold_are_listed_highest_first(small):
    listed = small.taste(MINE, PAPER).rank().tolist()
    assert listed[0] == 3 and sorted(listed) == [3, 4, 5, 6]
    assert small.taste(MINE, Method("paper", threshold=3.5)).rank().tolist() == [3]


def test_the_explanation_names_the_neighbours(small):
    [explained] = small.taste(MINE, PAPER).explain([3])
    assert explained.kin == [1, 2]
    assert explained.kin_stars == approx(3 / 4 * 5 + 1 / 4 * 1.5)
    assert [value for _, value in explained.terms] == approx([3.5, 0.375])


@pytest.mark.parametrize(
    "settings", [{"name": "magic"}, {"neighbours": 0}, {"alpha": 1}, {"alpha": float("nan")}, {"threshold": 7}]
)
def test_impossible_settings_are_refused(settings):
    with pytest.raises(FilmkinError):
        Method(**settings)
