"""Average-linkage agglomerative clustering, and the ways to cut its dendrogram."""

import heapq
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from filmkin_core.clustering.features import membership


class Dendrogram(NamedTuple):
    """The n - 1 merges of n items, each after those that made its two sides."""

    pairs: np.ndarray  # an item of each side
    height: np.ndarray  # 1 - the mean similarity between the sides

    def labels(self, merges: np.ndarray) -> np.ndarray:
        """The group of each item once these merges are made."""
        first, second = self.pairs[merges].T
        items = len(self.pairs) + 1
        return connected_components(coo_array((np.ones(len(first)), (first, second)), (items, items)), False)[1]

    def cut_into(self, groups: int) -> np.ndarray:
        return self.labels(np.argsort(self.height, kind="stable")[: max(len(self.pairs) + 1 - groups, 0)])

    def cut_at(self, height: float) -> np.ndarray:
        return self.labels(self.height <= height + 1e-6)

    def cut_branches(self, largest: int) -> np.ndarray:
        """Cuts each branch where it first holds no more than `largest` items."""
        sizes, fits = [1] * (len(self.pairs) + 1), []
        for kept, absorbed in self.pairs.tolist():
            sizes[kept] += sizes[absorbed]
            fits.append(sizes[kept] <= largest)
        return self.labels(np.array(fits, bool))


def _merge(similarity: np.ndarray, sizes: list[int], kept: int, absorbed: int) -> None:
    """Makes the kept group's row and column those of the union: the mean of both sides', weighted by size."""
    sizes[kept] += sizes[absorbed]
    row = similarity[kept]
    row += (similarity[absorbed] - row) * (sizes[absorbed] / sizes[kept])
    similarity[:, kept] = row


def average_linkage(similarity: np.ndarray, sizes: np.ndarray | None = None) -> Dendrogram:
    """Follows a chain of nearest neighbours until two are each other's, and merges them. Overwrites the matrix.

    Items may already be groups, of the given sizes.
    """
    items = len(similarity)
    weights = [1] * items if sizes is None else sizes.tolist()
    barred = np.zeros(items, similarity.dtype)  # -inf for what is absorbed or on the chain
    chain: list[tuple[int, float]] = []  # each with its similarity to the one before
    pairs: list[tuple[int, int]] = []
    heights, height_of = [], [0.0] * items
    while len(pairs) < items - 1:
        if not chain:
            chain.append((int(barred.argmax()), -np.inf))
        last, link = chain[-1]
        barred[last] = -np.inf
        row = similarity[last] + barred
        nearest = int(row.argmax())
        if (closest := row.item(nearest)) > link:
            chain.append((nearest, closest))
            continue
        kept = chain[-2][0]
        del chain[-2:]
        _merge(similarity, weights, kept, last)
        barred[kept] = 0
        height_of[kept] = max(1 - link, height_of[kept], height_of[last])  # rounding must not reorder merges
        pairs.append((kept, last))
        heights.append(height_of[kept])
    return Dendrogram(np.array(pairs, np.int32).reshape(-1, 2), np.array(heights))


def sized_groups(similarity: np.ndarray, cut: int, smallest: int, largest: int, most: float = np.inf) -> np.ndarray:
    """Cuts each branch at `cut` items. Then the smallest piece joins the nearest that has room, again and again,
    until none is below `smallest` and there are at `most` so many."""
    pieces = average_linkage(similarity.copy()).cut_branches(cut)
    mean = membership(pieces)
    between = mean @ (mean @ similarity).T
    sizes = np.bincount(pieces).tolist()
    filled = np.array(sizes)
    homes = np.arange(len(sizes))
    groups, waiting = len(sizes), sorted((size, piece) for piece, size in enumerate(sizes))
    while waiting and (waiting[0][0] < smallest or groups > most):
        size, piece = heapq.heappop(waiting)
        if size != sizes[piece]:
            continue
        filled[piece] = largest
        row = np.where(filled + size <= largest, between[piece], -np.inf)
        nearest = int(row.argmax())
        if row[nearest] == -np.inf:
            continue
        _merge(between, sizes, nearest, piece)
        filled[nearest] = sizes[nearest]
        homes[homes == piece] = nearest
        groups -= 1
        heapq.heappush(waiting, (sizes[nearest], nearest))
    return np.unique(homes, return_inverse=True)[1][pieces]
