"""Predicts one user's stars: the consensus, plus their use of the scale, plus their own films, plus their kin."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering import Clusters
from filmkin_core.library import HIGHEST_STARS, LOWEST_STARS, History
from filmkin_core.prediction.cold_start import ColdStart
from filmkin_core.prediction.features import FeatureStore, FilmFeatures
from filmkin_core.prediction.gaussian_process.gram import GramCache
from filmkin_core.prediction.gaussian_process.kernels import Hyperparameters
from filmkin_core.prediction.gaussian_process.posterior import GaussianProcess
from filmkin_core.prediction.neighbours.kin import Neighbourhood, NeighbourRatings
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.prediction.review_text.encoder import ReviewEncoder
from filmkin_core.prediction.review_text.sentiment import SentimentModel

_USUAL_LOW, _USUAL_HIGH = 2.5, 4.3  # stars
_SQUEEZE = 0.3  # the share lost of whatever goes beyond those, the consensus and the user's mean
_USER_MEAN_PRIOR = 8  # ratings


@dataclass(frozen=True)
class PredictionModel:
    """What a build learns, for all users alike."""

    store: FeatureStore
    hyperparameters: Hyperparameters
    cold_start: ColdStart
    sentiment: SentimentModel
    encoder: ReviewEncoder

    def profile(self, history: History) -> UserProfile:
        return UserProfile(history, self.store, self.sentiment, self.encoder)

    def extended(self, catalogue: Catalogue, clusters: Clusters) -> "PredictionModel":
        return replace(self, store=self.store.extended(catalogue, clusters))


class PredictionTerms(NamedTuple):
    """The predictions of some films, taken apart."""

    films: FilmFeatures
    consensus: np.ndarray
    scale_use: np.ndarray
    seen_films: np.ndarray  # films × seen films: the stars that each adds
    kin: np.ndarray
    followed: np.ndarray
    stars: np.ndarray  # the sum of the first four, squeezed where it runs towards an end of the scale, and the fifth

    covariance: np.ndarray  # films × seen films
    kin_ratings: NeighbourRatings


class Predictor:
    """Made afresh from a user's profile at every change. `k` and `alpha` limit their kin."""

    def __init__(
        self, model: PredictionModel, user: UserProfile, k: int | None, alpha: float, cache: GramCache | None = None
    ) -> None:
        self._model, self._user, self._global_mean = model, user, model.store.consensus.global_mean
        self._process = GaussianProcess(model.hyperparameters, user, cache)
        self._offset, self._slope = model.cold_start.offset_and_slope(user.opinions)
        self.neighbourhood = Neighbourhood(model.store.pool, user, k, alpha)
        total, count = np.nansum(user.stars), np.isfinite(user.stars).sum()
        self._user_mean = (total + _USER_MEAN_PRIOR * self._global_mean) / (count + _USER_MEAN_PRIOR)
        self._latest: PredictionTerms | None = None

    def predict(self, rows: np.ndarray) -> PredictionTerms:
        """A list is predicted and then explained, so the latest is kept."""
        if self._latest is None or not np.array_equal(self._latest.films.rows, rows):
            self._latest = self._terms(self._model.store.features(rows.copy(), without=self._user.member))
        return self._latest

    def renew_kin(self) -> None:
        """After a change in whom the user follows or has muted."""
        self.neighbourhood.choose()
        self._latest = None

    def baseline(self, films: FilmFeatures) -> np.ndarray:
        """The first two terms alone, which are quick enough for thousands of films."""
        return self._global_mean + films.bias + self._scale_use(films)

    def interval(self, terms: PredictionTerms) -> tuple[np.ndarray, np.ndarray]:
        """Four ratings in five fall between these."""
        hyperparameters = self._model.hyperparameters
        deviation = self._process.standard_deviation(terms.films, terms.covariance)
        low = terms.stars + hyperparameters.low_quantile * deviation
        high = terms.stars + hyperparameters.high_quantile * deviation
        return low.clip(LOWEST_STARS, HIGHEST_STARS), high.clip(LOWEST_STARS, HIGHEST_STARS)

    def _terms(self, films: FilmFeatures) -> PredictionTerms:
        covariance, kin_ratings = self._process.covariance(films), self.neighbourhood.ratings(films)
        consensus = films.bias.astype(float) + self._global_mean
        scale_use = self._scale_use(films)
        seen_films = covariance * self._process.dual_weights
        kin = self.neighbourhood.term(kin_ratings, len(films))
        stars = self._squeezed(consensus + scale_use + seen_films.sum(axis=1) + kin, consensus)
        followed = self._user.followed.term(films.rows, stars)
        stars = stars + followed
        return PredictionTerms(films, consensus, scale_use, seen_films, kin, followed, stars, covariance, kin_ratings)

    def _scale_use(self, films: FilmFeatures) -> np.ndarray:
        return self._process.linear_term(films) + self._offset + self._slope * films.bias

    def _squeezed(self, stars: np.ndarray, consensus: np.ndarray) -> np.ndarray:
        """Ratings bunch at the ends of the scale, which a sum of terms overshoots."""
        over = stars - consensus.clip(min=max(_USUAL_HIGH, self._user_mean))
        under = consensus.clip(max=min(_USUAL_LOW, self._user_mean)) - stars
        return (stars - _SQUEEZE * (over.clip(0) - under.clip(0))).clip(LOWEST_STARS, HIGHEST_STARS)
