"""Finds a cluster for films that have none.

This is nearest-centroid assignment, by the cosine of credits, with a limit on each cluster's size.
"""

import math

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.sizes import LARGEST
from filmkin_core.numerics.sparse import averaging_matrix, l2_normalised
from filmkin_core.paper.step1_film_similarity import feature_sets

UNPLACED = -1

# A small penalty on the cosine, which sends a tie to a cluster of the film's own time.
_YEAR_PENALTY = 1e-4  # for each year from the cluster's mean
_MOST_YEARS = 30  # that are penalised

_FILMS_AT_ONCE = 256
_TINY = 1e-6  # keeps a division off zero


def placed(catalogue: Catalogue, labels: np.ndarray, clusters: int) -> np.ndarray:
    """The labels, with each unplaced film in the nearest cluster that has room, among the first `clusters`."""
    labels = labels.copy()
    waiting, settled = np.flatnonzero(labels == UNPLACED), (labels != UNPLACED) & (labels < clusters)
    credits = l2_normalised(feature_sets(catalogue))
    credits = credits[:, np.unique(credits[waiting].indices)]  # no other feature adds to a waiting film's cosine
    years = catalogue.year.astype(np.float32)
    averaging = averaging_matrix(labels[settled])
    centroids = (averaging @ credits[settled]).T.tocsr()
    mean_years = _mean_known_years(averaging, years[settled])
    room = _room(np.bincount(labels[settled]), len(waiting) + settled.sum())
    barred = np.where(room > 0, 0, -np.inf).astype(np.float32)
    for start in range(0, len(waiting), _FILMS_AT_ONCE):
        films = waiting[start : start + _FILMS_AT_ONCE]
        years_apart = np.minimum(np.abs(years[films, None] - mean_years), _MOST_YEARS)
        scores = (credits[films] @ centroids).toarray()
        scores -= _YEAR_PENALTY * years_apart
        for film, its_scores in zip(films, scores, strict=True):
            labels[film] = nearest = (its_scores + barred).argmax()
            room[nearest] -= 1
            if not room[nearest]:
                barred[nearest] = -np.inf
    return labels


def _mean_known_years(averaging: csr_array, years: np.ndarray) -> np.ndarray:
    share_known = averaging @ np.sign(years)  # an unknown year is 0
    return averaging @ years / np.maximum(share_known, _TINY)


def _room(sizes: np.ndarray, films: int) -> np.ndarray:
    """How many more films each cluster takes. The limit rises if it is already passed, or cannot hold all films."""
    return max(LARGEST, sizes.max(), math.ceil(films / len(sizes))) - sizes
