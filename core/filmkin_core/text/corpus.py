"""Many texts at once, as arrays of word numbers."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.text.words import folded_bytes, stem, words

_BATCH_BYTES = 4_000_000
_MASKS = np.array([256**size - 1 for size in range(9)], dtype=np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Vocabulary:
    """A word's number is its stem's place in `stems`, which is sorted."""

    stems: list[str]
    spellings: Sequence[str]  # each stem's commonest spelling, for showing

    def __len__(self) -> int:
        return len(self.stems)

    def number(self, word_stem: str) -> int:
        """A stem's number, or -1."""
        place = bisect_left(self.stems, word_stem)
        return place if self.stems[place : place + 1] == [word_stem] else -1

    def numbers(self, text: str) -> np.ndarray:
        """The known words of a text, in order."""
        found = np.array([self.number(each) for each in stem(words(text))], dtype=np.int32)
        return found[found >= 0]


@dataclass(frozen=True)
class Corpus:
    """Text n is tokens[offsets[n]:offsets[n + 1]]. Stop words are kept."""

    vocabulary: Vocabulary
    tokens: np.ndarray
    offsets: np.ndarray

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, text: int) -> np.ndarray:
        return self.tokens[self.offsets[text] : self.offsets[text + 1]]

    def part(self, start: int, stop: int) -> "Corpus":
        """A run of the texts, sharing this vocabulary and memory."""
        offsets = self.offsets[start : stop + 1]
        return Corpus(self.vocabulary, self.tokens[offsets[0] : offsets[-1]], offsets - offsets[0])

    def counts(self) -> csr_array:
        """Texts × words. Two transposes sort the rows in linear time."""
        ones = np.ones(len(self.tokens), dtype=np.float32)
        shape = len(self), len(self.vocabulary)
        by_word = csr_array((ones, self.tokens, self.offsets.astype(np.int32)), shape=shape).tocsc()
        by_word.sum_duplicates()
        return by_word.tocsr()

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Corpus":
        """Streams the texts, and makes a Python object for each distinct word only."""
        known: dict[bytes, int] = {}
        tokens, lengths = [np.empty(0, np.int32)], [np.zeros(1, np.int64)]
        for batch in _batches(texts):
            distinct, codes, sizes = _split(batch)
            tokens.append(np.array([known.setdefault(word, len(known)) for word in distinct], np.int32)[codes])
            lengths.append(sizes)
        uses = sum(np.bincount(part, minlength=len(known)) for part in tokens)
        spellings = [word.decode() for word in known]
        word_stems = stem(spellings)
        commonest = {word_stems[word]: spellings[word] for word in np.argsort(uses, kind="stable").tolist()}
        numbers = {each: number for number, each in enumerate(sorted(commonest))}
        renumber = np.array([numbers[each] for each in word_stems], np.int32)
        for part in tokens:
            part[:] = renumber[part]
        vocabulary = Vocabulary(list(numbers), [commonest[each] for each in numbers])
        return cls(vocabulary, np.concatenate(tokens), np.concatenate(lengths).cumsum())


def _batches(texts: Iterable[str]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for text in texts:
        batch.append(folded_bytes(text))
        size += len(text)
        if size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _split(batch: list[bytes]) -> tuple[list[bytes], np.ndarray, np.ndarray]:
    """The distinct words, each token's place among them, and each text's number of tokens."""
    import pandas as pd  # slow to load, and only building needs it

    joined = b" ".join([b"", *batch, b" " * 8])
    in_word = np.frombuffer(joined, np.uint8) != ord(" ")
    edges = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    sizes = ends - starts
    eight_bytes = np.ndarray(len(joined) - 7, "<u8", joined, strides=(1,))
    keys = eight_bytes[starts] & _MASKS[np.minimum(sizes, 8)]  # a short word is its own key
    longer, done = np.flatnonzero(sizes > 8), 8
    while len(longer):
        rest = eight_bytes[starts[longer] + done] & _MASKS[np.minimum(sizes[longer] - done, 8)]
        keys[longer] = keys[longer] * _MIXER + rest
        done += 8
        longer = longer[sizes[longer] > done]
    codes, distinct = pd.factorize(keys)
    example = np.empty(len(distinct), np.int64)
    example[codes] = np.arange(len(codes))
    spelled = [joined[start:end] for start, end in zip(starts[example].tolist(), ends[example].tolist(), strict=True)]
    text_ends = np.cumsum([0, *(len(text) + 1 for text in batch)])
    return spelled, codes, np.diff(np.searchsorted(starts, text_ends))
