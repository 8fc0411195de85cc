"""Finds a cluster for films that have none: nearest-centroid assignment, with a limit on each cluster's size."""

import math
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.sizes import LARGEST
from filmkin_core.numerics.sparse import averaging_matrix, l2_normalised
from filmkin_core.paper.step1_film_similarity import feature_sets

UNPLACED = -1

_YEAR_PENALTY = 1e-4  # on the cosine, for each year from the cluster's mean; it sends a tie to the film's own time
_MOST_YEARS = 30  # that are penalised
_FILMS_AT_ONCE = 256
_TINY = 1e-6  # keeps a division off zero

Scorer = Callable[[np.ndarray], np.ndarray]  # from films to those films × clusters


def placed(labels: np.ndarray, clusters: int, scorer: Callable[[csr_array], Scorer]) -> np.ndarray:
    """The labels, with each unplaced film in the nearest of the first so many clusters that has room.

    `scorer` is given the clusters × films matrix that averages over each cluster.
    """
    labels, waiting = labels.copy(), np.flatnonzero(labels == UNPLACED)
    if not len(waiting):
        return labels
    averaging = averaging_matrix(np.where(labels == UNPLACED, clusters, labels))[:clusters]
    scores_of, sizes = scorer(averaging), np.diff(averaging.indptr)
    limit = max(LARGEST, sizes.max(), math.ceil((sizes.sum() + len(waiting)) / clusters))  # raised if it must be
    for start in range(0, len(waiting), _FILMS_AT_ONCE):
        films = waiting[start : start + _FILMS_AT_ONCE]
        for film, scores in zip(films, scores_of(films), strict=True):
            labels[film] = np.where(sizes < limit, scores, -np.inf).argmax()
            sizes[labels[film]] += 1
    return labels


def credit_scorer(catalogue: Catalogue, averaging: csr_array) -> Scorer:
    """By the cosine of credits, for where plots and likes are not at hand."""
    credits, years = l2_normalised(feature_sets(catalogue)), catalogue.year.astype(np.float32)
    mean_years = averaging @ years / np.maximum(averaging @ np.sign(years), _TINY)  # an unknown year is 0

    def scores_of(films: np.ndarray) -> np.ndarray:
        used = credits[:, np.unique(credits[films].indices)]
        years_apart = np.minimum(np.abs(years[films, None] - mean_years), _MOST_YEARS)
        return (used[films] @ (averaging @ used).T).toarray() - _YEAR_PENALTY * years_apart

    return scores_of
