"""Makes the neighbour pool."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from filmkin_core.library import Opinions
from filmkin_core.numerics.linalg import group_indicator, normalised
from filmkin_core.numerics.ragged import distinct, offsets_of
from filmkin_core.prediction.consensus.fit import Residuals
from filmkin_core.prediction.neighbours.pool import QUANTISATION, NeighbourPool
from filmkin_core.prediction.neighbours.user_embedding import OpinionFeatures, UserEmbedding
from filmkin_core.prediction.review_text.bag_of_words import batches, lengths
from filmkin_core.prediction.review_text.encoder import ReviewEncoder
from filmkin_core.prediction.review_text.lexicon import TOPICS
from filmkin_core.prediction.review_text.understanding import Understanding
from filmkin_core.text.corpus import Corpus

_MOST_TOKENS = 40_000_000  # past this, the paper's method compares a random part of the vocabulary
_WORD_KEYS = 2**16  # so that a word takes two bytes; past this many, some words share a key
_CLUSTER_DIMENSIONS = len(TOPICS) + 11  # of a review's embedding, kept for each member and cluster


class OpinionWords(NamedTuple):
    """The words of each opinion."""

    bags: csr_array  # for the encoder
    understood: np.ndarray
    keys: np.ndarray  # for the paper's method; these three are as in the pool
    offsets: np.ndarray
    word_key: np.ndarray


def read_words(corpus: Corpus, opinions: Opinions, encoder: ReviewEncoder) -> OpinionWords:
    """One pass over the texts serves both methods."""
    size, tokens = len(corpus.vocabulary), lengths(corpus, opinions.text).sum()
    kept = encoder.is_content & (np.random.default_rng(0).random(size) * tokens < _MOST_TOKENS)
    word_key = np.where(kept, (kept.cumsum() - 1) % _WORD_KEYS, -1).astype(np.int32)
    bags, keys, sizes = [], [], [np.zeros(1, np.int64)]
    understanding, understood = Understanding(corpus.vocabulary), []
    for text, word, texts in batches(corpus, opinions.text):
        understood.append(understanding.of(text, word, texts))
        text, word = distinct(text, word, size)
        bags.append(encoder.bags(text, word, texts))
        key = word_key.take(word)
        has_key = np.flatnonzero(key >= 0)
        keys.append(key.take(has_key).astype(np.uint16))
        text_starts = np.searchsorted(text, np.arange(texts + 1, dtype=text.dtype))
        sizes.append(np.diff(np.searchsorted(has_key, text_starts)))
    offsets = np.concatenate(sizes).cumsum(dtype=np.int32)
    return OpinionWords(vstack(bags, format="csr"), np.concatenate(understood), np.concatenate(keys), offsets, word_key)


def fit_pool(
    opinions: Opinions,
    features: OpinionFeatures,
    residuals: Residuals,
    words: OpinionWords,
    encoder: ReviewEncoder,
    cluster_labels: np.ndarray,
) -> NeighbourPool:
    members = len(opinions.people)
    by_member, rated = group_indicator(opinions.person, members), ~np.isnan(opinions.rating)
    residual = np.where(residuals.deviation != 0, residuals.residual, np.where(rated, 0, np.nan))
    starred = np.flatnonzero(~np.isnan(residual)).astype(np.int32)
    dimensions = _CLUSTER_DIMENSIONS if words.bags.nnz else 0
    return NeighbourPool(
        people=opinions.people,
        offsets=offsets_of(opinions.person, members),
        mean_rating=(by_member @ np.nan_to_num(opinions.rating).astype(float)) / (by_member @ rated).clip(1),
        quantised_embeddings=_quantised(UserEmbedding.of(features, by_member).vectors()),
        topic_counts=_topic_counts(words, encoder, by_member),
        film=opinions.film,
        rating=opinions.rating,
        residual=residual.astype(np.float16),
        influence=residuals.influence.astype(np.float32),
        cluster_embedding=_cluster_embeddings(opinions, cluster_labels, features.review[:, :dimensions]),
        residual_variance=residuals.variance,
        by_film=starred[np.argsort(opinions.film[starred], kind="stable")],
        film_offsets=offsets_of(opinions.film[starred], len(cluster_labels)),
        words=words.keys,
        word_offsets=words.offsets,
        word_key=words.word_key,
    )


def _topic_counts(words: OpinionWords, encoder: ReviewEncoder, by_member: csr_array) -> np.ndarray:
    bags = words.bags
    word_topics = csr_array(encoder.topic[:, None] == np.arange(len(TOPICS)), dtype=np.float32)
    counts = (bags @ word_topics).toarray() * np.sqrt(np.diff(bags.indptr) + 1)[:, None]  # undoes the normalisation
    counts[~words.understood] = 0
    return (by_member @ counts).round().clip(max=np.iinfo(np.uint16).max).astype(np.uint16)


def _cluster_embeddings(opinions: Opinions, cluster_labels: np.ndarray, reviews: np.ndarray) -> np.ndarray:
    """For each opinion, the direction of all that its holder wrote in its film's cluster."""
    person_and_cluster = opinions.person.astype(np.int64) << 32 | cluster_labels[opinions.film]
    groups, group = np.unique(person_and_cluster, return_inverse=True)
    return _quantised(normalised(group_indicator(group, len(groups)) @ reviews))[group]


def _quantised(vectors: np.ndarray) -> np.ndarray:
    return (vectors * QUANTISATION).round().astype(np.int8)
