"""Builds an inverted index by sorting (term, text) keys, a bounded batch at a time, and merging the batches.

This is blocked sort-based indexing: Manning, Raghavan and Schütze, Introduction to Information Retrieval, chapter 4.
"""

from collections.abc import Iterator

import numpy as np

from filmkin_core.retrieval.inverted_index import InvertedIndex, pair
from filmkin_core.text.corpus import Corpus
from filmkin_core.text.english import NEGATIONS
from filmkin_core.text.lexicon import STOP_WORDS

_TEXT_BITS = 12  # a batch's texts are numbered in the low bits of a sort key
_SMALL = 200_000  # entries; a larger index leaves out the pairs that are used only once
_STRAY = 25  # among this many texts, a single use of a term is noise


def count_terms(corpus: Corpus, texts: np.ndarray, films: np.ndarray) -> InvertedIndex:
    """From some of the corpus's texts and the film of each, sorted by film."""
    content = np.ones(len(corpus.vocabulary), bool)
    content[corpus.vocabulary.numbers(" ".join(STOP_WORDS))] = False
    negation = np.zeros_like(content)
    negation[corpus.vocabulary.numbers(" ".join(NEGATIONS))] = True
    texts_of_film = np.bincount(films)
    parts = [(np.empty(0, np.int64), np.empty(0, np.int32), np.empty(0, np.uint8))]
    for batch in _batches(films):
        keys = _keys(corpus, texts[batch], content, negation)
        terms, film = keys >> _TEXT_BITS, films[batch][keys & (2**_TEXT_BITS - 1)]
        starts = np.flatnonzero(_changes(terms) | _changes(film))
        counts = np.diff(starts, append=len(keys))
        kept = (counts > 1) | (texts_of_film[film[starts]] < _STRAY)
        parts.append((terms[starts[kept]], film[starts[kept]], counts[kept].clip(max=255).astype(np.uint8)))
    terms, film, counts = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(terms, kind="stable")
    terms, film, counts = terms[order], film[order], counts[order]
    first = _changes(terms)
    lone_pairs = (terms >= len(content)) & (counts == 1) & first & np.roll(first, -1)
    kept = ~lone_pairs | (len(terms) < _SMALL)
    starts = np.flatnonzero(first[kept])
    return InvertedIndex(terms[kept][starts], np.append(starts, kept.sum()).astype(np.int32), film[kept], counts[kept])


def _batches(films: np.ndarray) -> Iterator[slice]:
    """Runs of texts that end with a film. No film has more texts than a batch holds."""
    start = 0
    while start < len(films):
        stop = start + 2**_TEXT_BITS
        stop = int(np.searchsorted(films, films[stop])) if stop < len(films) else len(films)
        yield slice(start, stop)
        start = stop


def _keys(corpus: Corpus, texts: np.ndarray, content: np.ndarray, negation: np.ndarray) -> np.ndarray:
    """Each term of each text once, sorted by term and then by text. Words straight after a "not" are left out."""
    starts, stops = corpus.offsets[texts], corpus.offsets[texts + 1]
    tokens = np.concatenate([corpus.tokens[a:b] for a, b in zip(starts.tolist(), stops.tolist(), strict=True)])
    wanted = content.take(tokens)
    wanted[1:] &= ~negation.take(tokens[:-1])
    places = np.flatnonzero(wanted)
    words = tokens[places].astype(np.int64)
    text = np.repeat(np.arange(len(texts), dtype=np.int16), stops - starts)[places]
    close = np.flatnonzero((np.diff(places) <= 2) & (text[1:] == text[:-1]))  # one stop word may come between
    pairs = pair(words[close], words[close + 1], len(content))
    keys = np.concatenate([words << _TEXT_BITS | text, pairs << _TEXT_BITS | text[close]])
    keys.sort()
    return keys[_changes(keys)]


def _changes(values: np.ndarray) -> np.ndarray:
    """Where each run of equal values starts."""
    changed = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed
