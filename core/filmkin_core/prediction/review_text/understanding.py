"""Whether a review is understood. The word lists are English, so another language, gibberish and emoji are not.

This is language identification by common words: English ones count for a text, and other languages' against it.
"""

from bisect import bisect_left
from functools import cache, lru_cache

import numpy as np

from filmkin_core.prediction.review_text.lexicon import POLARITY, TOPICS
from filmkin_core.text.corpus import Vocabulary
from filmkin_core.text.english import GRAMMAR, WIDE_NEGATIONS, word_set
from filmkin_core.text.words import stem, words

# The evidence of one word. The lexicon's count for less, as other languages share many: "terror", "visual".
_SMALL_WORD, _LEXICON_WORD, _AMBIGUOUS_WORD, _FOREIGN_WORD = 3, 2, 1, -3
_LEAST_EVIDENCE = 0.45  # a word, on average
_OTHER_SCRIPTS = "\x80"  # stems from here on do not start with a Latin letter
_REMEMBERED_TEXTS = 4096  # a history is read again at every change

# The three lists are model-written.
_COMMON = word_set(
    """all any some more most much many very really just too only even ever still again one two first last how why
    where while because after before out up down over through like see seen saw watch think thought feel felt make
    made get got go going know want time way thing people could should every everything something other well"""
)
_AMBIGUOUS = word_set("a an am as at by do for had has he her i in me my no of on s so t to was we will film is")
_FOREIGN = word_set(
    """el la los las un una uno y de del que en es muy pero por para lo se su pelicula
    le les une et est du au ce cette qui pas tres mais je il dans avec ca
    der das und ist ein eine nicht sehr aber ich mit zu den dem auch von
    e di che molto gli della nel sono o um uma nao muito com da em foi
    het een niet maar zijn och og att som det jag jeg ikke inte er
    nie sie jest na w z ale bardzo bir ve bu cok yang ini sangat hai ki ka"""
)


@cache
def _evidence() -> dict[str, int]:
    """By stem, for the words that the lists have."""
    lists = (
        (list(_FOREIGN), _FOREIGN_WORD),
        (words(" ".join([*TOPICS.values(), *POLARITY.values()])), _LEXICON_WORD),
        (list(GRAMMAR | WIDE_NEGATIONS | _COMMON), _SMALL_WORD),
        (list(_AMBIGUOUS), _AMBIGUOUS_WORD),
    )
    return {each: evidence for listed, evidence in lists for each in stem(listed)}


@lru_cache(maxsize=_REMEMBERED_TEXTS)
def is_understood(text: str) -> bool:
    stems, evidence = stem(words(text)), _evidence()
    total = sum(_FOREIGN_WORD if each >= _OTHER_SCRIPTS else evidence.get(each, 0) for each in stems)
    return total > _LEAST_EVIDENCE * len(stems)


class Understanding:
    """The same test for the texts of a corpus, many at a time."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._evidence = np.zeros(len(vocabulary), np.int8)
        self._evidence[bisect_left(vocabulary.stems, _OTHER_SCRIPTS) :] = _FOREIGN_WORD
        for word_stem, evidence in _evidence().items():
            if (number := vocabulary.number(word_stem)) >= 0:
                self._evidence[number] = evidence

    def of(self, text: np.ndarray, word: np.ndarray, texts: int) -> np.ndarray:
        """From tokens in order of text."""
        bounds = np.searchsorted(text, np.arange(texts + 1, dtype=text.dtype))
        running = np.pad(self._evidence.take(word).cumsum(dtype=np.int32), (1, 0))
        return np.diff(running[bounds]) > _LEAST_EVIDENCE * np.diff(bounds)
