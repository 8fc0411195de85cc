"""The kernels between every two of a user's films, kept from one change to the next.

They depend on the films alone and not on the stars, so a new film costs one row, and a new rating none.
"""

from collections.abc import Callable

import numpy as np

from filmkin_core.prediction.features import FilmFeatures

_FEWEST_FILMS = 400  # fewer are as quickly worked out afresh
_MOST_RUNS = 20  # of films that stay together, and of new films; after a greater change, all is worked out afresh


class GramCache:
    """For one user and one model."""

    def __init__(self) -> None:
        self._rows = np.empty(0, np.int32)
        self._matrix = np.empty((0, 0), np.float32)
        self._diagonal = np.empty(0, np.float32)

    def matrix(self, seen: FilmFeatures, against_seen: Callable[[np.ndarray | None], np.ndarray]) -> np.ndarray:
        """Seen × seen. `against_seen` gives the rows of some films, or of all. The caller may change the diagonal."""
        np.fill_diagonal(self._matrix, self._diagonal)
        if not np.array_equal(seen.rows, self._rows) or not len(seen):
            self._matrix, self._rows = self._updated(seen.rows, against_seen), seen.rows
            self._diagonal = self._matrix.diagonal().copy()
        return self._matrix

    def _updated(self, rows: np.ndarray, against_seen: Callable[[np.ndarray | None], np.ndarray]) -> np.ndarray:
        if min(len(rows), len(self._rows)) < _FEWEST_FILMS:
            return against_seen(None)
        _, places, old_places = np.intersect1d(rows, self._rows, assume_unique=True, return_indices=True)
        order = np.argsort(places)
        places, old_places = places[order], old_places[order]
        breaks = np.flatnonzero((np.diff(places) != 1) | (np.diff(old_places) != 1)) + 1
        new = np.setdiff1d(np.arange(len(rows)), places)
        if len(breaks) + len(new) > _MOST_RUNS:
            return against_seen(None)
        runs = [
            (slice(now[0], now[-1] + 1), slice(before[0], before[-1] + 1))
            for now, before in zip(np.split(places, breaks), np.split(old_places, breaks), strict=True)
        ]
        matrix = np.empty((len(rows), len(rows)), np.float32)
        for down, old_down in runs:
            for across, old_across in runs:
                matrix[down, across] = self._matrix[old_down, old_across]
        if len(new):
            matrix[new] = against_seen(rows[new])
            matrix[:, new] = matrix[new].T
        return matrix
