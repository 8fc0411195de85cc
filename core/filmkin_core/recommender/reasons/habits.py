"""The keywords and genres that a user seeks out, and mostly likes."""

from collections.abc import Iterator

import numpy as np

from filmkin_core.catalogue import Facet
from filmkin_core.numerics.ragged import entries

_LEAST_FILMS = 3  # liked ones
_LEAST_LIKED = 0.6  # their share of the seen films that have the name
_LEAST_RATIO = 2  # of its share of the user's liked films, to its share of everyone's viewings
_LEAST_LIFT = 0.05  # that the seen films which have it add to a film's score, together


class Habits:
    """In one facet. `liked` runs alongside `seen`, as do the `lifts` that each adds to a film's score."""

    def __init__(self, facet: Facet, usual_shares: np.ndarray, seen: np.ndarray, liked: np.ndarray) -> None:
        self._facet = facet
        self._seen, places = entries(facet.films.indptr, seen)
        self._column = facet.films.indices[places]
        all_films = np.bincount(self._column, minlength=len(facet.names))
        liked_films = np.bincount(self._column[liked[self._seen]], minlength=len(facet.names))
        usual = liked.sum() * usual_shares
        least = np.maximum(_LEAST_LIKED * all_films, _LEAST_RATIO * usual).clip(_LEAST_FILMS)
        self._is_habit = liked_films >= least

    def behind(self, film: int, lifts: np.ndarray) -> Iterator[int]:
        """The columns of those that raised a film's score, the narrowest first."""
        columns = self._facet.of_film(film)
        for column in sorted(columns[self._is_habit[columns]], key=lambda column: self._facet.sizes[column]):
            if lifts[self._seen[self._column == column]].sum() >= _LEAST_LIFT:
                yield column
