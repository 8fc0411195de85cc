"""Fitting the consensus: each film's average, corrected for who rated it and shrunk towards what its facts foretell."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering import Clusters
from filmkin_core.library import Opinions
from filmkin_core.numerics.linalg import grouping, ridge
from filmkin_core.recommender.crowd import DISCORD_PRIOR, Crowd, crowd_lean
from filmkin_core.recommender.films import rarity

_USUAL_STARS = 3.5
_FOLDS = 5
_PRIOR_WEIGHTS = np.array([2, 3, 4, 6, 8, 12, 16, 24, 40])


class Residuals(NamedTuple):
    """For each opinion; zero without stars."""

    deviation: np.ndarray  # from the consensus of the others
    surprise: np.ndarray  # likewise, less the person's level and trust in the consensus
    pull: np.ndarray  # on the consensus
    variance: float  # of the surprises


def usual_rating(opinions: Opinions, catalogue: Catalogue) -> float:
    """The mean rating or, in a library without any, the mean vote."""
    ratings = opinions.rating[~np.isnan(opinions.rating)]
    return float(ratings.mean(dtype=float)) if len(ratings) else _usual_vote(catalogue)


def _usual_vote(catalogue: Catalogue) -> float:
    lean = crowd_lean(catalogue, usual := _usual_average(catalogue))
    return usual + float(catalogue.votes @ lean / max(1, catalogue.votes.sum()))


def _usual_average(catalogue: Catalogue) -> float:
    published = catalogue.average[~np.isnan(catalogue.average)]
    return float((published.sum(dtype=float) + 10 * _USUAL_STARS) / (len(published) + 10))


def fit_crowd(
    opinions: Opinions, stars: np.ndarray, clusters: Clusters, audience: np.ndarray
) -> tuple[Crowd, Residuals]:
    """`stars` are the opinions' ratings, with implied ones filled in. `audience` has a vector for each film."""
    catalogue, person, film = clusters.catalogue, opinions.person, opinions.film
    mean, usual_average = usual_rating(opinions, catalogue), _usual_average(catalogue)
    lean = crowd_lean(catalogue, usual_average)
    rated = ~np.isnan(stars)

    def by_person(values: np.ndarray) -> np.ndarray:
        return np.bincount(person, values, len(opinions.people)).astype(np.float32)

    def by_film(values: np.ndarray) -> np.ndarray:
        return np.bincount(film, values, len(catalogue)).astype(np.float32)

    # A film of which nothing is known starts from the usual average, moved to this library's scale.
    count, ratings = by_film(rated), by_person(rated)
    start = usual_average + float((count.sum() * (mean - usual_average) - count @ lean) / (count.sum() + 50))
    prior = (start + lean).astype(np.float32)
    stars, consensus, weight = np.nan_to_num(stars), prior, rated.astype(np.float32)
    for _ in range(4):
        deviation = (stars - consensus[film]) * rated
        level = (by_person(deviation) / (ratings + 3))[person] * rated
        squares = (deviation - level) ** 2
        variance = float(squares.sum() + 10) / (count.sum() + 15)
        weight = np.sqrt(variance * (ratings + 8) / (by_person(squares) + 8 * variance))[person] * rated  # steadiness
        total, evidence = by_film(weight * (stars - level)), by_film(weight)
        consensus = (total + 4 * prior) / (evidence + 4)

    above = np.where(count > 0, total / (evidence + 1e-9) - prior, 0)
    foretold = _foretold(_facts(clusters, count > 0, lean, audience), above, evidence / (evidence + 6))
    prior_weight = _prior_weight((above - foretold)[count > 0], evidence[count > 0], variance)
    consensus = ((total + prior_weight * (prior + foretold).clip(1, 4.8)) / (evidence + prior_weight)).clip(0.5, 5)

    pull = weight * (stars - level - consensus[film]) / (evidence[film] - weight + prior_weight)
    merit = (consensus[film] - pull - mean) * rated
    deviation = (stars - mean - merit) * rated
    surprise = deviation - (by_person(deviation) / (ratings + 3))[person] * rated
    surprise -= (by_person(surprise * merit) / (by_person(merit**2) + 5))[person] * merit
    variance = float((surprise**2).sum() + 10) / float(count.sum() + 15)
    discord = (by_film(surprise**2) / variance + DISCORD_PRIOR) / (count + DISCORD_PRIOR)
    popularity = _popularity(catalogue, np.bincount(film, minlength=len(catalogue)))
    crowd = Crowd(
        mean,
        usual_average,
        float(start),
        prior_weight,
        consensus.astype(np.float32),
        count.astype(np.int32),
        discord,
        popularity,
    )
    return crowd, Residuals(deviation, surprise, pull, variance)


def _facts(clusters: Clusters, rated: np.ndarray, lean: np.ndarray, audience: np.ndarray) -> csr_array:
    """Films × what may foretell their consensus. Numbers stay within the range that rated films span."""
    catalogue = clusters.catalogue
    numbers = np.column_stack(
        [
            0.7 * np.log1p(catalogue.fame),
            4 * np.log(np.where(catalogue.runtime > 0, catalogue.runtime, 100).clip(60, 200)),
            lean,
        ]
    )
    numbers = (
        numbers.clip(*np.percentile(numbers[rated], [2, 100], axis=0)) - numbers[rated].mean(axis=0)
        if rated.any()
        else 0 * numbers
    )
    eras = 0.7 * np.exp(-0.5 * ((catalogue.year[:, None] - np.arange(1920, 2040, 8)) / 8) ** 2)
    dense = np.column_stack([np.isnan(catalogue.average), numbers, eras * (eras > 0.05), audience])
    blocks = [csr_array(dense.astype(np.float32)), 0.4 * grouping(clusters.labels, len(clusters)).T]
    for name, length in ("genres", 1), ("keywords", 0.7), ("directors", 0.8), ("writers", 0.6), ("cast", 0.9):
        facet = getattr(catalogue, name)
        names = facet.films @ diags_array(rarity(facet)) if name in ("genres", "keywords") else facet.films
        blocks.append(diags_array(length / np.sqrt((names**2).sum(axis=1) + 1e-9)) @ names)
    facts = hstack([csr_array(block) for block in blocks], format="csr", dtype=np.float32)
    return facts[:, np.flatnonzero(np.bincount(facts[np.flatnonzero(rated)].indices, minlength=facts.shape[1]) > 1)]


def _foretold(facts: csr_array, target: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Each film's value, from a regression on other films than itself."""
    rated, fold = np.flatnonzero(weight), np.arange(len(target)) % _FOLDS
    weights = weight[rated, None] * (fold[rated, None] != np.arange(_FOLDS))
    return (facts @ ridge(facts[rated], target[rated], weights, 2, 35))[np.arange(len(target)), fold]


def _prior_weight(missed: np.ndarray, evidence: np.ndarray, variance: float) -> float:
    """The likeliest number of ratings that the facts are worth. Few films leave it near the usual."""
    spread = variance * (1 / _PRIOR_WEIGHTS[:, None] + 1 / evidence)
    cost = (np.log(spread) + missed**2 / spread).sum(axis=1) + 8 * np.log(_PRIOR_WEIGHTS / 6) ** 2
    return float(_PRIOR_WEIGHTS[np.argmin(cost)])


def _popularity(catalogue: Catalogue, opinions: np.ndarray) -> np.ndarray:
    """Fame, moved part of the way towards how often this library's people have seen the film."""
    fame = catalogue.fame.astype(float)
    both = (fame > 0) & (opinions > 0)
    if both.any():
        fame = fame * np.sqrt((opinions * np.median(fame[both] / opinions[both]) / (fame + 1e-9)).clip(0.3, 10))
    fame += np.percentile(fame[fame > 0], 1) / 2 if fame.any() else 1
    return (fame / fame.sum()).astype(np.float32)
