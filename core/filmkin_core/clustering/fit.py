"""Builds the clusters: average linkage on the Jaccard similarity of films' credits."""

import math
from bisect import bisect_left

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.sparse.linalg import norm

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.blocks import blocks
from filmkin_core.clustering.clusters import Clusters
from filmkin_core.clustering.families import families
from filmkin_core.clustering.features import LARGEST, features, jaccard, membership, products, unit_rows
from filmkin_core.clustering.linkage import Dendrogram, average_linkage, sized_groups
from filmkin_core.clustering.names import ROOT_NAME, name_nodes
from filmkin_core.clustering.placing import UNPLACED, placed
from filmkin_core.clustering.tree import parents
from filmkin_core.errors import FilmkinError

SMALLEST = 5
_BLOCK = 2000  # films compared in one matrix
_EXACT = 10_000  # films up to which the paper's cuts come from one matrix
_NUDGE = 0.007  # the most that era, origin or keywords each add to a similarity; a shared actor adds about 0.035
_DIRECTOR = 0.03  # added for a shared director, who would otherwise count for no more than a bit player
_TREE_NUDGE = 30  # whole clusters share few people, so between them the nudges count this many times over
_STRAY = 0.6  # a film strays if it is less like its cluster than this share of what is usual there
_ERA = 12  # years apart at which films have no era in common


def fit_clusters(catalogue: Catalogue, clusters: int | None = None, height: float | None = None) -> Clusters:
    """Clusters of a size to browse, or else the paper's cut into so many clusters or at a height."""
    if clusters is not None and height is not None:
        raise FilmkinError("Give a number of clusters or a height, not both.")
    if clusters is not None and clusters < 1:
        raise FilmkinError(f"The number of clusters must be at least 1, not {clusters}.")
    if height is not None and not 0 <= height <= 1:
        raise FilmkinError(f"The height must be between 0 and 1, not {height}.")
    if not len(catalogue):
        return Clusters(catalogue, np.empty(0, np.int32), np.array([-1], np.int32), np.empty(0), [], [ROOT_NAME])
    if clusters is not None:
        labels = _dendrogram(catalogue).cut_into(clusters)
    elif height is not None:
        labels = _lowered_cut(_dendrogram(catalogue), height)
    else:
        labels = _browsable(catalogue)
    labels = _best_known_first(labels, catalogue.fame)
    tree = parents(_profiles(catalogue, membership(labels)))
    names, count = name_nodes(catalogue, labels, tree), labels.max() + 1
    return Clusters(catalogue, labels, tree, _fit(catalogue, labels)[1], names[:count], names[count:])


def size_rules(films: int) -> tuple[int, int, int]:
    """Where branches are cut, and the least and most films in a cluster. A small library gets finer clusters."""
    return min(max(math.isqrt(films // 3), 12), 40), SMALLEST, LARGEST


def _browsable(catalogue: Catalogue) -> np.ndarray:
    credits, setting = features(catalogue), _setting(catalogue)
    family = families(catalogue)
    points = membership(family) @ hstack([unit_rows(catalogue.genres.films), setting], format="csr")
    nudges = hstack([setting, unit_rows(catalogue.directors.films) * _DIRECTOR**0.5], format="csr")
    labels, count = np.empty(len(catalogue), np.int32), 0
    for block in blocks(points[family], _BLOCK):
        similarity = jaccard(credits[block])
        similarity += products(nudges[block])
        labels[block] = count + sized_groups(similarity, *size_rules(len(catalogue)))
        count = labels[block].max() + 1
    return _without_strays(catalogue, labels)


def _without_strays(catalogue: Catalogue, labels: np.ndarray) -> np.ndarray:
    """Moves the films that one link drew among others unlike them, such as a director's one drama among horrors."""
    fit, tightness = _fit(catalogue, labels)
    strays = fit < _STRAY * tightness[labels]
    strays &= np.bincount(labels, ~strays)[labels] >= SMALLEST
    return placed(catalogue, np.where(strays, np.int32(UNPLACED), labels), tightness)


def _fit(catalogue: Catalogue, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each film's mean cosine with the others in its cluster, and each cluster's mean of that."""
    credits, sizes = unit_rows(features(catalogue)).tocoo(), np.bincount(labels)
    cell = np.unique(labels[credits.row].astype(np.int64) * credits.shape[1] + credits.col, return_inverse=True)[1]
    with_others = credits.data * (np.bincount(cell, credits.data)[cell] - credits.data)
    fit = np.bincount(credits.row, with_others, len(labels)) / np.maximum(sizes - 1, 1)[labels]
    return fit, (np.bincount(labels, fit) / sizes).astype(np.float32)


def _setting(catalogue: Catalogue) -> csr_array:
    """Rows whose products settle near ties in favour of films of one era, origin and subject."""
    years = (catalogue.year[:, None] + np.arange(_ERA, dtype=np.int32)).ravel()
    offsets = np.arange(0, len(years) + 1, _ERA, dtype=np.int32)
    era = csr_array((np.ones(len(years), np.float32), np.unique(years, return_inverse=True)[1], offsets))
    parts = era, features(catalogue, ("countries", "languages")), catalogue.keywords.films
    return hstack([unit_rows(part) for part in parts], format="csr") * _NUDGE**0.5


def _profiles(catalogue: Catalogue, mean: csr_array) -> csr_array:
    """Clusters as rows whose products compare them. A rare genre counts for more, or Drama would draw in all."""
    genres = catalogue.genres.films
    profile = csr_array((mean @ genres).power(2) * np.log1p(len(catalogue) / (1 + genres.sum(axis=0))))
    profile = csr_array(profile / np.maximum(norm(profile, axis=1), 1e-9)[:, None])
    return hstack([profile, mean @ _setting(catalogue) * _TREE_NUDGE**0.5], format="csr", dtype=np.float32)


def _dendrogram(catalogue: Catalogue) -> Dendrogram:
    """Exact for a small catalogue. A large one is linked within each browsable cluster, then between them."""
    credits = features(catalogue)
    if len(catalogue) <= _EXACT:
        return average_linkage(jaccard(credits))
    labels = _browsable(catalogue)
    mean = membership(labels)
    groups = np.split(mean.indices, mean.indptr[1:-1])
    cosine = products(mean @ unit_rows(credits))
    parts = [(group, average_linkage(jaccard(credits[group]))) for group in groups]
    parts.append((mean.indices[mean.indptr[:-1]], average_linkage(cosine / (2 - cosine), np.bincount(labels))))
    return Dendrogram(
        np.concatenate([films[part.pairs] for films, part in parts]),
        np.concatenate([part.height for _, part in parts]),
    )


def _lowered_cut(dendrogram: Dendrogram, height: float) -> np.ndarray:
    """The cut at this height, or as far below it as leaves no cluster with most of the films."""
    films = len(dendrogram.pairs) + 1
    heights = np.unique([-1, *dendrogram.height[dendrogram.height < height], height])
    too_high = bisect_left(heights, True, 1, key=lambda each: np.bincount(dendrogram.cut_at(each)).max() > films / 2)
    return dendrogram.cut_at(heights[too_high - 1])


def _best_known_first(labels: np.ndarray, fame: np.ndarray) -> np.ndarray:
    return np.argsort(np.argsort(-np.bincount(labels, fame), kind="stable")).astype(np.int32)[labels]
