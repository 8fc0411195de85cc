"""The paper's average linkage (UPGMA, Sokal and Michener 1958), cut by size instead of by height.

Each branch is cut where it is small enough, and the pieces that are too small join their nearest.
"""

import heapq

import numpy as np

from filmkin_core.clustering.sizes import SizeRules
from filmkin_core.numerics.sparse import averaging_matrix
from filmkin_core.paper.step2_clustering import Dendrogram, average_linkage, merge_clusters


def sized_groups(similarity: np.ndarray, rules: SizeRules) -> np.ndarray:
    """The group of each item."""
    pieces = _cut_branches(average_linkage(similarity.copy()), rules.cut)
    averaging = averaging_matrix(pieces)
    between_pieces = averaging @ (averaging @ similarity).T
    return _join_small_pieces(between_pieces, np.bincount(pieces).tolist(), rules)[pieces]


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
