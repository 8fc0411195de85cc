"""Texts as bags of words.

Many texts come as two arrays with an entry for each token: the `text` that it is in, and its `word` in the vocabulary.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.text.corpus import Corpus

_BATCH_TOKENS = 1_000_000  # about what fits the processor's cache
_TEXT_OVERHEAD = 30  # tokens that even an empty text costs


def binary_bags(text: np.ndarray, column: np.ndarray, texts: int, width: int) -> csr_array:
    """Texts × columns, from distinct pairs in order. Each entry is 1 / √(1 + its text's number of entries)."""
    offsets = np.searchsorted(text, np.arange(texts + 1, dtype=text.dtype)).astype(np.int32)
    sizes = np.diff(offsets)
    values = np.repeat(((sizes + 1) ** -0.5).astype(np.float32), sizes)
    return csr_array((values, column.astype(np.int32, copy=False), offsets), shape=(texts, width))


def tokens_of(corpus: Corpus, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The `text` and `word` arrays of some of a corpus's texts. Text -1 is empty."""
    parts = [corpus.tokens[start:stop] for start, stop in zip(*_bounds(corpus, texts).tolist(), strict=True)]
    text = np.repeat(np.arange(len(texts), dtype=np.int32), lengths(corpus, texts))
    return text, np.concatenate([corpus.tokens[:0], *parts])


def lengths(corpus: Corpus, texts: np.ndarray) -> np.ndarray:
    starts, stops = _bounds(corpus, texts)
    return stops - starts


def batches(corpus: Corpus, texts: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    """The tokens of some texts a run at a time, each with its number of texts."""
    batch = (lengths(corpus, texts) + _TEXT_OVERHEAD).cumsum() // _BATCH_TOKENS
    for run in np.split(texts, np.flatnonzero(np.diff(batch)) + 1):
        yield *tokens_of(corpus, run), len(run)


def _bounds(corpus: Corpus, texts: np.ndarray) -> np.ndarray:
    return np.stack([corpus.offsets[texts], corpus.offsets[texts + 1]]) * (texts >= 0)
