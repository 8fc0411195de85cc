"""Makes average linkage's first, closest merges across a whole catalogue, so that no block's edge parts them."""

import numpy as np
from scipy.sparse import csr_array, vstack

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.features import features, membership

_ROUNDS = 16
_MARGIN = 1.2  # how much closer than the same genres alone two families must be
_PROLIFIC = 200  # a name on more films than this ties none of them closely, and would make too many pairs
_BATCH = 4096


def families(catalogue: Catalogue) -> np.ndarray:
    """Labels for series and regular teams. In each round, all families that are each other's nearest merge."""
    scale = np.maximum(np.diff(features(catalogue).indptr), 1).astype(np.float32) ** -0.5  # turns counts into cosines
    genres = csr_array(catalogue.genres.films * scale[:, None])
    links = csr_array(_shared_people(catalogue) * scale * scale[:, None])
    labels = np.arange(len(catalogue))
    for _ in range(_ROUNDS):
        own, nearest = np.arange(links.shape[0]), _nearest(genres, links)
        merged = np.unique(np.where(nearest[nearest] == own, np.minimum(own, nearest), own), return_inverse=True)[1]
        mean = membership(merged, np.bincount(labels))
        labels, genres, links = merged[labels], mean @ genres, mean @ links @ mean.T
    return labels


def _shared_people(catalogue: Catalogue) -> csr_array:
    """Films × films: how many people each pair shares, where that is two or more. A director counts as two."""
    people = features(catalogue, ("directors", "directors", "writers", "cast"))
    people = people[:, np.bincount(people.indices, minlength=people.shape[1]) <= _PROLIFIC]
    films_of, batches = people.T.tocsr(), []
    for start in range(0, people.shape[0], _BATCH):
        shared = people[start : start + _BATCH] @ films_of
        shared.data[shared.data < 2] = 0
        shared.eliminate_zeros()
        batches.append(shared)
    return vstack(batches, format="csr")


def _nearest(genres: csr_array, links: csr_array) -> np.ndarray:
    """Each family's nearest among those linked to it, or itself where none is near enough."""
    pairs = links.tocoo()
    apart = pairs.row != pairs.col
    own, other = pairs.row[apart], pairs.col[apart]
    cosine = pairs.data[apart] + (genres[own] * genres[other]).sum(axis=1)
    best = _MARGIN * (genres * genres).sum(axis=1)
    np.maximum.at(best, own, cosine)
    nearest, wins = np.arange(len(best)), cosine == best[own]
    nearest[own[wins]] = len(best)
    np.minimum.at(nearest, own[wins], other[wins])
    return nearest
