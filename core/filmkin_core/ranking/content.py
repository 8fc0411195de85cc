"""Reads a user's history against the catalogue: how much more they watch each kind of film than people in general.

This is a Poisson regression of their viewings on the films' facets, fitted by one sweep of iterative proportional
fitting. The lift of a value is its count among their films over the count to be expected, given the lifts of the facets
before it. So someone who watches only new films is not also taken to love whichever genres are common now.
"""

from typing import NamedTuple

import numpy as np

from filmkin_core.library import NO_DAY, year_of
from filmkin_core.numerics.sparse_rows import SparseRows
from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.features import POPULAR_FILMS, FeatureStore, FilmFeatures
from filmkin_core.prediction.profile import UserProfile

Matrix = np.ndarray | SparseRows  # films × the values of one facet

# A number is shared between the two nearest of these, so that its lift is a piecewise linear curve.
_AGES = 0, 1, 2.5, 5, 10, 17, 27, 40, 55, 80  # years
_LOG_POPULARITIES = -4, -3, -2, -1, 0, 1, 2
_BIASES = -1.2, -0.6, -0.3, 0, 0.3, 0.6  # stars

# In the order of the sweep: the viewings that are added to both counts of each value.
_PRIORS = {
    "age": 1.2,
    "popularity": 1.8,
    "acclaim": 1.8,
    "language": 0.9,
    "genres": 1.8,
    "keywords": 1.2,
    "cluster": 0.6,
}
_STEP = 0.8  # of a facet's lifts that the later ones allow for; a whole step overshoots where a film has several values
_LEAST_COUNT = 1 / 3  # of the prior; dislikes can take no more away
_PEOPLE_PRIOR, _PEOPLE_SMOOTHING = 3, 0.3  # typical viewings, and overlap

_LATEST_FILMS = 40  # a film counts half as much for each so many that came after it
_LASTING_WEIGHT = 0.2  # beside that


class Background:
    """The popular films, and each one's share of typical viewings."""

    def __init__(self, store: FeatureStore, log_popularity: np.ndarray) -> None:
        self.store, self._log_popularity = store, log_popularity
        rows = highest(log_popularity, POPULAR_FILMS)
        self.films = store.features(rows)
        self.share = np.exp(log_popularity[rows]) / np.exp(log_popularity[rows]).sum()
        self._facets, self._people = self._facets_of(self.films), self.films.people.weighted_sum(self.share)
        self._people_overlap = self.films.people.dot(self._people)

    def facets(self, films: FilmFeatures) -> dict[str, Matrix]:
        """All but the age, which depends on when a film is seen."""
        return self._facets if films is self.films else self._facets_of(films)

    def people_overlap(self, films: FilmFeatures) -> np.ndarray:
        """With one typical viewing."""
        return self._people_overlap if films is self.films else films.people.dot(self._people)

    def _facets_of(self, films: FilmFeatures) -> dict[str, Matrix]:
        return {
            "popularity": _spread(self._log_popularity[films.rows], _LOG_POPULARITIES),
            "acclaim": _spread(films.bias, _BIASES),
            "language": SparseRows.one_hot(films.language, len(self.store.catalogue.languages.names)),
            "genres": films.genres,
            "keywords": films.keywords,
            "cluster": SparseRows.one_hot(films.cluster, len(self.store.clusters)),
        }


class Timeline(NamedTuple):
    """When a user saw their films."""

    latest: float  # the year, with its fraction, of their latest viewing
    age: np.ndarray  # of each film when it was seen, in years; NaN if its year is unknown
    recency: np.ndarray  # from 1 for the latest film down to 0
    days: int  # how many the latest films are spread over

    @classmethod
    def of(cls, user: UserProfile) -> "Timeline":
        """Undated films count as the earliest. Without any date, the history ends with the year of its newest film."""
        day, year, now = user.day.clip(max=user.today), user.seen.year, float(year_of(user.today))
        if (day != NO_DAY).any():
            latest = float(year_of(day.max()))
        else:
            latest = min(now, float(year.max() + 1)) if year.any() else now
        age = np.where(day != NO_DAY, year_of(day), latest) - np.where(year > 0, year + 0.5, np.nan)
        ascending = np.sort(day)
        place = (np.searchsorted(ascending, day) + np.searchsorted(ascending, day, "right") + 1) / 2
        recency = 0.5 ** ((len(day) - place) / _LATEST_FILMS)
        return cls(latest, age, recency.astype(np.float32), len(np.unique(ascending[-_LATEST_FILMS:])))


class ContentProfile:
    def __init__(self, background: Background, user: UserProfile, timeline: Timeline) -> None:
        self._background, self._seen, self._latest = background, user.seen, timeline.latest
        self._preference, self._weights = user.preference, user.preference * (_LASTING_WEIGHT + timeline.recency)
        self._people, self._viewings = user.seen.people.weighted_sum(user.preference), user.preference.clip(0).sum()
        self._counts: dict[str, np.ndarray] = {}
        self._log_lifts: dict[str, np.ndarray] = {}
        self._of_popular: dict[str, np.ndarray] = {}

        seen = {"age": _ages(timeline.age), **background.facets(user.seen)}
        share = background.share * (background.films.year <= timeline.latest)
        for name, popular in self._facets(background.films).items():
            observed, expected, prior = _sums(seen[name], self._weights), _sums(popular, share), _PRIORS[name]
            expected = expected * max(0, observed.sum()) / (expected.sum() or 1)
            self._counts[name] = np.maximum(observed + prior, prior * _LEAST_COUNT)
            self._log_lifts[name] = np.log(self._counts[name] / (expected + prior), dtype=np.float32)
            self._of_popular[name] = popular.dot(self._log_lifts[name])
            share = share * np.exp(_STEP * self._of_popular[name])

    def log_lifts(self, films: FilmFeatures) -> dict[str, np.ndarray]:
        """By facet, and for the films' people."""
        if films is self._background.films:
            lifts = self._of_popular
        else:
            lifts = {name: values.dot(self._log_lifts[name]) for name, values in self._facets(films).items()}
        observed, expected = self._people_overlaps(films)
        return {**lifts, "people": np.log(observed / expected)}

    def slopes(self, films: FilmFeatures) -> dict[str, np.ndarray]:
        """Films × seen films, for the facets that single films move: about how much each adds to a lift."""
        keywords = films.keywords.scaled(1 / self._counts["keywords"]).inner(self._seen.keywords)
        cluster = np.equal.outer(films.cluster, self._seen.cluster) / self._counts["cluster"][films.cluster, None]
        people = films.people.inner(self._seen.people) / self._people_overlaps(films)[0][:, None]
        return {
            "genres": films.genres / self._counts["genres"] @ self._seen.genres.T * self._weights,
            "keywords": keywords * self._weights,
            "cluster": cluster * self._weights,
            "people": people * self._preference,
        }

    def _facets(self, films: FilmFeatures) -> dict[str, Matrix]:
        age = np.where(films.year > 0, self._latest - (films.year + 0.5), np.nan)
        return {"age": _ages(age), **self._background.facets(films)}

    def _people_overlaps(self, films: FilmFeatures) -> tuple[np.ndarray, np.ndarray]:
        """With the user's films, and with as many typical ones. Most people are too rare for a lift of their own."""
        usual = self._background.people_overlap(films)
        prior = _PEOPLE_PRIOR * usual + _PEOPLE_SMOOTHING
        return np.maximum(films.people.dot(self._people) + prior, prior * _LEAST_COUNT), self._viewings * usual + prior


def _sums(values: Matrix, weights: np.ndarray) -> np.ndarray:
    return values.weighted_sum(weights) if isinstance(values, SparseRows) else weights.astype(np.float32) @ values


def _ages(ages: np.ndarray) -> np.ndarray:
    return _spread(np.nan_to_num(ages), _AGES) * ~np.isnan(ages)[:, None]


def _spread(numbers: np.ndarray, knots: tuple[float, ...]) -> np.ndarray:
    """Numbers × knots: each number's share of the knots on either side of it."""
    places = np.arange(len(knots), dtype=np.float32)
    return np.maximum(0, 1 - abs(np.interp(numbers, knots, places).astype(np.float32)[:, None] - places))
