"""The words used about each film, in its reviews, overview, title, genres and keywords."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from filmkin_core.retrieval.inverted_index import InvertedIndex, pair
from filmkin_core.text.corpus import Vocabulary
from filmkin_core.text.lexicon import STOP_WORDS
from filmkin_core.text.words import stem

_PASSAGE, _FEWEST = 40, 100  # words in a passage, and passages that a share is taken of


def content(phrase: str) -> list[str]:
    return [word for word in phrase.split() if word not in STOP_WORDS]


@dataclass(frozen=True)
class WordIndex:
    vocabulary: Vocabulary
    reviews: InvertedIndex
    reviewed: np.ndarray  # how many reviews of each film were counted
    review_count: int
    review_words: int  # and how many words they have in all
    overviews: InvertedIndex
    overview_count: int
    common_words: list[str]  # the commonest first
    overview_lengths: np.ndarray  # of each film, over the mean
    label_vocabulary: Vocabulary  # of the next two
    titles: InvertedIndex
    tags: InvertedIndex  # genres and keywords

    def terms(self, phrase: str) -> list[int]:
        """A word's term, or the terms of a phrase's pairs. Those of unknown words are negative."""
        numbers = [self.vocabulary.number(each) for each in stem(content(phrase))]
        pairs = [pair(a, b, len(self.vocabulary)) if min(a, b) >= 0 else -1 for a, b in pairwise(numbers)]
        return pairs or numbers

    def overviews_using(self, phrase: str) -> int:
        """About how many hold the phrase: as many as hold its rarest pair of words."""
        return min((len(self.overviews.of_term(term)[0]) for term in self.terms(phrase)), default=0)

    def reviews_using(self, phrase: str, apart_from: Sequence[int] | np.ndarray = ()) -> int:
        """The same for reviews, perhaps without those of some films."""
        uses = (self.reviews.of_term(term) for term in self.terms(phrase))
        if len(apart_from):
            uses = ((films, counts[~np.isin(films, apart_from)]) for films, counts in uses)
        return min((int(counts.sum()) for _, counts in uses), default=0)

    def commonness(self, phrase: str, apart_from: Sequence[int] | np.ndarray = ()) -> float:
        """The share of overviews that use a phrase, plus its share of passages of reviews."""
        reviews = self.reviews_using(phrase, apart_from) * _PASSAGE / max(self.review_words, _FEWEST * _PASSAGE)
        return self.overviews_using(phrase) / max(self.overview_count, 1) + reviews

    def reviews_of(self, films: np.ndarray) -> np.ndarray:
        """How many reviews of each were counted. A film added since the build has none."""
        return np.append(self.reviewed, np.uint8(0)).take(films, mode="clip").astype(np.float32)
