"""Fits the consensus: each film's mean rating, corrected for who rated it and shrunk towards a prior.

These are baseline estimates (Koren, 2008), fitted by alternating between users and films. Steady raters weigh more.
"""

from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering import Clusters
from filmkin_core.library import HIGHEST_STARS, LOWEST_STARS, Opinions
from filmkin_core.prediction.consensus.model import PRIOR_RANGE, VARIANCE_PRIOR, Consensus, published_bias
from filmkin_core.prediction.consensus.prior import USUAL_PRIOR_WEIGHT, cross_fitted, film_facts, likeliest_prior_weight

_ROUNDS = 4  # of alternating

# Shrinkage: how many ratings it takes for an estimate to count for half.
_USER_BIAS_PRIOR = 3
_USER_SLOPE_PRIOR = 5
_USER_VARIANCE_PRIOR = 8
_FILM_MEAN_PRIOR = 4  # while alternating; the final weight is fitted
_SCALE_OFFSET_PRIOR = 50  # for how far this library's ratings are from the published averages

# What a library with next to no data is taken to have.
_USUAL_STARS, _USUAL_STARS_FILMS = 3.5, 10
_USUAL_SQUARES, _USUAL_SQUARES_RATINGS = 10, 15

_VIEWING_RATIO_RANGE = 0.3, 10  # how far the library's own counts can differ from a film's popularity
_FLOOR_PERCENTILE = 1  # every film gains half of this percentile, so that none has a share of zero


class Residuals(NamedTuple):
    """What the consensus leaves unexplained of each opinion; zero for one without stars."""

    deviation: np.ndarray  # from the consensus of the other raters
    residual: np.ndarray  # the deviation, less the user's bias and their slope on the consensus
    influence: np.ndarray  # how much the opinion raised its film's consensus
    variance: float  # of the residuals

    def take(self, places: np.ndarray) -> "Residuals":
        return Residuals(self.deviation[places], self.residual[places], self.influence[places], self.variance)


class _Ratings:
    """The opinions' stars, with sums by user and by film. An opinion without stars adds to no sum."""

    def __init__(self, opinions: Opinions, stars: np.ndarray, films: int) -> None:
        self.user, self.film = opinions.person, opinions.film
        self._users, self._films = len(opinions.people), films
        self.rated, self.stars = ~np.isnan(stars), np.nan_to_num(stars)
        self.user_count, self.film_count = self.by_user(self.rated), self.by_film(self.rated)

    def by_user(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.user, values, self._users).astype(np.float32)

    def by_film(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.film, values, self._films).astype(np.float32)

    def user_bias(self, deviation: np.ndarray) -> np.ndarray:
        """For each opinion, its user's shrunken mean deviation."""
        return (self.by_user(deviation) / (self.user_count + _USER_BIAS_PRIOR))[self.user] * self.rated


class _Debiased(NamedTuple):
    stars: np.ndarray  # of each opinion, less its user's bias
    weight: np.ndarray  # of each opinion
    film_total: np.ndarray  # the weighted sum of those stars
    film_weight: np.ndarray
    variance: float  # of a rating around its film's mean


def global_mean(opinions: Opinions, catalogue: Catalogue) -> float:
    """The mean rating or, in a library without any, the mean published vote."""
    ratings = opinions.rating[~np.isnan(opinions.rating)]
    if len(ratings):
        return float(ratings.mean(dtype=float))
    mean = _mean_published(catalogue)
    return mean + float(catalogue.votes @ published_bias(catalogue, mean) / max(1, catalogue.votes.sum()))


def _mean_published(catalogue: Catalogue) -> float:
    published = catalogue.average[~np.isnan(catalogue.average)]
    total = published.sum(dtype=float) + _USUAL_STARS_FILMS * _USUAL_STARS
    return float(total / (len(published) + _USUAL_STARS_FILMS))


def fit_consensus(
    opinions: Opinions, stars: np.ndarray, counted: np.ndarray, clusters: Clusters, audience: np.ndarray
) -> tuple[Consensus, Residuals]:
    """`stars` are the opinions' ratings, with implied ones filled in. `audience` has an embedding for each film.

    An opinion that is not `counted` has a residual, but no say in its film's mean.
    """
    catalogue = clusters.catalogue
    ratings = _Ratings(opinions, stars, len(catalogue))
    count = ratings.by_film(ratings.rated & counted)
    rated = count > 0
    mean, mean_published = global_mean(opinions, catalogue), _mean_published(catalogue)

    # The first prior is a film's published average, moved to this library's scale.
    published = published_bias(catalogue, mean_published)
    excess = count.sum() * (mean - mean_published) - count @ published
    prior_mean = mean_published + float(excess / (count.sum() + _SCALE_OFFSET_PRIOR))
    prior = (prior_mean + published).astype(np.float32)
    debiased = _debiased(ratings, counted, prior)

    # The film's facts then foretell part of what that prior misses.
    evidence = debiased.film_weight
    missed = np.where(rated, debiased.film_total / (evidence + 1e-9) - prior, 0)
    facts = film_facts(clusters, rated, published, audience)
    foretold = cross_fitted(facts, missed, evidence / (evidence + USUAL_PRIOR_WEIGHT))
    prior_weight = likeliest_prior_weight((missed - foretold)[rated], evidence[rated], debiased.variance)
    film_mean = (debiased.film_total + prior_weight * (prior + foretold).clip(*PRIOR_RANGE)) / (evidence + prior_weight)
    film_mean = film_mean.clip(LOWEST_STARS, HIGHEST_STARS)

    residuals = _residuals(ratings, debiased, film_mean, prior_weight, mean)
    squares = ratings.by_film(residuals.residual**2) / residuals.variance
    consensus = Consensus(
        global_mean=mean,
        mean_published=mean_published,
        prior_mean=prior_mean,
        prior_weight=prior_weight,
        stars=film_mean.astype(np.float32),
        count=count.astype(np.int32),
        relative_variance=(squares + VARIANCE_PRIOR) / (ratings.film_count + VARIANCE_PRIOR),
        viewing_share=_viewing_share(catalogue, np.bincount(opinions.film[counted], minlength=len(catalogue))),
    )
    return consensus, residuals


def _debiased(ratings: _Ratings, counted: np.ndarray, prior: np.ndarray) -> _Debiased:
    """Estimates users' biases and films' means in turn. A user weighs by one over their standard deviation."""
    film_mean = prior
    for _ in range(_ROUNDS):
        deviation = (ratings.stars - film_mean[ratings.film]) * ratings.rated
        user_bias = ratings.user_bias(deviation)
        squares = (deviation - user_bias) ** 2
        variance = float(squares.sum() + _USUAL_SQUARES) / (ratings.film_count.sum() + _USUAL_SQUARES_RATINGS)
        user_squares = ratings.by_user(squares) + _USER_VARIANCE_PRIOR * variance
        user_weight = np.sqrt(variance * (ratings.user_count + _USER_VARIANCE_PRIOR) / user_squares)
        stars, weight = ratings.stars - user_bias, user_weight[ratings.user] * (ratings.rated & counted)
        film_total, film_weight = ratings.by_film(weight * stars), ratings.by_film(weight)
        film_mean = (film_total + _FILM_MEAN_PRIOR * prior) / (film_weight + _FILM_MEAN_PRIOR)
    return _Debiased(stars, weight, film_total, film_weight, variance)


def _residuals(
    ratings: _Ratings, debiased: _Debiased, film_mean: np.ndarray, prior_weight: float, mean: float
) -> Residuals:
    """Each opinion is held against its film's mean with that opinion left out."""
    film, weight = ratings.film, debiased.weight
    influence = weight * (debiased.stars - film_mean[film]) / (debiased.film_weight[film] - weight + prior_weight)
    film_bias = (film_mean[film] - influence - mean) * ratings.rated
    deviation = (ratings.stars - mean - film_bias) * ratings.rated
    residual = deviation - ratings.user_bias(deviation)
    user_slope = ratings.by_user(residual * film_bias) / (ratings.by_user(film_bias**2) + _USER_SLOPE_PRIOR)
    residual -= user_slope[ratings.user] * film_bias
    variance = float((residual**2).sum() + _USUAL_SQUARES) / float(ratings.film_count.sum() + _USUAL_SQUARES_RATINGS)
    return Residuals(deviation, residual, influence, variance)


def _viewing_share(catalogue: Catalogue, opinion_count: np.ndarray) -> np.ndarray:
    """The geometric mean of a film's popularity and of how often this library's people have seen it."""
    popularity = catalogue.popularity.astype(float)
    both = (popularity > 0) & (opinion_count > 0)
    if both.any():
        in_library = opinion_count * np.median(popularity[both] / opinion_count[both])
        popularity = popularity * np.sqrt((in_library / (popularity + 1e-9)).clip(*_VIEWING_RATIO_RANGE))
    popularity += np.percentile(popularity[popularity > 0], _FLOOR_PERCENTILE) / 2 if popularity.any() else 1
    return (popularity / popularity.sum()).astype(np.float32)
