"""The people among whom neighbours are found, and their opinions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from filmkin_core.numerics.ragged import entries

BYTE = 127  # unit vectors are stored as multiples of one over this


@dataclass(frozen=True)
class Panel:
    """Everyone in the library, or in a huge one a sample. A member is a place in `people`."""

    people: np.ndarray  # the store's ids, ascending
    offsets: np.ndarray  # where each member's opinions start
    mean: np.ndarray  # each member's mean rating
    outlook: np.ndarray  # members × the unit vector by which kin are found
    topics: np.ndarray  # members × how many of their words fall under each topic

    film: np.ndarray  # of each opinion
    rating: np.ndarray  # or NaN
    surprise: np.ndarray  # how far above what the consensus and the member's own level predict; NaN without stars
    pull: np.ndarray  # how much the opinion raised the film's consensus
    nearby_voice: np.ndarray  # the start of the member's voice in that film's cluster, as a unit vector
    by_film: np.ndarray  # the opinions with a surprise, by film
    film_offsets: np.ndarray

    words: np.ndarray  # the distinct words of each opinion, by `word_key`
    word_offsets: np.ndarray
    word_key: np.ndarray  # of each word of the vocabulary; -1 for those left out

    def members(self, people: np.ndarray) -> np.ndarray:
        """The member that each of the store's ids is, or -1."""
        places = np.searchsorted(self.people, people)
        return np.where(places < np.searchsorted(self.people, people, "right"), places, -1)

    def opinions_by(self, member: int) -> slice:
        return slice(0, 0) if member < 0 else slice(self.offsets[member], self.offsets[member + 1])

    def opinions_of(self, films: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each rating of some films: which of those films it is of, and the opinion."""
        which, places = entries(self.film_offsets, films)
        return which, self.by_film[places]

    @cached_property
    def member(self) -> np.ndarray:
        """Whose each opinion is."""
        return np.repeat(np.arange(len(self.people), dtype=np.int32), np.diff(self.offsets))

    @cached_property
    def outlooks(self) -> np.ndarray:
        return self.outlook / np.float32(BYTE)

    @cached_property
    def usual_topics(self) -> np.ndarray:
        """Each topic's share of everyone's words on topics."""
        counts = self.topics.sum(axis=0) + 10
        return counts / counts.sum()
