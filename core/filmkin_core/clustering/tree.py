"""Arranges clusters in a tree of few levels, with a handful of children for each node."""

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.clustering.blocks import blocks
from filmkin_core.clustering.features import products
from filmkin_core.clustering.linkage import sized_groups

_FEW = 9  # clusters that can be listed side by side
_AT_ONCE = 4000  # clusters that are compared in one matrix


def parents(centres: csr_array) -> np.ndarray:
    """Each node's parent, or -1 for the root. The clusters come first, and each other node after its children."""
    found = [-1] * centres.shape[0]

    def node_over(clusters: np.ndarray, similarity: np.ndarray | None) -> int:
        count = len(clusters)
        if count <= _FEW:
            children = clusters.tolist()
        elif count > _AT_ONCE:
            children = [node_over(clusters[block], None) for block in blocks(centres[clusters], count // 3)]
        else:
            similarity = products(centres[clusters]) if similarity is None else similarity
            labels = sized_groups(similarity, max(count // 5, 4), count // 12 + 2, max(count // 3, _FEW))
            groups = [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
            children = [node_over(clusters[group], similarity[np.ix_(group, group)]) for group in groups]
        if len(children) == 1:
            return children[0]
        for child in children:
            found[child] = len(found)
        found.append(-1)
        return len(found) - 1

    node_over(np.arange(len(found)), None)
    return np.array(found, np.int32)
