import random

import numpy as np
import pytest

from filmkin_core.catalogue import Film
from tests.clustering.films import clusters_of, groups, random_films

FILMS = random_films(600)


def random_likes(count, seed):
    draw = random.Random(seed)
    return [(draw.randrange(200), draw.randrange(500)) for _ in range(count)]


LIKES = random_likes(6000, seed=0)


@pytest.fixture(scope="module")
def before():
    return clusters_of(FILMS[:595], LIKES)


def test_a_few_more_films_and_reviews_move_no_film_and_change_few_names(before):
    after = clusters_of(FILMS, LIKES + random_likes(300, seed=1), previous=before)
    assert groups(after.labels[:595]) == groups(before.labels)
    assert np.isin(before.names, after.names).mean() >= 0.85


def test_a_new_or_corrected_film_joins_its_like():
    series = [
        Film(900 + n, "Ash", year=1981 + n, genres="Horror", directors="Raimi", cast="Campbell") for n in range(8)
    ]
    before = clusters_of(FILMS + series[:6])
    corrected = series[6]._replace(id=0)
    after = clusters_of([corrected, *FILMS[1:], *series[:6], series[7]], previous=before)
    assert before.labels[0] != before.labels[-1]
    assert after.labels[0] == after.labels[-1] == after.labels[-2]


def test_the_result_is_the_same_however_many_builds_came_between(before):
    between = clusters_of(FILMS[:598], LIKES, previous=before)
    assert groups(clusters_of(FILMS, LIKES, previous=between).labels) == groups(
        clusters_of(FILMS, LIKES, previous=before).labels
    )


@pytest.mark.parametrize(("films", "likes"), [(random_films(700), LIKES), (FILMS[:595], random_likes(12_000, seed=2))])
def test_a_large_change_is_clustered_afresh(before, films, likes):
    assert groups(clusters_of(films, likes, previous=before).labels) == groups(clusters_of(films, likes).labels)


def test_accounts_move_no_film_even_in_a_fresh_build(before):
    theirs = [(account, film) for account in range(900, 905) for film in range(200)]
    after = clusters_of(FILMS[:595], LIKES + theirs, accounts=list(range(900, 905)))
    assert groups(after.labels) == groups(before.labels)
