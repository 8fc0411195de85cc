"""Orders a list for one user, in two stages.

Every candidate gets a quick score: the sum of its weighted signals, and the log of the chance that the user would like
it by the baseline prediction. The best are scored again with the full prediction, and then varied.
"""

from functools import cached_property

import numpy as np

from filmkin_core.library import LIKED
from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.features import FeatureStore, FilmFeatures
from filmkin_core.prediction.predictor import Predictor
from filmkin_core.prediction.preference import LIKED_PREFERENCE
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.ranking.signals import UserSignals
from filmkin_core.ranking.variety import repetition_costs

TASTE_REACH = 0.25  # a film whose relevance is higher by this much stays ahead, whatever the user's taste
_SHORTLIST = 100  # films that get a full prediction
_CLUSTER_MATES = 300  # candidates besides the popular films
_CANDIDATES = 2000
_LIKING_WEIGHT = 1.05
_LIKING_MIDPOINT, _LIKING_SCALE = LIKED - 0.25, 0.45  # stars; the chance of liking is a logistic curve
_SCORE_RANGE = 8  # beside relevance: half for scores, and half for what repetition costs


class Ranker:
    def __init__(self, store: FeatureStore, user: UserProfile, predictor: Predictor, signals: UserSignals) -> None:
        self._store, self._user, self._predictor, self._signals = store, user, predictor, signals

    def order(self, rows: np.ndarray, limit: int, relevance: np.ndarray | None) -> np.ndarray:
        """The best of some films. `relevance` to a request, from 0 to 1, outweighs the user's taste."""
        # Beside relevance, scores are bounded, so that taste only chooses among films that are about as relevant.
        scaled = np.asarray if relevance is None else _bounded
        head_start = np.zeros(len(rows)) if relevance is None else relevance * (_SCORE_RANGE / TASTE_REACH)
        quick_score = self._quick_scores(rows)
        order = highest(head_start + scaled(quick_score), max(limit, _SHORTLIST))

        # For the shortlist, the full prediction takes the baseline's place in the score.
        shortlist = order[:_SHORTLIST]
        predicted = self._predictor.predict(rows[shortlist])
        signals_alone = quick_score[shortlist] - _liking(self._predictor.baseline(predicted.films))
        score = scaled(signals_alone + _liking(predicted.stars))
        score -= repetition_costs(self._store.catalogue, predicted.films, score, head_start[shortlist], limit)
        order[:_SHORTLIST] = shortlist[np.argsort(-head_start[shortlist] - score, kind="stable")]
        return rows[order[:limit]]

    def score_terms(self, films: FilmFeatures, stars: np.ndarray) -> dict[str, np.ndarray]:
        """What adds up to each film's score, by label, given its predicted stars."""
        liking = _liking(stars) - _liking(np.array(self._store.consensus.global_mean))
        return {"your predicted stars": liking, **self._signals.weighted(films)}

    @cached_property
    def candidates(self) -> np.ndarray:
        """For "For you": the most promising of the popular films, and of the others in the clusters of liked ones."""
        store, user = self._store, self._user
        liked_cluster = np.zeros(len(store.clusters), bool)
        liked_cluster[user.seen.cluster[user.preference >= LIKED_PREFERENCE]] = True
        mates = np.flatnonzero(liked_cluster[store.clusters.labels] & np.isnan(self._popular_scores))
        mates = mates[highest(store.consensus.viewing_share[mates], _CLUSTER_MATES)]
        rows = np.concatenate([store.popular.rows, mates])
        rows = rows[~user.excluded[rows]]
        return rows[highest(self._quick_scores(rows), _CANDIDATES)]

    def _quick_scores(self, rows: np.ndarray) -> np.ndarray:
        scores = self._popular_scores[rows]
        if len(others := np.flatnonzero(np.isnan(scores))):
            scores[others] = self._baseline_scores(self._store.features(rows[others], without=self._user.member))
        return scores

    @cached_property
    def _popular_scores(self) -> np.ndarray:
        """By catalogue row; NaN for a film that is not among the popular ones."""
        scores = np.full(len(self._store.catalogue), np.nan, np.float32)
        scores[self._store.popular.rows] = self._baseline_scores(self._store.popular)
        return scores

    def _baseline_scores(self, films: FilmFeatures) -> np.ndarray:
        return np.sum(list(self.score_terms(films, self._predictor.baseline(films)).values()), axis=0)


def _liking(stars: np.ndarray) -> np.ndarray:
    """The weighted log of the chance that a rating reaches LIKED."""
    return -_LIKING_WEIGHT * np.logaddexp(0, (_LIKING_MIDPOINT - stars) / _LIKING_SCALE)


def _bounded(score: np.ndarray) -> np.ndarray:
    """In the same order and nearly as far apart at the top, but within half of _SCORE_RANGE."""
    return _SCORE_RANGE / 2 * np.exp((score - score.max()) / (_SCORE_RANGE / 2))
