"""What a film's facts foretell of its mean rating, and how many ratings that is worth.

A cross-fitted ridge regression gives the prior's mean, and empirical Bayes gives its weight.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering import Clusters
from filmkin_core.numerics.linalg import group_indicator
from filmkin_core.numerics.ridge import ridge
from filmkin_core.prediction.features import idf_weights

_FOLDS = 5
_PENALTY = 2
_ITERATIONS = 35

# All features share one penalty, so a feature's scale sets how freely it is fitted.
_POPULARITY_SCALE, _RUNTIME_SCALE, _ERA_SCALE, _CLUSTER_SCALE = 0.7, 4, 0.7, 0.4
_FACET_SCALES = {"genres": 1, "keywords": 0.7, "directors": 0.8, "writers": 0.6, "cast": 0.9}
_IDF_FACETS = ("genres", "keywords")

_USUAL_RUNTIME, _RUNTIME_RANGE = 100, (60, 200)  # minutes
_TRUSTED_PERCENTILES = [2, 100]  # of the rated films; a number outside them is clipped, not extrapolated
_ERA_WIDTH = 8  # years; a film's year is spread over Gaussian bumps of this width
_ERA_CENTRES = np.arange(1920, 2040, _ERA_WIDTH)
_ERA_CUTOFF = 0.05  # keeps the bumps sparse

_WEIGHT_CHOICES = np.array([2, 3, 4, 6, 8, 12, 16, 24, 40])  # ratings
USUAL_PRIOR_WEIGHT = 6
_WEIGHT_STIFFNESS = 8  # how firmly the weight holds to the usual one


def film_facts(clusters: Clusters, rated: np.ndarray, published: np.ndarray, audience: np.ndarray) -> csr_array:
    """Films × the features that at least two rated films have. `published` is each film's `published_bias`."""
    catalogue = clusters.catalogue
    numbers = _numbers(catalogue, rated, published)
    dense = np.column_stack([np.isnan(catalogue.average), numbers, _eras(catalogue.year), audience])
    blocks = [
        dense.astype(np.float32),
        _CLUSTER_SCALE * group_indicator(clusters.labels, len(clusters)).T,
        *(_facet(catalogue, name) for name in _FACET_SCALES),
    ]
    facts = hstack([csr_array(block) for block in blocks], format="csr", dtype=np.float32)
    rated_uses = np.bincount(facts[np.flatnonzero(rated)].indices, minlength=facts.shape[1])
    return facts[:, np.flatnonzero(rated_uses > 1)]


def _numbers(catalogue: Catalogue, rated: np.ndarray, published: np.ndarray) -> np.ndarray:
    """Popularity, runtime and the published average, centred on the rated films."""
    runtime = np.where(catalogue.runtime > 0, catalogue.runtime, _USUAL_RUNTIME).clip(*_RUNTIME_RANGE)
    numbers = np.column_stack(
        [_POPULARITY_SCALE * np.log1p(catalogue.popularity), _RUNTIME_SCALE * np.log(runtime), published]
    )
    if not rated.any():
        return np.zeros_like(numbers)
    return numbers.clip(*np.percentile(numbers[rated], _TRUSTED_PERCENTILES, axis=0)) - numbers[rated].mean(axis=0)


def _eras(year: np.ndarray) -> np.ndarray:
    bumps = _ERA_SCALE * np.exp(-0.5 * ((year[:, None] - _ERA_CENTRES) / _ERA_WIDTH) ** 2)
    return bumps * (bumps > _ERA_CUTOFF)


def _facet(catalogue: Catalogue, name: str) -> csr_array:
    """Each film's row has the facet's scale as its norm."""
    facet = getattr(catalogue, name)
    rows = facet.films @ diags_array(idf_weights(facet)) if name in _IDF_FACETS else facet.films
    return diags_array(_FACET_SCALES[name] / np.sqrt((rows**2).sum(axis=1) + 1e-9)) @ rows


def cross_fitted(facts: csr_array, target: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Each film's target, as foretold by a regression on the folds that do not hold it."""
    rated, fold = np.flatnonzero(weight), np.arange(len(target)) % _FOLDS
    rated_facts, foretold = facts[rated], np.empty(len(target), np.float32)
    for held_out in range(_FOLDS):
        weights = weight[rated] * (fold[rated] != held_out)
        coefficients = ridge(rated_facts, target[rated], weights, _PENALTY, _ITERATIONS)
        foretold[fold == held_out] = (facts @ coefficients)[fold == held_out]
    return foretold


def likeliest_prior_weight(error: np.ndarray, evidence: np.ndarray, rating_variance: float) -> float:
    """From how far the prior missed each rated film, and the weight of that film's ratings."""
    error_variance = rating_variance * (1 / _WEIGHT_CHOICES[:, None] + 1 / evidence)
    deviance = (np.log(error_variance) + error**2 / error_variance).sum(axis=1)
    penalty = _WEIGHT_STIFFNESS * np.log(_WEIGHT_CHOICES / USUAL_PRIOR_WEIGHT) ** 2
    return float(_WEIGHT_CHOICES[np.argmin(deviance + penalty)])
