"""Arranges clusters in a tree of few levels, with a handful of children for each node."""

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.clustering.features import membership, products
from filmkin_core.clustering.linkage import sized_groups

_FEW = 12  # children of a node, at most
_AT_ONCE = 3000  # clusters compared in one matrix


def parents(profiles: csr_array) -> np.ndarray:
    """Each node's parent, or -1 for the root. The clusters come first, and each other node after its children."""
    found = [-1] * profiles.shape[0]

    def node_over(clusters: np.ndarray) -> int:
        if len(clusters) <= _FEW:
            children = clusters.tolist()
        else:
            labels = _branches(profiles[clusters])
            children = [node_over(clusters[labels == label]) for label in range(labels.max() + 1)]
        if len(children) == 1:
            return children[0]
        for child in children:
            found[child] = len(found)
        found.append(-1)
        return len(found) - 1

    node_over(np.arange(len(found)))
    return np.array(found, np.int32)


def _branches(profiles: csr_array) -> np.ndarray:
    """Cuts the clusters' dendrogram into a few parts. Of very many, a sample is linked and the rest join a part."""
    step = -(-profiles.shape[0] // _AT_ONCE)
    sample = profiles[::step]
    count = sample.shape[0]
    parts = sized_groups(products(sample), max(count // 6, 6), 3 + count // 100, max(count // 3, _FEW), _FEW)
    labels = (profiles @ (membership(parts) @ sample).T).toarray().argmax(axis=1)
    labels[::step] = parts
    return labels
