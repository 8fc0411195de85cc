"""Builds the clusters, their tree and their names.

The method is average linkage on the Jaccard similarity of films' credits, which is steps 1 and 2 of `paper`.
"""

import numpy as np
from scipy.sparse import hstack

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.blocks import blocks
from filmkin_core.clustering.clusters import NO_PARENT, ROOT_NAME, Clusters
from filmkin_core.clustering.families import families
from filmkin_core.clustering.features import side_features
from filmkin_core.clustering.linkage import sized_groups
from filmkin_core.clustering.names import name_nodes
from filmkin_core.clustering.sizes import size_rules
from filmkin_core.clustering.strays import affinities, cohesions, with_strays_moved
from filmkin_core.clustering.tree import build_tree
from filmkin_core.errors import FilmkinError
from filmkin_core.numerics.sparse import averaging_matrix, gram_matrix, l2_normalised
from filmkin_core.paper.step1_film_similarity import feature_sets, film_similarity, jaccard
from filmkin_core.paper.step2_clustering import Dendrogram, average_linkage, cluster_films, cut

_DIRECTOR_BONUS = 0.03  # added for a shared director, who would otherwise count for no more than a bit player
_EXACT_UP_TO = 10_000  # films, for the paper's cuts to come from one matrix


def fit_clusters(catalogue: Catalogue, clusters: int | None = None, height: float | None = None) -> Clusters:
    """Clusters of a size to browse, or else the paper's cut into so many clusters or at a height."""
    _check_cut(clusters, height)
    if not len(catalogue):
        only_root = np.array([NO_PARENT], np.int32)
        return Clusters(catalogue, np.empty(0, np.int32), only_root, np.empty(0), names=[], branch_names=[ROOT_NAME])
    if clusters is None and height is None:
        labels = _browsable_clusters(catalogue)
    elif len(catalogue) <= _EXACT_UP_TO:
        labels = cluster_films(film_similarity(catalogue), clusters, height)
    else:
        labels = cut(_approximate_dendrogram(catalogue), clusters, height)
    labels = _best_known_first(labels, catalogue.popularity)
    parents = build_tree(catalogue, labels)
    cohesion = cohesions(affinities(catalogue, labels), labels)
    names, count = name_nodes(catalogue, labels, parents), labels.max() + 1
    return Clusters(catalogue, labels, parents, cohesion, names=names[:count], branch_names=names[count:])


def _check_cut(clusters: int | None, height: float | None) -> None:
    if clusters is not None and height is not None:
        raise FilmkinError("Give a number of clusters or a height, not both.")
    if clusters is not None and clusters < 1:
        raise FilmkinError(f"The number of clusters must be at least 1, not {clusters}.")
    if height is not None and not 0 <= height <= 1:
        raise FilmkinError(f"The height must be between 0 and 1, not {height}.")


def _browsable_clusters(catalogue: Catalogue) -> np.ndarray:
    """Splits the families into blocks, clusters each block under the size rules, and moves the strays."""
    credits, side, family = feature_sets(catalogue), side_features(catalogue), families(catalogue)
    family_points = averaging_matrix(family) @ hstack([l2_normalised(catalogue.genres.films), side], format="csr")
    tie_breakers = hstack([side, l2_normalised(catalogue.directors.films) * _DIRECTOR_BONUS**0.5], format="csr")
    labels, count = np.empty(len(catalogue), np.int32), 0
    for block in blocks(family_points[family]):
        similarity = jaccard(credits[block])
        similarity += gram_matrix(tie_breakers[block])
        labels[block] = count + sized_groups(similarity, size_rules(len(catalogue)))
        count = labels[block].max() + 1
    return with_strays_moved(catalogue, labels)


def _approximate_dendrogram(catalogue: Catalogue) -> Dendrogram:
    """Exact within each browsable cluster. Between them, the mean Jaccard is estimated from the mean cosine."""
    credits, labels = feature_sets(catalogue), _browsable_clusters(catalogue)
    sizes = np.bincount(labels)
    members = np.split(np.argsort(labels, kind="stable"), sizes.cumsum()[:-1])
    parts = [_of_films(average_linkage(jaccard(credits[films])), films) for films in members]

    cosine = gram_matrix(averaging_matrix(labels) @ l2_normalised(credits))
    estimated_jaccard = cosine / (2 - cosine)  # exact for two sets of one size
    one_film_of_each = np.array([films[0] for films in members])
    parts.append(_of_films(average_linkage(estimated_jaccard, sizes), one_film_of_each))
    return Dendrogram(np.concatenate([part.pairs for part in parts]), np.concatenate([part.heights for part in parts]))


def _of_films(dendrogram: Dendrogram, films: np.ndarray) -> Dendrogram:
    """The same merges, with each item replaced by the film that it stands for."""
    return Dendrogram(films[dendrogram.pairs], dendrogram.heights)


def _best_known_first(labels: np.ndarray, popularity: np.ndarray) -> np.ndarray:
    """The same clusters, numbered by the total popularity of their films."""
    order = np.argsort(-np.bincount(labels, popularity), kind="stable")
    return np.argsort(order).astype(np.int32)[labels]
