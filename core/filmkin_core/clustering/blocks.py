"""Splits a large catalogue into blocks of like films, each small enough to be clustered exactly."""

import numpy as np
from scipy.sparse import csr_array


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
