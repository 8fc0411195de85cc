"""Arranges clusters in a tree of few levels, with a handful of children for each node.

The tree is built from the top: average linkage cuts a node's clusters into a few branches, and so on within each.
"""

import math

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.sparse.linalg import norm

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.clusters import NO_PARENT
from filmkin_core.clustering.features import side_features
from filmkin_core.clustering.linkage import sized_groups
from filmkin_core.clustering.sizes import SizeRules
from filmkin_core.numerics.sparse import averaging_matrix, gram_matrix

_MOST_CHILDREN = 12
_SIDE_BOOST = 30  # whole clusters share few people, so between them the side features count this many times over
_CLUSTERS_AT_ONCE = 3000  # compared in one matrix
_TINY = 1e-9  # keeps a division off zero

# The size rules of a branch, in clusters. They grow with the number of clusters that the branches share out.
_LOWEST_CUT = 6
_CUT_ONE_IN = 6
_SMALLEST_BRANCH = 3
_SMALLEST_GROWS_ONE_IN = 100
_LARGEST_ONE_IN = 3


def build_tree(catalogue: Catalogue, labels: np.ndarray) -> np.ndarray:
    """Each node's parent. The clusters come first, and each other node after its children."""
    profiles = _profiles(catalogue, labels)
    parents = [NO_PARENT] * profiles.shape[0]

    def node_over(clusters: np.ndarray) -> int:
        if len(clusters) <= _MOST_CHILDREN:
            children = clusters.tolist()
        else:
            branches = _branches(profiles[clusters])
            children = [node_over(clusters[branches == branch]) for branch in range(branches.max() + 1)]
        if len(children) == 1:
            return children[0]
        node = len(parents)
        parents.append(NO_PARENT)
        for child in children:
            parents[child] = node
        return node

    node_over(np.arange(len(parents)))
    return np.array(parents, np.int32)


def _profiles(catalogue: Catalogue, labels: np.ndarray) -> csr_array:
    """Clusters as rows whose dot products compare them. Genres are weighted by IDF, or Drama would draw in all."""
    averaging, genres = averaging_matrix(labels), catalogue.genres.films
    idf = np.log1p(len(catalogue) / (1 + genres.sum(axis=0)))
    weighted = csr_array((averaging @ genres).power(2) * idf)
    normalised = csr_array(weighted / np.maximum(norm(weighted, axis=1), _TINY)[:, None])
    side = averaging @ side_features(catalogue) * _SIDE_BOOST**0.5
    return hstack([normalised, side], format="csr", dtype=np.float32)


def _branches(profiles: csr_array) -> np.ndarray:
    """The branch of each cluster. Of very many, a sample is linked and the rest join the nearest centroid."""
    step = math.ceil(profiles.shape[0] / _CLUSTERS_AT_ONCE)
    sample = profiles[::step]
    sampled_branches = sized_groups(gram_matrix(sample), _branch_rules(sample.shape[0]))
    centroids = averaging_matrix(sampled_branches) @ sample
    branches = (profiles @ centroids.T).toarray().argmax(axis=1)
    branches[::step] = sampled_branches
    return branches


def _branch_rules(clusters: int) -> SizeRules:
    return SizeRules(
        cut=max(clusters // _CUT_ONE_IN, _LOWEST_CUT),
        smallest=_SMALLEST_BRANCH + clusters // _SMALLEST_GROWS_ONE_IN,
        largest=max(clusters // _LARGEST_ONE_IN, _MOST_CHILDREN),
        most_groups=_MOST_CHILDREN,
    )
