"""Splits a large catalogue into blocks of like films, each small enough to be clustered exactly."""

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.features import CREDITS, features

_PROLIFIC = 200  # a name on more films than this ties none of them closely, and would make too many pairs
_BATCH = 4096


def families(catalogue: Catalogue) -> np.ndarray:
    """Labels that keep each film with the closest of those that share two of its people, such as its sequel."""
    people = features(catalogue, CREDITS[1:])
    people = people[:, np.bincount(people.indices, minlength=people.shape[1]) <= _PROLIFIC]
    films_of = people.T.tocsr()
    genres = catalogue.genres.films
    sizes = np.diff(features(catalogue).indptr)
    links = []
    for start in range(0, len(catalogue), _BATCH):
        pairs = (people[start : start + _BATCH] @ films_of).tocoo()
        close = (pairs.data >= 2) & (pairs.row + start != pairs.col)
        film, other = pairs.row[close] + start, pairs.col[close]
        shared = pairs.data[close] + (genres[film] * genres[other]).sum(axis=1)
        similarity = shared / (sizes[film] + sizes[other] - shared)
        order = np.lexsort((other, -similarity, film))
        best = order[np.unique(film[order], return_index=True)[1]]
        own_genres = np.diff(genres.indptr)[film[best]]
        best = best[similarity[best] > own_genres / (2 * sizes[film[best]] - own_genres)]  # beats genres alone
        links.append((film[best], other[best]))
    film, other = np.hstack(links)
    return connected_components(coo_array((np.ones(len(film)), (film, other)), (len(catalogue),) * 2), False)[1]


def blocks(points: csr_array, largest: int) -> list[np.ndarray]:
    """The rows in groups of like points, by splitting in two until each is small enough."""
    done, waiting = [], [np.arange(points.shape[0])]
    while waiting:
        rows = waiting.pop()
        if len(rows) <= largest:
            done.append(rows)
        else:
            waiting += [rows[half] for half in _halves(points[rows])]
    return done


def _halves(points: csr_array) -> list[np.ndarray]:
    """Two-means along the direction in which the points differ most. Neither side gets under an eighth."""
    count = points.shape[0]
    place = np.cos(np.arange(count, dtype=np.float32))
    for _ in range(8):
        place = points @ ((place - place.mean()) @ points)
        place /= np.abs(place - place.mean()).max() or 1
    order = np.argsort(place, kind="stable")
    before = np.arange(count // 8 + 1, count - count // 8)
    sums = np.cumsum(place[order] - place.mean(), dtype=np.float64)[before - 1]
    return np.split(order, [before[np.argmax(sums**2 / before / (count - before))]])
