"""Small libraries to test on."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.clustering.fit import fit_clusters, fit_paper_clusters
from filmkin_core.library import NO_DAY, History, Library, Opinions
from filmkin_core.prediction.review_text.lexicon import KNOWN_WORDS
from filmkin_core.prediction.review_text.understanding import is_understood
from filmkin_core.recommender import Recommender
from filmkin_core.recommender.fit import fit_recommender
from filmkin_core.text.corpus import Corpus

TODAY = 20_000  # in October 2024
LOOK = ["visually stunning", "gorgeous imagery", "lush photography", "the lighting and colours", "painterly shots"]
PLOT = ["a twisty plot", "the story and its ending", "tight narrative", "what a premise", "the storyline"]


@dataclass
class World:
    library: Library
    recommender: Recommender

    def row(self, title):
        catalogue = self.library.catalogue
        return max(
            (row for row, each in enumerate(catalogue.titles) if each == title), key=catalogue.popularity.__getitem__
        )

    def titles(self, rows):
        return [self.library.catalogue.titles[row] for row in rows]

    def words(self, text):
        return self.library.reviews.vocabulary.numbers(text)

    def history(self, opinions=(), person=None, liked=(), hidden=(), day=TODAY, today=TODAY):
        """From a dict of each film, by row or title, to its stars or to (stars, text). All were seen on one day."""
        films = [self.row(film) if isinstance(film, str) else film for film in opinions]
        said = [each if isinstance(each, tuple) else (each, "") for each in dict(opinions).values()]
        return History(
            person=person,
            film=np.array(films, np.int32),
            rating=np.array([stars for stars, _ in said], np.float32),
            day=np.full(len(films), day, np.int32),
            today=today,
            liked=np.isin(films, liked),
            words=[self.words(text) for _, text in said],
            hidden=np.array(hidden, np.int32),
            not_understood=np.array(films, np.int32)[[not is_understood(text) for _, text in said]],
        )

    def taste(self, opinions=(), *method, **more):
        return self.recommender.taste(self.history(opinions, **more), *method)


def world(films, reviews=(), clusters=None):
    """From rows of (person's id, film's row, stars or None, text), which may end with a day."""
    reviews = sorted(((*review, NO_DAY)[:5] for review in reviews), key=lambda review: review[0])
    ids, rows, stars, texts, days = zip(*reviews, strict=True) if reviews else [()] * 5
    people, person = np.unique(np.array(ids, np.int64), return_inverse=True)
    corpus, film = Corpus.of([*texts, *(each.overview for each in films), KNOWN_WORDS]), np.array(rows, np.int32)
    text = np.array([number if each else -1 for number, each in enumerate(texts)], np.int32)
    days = np.array(days, np.int32)
    opinions = Opinions(people, person.astype(np.int32), film, np.array(stars, np.float32), days, text)
    catalogue = Catalogue.of(films, np.bincount(film, minlength=len(films)))
    library = Library(catalogue, opinions, corpus.part(0, len(texts)), corpus.part(len(texts), len(corpus) - 1))
    clustered = fit_paper_clusters(catalogue, clusters) if clusters else fit_clusters(library)
    return World(library, fit_recommender(library, clustered, TODAY))


def shelf(count, **facts):
    """Even rows are horror and odd ones romance. Each has a name that no other title starts with."""
    kinds = [("Horror", "Monster"), ("Romance", "Wedding")]
    return [
        Film(
            row + 1,
            f"Film{row}",
            year=1980 + row % 40,
            genres=genre,
            keywords=keyword,
            directors=f"D{row // 4}{genre}",
            **facts,
        )
        for row in range(count)
        for genre, keyword in [kinds[row % 2]]
    ]


def camp_reviews(films=60, people=80, each=25, seed=0):
    """Even people love horror and odd ones romance. Apart from that, half care for the look and half for the plot.

    Films whose row is a multiple of 3 please those who care for the look, which no credit tells.
    """
    random, reviews = np.random.default_rng(seed), []
    for person in range(people):
        for_look = person % 4 < 2
        for film in random.choice(films, each, replace=False).tolist():
            stars = 3.25 + (0.8 if film % 2 == person % 2 else -0.8) + (0.7 if (film % 3 == 0) == for_look else -0.7)
            stars = np.clip(round(2 * (stars + random.normal(0, 0.4))) / 2, 0.5, 5)
            reviews.append((person + 1, film, stars, random.choice(LOOK if for_look else PLOT)))
    return reviews


@cache
def camps():
    return world(shelf(60), camp_reviews())
