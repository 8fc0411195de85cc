"""Ranking signals: evidence that a user would watch a film, as opposed to what they would make of it.

Weighted, each is about the log of how much likelier it makes a viewing.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from filmkin_core.library import NO_DAY
from filmkin_core.prediction.features import FeatureStore, FilmFeatures
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.ranking.content import BackgroundProfile, ContentProfile
from filmkin_core.ranking.ease import Ease
from filmkin_core.ranking.timing import MonthlyViewings
from filmkin_core.ranking.user_knn import user_knn_lift


class Signal(NamedTuple):
    label: str  # signals with one label are shown as one
    short_weight: float  # for a short history
    long_weight: float


COLLABORATIVE = "seen by people who like your films"
_POPULARITY, _TIMING = "how well known it is", "watched when you were watching"
SIGNALS = {
    "popularity": Signal(_POPULARITY, 0.8, 0.7),
    "taste for popularity": Signal(_POPULARITY, 0.6, 0.1),
    "taste for acclaim": Signal("your taste for acclaimed films", 1.1, 0.85),
    "ease lift": Signal(COLLABORATIVE, 0.15, 0.65),
    "ease score": Signal(COLLABORATIVE, 0.06, 0.11),
    "user knn": Signal(COLLABORATIVE, 0.22, 0.2),
    "audience": Signal(COLLABORATIVE, 2.8, 2.2),
    "reviews": Signal("written about like your films", 3.8, 3.6),
    "genres": Signal("your genres", 0.45, 0.4),
    "keywords": Signal("your themes", 0.22, 0.42),
    "people": Signal("people from your films", 0.5, 0.4),
    "cluster": Signal("in a cluster with your films", 0.08, 0.05),
    "language": Signal("your languages", 0.3, 0.3),
    "year": Signal("your years", 0.45, 0.25),
    "new": Signal("your years", 0.9, 0.15),
    "same months": Signal(_TIMING, 0.15, 0),
    "same years": Signal(_TIMING, 0.28, 0.07),
    "next year": Signal(_TIMING, 0.12, 0.12),
}
_LONG_HISTORY = 30  # films, at which a signal's two weights count equally

_PROFILE_PRIOR = 3  # typical viewings, added to a user's own
_TASTE_PRIOR = 8  # likewise, for their taste for popularity and acclaim
_OVERLAP_SMOOTHING = 0.3
_LEAST_OVERLAP = 1 / 4  # of the prior; dislikes can take no more away
_MOST_YEARS = 30  # from a user's latest viewing; more would only underflow

# Where no opinions link a film to the user's own, its facts count for more, and popularity for less.
_CONTENT_BOOST, _EARLY_CONTENT_BOOST = 0.8, 6
_POPULARITY_DISCOUNT = 0.4


@dataclass(frozen=True)
class RankingModel:
    """What a build learns for the signals, beside the film features."""

    ease: Ease
    viewings: MonthlyViewings

    def extended(self, films: int) -> "RankingModel":
        return replace(self, ease=self.ease.extended(films))


class UserSignals:
    def __init__(
        self, model: RankingModel, store: FeatureStore, background: BackgroundProfile, user: UserProfile
    ) -> None:
        self._model, self._store, self._background = model, store, background
        seen, preference = user.seen, user.preference
        liking = preference.clip(0)
        self._viewings = liking.sum()
        self._history_length = len(seen) / (len(seen) + _LONG_HISTORY)
        self._content = ContentProfile(store, seen, preference)
        self._content_boost = _CONTENT_BOOST + _EARLY_CONTENT_BOOST / (self._viewings + _PROFILE_PRIOR)

        embedded = abs(preference[store.embeddings.row[seen.rows] > 0]).sum()
        self._embedded_share = embedded / (abs(preference).sum() + 1e-6)
        self._audience = preference @ seen.audience / (embedded + _PROFILE_PRIOR)
        self._reviews = preference @ seen.reviews / (embedded + _PROFILE_PRIOR)
        self._popularity = liking @ seen.log_popularity / (self._viewings + _TASTE_PRIOR)
        self._acclaim = liking @ seen.bias / (self._viewings + _TASTE_PRIOR)
        self._latest_year = 1970 + user.day.max(initial=NO_DAY) / 365.25

        self._by_ease_place = model.ease.signals(seen.rows, preference)
        self._by_embedding_row = {"user knn": user_knn_lift(store, user), **model.viewings.signals(user.day)}

    def of(self, films: FilmFeatures) -> dict[str, np.ndarray]:
        """Each of SIGNALS, unweighted."""
        row, place = self._store.embeddings.row[films.rows], self._model.ease.place[films.rows]
        discount = _POPULARITY_DISCOUNT * (1 - self._embedded_share) * min(1, self._viewings)
        return {
            "popularity": films.log_popularity * (1 - discount),
            "taste for popularity": films.log_popularity * self._popularity,
            "taste for acclaim": films.bias * self._acclaim,
            "audience": films.audience @ self._audience,
            "reviews": films.reviews @ self._reviews,
            "new": np.exp(-abs(films.year + 0.5 - self._latest_year).clip(max=_MOST_YEARS)),
            **{name: signal[place] for name, signal in self._by_ease_place.items()},
            **{name: signal[row] for name, signal in self._by_embedding_row.items()},
            **self._content_lifts(films, unlinked=1 - self._embedded_share * (row > 0)),
        }

    def weighted(self, films: FilmFeatures) -> dict[str, np.ndarray]:
        """The weighted signals, summed by label."""
        values, by_label = self.of(films), dict[str, np.ndarray]()
        for name, (label, short, long) in SIGNALS.items():
            by_label[label] = by_label.get(label, 0) + (short + (long - short) * self._history_length) * values[name]
        return by_label

    def _content_lifts(self, films: FilmFeatures, unlinked: np.ndarray) -> dict[str, np.ndarray]:
        """The log of each overlap with the user's films, over what as many typical viewings would give."""
        usual, lifts = self._background.overlaps(films), {}
        for name, overlap in self._content.overlaps(films).items():
            prior = _PROFILE_PRIOR * usual[name] + _OVERLAP_SMOOTHING
            lift = np.maximum(overlap + prior, prior * _LEAST_OVERLAP) / (self._viewings * usual[name] + prior)
            lifts[name] = np.log(lift) * (1 + self._content_boost * unlinked)
        return lifts
