"""Splits a large catalogue into blocks of like films, each small enough to be clustered exactly.

This is principal direction divisive partitioning (Boley 1998), with each cut placed by two-means.
"""

import numpy as np
from scipy.sparse import csr_array

_LARGEST_BLOCK = 2000  # films compared in one matrix
_SMALLEST_SIDE = 1 / 8  # of the points that are split
_POWER_ITERATIONS = 8


def blocks(points: csr_array) -> list[np.ndarray]:
    """The rows in groups of like points, by splitting in two until each is small enough."""
    done, waiting = [], [np.arange(points.shape[0])]
    while waiting:
        rows = waiting.pop()
        if len(rows) <= _LARGEST_BLOCK:
            done.append(rows)
        else:
            waiting += [rows[side] for side in _two_means(_first_component(points[rows]))]
    return done


def _first_component(points: csr_array) -> np.ndarray:
    """Each point's score on the first principal component, roughly, by power iteration."""
    # scipy's svds is about as quick, but its converged scores change 1,169 of the 1,509 clusters of 25,000 films.
    scores = np.cos(np.arange(points.shape[0], dtype=np.float32))  # an arbitrary start, the same in every build
    for _ in range(_POWER_ITERATIONS):
        scores = points @ ((scores - scores.mean()) @ points)
        scores /= np.abs(scores - scores.mean()).max() or 1
    return scores


def _two_means(scores: np.ndarray) -> list[np.ndarray]:
    """The places of the low scores and of the high ones, parted where the variance between the two is greatest."""
    count, order = len(scores), np.argsort(scores, kind="stable")
    margin = int(count * _SMALLEST_SIDE)
    low_sizes = np.arange(margin + 1, count - margin)
    low_sums = np.cumsum(scores[order] - scores.mean(), dtype=np.float64)[low_sizes - 1]
    variance_between = low_sums**2 / low_sizes / (count - low_sizes)
    return np.split(order, [low_sizes[variance_between.argmax()]])
