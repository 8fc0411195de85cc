"""Embeds a review by how it is written, as the sum of its words' vectors.

The first dimensions are the lexicon's topics. The rest come from latent semantic analysis of the library's writers.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.prediction.review_text.bag_of_words import binary_bags


@dataclass(frozen=True)
class ReviewEncoder:
    is_content: np.ndarray  # whether each word of the vocabulary is more than grammar
    column: np.ndarray  # of each word of the vocabulary; -1 if it is rare or grammar
    topic: np.ndarray  # of each column, or -1
    word_vectors: np.ndarray  # of each column

    def bags(self, text: np.ndarray, word: np.ndarray, texts: int) -> csr_array:
        """From distinct pairs in order."""
        column = self.column.take(word)
        known = np.flatnonzero(column >= 0)
        return binary_bags(text.take(known), column.take(known), texts, len(self.word_vectors))

    def embed(self, bags: csr_array) -> np.ndarray:
        return bags @ self._widened_vectors

    @cached_property
    def _widened_vectors(self) -> np.ndarray:
        return self.word_vectors.astype(np.float32)
