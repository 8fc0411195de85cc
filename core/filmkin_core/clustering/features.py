"""Films as sets of features, and how alike those sets are."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack

from filmkin_core.catalogue import Catalogue

CREDITS = ("genres", "directors", "writers", "cast")
LARGEST = 80  # films in a cluster that can still be browsed

_COMMON = 1 / 16  # a column that this share of the rows carry is quicker to multiply densely


def features(catalogue: Catalogue, facets: Sequence[str] = CREDITS) -> csr_array:
    """Films × features. A person is a different feature in each role."""
    return hstack([incidence(catalogue, facet) for facet in facets], format="csr")


def incidence(catalogue: Catalogue, facet: str) -> csr_array:
    """Films × the names of a facet. Of a film's languages only the first says where it belongs."""
    films, first = getattr(catalogue, facet).films, getattr(catalogue, facet).first
    if facet != "languages":
        return films
    offsets = np.cumsum(np.append(False, first >= 0), dtype=np.int32)
    return csr_array((np.ones(offsets[-1], np.float32), first[first >= 0], offsets), films.shape)


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows of ones, scaled so that their products are cosines."""
    sizes = np.diff(matrix.indptr)
    return csr_array((np.repeat(sizes, sizes).astype(np.float32) ** -0.5, matrix.indices, matrix.indptr), matrix.shape)


def membership(labels: np.ndarray, weights: np.ndarray | None = None) -> csr_array:
    """Groups × items. Multiplying by it gives each group's weighted mean."""
    weights = np.ones(len(labels)) if weights is None else weights
    totals = np.bincount(labels, weights)
    shares = (weights / totals[labels]).astype(np.float32)
    items = np.arange(len(labels), dtype=np.int32)
    return csr_array((shares, (labels.astype(np.int32), items)), shape=(len(totals), len(labels)))


def products(rows: csr_array) -> np.ndarray:
    """The dot product of every pair of rows."""
    used, columns, uses = np.unique(rows.indices, return_inverse=True, return_counts=True)
    narrow = csr_array((rows.data, columns, rows.indptr), shape=(rows.shape[0], len(used)))
    is_common = uses > _COMMON * rows.shape[0] + 16
    common, rare = narrow[:, is_common].toarray(), narrow[:, ~is_common]
    result = common @ common.T.copy()
    pairs = (rare @ rare.T).tocoo()
    result[pairs.row, pairs.col] += pairs.data
    return result


def jaccard(sets: csr_array) -> np.ndarray:
    """|A ∩ B| / |A ∪ B| for every pair of rows. An empty set is like no other."""
    sizes = np.maximum(np.diff(sets.indptr), 1).astype(np.float32)
    shared = products(sets)
    for start in range(0, len(sizes), 64):  # a few rows at a time stay in the processor's cache
        part = shared[start : start + 64]
        part /= sizes[start : start + 64, None] + sizes - part
    return shared
