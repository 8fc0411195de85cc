"""Step 2: agglomerative clustering of the films, on the similarity of equation (1).

The linkage is average linkage (UPGMA, Sokal and Michener 1958), found by the nearest-neighbour chain algorithm.
"""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

LARGEST_SHARE = 0.5  # of all films; a height is lowered while one cluster holds more

_ROUNDING = 1e-6  # of heights, which come from single-precision similarities
_BELOW_ALL_MERGES = -1


class Dendrogram(NamedTuple):
    """The n - 1 merges of n items, each after those that made its two sides."""

    pairs: np.ndarray  # an item of each side: the one that goes on to stand for both, then the other
    heights: np.ndarray  # 1 - the mean similarity between the sides

    @property
    def items(self) -> int:
        return len(self.pairs) + 1

    def labels_after(self, merges: np.ndarray) -> np.ndarray:
        """The cluster of each item once these merges are made."""
        first, second = self.pairs[merges].T
        links = coo_array((np.ones(len(first)), (first, second)), shape=(self.items, self.items))
        _, labels = connected_components(links, directed=False)
        return labels


class _Link(NamedTuple):
    cluster: int
    similarity: float  # to the cluster before it on the chain


def cluster_films(similarity: np.ndarray, clusters: int | None = None, height: float | None = None) -> np.ndarray:
    """The cluster of each film, given either a number of clusters or a height. Overwrites the matrix."""
    return cut(average_linkage(similarity), clusters, height)


def average_linkage(similarity: np.ndarray, sizes: np.ndarray | None = None) -> Dendrogram:
    """Follows a chain of nearest neighbours until two are each other's, and merges them. Overwrites the matrix.

    Items may already be clusters, of the given sizes.
    """
    # scipy's linkage takes no sizes, is 2 to 3 times slower at 2,000 to 6,000 films, and breaks ties differently.
    items = len(similarity)
    cluster_sizes = [1] * items if sizes is None else sizes.tolist()
    cluster_heights = [0.0] * items
    barred = np.zeros(items, similarity.dtype)  # -inf for what is absorbed or on the chain
    chain: list[_Link] = []
    pairs: list[tuple[int, int]] = []
    heights: list[float] = []
    while len(pairs) < items - 1:
        if not chain:
            chain.append(_Link(int(barred.argmax()), -np.inf))
        last = chain[-1]
        barred[last.cluster] = -np.inf
        candidates = similarity[last.cluster] + barred
        nearest = int(candidates.argmax())
        if candidates.item(nearest) > last.similarity:
            chain.append(_Link(nearest, candidates.item(nearest)))
            continue
        absorbed, kept = chain.pop().cluster, chain.pop().cluster
        merge_clusters(similarity, cluster_sizes, kept, absorbed)
        barred[kept] = 0
        # Rounding must not put a merge below those that made its sides.
        cluster_heights[kept] = max(1 - last.similarity, cluster_heights[kept], cluster_heights[absorbed])
        pairs.append((kept, absorbed))
        heights.append(cluster_heights[kept])
    return Dendrogram(np.array(pairs, np.int32).reshape(-1, 2), np.array(heights))


def merge_clusters(similarity: np.ndarray, sizes: list[int], kept: int, absorbed: int) -> None:
    """Makes the kept cluster's row and column those of the union: the mean of both sides', weighted by size."""
    sizes[kept] += sizes[absorbed]
    row = similarity[kept]
    row += (similarity[absorbed] - row) * (sizes[absorbed] / sizes[kept])
    similarity[:, kept] = row


def cut(dendrogram: Dendrogram, clusters: int | None, height: float | None) -> np.ndarray:
    """Into so many clusters, or else at the height."""
    # scipy's fcluster misses the number where heights tie, and its cut_tree is 100 times slower at 2,000 films.
    if clusters is not None:
        lowest_first = np.argsort(dendrogram.heights, kind="stable")
        return dendrogram.labels_after(lowest_first[: max(dendrogram.items - clusters, 0)])
    if height is None:
        raise ValueError("A cut needs a number of clusters or a height")
    return _cut_at(dendrogram, _lowered(dendrogram, height))


def _cut_at(dendrogram: Dendrogram, height: float) -> np.ndarray:
    return dendrogram.labels_after(dendrogram.heights <= height + _ROUNDING)


def _lowered(dendrogram: Dendrogram, height: float) -> float:
    """This height, or the highest below it that leaves no cluster too large."""

    def is_too_high(candidate: float) -> bool:
        return np.bincount(_cut_at(dendrogram, candidate)).max() > LARGEST_SHARE * dendrogram.items

    candidates = np.unique([_BELOW_ALL_MERGES, *dendrogram.heights[dendrogram.heights < height], height])
    return candidates[bisect_left(candidates, True, lo=1, key=is_too_high) - 1]
