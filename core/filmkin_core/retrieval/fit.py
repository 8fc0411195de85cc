"""Builds the word index from a library's reviews, overviews, titles and tags."""

from collections.abc import Iterator

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.library import Library
from filmkin_core.retrieval.counting import count_terms
from filmkin_core.retrieval.word_index import WordIndex
from filmkin_core.text.corpus import Corpus

_REVIEWS_A_FILM = 255  # enough to know what people say of it
_COMMON_WORDS = 6000
_BETWEEN_TAGS = " and the "  # two stop words, which no pair of words spans


def fit_word_index(library: Library) -> WordIndex:
    opinions, catalogue, vocabulary = library.opinions, library.catalogue, library.reviews.vocabulary
    written = np.flatnonzero(opinions.text >= 0)
    written = written[np.argsort(opinions.film[written], kind="stable")]
    films = opinions.film[written]
    written = written[np.arange(len(films)) - np.searchsorted(films, films) < _REVIEWS_A_FILM]
    reviews = count_terms(library.reviews, opinions.text[written], opinions.film[written])
    described = np.flatnonzero(np.diff(library.overviews.offsets)).astype(np.int32)
    overviews = count_terms(library.overviews, described, described)
    uses = sum(
        np.diff(each.offsets[np.searchsorted(each.terms, range(len(vocabulary) + 1))]) for each in (reviews, overviews)
    )
    common = np.argsort(-uses, kind="stable")[: min(_COMMON_WORDS, np.count_nonzero(uses > 2))]
    labels, every_film = Corpus.of([*catalogue.titles, *_tags(catalogue)]), np.arange(len(catalogue), dtype=np.int32)
    lengths = np.diff(library.overviews.offsets)
    return WordIndex(
        vocabulary=vocabulary,
        reviews=reviews,
        reviewed=np.bincount(opinions.film[written], minlength=len(catalogue)).astype(np.uint8),
        overviews=overviews,
        review_count=len(written),
        review_words=int(np.diff(library.reviews.offsets)[opinions.text[written]].sum()),
        overview_count=len(described),
        common_words=[vocabulary.spellings[word] for word in common.tolist()],
        overview_lengths=(lengths * len(described) / max(lengths.sum(), 1)).astype(np.float16),
        label_vocabulary=labels.vocabulary,
        titles=count_terms(labels, every_film, every_film),
        tags=count_terms(labels, every_film + len(catalogue), every_film),
    )


def _tags(catalogue: Catalogue) -> Iterator[str]:
    facets = catalogue.genres, catalogue.keywords
    for film in range(len(catalogue)):
        yield _BETWEEN_TAGS.join(facet.names[column] for facet in facets for column in facet.of_film(film).tolist())
