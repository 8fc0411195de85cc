"""Small catalogues for the tests of clustering and of the paper's first steps."""

import random

import numpy as np

from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.clustering.fit import fit_clusters
from filmkin_core.library import NO_DAY, Library, Opinions
from filmkin_core.text.corpus import Corpus

GENRES = ["Action", "Comedy", "Crime", "Drama", "Fantasy", "Horror", "Romance", "Western"]


def random_films(count, credited=1.0, seed=0):
    """Films with random genres and years. The given share of them also have people."""
    draw = random.Random(seed)

    def people(role, most, pool):
        return "|".join(f"{role} {draw.randrange(pool + 1)}" for _ in range(draw.randint(1, most)))

    films = []
    for row in range(count):
        genres = "|".join(draw.sample(GENRES, draw.randint(1, 3)))
        film = Film(row, f"No. {row}", year=draw.randint(1950, 2020), genres=genres, votes=draw.randint(1, 10_000))
        if draw.random() < credited:
            film = film._replace(directors=people("Director", 1, count // 4), cast=people("Actor", 8, count))
        films.append(film)
    return films


def library_of(films, likes=(), accounts=()):
    """`likes` are pairs of a person's id and a film's row."""
    ids, rows = np.array(sorted(set(likes)), np.int32).reshape(-1, 2).T
    people, person = np.unique(ids, return_inverse=True)
    stars, days, texts = np.full(len(rows), 5, np.float32), np.full(len(rows), NO_DAY), np.full(len(rows), -1)
    overviews = Corpus.of(film.overview for film in films)
    catalogue = Catalogue.of(films, np.bincount(rows, minlength=len(films)))
    opinions = Opinions(people, person, rows, stars, days, texts)
    return Library(catalogue, opinions, overviews.part(0, 0), overviews, np.array(accounts, int))


def clusters_of(films, likes=(), accounts=(), previous=None):
    return fit_clusters(library_of(films, likes, accounts), previous)


def groups(labels):
    return sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))


# Small enough to work out on paper. Jaccard: AB 3/5, AC 1/6, AD 0, BC 1/6, BD 1/7, CD 2/5.
FOUR_FILMS = Catalogue.of(
    [
        Film(1, "A", genres="Crime", directors="Mann", cast="Pacino|Kilmer", votes=10),
        Film(2, "B", genres="Crime", directors="Mann", cast="Pacino|Crowe", votes=40),
        Film(3, "C", genres="Crime|Comedy", directors="Black", votes=5),
        Film(4, "D", genres="Comedy", directors="Black", cast="Crowe|Gosling", votes=1),
    ]
)
