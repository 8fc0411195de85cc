"""Builds the clusters, their tree and their names: Filmkin's own, or the paper's, which go by credits alone."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.blocks import blocks
from filmkin_core.clustering.clusters import NO_PARENT, Clusters
from filmkin_core.clustering.descriptions import describe
from filmkin_core.clustering.keeping import fingerprints, kept_labels
from filmkin_core.clustering.linkage import sized_groups
from filmkin_core.clustering.names import name_nodes
from filmkin_core.clustering.placing import UNPLACED, placed
from filmkin_core.clustering.similarity import FilmSimilarity
from filmkin_core.clustering.sizes import size_rules
from filmkin_core.clustering.tree import ROOT_NAME, build_tree
from filmkin_core.errors import FilmkinError
from filmkin_core.library import Library
from filmkin_core.numerics.sparse import averaging_matrix, gram_matrix, l2_normalised
from filmkin_core.numerics.top_k import highest
from filmkin_core.paper.step1_film_similarity import feature_sets, film_similarity, jaccard
from filmkin_core.paper.step2_clustering import Dendrogram, average_linkage, cluster_films, cut

_WELL_KNOWN = 2500  # films, which are all compared with each other
_EXACT_UP_TO = 10_000  # films, for the paper's cuts to come from one matrix


def fit_clusters(library: Library, previous: Clusters | None = None) -> Clusters:
    """By what films are about, who made them and who likes them. The opinions of accounts are left out.

    If little has changed since the `previous` clusters, they are kept, and new films join the nearest.
    """
    catalogue = library.catalogue
    if not len(catalogue):
        return _no_clusters(catalogue)
    similarity, current = FilmSimilarity(library), fingerprints(catalogue)
    if previous and (kept := kept_labels(previous, current, similarity.likes)) is not None:
        labels = placed(kept, kept.max() + 1, similarity.to_centroids)
        current[kept == UNPLACED] = 0  # so that they go on counting as a change
        return replace(_arranged(catalogue, labels), fingerprints=current, likes=previous.likes)
    well_known = np.zeros(len(catalogue), bool)
    well_known[highest(similarity.votes, _WELL_KNOWN)] = True
    labels = _sized_clusters(catalogue, similarity.among, well_known)
    return replace(_arranged(catalogue, labels), fingerprints=current, likes=similarity.likes)


def fit_paper_clusters(catalogue: Catalogue, clusters: int | None = None, height: float | None = None) -> Clusters:
    """By the Jaccard index of credits: under the size rules, or else cut into so many clusters or at a height."""
    _check_cut(clusters, height)
    if not len(catalogue):
        return _no_clusters(catalogue)
    if clusters is None and height is None:
        labels = _sized_by_credits(catalogue)
    elif len(catalogue) <= _EXACT_UP_TO:
        labels = cluster_films(film_similarity(catalogue), clusters, height)
    else:
        labels = cut(_approximate_dendrogram(catalogue), clusters, height)
    return _arranged(catalogue, labels)


def _check_cut(clusters: int | None, height: float | None) -> None:
    if clusters is not None and height is not None:
        raise FilmkinError("Give a number of clusters or a height, not both.")
    if clusters is not None and clusters < 1:
        raise FilmkinError(f"The number of clusters must be at least 1, not {clusters}.")
    if height is not None and not 0 <= height <= 1:
        raise FilmkinError(f"The height must be between 0 and 1, not {height}.")


def _sized_by_credits(catalogue: Catalogue) -> np.ndarray:
    credits = feature_sets(catalogue)
    return _sized_clusters(catalogue, lambda films: jaccard(credits[films]), np.zeros(len(catalogue), bool))


def _sized_clusters(
    catalogue: Catalogue, similarity_among: Callable[[np.ndarray], np.ndarray], well_known: np.ndarray
) -> np.ndarray:
    """The cluster of each film, by average linkage within its block under the size rules."""
    labels, count = np.empty(len(catalogue), np.int32), 0
    for films in blocks(catalogue, well_known):
        labels[films] = count + sized_groups(similarity_among(films), size_rules(len(catalogue)))
        count = labels[films].max() + 1
    return labels


def _approximate_dendrogram(catalogue: Catalogue) -> Dendrogram:
    """Exact within each sized cluster. Between them, the mean Jaccard is estimated from the mean cosine."""
    credits, labels = feature_sets(catalogue), _sized_by_credits(catalogue)
    sizes = np.bincount(labels)
    members = _members(catalogue, labels)
    parts = [_of_films(average_linkage(jaccard(credits[films])), films) for films in members]

    cosine = gram_matrix(averaging_matrix(labels) @ l2_normalised(credits))
    estimated_jaccard = cosine / (2 - cosine)  # exact for two sets of one size
    one_film_of_each = np.array([films[0] for films in members])
    parts.append(_of_films(average_linkage(estimated_jaccard, sizes), one_film_of_each))
    return Dendrogram(np.concatenate([part.pairs for part in parts]), np.concatenate([part.heights for part in parts]))


def _of_films(dendrogram: Dendrogram, films: np.ndarray) -> Dendrogram:
    """The same merges, with each item replaced by the film that it stands for."""
    return Dendrogram(films[dendrogram.pairs], dendrogram.heights)


def _arranged(catalogue: Catalogue, labels: np.ndarray) -> Clusters:
    """Numbered by the total popularity of their films, and with a tree and names."""
    best_known_first = np.argsort(-np.bincount(labels, catalogue.popularity), kind="stable")
    labels = np.argsort(best_known_first).astype(np.int32)[labels]
    members = _members(catalogue, labels)
    descriptions = describe(catalogue, members)
    branches = build_tree(descriptions)
    parents = np.full(len(members) + len(branches), NO_PARENT, np.int32)
    for node, branch in enumerate(branches, len(members)):
        parents[branch.children] = node
    names = name_nodes(catalogue, members, descriptions, branches)
    return Clusters(catalogue, labels, parents, names=names[: len(members)], branch_names=names[len(members) :])


def _members(catalogue: Catalogue, labels: np.ndarray) -> list[np.ndarray]:
    """Each cluster's films, best known first."""
    return np.split(np.lexsort((-catalogue.popularity, labels)), np.bincount(labels).cumsum()[:-1])


def _no_clusters(catalogue: Catalogue) -> Clusters:
    only_root = np.array([NO_PARENT], np.int32)
    return Clusters(catalogue, np.empty(0, np.int32), only_root, names=[], branch_names=[ROOT_NAME])
