"""Reading reviews: the stars that their words suggest, and the voice of whoever wrote them.

Texts come as two arrays that run alongside: the text that each word is in, and the word's number in the vocabulary.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.numerics.ragged import distinct
from filmkin_core.recommender.answers import HIGHEST, LOWEST

NEGATION_REACH = 3  # words


def word_sets(text: np.ndarray, word: np.ndarray, texts: int, width: int) -> csr_array:
    """Texts × words, from distinct pairs in order: one over the root of a text's number of words, for each."""
    offsets = np.searchsorted(text, np.arange(texts + 1, dtype=text.dtype)).astype(np.int32)
    sizes = np.diff(offsets)
    values = np.repeat(((sizes + 1) ** -0.5).astype(np.float32), sizes)
    return csr_array((values, word.astype(np.int32, copy=False), offsets), shape=(texts, width))


@dataclass(frozen=True)
class Tone:
    column: np.ndarray  # of each word of the vocabulary; -1 if it is too rare to tell
    negates: np.ndarray  # whether each word turns round those that follow it
    usual: float
    known: np.ndarray  # the lexicon's weight for each column, then for each column when negated
    learned: np.ndarray  # what the library's reviews add to that
    usual_size: float  # of those reviews, in distinct words; what they taught holds less for shorter texts

    def features(self, text: np.ndarray, word: np.ndarray, texts: int) -> csr_array:
        negation, negated = self.negates[word], np.zeros(len(word), bool)
        for back in range(1, NEGATION_REACH + 1):
            negated[back:] |= negation[:-back] & (text[back:] == text[:-back])
        column = self.column[word]
        known = column >= 0
        width = len(self.known)
        return word_sets(*distinct(text[known], (column + negated * (width // 2))[known], width), texts, width)

    def stars(self, text: np.ndarray, word: np.ndarray, texts: int) -> np.ndarray:
        """NaN for a text with no telling word."""
        features = self.features(text, word, texts)
        trust = np.minimum(1, np.diff(features.indptr) / self.usual_size) ** 0.3
        known, learned = features @ self.known, features @ self.learned * trust
        telling = (known != 0) | (abs(learned) > 0.25)
        return np.where(telling, (self.usual + known + learned).clip(LOWEST, HIGHEST), np.nan)


@dataclass(frozen=True)
class Voices:
    """A voice is a vector: first how much a text dwells on each topic, then the ways in which writers differ most."""

    content: np.ndarray  # whether each word of the vocabulary is more than grammar
    column: np.ndarray  # of each word; -1 if it is rare or grammar
    topic: np.ndarray  # of each column, or -1
    vectors: np.ndarray  # of each column

    def features(self, text: np.ndarray, word: np.ndarray, texts: int) -> csr_array:
        """From distinct pairs in order."""
        column = self.column.take(word)
        known = np.flatnonzero(column >= 0)
        return word_sets(text.take(known), column.take(known), texts, len(self.vectors))

    def of(self, features: csr_array) -> np.ndarray:
        """The voice of each text."""
        return features @ self._vectors

    @cached_property
    def _vectors(self) -> np.ndarray:
        return self.vectors.astype(np.float32)
