"""The neighbour pool: the people among whom neighbours are found, and their opinions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from filmkin_core.numerics.ragged import entries

NO_MEMBER = -1
QUANTISATION = 127  # a unit vector is stored in bytes, as multiples of one over this
_TOPIC_SMOOTHING = 10  # words


@dataclass(frozen=True)
class NeighbourPool:
    """Everyone in the library, or in a huge one a sample. A member is a place in `people`."""

    # For each member.
    people: np.ndarray  # the store's ids, ascending
    offsets: np.ndarray  # where their opinions start, which are in order of film
    mean_rating: np.ndarray
    quantised_embeddings: np.ndarray  # the unit vectors by which kin are found
    topic_counts: np.ndarray  # how many of their words fall under each topic

    # For each opinion.
    film: np.ndarray
    rating: np.ndarray  # or NaN
    residual: np.ndarray  # what the consensus and the member's use of the scale leave unexplained; NaN without stars
    influence: np.ndarray  # how much it raised the film's consensus
    cluster_embedding: np.ndarray  # quantised: the first dimensions of what the member wrote in that film's cluster
    residual_variance: float

    # The opinions that have a residual, by film.
    by_film: np.ndarray
    film_offsets: np.ndarray

    # The word set of each opinion, for the paper's method.
    words: np.ndarray  # as keys
    word_offsets: np.ndarray
    word_key: np.ndarray  # of each word of the vocabulary; -1 for those left out

    def members(self, people: np.ndarray) -> np.ndarray:
        """The member that each of the store's ids is, or NO_MEMBER."""
        places = np.searchsorted(self.people, people)
        return np.where(places < np.searchsorted(self.people, people, "right"), places, NO_MEMBER)

    def opinions_by(self, member: int) -> slice:
        return slice(0, 0) if member == NO_MEMBER else slice(self.offsets[member], self.offsets[member + 1])

    def ratings_of(self, films: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each rating of some films: its film's place among those, and the opinion."""
        place, entry = entries(self.film_offsets, films)
        return place, self.by_film[entry]

    def ratings_among(self, member: int, films: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Likewise, for one member's ratings."""
        theirs = self.opinions_by(member)
        rated = np.flatnonzero(~np.isnan(self.residual[theirs])) + theirs.start
        if not len(rated):
            return rated, rated
        nearest = rated[np.searchsorted(self.film[rated], films).clip(max=len(rated) - 1)]
        place = np.flatnonzero(self.film[nearest] == films)
        return place, nearest[place]

    @cached_property
    def member(self) -> np.ndarray:
        """Whose each opinion is."""
        return np.repeat(np.arange(len(self.people), dtype=np.int32), np.diff(self.offsets))

    @cached_property
    def embeddings(self) -> np.ndarray:
        return self.quantised_embeddings / np.float32(QUANTISATION)

    @cached_property
    def topic_shares(self) -> np.ndarray:
        """Each topic's share of everyone's words on topics."""
        counts = self.topic_counts.sum(axis=0) + _TOPIC_SMOOTHING
        return counts / counts.sum()
