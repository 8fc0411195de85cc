"""Step 4, equation (2): two users' similarity is the Jaccard of the word sets of their reviews within one cluster.

The paper's rival takes similarity from ratings. It names no measure, so this is Pearson's, as is usual.
"""

import numpy as np

from filmkin_core.numerics.ragged import distinct, entries


class WordSets:
    """The set of words that each user wrote within a cluster, as an inverted index."""

    def __init__(self, user: np.ndarray, word: np.ndarray, users: int) -> None:
        """From who wrote each word, with repeats."""
        word, self._writer = distinct(word, user, users)
        starts = np.flatnonzero(np.diff(word, prepend=-1))
        self._words, self._offsets = word[starts], np.concatenate([starts, [len(word)]])
        self.sizes = np.bincount(self._writer, minlength=users)

    def shared(self, words: np.ndarray) -> np.ndarray:
        """How many of these distinct words each user wrote."""
        _, places = entries(self._offsets, np.flatnonzero(np.isin(self._words, words, kind="table")))
        return np.bincount(self._writer[places], minlength=len(self.sizes))


def review_similarity(words: np.ndarray, others: WordSets) -> np.ndarray:
    """|A ∩ B| / |A ∪ B| of one user's distinct words with each other user's."""
    shared = others.shared(words)
    return shared / np.maximum(1, len(words) + others.sizes - shared)


def rating_similarity(own: np.ndarray, theirs: np.ndarray, user: np.ndarray, users: int) -> np.ndarray:
    """Pearson's correlation with each user, over the films that both rated.

    The arrays have an entry for each of the others' ratings. `own` is NaN where the active user did not rate that film.
    """
    both = ~np.isnan(own)
    own, theirs, user = own[both], theirs[both], user[both]

    def by_user(values: np.ndarray | None) -> np.ndarray:
        return np.bincount(user, values, users)

    own, theirs = (each - by_user(each)[user] / by_user(None)[user] for each in (own, theirs))
    spread = np.sqrt(by_user(own**2) * by_user(theirs**2))
    return (by_user(own * theirs) / np.where(spread > 1e-9, spread, np.inf)).round(9)
