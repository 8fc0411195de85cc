"""The stars that a review's words suggest.

A linear model on a bag of words, in which a word that follows a negation is a feature of its own (Das and Chen, 2001).
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.library import HIGHEST_STARS, LOWEST_STARS
from filmkin_core.numerics.ragged import distinct
from filmkin_core.prediction.review_text.bag_of_words import binary_bags

_NEGATION_SCOPE = 3  # words
_SHORT_TEXT_POWER = 0.3  # what was learnt counts by a text's share of the usual length, to this power
_TELLING = 0.25  # stars that learnt weights must add before a text without a word of the lexicon gets any


@dataclass(frozen=True)
class SentimentModel:
    """Both sets of weights hold those of the plain columns, and then those of the same columns when negated."""

    column: np.ndarray  # of each word of the vocabulary; -1 if it is too rare to tell
    negates: np.ndarray  # whether each word of the vocabulary is a negation
    global_mean: float
    lexicon_weights: np.ndarray
    learnt_weights: np.ndarray  # what the library's rated reviews add to the lexicon's
    usual_length: float  # of those reviews, in distinct words

    def bags(self, text: np.ndarray, word: np.ndarray, texts: int) -> csr_array:
        negation, negated = self.negates[word], np.zeros(len(word), bool)
        for back in range(1, _NEGATION_SCOPE + 1):
            negated[back:] |= negation[:-back] & (text[back:] == text[:-back])
        column, width = self.column[word], len(self.lexicon_weights)
        known = column >= 0
        return binary_bags(*distinct(text[known], (column + negated * (width // 2))[known], width), texts, width)

    def stars(self, text: np.ndarray, word: np.ndarray, texts: int) -> np.ndarray:
        """NaN for a text with no telling word."""
        bags = self.bags(text, word, texts)
        trust = np.minimum(1, np.diff(bags.indptr) / self.usual_length) ** _SHORT_TEXT_POWER
        by_lexicon, learnt = bags @ self.lexicon_weights, bags @ self.learnt_weights * trust
        telling = (by_lexicon != 0) | (abs(learnt) > _TELLING)
        return np.where(telling, (self.global_mean + by_lexicon + learnt).clip(LOWEST_STARS, HIGHEST_STARS), np.nan)
