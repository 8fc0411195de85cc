"""What the films under each node of the tree have in common."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.features import incidence
from filmkin_core.clustering.sizes import LARGEST
from filmkin_core.numerics.sparse import averaging_matrix

_LEAST_SHARE = {  # of a node's films, for a name to be one of its traits
    "genres": 0.2,
    "keywords": 0.5,
    "countries": 0.25,
    "languages": 0.7,
    "directors": 0.2,
    "writers": 0.5,
    "cast": 0.5,
}
_ROUNDING = 1e-4  # of shares
_POPULARITY_EXPONENT = 0.4  # how much more a better-known film counts, where the films are few enough to list


class Trait(NamedTuple):
    """A genre, keyword, origin or person that many of a node's films have."""

    name: str
    column: int  # in its facet
    share: float  # of the node's films, by their weights
    films: int
    library_share: float


class TreeNode(NamedTuple):
    """A cluster or a branch, as naming sees it."""

    films: np.ndarray  # best known first
    weights: np.ndarray  # of those films; they sum to 1
    traits: dict[str, list[Trait]]  # by facet, the largest share first
    is_cluster: bool


def tree_nodes(catalogue: Catalogue, labels: np.ndarray, parents: np.ndarray) -> list[TreeNode]:
    under = _films_under(labels, parents)
    weights = _film_weights(under, catalogue.popularity)
    by_facet = {facet: _traits(catalogue, facet, under, weights) for facet in _LEAST_SHARE}
    clusters, nodes = labels.max() + 1, []
    for node, (start, stop) in enumerate(pairwise(weights.indptr.tolist())):
        films, its_weights = weights.indices[start:stop], weights.data[start:stop]
        order = np.lexsort((films, -catalogue.popularity[films]))
        traits = {facet: by_facet[facet][node] for facet in by_facet}
        nodes.append(TreeNode(films[order], its_weights[order], traits, is_cluster=node < clusters))
    return nodes


def _films_under(labels: np.ndarray, parents: np.ndarray) -> csr_array:
    """Nodes × films, all ones."""
    nodes = len(parents)
    children = np.arange(nodes - 1)  # all but the root
    to_parent = csr_array((np.ones(len(children), np.float32), (parents[children], children)), (nodes, nodes))
    clusters_under = level = eye_array(nodes, labels.max() + 1, dtype=np.float32, format="csr")
    while (level := to_parent @ level).nnz:
        clusters_under = clusters_under + level
    return clusters_under @ averaging_matrix(labels).sign()


def _film_weights(under: csr_array, popularity: np.ndarray) -> csr_array:
    """Nodes × films: each film's part in the node's name."""
    sizes, weights = np.diff(under.indptr), under.copy()
    is_listed = np.repeat(sizes <= LARGEST, sizes)
    weights.data = np.where(is_listed, (1 + popularity[under.indices]) ** _POPULARITY_EXPONENT, 1)
    weights.data /= np.repeat(np.add.reduceat(weights.data, under.indptr[:-1]), sizes)
    return weights


def _traits(catalogue: Catalogue, facet: str, under: csr_array, weights: csr_array) -> list[list[Trait]]:
    """For each node, its traits of one facet."""
    names, carried = getattr(catalogue, facet).names, incidence(catalogue, facet)
    library_shares = (np.bincount(carried.indices) / len(catalogue)).tolist()
    shares, counts = (weights @ carried).tocoo(), under @ carried  # their entries line up, as their factors' do
    places = np.flatnonzero(shares.data >= _LEAST_SHARE[facet] - _ROUNDING)
    traits: list[list[Trait]] = [[] for _ in range(under.shape[0])]
    for place in places[np.argsort(-shares.data[places], kind="stable")].tolist():
        column, share, films = shares.col.item(place), shares.data.item(place), int(counts.data.item(place))
        traits[shares.row.item(place)].append(Trait(names[column], column, share, films, library_shares[column]))
    return traits
