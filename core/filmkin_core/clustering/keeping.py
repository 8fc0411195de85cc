"""Keeps the clusters of the last build while the library has changed little.

In average linkage one merge decides the next, so clustering afresh with five more films can alter a quarter of them.
"""

import zlib

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.clusters import Clusters
from filmkin_core.clustering.placing import UNPLACED
from filmkin_core.clustering.sizes import SMALLEST
from filmkin_core.paper.step1_film_similarity import CREDITS

# The most that may have changed since the films were last clustered afresh.
_SHARE_OF_FILMS = 0.03
_SHARE_OF_LIKES, _FEW_LIKES = 0.05, 1000


def fingerprints(catalogue: Catalogue) -> np.ndarray:
    """A number for each film, which changes with its id, year, credits or keywords."""
    sums = catalogue.ids.astype(np.float64) * 10_000 + catalogue.year
    for facet in (getattr(catalogue, name) for name in (*CREDITS, "keywords")):
        sums += facet.films @ np.array([zlib.crc32(name.encode()) for name in facet.names], np.float64)
    return sums.astype(np.int64)


def kept_labels(previous: Clusters, current: np.ndarray, likes: int) -> np.ndarray | None:
    """From the current fingerprints. Films that are new or altered are unplaced. None if too much has changed."""
    _, now, before = np.intersect1d(current, previous.fingerprints, return_indices=True)
    labels = previous.labels[before]
    is_kept = np.bincount(labels)[labels] >= SMALLEST
    if is_kept.sum() < (1 - _SHARE_OF_FILMS) * max(len(current), len(previous.labels)):
        return None
    if abs(likes - previous.likes) > _SHARE_OF_LIKES * previous.likes + _FEW_LIKES:
        return None
    kept = np.full(len(current), UNPLACED, np.int32)
    kept[now[is_kept]] = np.unique_inverse(labels[is_kept]).inverse_indices
    return kept
