"""Step 1, equation (1): a film is a set of features, and the similarity of two films is their Jaccard index."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack

from filmkin_core.catalogue import Catalogue
from filmkin_core.numerics.sparse import gram_matrix

CREDITS = ("genres", "directors", "writers", "cast")

_ROWS_AT_ONCE = 64  # so few stay in the processor's cache


def film_similarity(catalogue: Catalogue) -> np.ndarray:
    """Films × films."""
    return jaccard(feature_sets(catalogue))


def feature_sets(catalogue: Catalogue, facets: Sequence[str] = CREDITS) -> csr_array:
    """Films × features, all ones. A person is a different feature in each role."""
    return hstack([getattr(catalogue, facet).films for facet in facets], format="csr")


def jaccard(sets: csr_array) -> np.ndarray:
    """|A ∩ B| / |A ∪ B| for every pair of rows. An empty set is like no other."""
    sizes = np.maximum(np.diff(sets.indptr), 1).astype(np.float32)
    similarity = gram_matrix(sets)  # the intersections, which are divided in place
    for start in range(0, len(sizes), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        intersection = similarity[rows]
        intersection /= sizes[rows, None] + sizes - intersection
    return similarity
