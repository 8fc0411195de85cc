"""The people whom a user follows. They count whether or not they are among the user's neighbours."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from filmkin_core.library import LIKED, PersonRatings

_PREDICTION_WEIGHT = 3  # beside 1 for each followed person's rating
_FAVOURED = 6  # of each one's favourites, so that someone who loves hundreds of films does not take over


class Fan(NamedTuple):
    """A followed person, and the stars that they gave a favourite."""

    person: int
    name: str
    stars: float


def favourites(theirs: PersonRatings, excluded: np.ndarray, consensus: np.ndarray) -> np.ndarray:
    """Places among their films: those liked and in their better half, by their stars and then by the consensus."""
    least = max(LIKED, float(np.median(theirs.rating))) if len(theirs.film) else LIKED
    places = np.flatnonzero((theirs.rating >= least) & ~excluded[theirs.film])
    return places[np.lexsort((-consensus[theirs.film[places]], -theirs.rating[places]))]


class FollowedPeople:
    def __init__(self, people: Sequence[PersonRatings], excluded: np.ndarray, consensus: np.ndarray) -> None:
        self._people, self._excluded, self._consensus = people, excluded, consensus

    def term(self, films: np.ndarray, stars: np.ndarray) -> np.ndarray:
        """What they add to predicted stars. One person's rating draws a prediction a quarter of the way towards it."""
        if not self._people:
            return np.zeros_like(stars)
        count, total = self._counts_and_totals[:, films]
        return (total - count * stars) / (count + _PREDICTION_WEIGHT)

    @cached_property
    def fans(self) -> dict[int, Fan]:
        """For each of their favourites that the user has not seen, the one who liked it most."""
        fans = [
            (int(theirs.film[place]), Fan(theirs.person, theirs.name, float(theirs.rating[place])))
            for theirs in self._people
            for place in favourites(theirs, self._excluded, self._consensus)
        ]
        return dict(sorted(fans, key=lambda each: each[1].stars))

    @cached_property
    def favourites(self) -> np.ndarray:
        """The best few of each, which rise in lists."""
        best = (theirs.film[favourites(theirs, self._excluded, self._consensus)[:_FAVOURED]] for theirs in self._people)
        return np.concatenate([np.empty(0, np.intp), *best])

    @cached_property
    def _counts_and_totals(self) -> np.ndarray:
        film = np.concatenate([theirs.film for theirs in self._people])
        rating = np.concatenate([theirs.rating for theirs in self._people])
        return np.array([np.bincount(film, weights, len(self._excluded)) for weights in (None, rating)])
