"""Makes average linkage's first, closest merges across a whole catalogue, so that no block's edge parts them.

It merges reciprocal nearest neighbours on a sparse graph of shared people, by cosine, which is cheap to average.
"""

import numpy as np
from scipy.sparse import csr_array, vstack

from filmkin_core.catalogue import Catalogue
from filmkin_core.numerics.sparse import averaging_matrix
from filmkin_core.paper.step1_film_similarity import feature_sets

_ROUNDS = 16
_MARGIN = 1.2  # how much closer than the same genres alone two families must be
_ROLES = ("directors", "directors", "writers", "cast")  # a director counts as two people
_LEAST_SHARED = 2  # people, for two films to be linked
_PROLIFIC = 200  # a name on more films than this ties none of them closely, and would make too many pairs
_FILMS_AT_ONCE = 4096


def families(catalogue: Catalogue) -> np.ndarray:
    """Labels for series and regular teams. In each round, all families that are each other's nearest merge."""
    # The cosine of two families is the dot product of their genres plus their entry in the links.
    set_sizes = np.maximum(np.diff(feature_sets(catalogue).indptr), 1)
    inverse_norms = set_sizes.astype(np.float32) ** -0.5
    genres = csr_array(catalogue.genres.films * inverse_norms[:, None])
    links = csr_array(_shared_people(catalogue) * inverse_norms * inverse_norms[:, None])
    labels = np.arange(len(catalogue))
    for _ in range(_ROUNDS):
        merged = _reciprocal_pairs(_nearest(genres, links))
        averaging = averaging_matrix(merged, weights=np.bincount(labels))
        labels = merged[labels]
        genres = averaging @ genres
        links = averaging @ links @ averaging.T
    return labels


def _shared_people(catalogue: Catalogue) -> csr_array:
    """Films × films: how many people each pair shares, where that is enough for a link."""
    people = feature_sets(catalogue, _ROLES)
    people = people[:, np.bincount(people.indices, minlength=people.shape[1]) <= _PROLIFIC]
    films_of, batches = people.T.tocsr(), []
    for start in range(0, people.shape[0], _FILMS_AT_ONCE):
        shared = people[start : start + _FILMS_AT_ONCE] @ films_of
        shared.data[shared.data < _LEAST_SHARED] = 0
        shared.eliminate_zeros()
        batches.append(shared)
    return vstack(batches, format="csr")


def _nearest(genres: csr_array, links: csr_array) -> np.ndarray:
    """Each family's nearest among those linked to it, or itself where none is near enough. Ties go to the first."""
    count, pairs = links.shape[0], links.tocoo()
    apart = pairs.row != pairs.col
    own, other = pairs.row[apart], pairs.col[apart]
    cosine = pairs.data[apart] + (genres[own] * genres[other]).sum(axis=1)
    best = _MARGIN * (genres * genres).sum(axis=1)
    np.maximum.at(best, own, cosine)
    wins = cosine == best[own]
    nearest = np.arange(count)
    nearest[own[wins]] = count  # above every winner, so that the minimum is one of them
    np.minimum.at(nearest, own[wins], other[wins])
    return nearest


def _reciprocal_pairs(nearest: np.ndarray) -> np.ndarray:
    """New labels, in which two families that are each other's nearest have the same."""
    own = np.arange(len(nearest))
    leaders = np.where(nearest[nearest] == own, np.minimum(own, nearest), own)
    return np.unique_inverse(leaders).inverse_indices
