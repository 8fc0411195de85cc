"""Orders a list for one user, in two stages.

Every candidate gets a quick score: the weighted sum of its signals, with the baseline prediction for its stars. That is
the log of the odds that the user will watch it and like it. The best are scored again with the full prediction, and
then varied.
"""

from functools import cached_property

import numpy as np

from filmkin_core.library import year_of
from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.features import FilmFeatures
from filmkin_core.prediction.predictor import Predictor
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.ranking import retrievers, variety
from filmkin_core.ranking.content import Background
from filmkin_core.ranking.linear import load_ranker
from filmkin_core.ranking.model import WEIGHTS_FILE, RankingModel
from filmkin_core.ranking.signals import (
    COMMON_SIGNALS,
    FOLLOWED,
    LIKING,
    NEW,
    SIGNALS,
    STARS,
    YEARS,
    UserSignals,
    liking,
)

TASTE_REACH = 0.25  # a film whose relevance is higher by this much stays ahead, whatever the user's taste
_CANDIDATES = 2000
_SHORTLIST = 100  # films that get a full prediction
_SCORE_RANGE = 8  # beside relevance: half for scores, and half for what repetition costs
_LIKING_EMPHASIS = 0.7  # added to that fitted weight, as a pick that disappoints is worse than one not taken up
_DISCOVERY = 0.5  # the share of anyone's chance that is taken off a film's, for the first place
_DISCOVERY_PRIOR = 2  # films in a history, at which it is half that
_FOLLOWED_BONUS = 3.0  # to the score of a favourite of someone whom the user follows; chosen, not fitted
_OF_EACH_AGE = 8  # new and lasting films that are sure of a place on the shortlist
_AGE_REACH = 3  # unless their scores are so far below the tenth


class Ranker:
    def __init__(self, model: RankingModel, background: Background, user: UserProfile, predictor: Predictor) -> None:
        self._model, self._store, self._popular = model, background.store, background.films
        self._user, self._predictor = user, predictor
        self.signals = UserSignals(model, background, user)
        defaults, context = load_ranker(WEIGHTS_FILE), self.signals.context()
        # The library's past speaks for users whose films are like those of its people.
        self.fitted_weights = {
            name: defaults.weight(name, context) * model.factors.get(name, 1) ** self.signals.reviewed_share
            for name in SIGNALS
        }
        self._weights = self.fitted_weights | {LIKING: self.fitted_weights[LIKING] + _LIKING_EMPHASIS}

    @cached_property
    def candidates(self) -> np.ndarray:
        """For "For you", best first."""
        rows = retrievers.candidates(self._store, self._model, self._user, self._popular.rows)
        rows = rows[~self._user.excluded[rows] & (self._ages(rows) >= 0)]
        return rows[highest(self._quick_scores(rows)[0], _CANDIDATES)]

    def for_you(self, rows: np.ndarray, limit: int) -> np.ndarray:
        """The first page is chosen for discovery. It, and then the rest, are in order of score."""
        quick_score, common_score = self._quick_scores(rows)
        is_new, is_lasting = self._new_and_lasting(rows, quick_score)
        shortlist = _shortlist(quick_score, is_new, is_lasting)
        films, score = self._full_scores(rows[shortlist], quick_score[shortlist])
        score -= variety.repetition_costs(self._store.catalogue, films, score)

        discovery = _DISCOVERY * len(self._user.seen) / (len(self._user.seen) + _DISCOVERY_PRIOR)
        chance, common_chance = _chances(score, quick_score), _chances(common_score[shortlist], common_score)
        on_first_page = variety.first_page(chance, discovery * common_chance, is_new[shortlist], is_lasting[shortlist])
        order = shortlist[np.lexsort((-score, ~on_first_page))]
        if limit > len(order):
            best = highest(quick_score, limit)
            order = np.append(order, best[~np.isin(best, shortlist)])
        return rows[order[:limit]]

    def _new_and_lasting(self, rows: np.ndarray, quick_score: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether each film is new, and whether it is lasting. Neither holds of one that scores too low to be shown."""
        is_good_enough = quick_score > quick_score[highest(quick_score, variety.PAGE)].min() - _AGE_REACH
        age = self._ages(rows)
        return is_good_enough & (age <= variety.NEW_YEARS), is_good_enough & (age >= variety.LASTING_YEARS)

    def order(self, rows: np.ndarray, limit: int, relevance: np.ndarray | None) -> np.ndarray:
        """The best of some films. `relevance` to a request, from 0 to 1, outweighs the user's taste."""
        # Beside relevance, scores are bounded, so that taste only chooses among films that are about as relevant.
        scaled = np.asarray if relevance is None else _bounded
        head_start = np.zeros(len(rows)) if relevance is None else relevance * (_SCORE_RANGE / TASTE_REACH)
        quick_score, _ = self._quick_scores(rows)
        order = highest(head_start + scaled(quick_score), max(limit, _SHORTLIST))
        shortlist = order[:_SHORTLIST]
        films, score = self._full_scores(rows[shortlist], quick_score[shortlist])
        score = head_start[shortlist] + scaled(score)
        score -= variety.repetition_costs(self._store.catalogue, films, score)
        order[:_SHORTLIST] = shortlist[np.argsort(-score, kind="stable")]
        return rows[order[:limit]]

    def score_terms(self, films: FilmFeatures, stars: np.ndarray) -> dict[str, np.ndarray]:
        """What adds up to each film's score, by label, given its predicted stars."""
        terms = dict.fromkeys(SIGNALS.values(), np.zeros(len(films)))
        signals = self.signals.of(films, stars)
        for name, label in SIGNALS.items():
            terms[label] = terms[label] + self._weights[name] * signals[name]
        terms[STARS] -= self._weights[LIKING] * liking(np.array(self._store.consensus.global_mean))
        is_new = self._ages(films.rows) <= variety.NEW_YEARS
        return terms | {
            NEW: terms[YEARS] * is_new,
            YEARS: terms[YEARS] * ~is_new,
            FOLLOWED: self._followed_bonus(films.rows),
        }

    def contributions(self, films: FilmFeatures) -> np.ndarray:
        """Films × seen films: about how much each adds to a score, apart from what it adds to the predicted stars."""
        return np.sum([self._weights[name] * slopes for name, slopes in self.signals.slopes(films).items()], axis=0)

    def _full_scores(self, rows: np.ndarray, quick_score: np.ndarray) -> tuple[FilmFeatures, np.ndarray]:
        """The full prediction takes the baseline's place."""
        predicted = self._predictor.predict(rows)
        gain = liking(predicted.stars) - liking(self._predictor.baseline(predicted.films))
        return predicted.films, quick_score + self._weights[LIKING] * gain

    def _quick_scores(self, rows: np.ndarray) -> np.ndarray:
        """Two for each film: by all signals, and by the common ones alone. Those once worked out are kept."""
        if len(unscored := rows[np.isnan(self._known_scores[0, rows])]):
            self._known_scores[:, unscored] = self._scored(self._store.features(unscored, without=self._user.member))
        scores = self._known_scores[:, rows]
        scores[0] += self._followed_bonus(rows)
        return scores

    def _followed_bonus(self, rows: np.ndarray) -> np.ndarray:
        return _FOLLOWED_BONUS * np.isin(rows, self._user.followed.favourites)

    @cached_property
    def _known_scores(self) -> np.ndarray:
        scores = np.full((2, len(self._store.catalogue)), np.nan, np.float32)
        scores[:, self._popular.rows] = self._scored(self._popular)
        return scores

    def _scored(self, films: FilmFeatures) -> np.ndarray:
        signals = self.signals.of(films, self._predictor.baseline(films))
        weights = np.array([self._weights[name] for name in signals], np.float32)
        is_common = [name in COMMON_SIGNALS for name in signals]
        return np.array([weights, weights * is_common]) @ np.array(list(signals.values()), np.float32)

    def _ages(self, rows: np.ndarray) -> np.ndarray:
        """In calendar years, today."""
        return int(year_of(self._user.today)) - self._store.catalogue.year[rows]


def _shortlist(quick_score: np.ndarray, *kinds: np.ndarray) -> np.ndarray:
    """The places of the best films, and of the best few of each kind."""
    is_chosen = np.zeros(len(quick_score), bool)
    is_chosen[highest(quick_score, _SHORTLIST)] = True
    for places in map(np.flatnonzero, kinds):
        is_chosen[places[highest(quick_score[places], _OF_EACH_AGE)]] = True
    return np.flatnonzero(is_chosen)


def _chances(scores: np.ndarray, all_scores: np.ndarray) -> np.ndarray:
    """Of being the one, among all, that is watched and liked next."""
    return np.exp(scores - all_scores.max()) / np.exp(all_scores - all_scores.max()).sum()


def _bounded(score: np.ndarray) -> np.ndarray:
    """In the same order and nearly as far apart at the top, but within half of _SCORE_RANGE."""
    return _SCORE_RANGE / 2 * np.exp((score - score.max()) / (_SCORE_RANGE / 2))
