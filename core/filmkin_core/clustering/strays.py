"""Moves the films that one link drew among others unlike them, such as a director's one drama among horrors.

This is one reassignment step, as in k-means, for only the films that fit their clusters worst.
"""

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.placing import UNPLACED, placed
from filmkin_core.clustering.sizes import SMALLEST
from filmkin_core.numerics.sparse import l2_normalised
from filmkin_core.paper.step1_film_similarity import feature_sets

_STRAY = 0.6  # a film strays if its affinity is under this share of its cluster's cohesion


def with_strays_moved(catalogue: Catalogue, labels: np.ndarray) -> np.ndarray:
    """A cluster that would be left too small keeps its strays."""
    affinity = affinities(catalogue, labels)
    cohesion = cohesions(affinity, labels)
    is_stray = affinity < _STRAY * cohesion[labels]
    staying = np.bincount(labels, ~is_stray)
    is_moved = is_stray & (staying[labels] >= SMALLEST)
    return placed(catalogue, np.where(is_moved, np.int32(UNPLACED), labels), cohesion)


def affinities(catalogue: Catalogue, labels: np.ndarray) -> np.ndarray:
    """Each film's mean cosine with the others in its cluster."""
    credits = l2_normalised(feature_sets(catalogue)).tocoo()
    film, feature, value = credits.row, credits.col, credits.data
    cluster_and_feature = np.unique_inverse(labels[film].astype(np.int64) * credits.shape[1] + feature).inverse_indices
    sum_of_others = np.bincount(cluster_and_feature, value)[cluster_and_feature] - value
    others = np.maximum(np.bincount(labels) - 1, 1)
    return np.bincount(film, value * sum_of_others, len(labels)) / others[labels]


def cohesions(affinity: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each cluster's mean cosine between two of its films."""
    return (np.bincount(labels, affinity) / np.bincount(labels)).astype(np.float32)
