"""An inverted index of words and pairs of neighbouring words: for each term, its postings list of films and counts.

See Manning, Raghavan and Schütze, Introduction to Information Retrieval (2008), chapters 1 and 2 (biword indexes).
"""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from filmkin_core.numerics.ragged import spans

Words = TypeVar("Words", int, np.ndarray)


def pair(first: Words, second: Words, vocabulary_size: int) -> Words:
    """The term for two words in a row. A single word's term is its own number."""
    return (first + 1) * vocabulary_size + second


@dataclass(frozen=True)
class InvertedIndex:
    terms: np.ndarray  # ascending
    offsets: np.ndarray  # a term's entries in the next two
    films: np.ndarray
    counts: np.ndarray  # how many of the film's texts use the term

    def of_term(self, term: int) -> tuple[np.ndarray, np.ndarray]:
        first, stop = self.offsets[np.searchsorted(self.terms, [term, term + 1])]
        return self.films[first:stop], self.counts[first:stop]

    def of_terms(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each of their postings: the place of its term, its film and its count."""
        term, places = spans(*self.offsets[np.searchsorted(self.terms, [terms, terms + 1])])
        return term, self.films[places], self.counts[places]
