import numpy as np
import pytest

from filmkin_core.catalogue import Film
from filmkin_core.clustering.similarity import FilmSimilarity
from tests.clustering.films import library_of, random_films

PLAIN = Film(0, "Plain", year=1990, genres="Drama", votes=1000, countries="France", languages="French")


def first_to_the_others(films, likes=(), accounts=()):
    similarity = FilmSimilarity(library_of([*films, *random_films(20)], likes, accounts))
    return similarity.among(np.arange(len(films)))[0, 1:]


@pytest.mark.parametrize(
    "facts",
    [
        {"overview": "A shark hunts swimmers."},
        {"keywords": "heist"},
        {"directors": "Varda"},
        {"writers": "Duras"},
        {"cast": "Moreau"},
        {"genres": "Drama|Mystery"},
        {"year": 1960},
        {"votes": 500_000},
        {"countries": "Japan"},
        {"languages": "Japanese"},
    ],
    ids=lambda facts: next(iter(facts)),
)
def test_each_fact_makes_films_more_alike(facts):
    sharing, plain = first_to_the_others([PLAIN._replace(**facts), PLAIN._replace(**facts), PLAIN])
    assert sharing > 1.02 * plain


def test_the_same_fans_make_films_more_alike_unless_they_are_accounts_or_few():
    def lead(people, accounts=()):
        likes = [(person, film) for person in range(people) for film in (0, 1)]
        likes += [(person + people, 2) for person in range(people)]
        sharing, other = first_to_the_others([PLAIN] * 3, likes, accounts)
        return sharing / other

    assert lead(30) > 2
    assert lead(30, accounts=list(range(60))) == lead(4) == pytest.approx(1)


def test_a_defining_genre_counts_for_more_than_others():
    genres = ["Horror|Mystery", "Horror|Thriller", "Mystery|Thriller"]
    films = [PLAIN._replace(genres=each) for each in genres] + [PLAIN._replace(genres="Mystery")] * 3
    assert first_to_the_others(films)[0] > 1.3 * first_to_the_others(films)[1]


def test_era_and_popularity_alone_make_no_likeness():
    assert first_to_the_others([PLAIN, PLAIN._replace(genres="Western")]) == [0]
