"""Step 3: a query selects the cluster whose features have the highest Jaccard index, equation (1), with its own."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.catalogue import Catalogue
from filmkin_core.numerics.sparse import averaging_matrix
from filmkin_core.paper.step1_film_similarity import CREDITS, feature_sets

NamedCredits = Mapping[str, Sequence[int] | np.ndarray]  # columns by facet; -1 is a name that no film has


def select_cluster(clusters: csr_array, query: np.ndarray) -> int | None:
    """From the results of `cluster_features` and `query_features`. None if no cluster shares any with the query."""
    intersection = clusters @ query
    if not intersection.any():
        return None
    union = np.diff(clusters.indptr) + query.sum() - intersection
    return int(np.argmax(intersection / union))


def cluster_features(catalogue: Catalogue, labels: np.ndarray) -> csr_array:
    """Clusters × features, with a one where any of the cluster's films has the feature."""
    pooled = averaging_matrix(labels) @ feature_sets(catalogue)
    pooled.data[:] = 1
    return pooled


def query_features(catalogue: Catalogue, named: NamedCredits) -> np.ndarray:
    """A one for each feature that the query names, in the columns of step 1's feature sets."""
    parts = []
    for facet in CREDITS:
        columns = np.asarray(named.get(facet, ()), int)
        part = np.zeros(len(getattr(catalogue, facet).names), np.float32)
        part[columns[columns >= 0]] = 1
        parts.append(part)
    return np.concatenate(parts)
