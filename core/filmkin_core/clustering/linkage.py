"""The paper's average linkage (UPGMA, Sokal and Michener 1958), cut by size instead of by height.

Each branch is cut where it is small enough, and the pieces that are too small join their nearest.
Then one reassignment step, as in k-means, moves the few items that were left among others unlike them.
"""

import heapq

import numpy as np

from filmkin_core.clustering.sizes import SizeRules
from filmkin_core.numerics.sparse import averaging_matrix
from filmkin_core.paper.step2_clustering import Dendrogram, average_linkage, merge_clusters

_STRAY = 1.4  # an item strays if its mean similarity to another group is this many times that to its own


def sized_groups(similarity: np.ndarray, rules: SizeRules) -> np.ndarray:
    """The group of each item."""
    pieces = _cut_branches(average_linkage(similarity.copy()), rules.cut)
    averaging = averaging_matrix(pieces)
    between_pieces = averaging @ (averaging @ similarity).T
    groups = _join_small_pieces(between_pieces, np.bincount(pieces).tolist(), rules)[pieces]
    return _with_strays_moved(groups, similarity, rules)


def _cut_branches(dendrogram: Dendrogram, largest: int) -> np.ndarray:
    """Cuts each branch where it first holds no more than `largest` items."""
    sizes, fits = [1] * dendrogram.items, []
    for kept, absorbed in dendrogram.pairs.tolist():
        sizes[kept] += sizes[absorbed]
        fits.append(sizes[kept] <= largest)
    return dendrogram.labels_after(np.array(fits, bool))


def _join_small_pieces(similarity: np.ndarray, sizes: list[int], rules: SizeRules) -> np.ndarray:
    """The group of each piece. The smallest joins the nearest that has room, until the rules hold or none can."""
    homes = np.arange(len(sizes))
    room = rules.largest - np.array(sizes)
    smallest_first = sorted((size, piece) for piece, size in enumerate(sizes))
    while smallest_first:
        size, piece = heapq.heappop(smallest_first)
        if size >= rules.smallest:
            break
        if size != sizes[piece]:  # it has grown since, and is on the heap again
            continue
        room[piece] = 0
        has_room = room >= size
        if not has_room.any():
            continue
        nearest = int(np.where(has_room, similarity[piece], -np.inf).argmax())
        merge_clusters(similarity, sizes, kept=nearest, absorbed=piece)
        room[nearest] -= size
        homes[homes == piece] = nearest
        heapq.heappush(smallest_first, (sizes[nearest], nearest))
    return np.unique_inverse(homes).inverse_indices


def _with_strays_moved(groups: np.ndarray, similarity: np.ndarray, rules: SizeRules) -> np.ndarray:
    """As far as the size rules let them, and first those that gain most."""
    sizes, to_groups = np.bincount(groups), (averaging_matrix(groups) @ similarity).T
    own = np.arange(len(groups)), groups
    to_groups[own] = (to_groups[own] * sizes[groups] - similarity.diagonal()) / np.maximum(sizes[groups] - 1, 1)
    gains = to_groups.max(axis=1) - _STRAY * to_groups[own].clip(0)
    moved = groups.copy()
    for item in np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > 0)]:
        nearest = to_groups[item].argmax()
        if sizes[groups[item]] > rules.smallest and sizes[nearest] < rules.largest:
            moved[item] = nearest
            sizes[groups[item]] -= 1
            sizes[nearest] += 1
    return moved
