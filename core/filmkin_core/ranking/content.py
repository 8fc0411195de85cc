"""Content-based filtering: how far a film's facts overlap with a weighted sum of other films' (a Rocchio profile)."""

import numpy as np

from filmkin_core.numerics.linalg import smoothed
from filmkin_core.prediction.features import FeatureStore, FilmFeatures

_FIRST_YEAR, _YEARS = 1870, 230
_NEAR_YEARS = np.exp(-abs(np.arange(-8, 9)) / 1.2)  # how much a film counts for the years around its own


class ContentProfile:
    def __init__(self, store: FeatureStore, films: FilmFeatures, weights: np.ndarray) -> None:
        self._genres = weights.astype(np.float32) @ films.genres
        self._keywords, self._people = films.keywords.weighted_sum(weights), films.people.weighted_sum(weights)
        self._clusters = np.bincount(films.cluster, weights, len(store.clusters))
        self._languages = np.bincount(films.language + 1, weights, len(store.catalogue.languages.names) + 1)
        self._years = smoothed(np.bincount(_year_places(films), weights * (films.year > 0), _YEARS), _NEAR_YEARS)

    def overlaps(self, films: FilmFeatures) -> dict[str, np.ndarray]:
        return {
            "genres": films.genres @ self._genres,
            "keywords": films.keywords.dot(self._keywords),
            "people": films.people.dot(self._people),
            "cluster": self._clusters[films.cluster],
            "language": self._languages[films.language + 1] * (films.language >= 0),
            "year": self._years[_year_places(films)] * (films.year > 0),
        }


class BackgroundProfile(ContentProfile):
    """That of one typical viewing, against which a user's own stand out."""

    def __init__(self, store: FeatureStore) -> None:
        self._popular = store.popular
        share = store.consensus.viewing_share[self._popular.rows]
        super().__init__(store, self._popular, share / (share.sum() or 1))
        self._of_popular = super().overlaps(self._popular)

    def overlaps(self, films: FilmFeatures) -> dict[str, np.ndarray]:
        return self._of_popular if films is self._popular else super().overlaps(films)


def _year_places(films: FilmFeatures) -> np.ndarray:
    return (films.year - _FIRST_YEAR).clip(0, _YEARS - 1)
