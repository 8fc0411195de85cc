"""Learns from the library's reviews which words tell stars, and which tell writers apart."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.library import Opinions
from filmkin_core.numerics.linalg import group_indicator, truncated_svd
from filmkin_core.numerics.ridge import ridge
from filmkin_core.numerics.sampling import draws
from filmkin_core.prediction.review_text.bag_of_words import lengths, tokens_of
from filmkin_core.prediction.review_text.encoder import ReviewEncoder
from filmkin_core.prediction.review_text.lexicon import POLARITY, TOPICS
from filmkin_core.prediction.review_text.sentiment import SentimentModel
from filmkin_core.text.corpus import Corpus
from filmkin_core.text.english import GRAMMAR, WIDE_NEGATIONS

_MOST_WORDS = 9000  # in either model, besides the lexicon's
_SAMPLE_TOKENS = 4_000_000  # from which the words are chosen and the sentiment is learnt

# The sentiment model.
_SENTIMENT_LEAST_USES = 3
_LEXICON_GAIN = 1.5  # makes up for a bag's normalisation, in a one-line review
_NEGATED_PRAISE_COST = 0.5  # "not good" is worse than the opposite of "good"
_NEGATED_BLAME_DIVISOR = 8  # "not bad" is faint praise
_PENALTY = 1.5
_ITERATIONS = 12

# The encoder.
_ENCODER_LEAST_USES = 4
_LATENT_DIMENSIONS = 64
_TOPIC_WEIGHT = 7  # of a topic's word, where the other words' vectors have a norm of about √_LATENT_DIMENSIONS
_MOST_WRITERS = 2000
_WRITERS_A_DIMENSION = 4  # at least
_FILM_TEXT_PRIOR, _WRITER_PRIOR, _MEAN_VECTOR_PRIOR = 3, 3, 20  # shrinkage, in reviews
_IDF_SMOOTHING, _IDF_FLOOR, _IDF_POWER = 0.1, 0.5, 0.8
_SCALING_SAMPLE = 5000  # reviews


def fit_sentiment(corpus: Corpus, opinions: Opinions, global_mean: float) -> SentimentModel:
    """A ridge regression of ratings on words, which starts from the lexicon."""
    vocabulary = corpus.vocabulary
    sample = _sample(corpus, np.where(np.isnan(opinions.rating), -1, opinions.text))
    text, word = tokens_of(corpus, opinions.text[sample])
    polarity, negates = np.zeros(len(vocabulary), np.float32), np.zeros(len(vocabulary), bool)
    for stars, words in POLARITY.items():
        polarity[vocabulary.numbers(words)] = stars
    negates[vocabulary.numbers(" ".join(WIDE_NEGATIONS))] = True

    column = _columns(np.bincount(word, minlength=len(vocabulary)), _SENTIMENT_LEAST_USES, np.flatnonzero(polarity))
    plain = polarity[column >= 0] * _LEXICON_GAIN
    negated = np.where(plain > 0, -plain - _NEGATED_PRAISE_COST, -plain / _NEGATED_BLAME_DIVISOR)
    weights = np.concatenate([plain, negated])
    model = SentimentModel(column, negates, global_mean, weights, np.zeros_like(weights), usual_length=1)

    bags = model.bags(text, word, len(sample))
    unexplained = opinions.rating[sample] - global_mean - bags @ weights
    learnt = ridge(bags, unexplained, np.ones(len(sample)), _PENALTY, _ITERATIONS)
    return replace(model, learnt_weights=learnt, usual_length=(bags.nnz + 1) / (len(sample) + 1))


def topic_encoder(corpus: Corpus, opinions: Opinions) -> ReviewEncoder:
    """An encoder whose words are chosen, and whose vectors hold only the lexicon's topics."""
    vocabulary = corpus.vocabulary
    is_content, topic = np.ones(len(vocabulary), bool), np.full(len(vocabulary), -1, np.int8)
    is_content[vocabulary.numbers(" ".join(GRAMMAR))] = False
    for number, words in enumerate(TOPICS.values()):
        topic[vocabulary.numbers(words)] = number
    _, word = tokens_of(corpus, opinions.text[_sample(corpus, opinions.text)])
    uses = np.bincount(word, minlength=len(vocabulary)) * is_content
    column = _columns(uses, _ENCODER_LEAST_USES, np.flatnonzero(topic >= 0))
    topic = topic[column >= 0]
    one_hot = topic[:, None] == np.arange(len(TOPICS) + _LATENT_DIMENSIONS)
    return ReviewEncoder(is_content, column, topic, one_hot * np.float32(_TOPIC_WEIGHT))


def fit_encoder(
    topical: ReviewEncoder, bags: csr_array, person: np.ndarray, film: np.ndarray, film_words: np.ndarray
) -> ReviewEncoder:
    """Adds the latent dimensions to a `topic_encoder`.

    `bags`, `person` and `film` have a row for each review, and `film_words` is the bags' sum for each film.
    """
    latent = slice(len(TOPICS), None)
    factors, uses = _writer_factors(bags, person, film, film_words), film_words.sum(axis=0)
    vectors = topical.word_vectors.copy()
    vectors[:, latent][:, : factors.shape[1]] = factors
    vectors -= uses @ vectors / (uses.sum() + _MEAN_VECTOR_PRIOR)  # so that a typical text of any length embeds as zero
    sample = bags[:: 1 + len(person) // _SCALING_SAMPLE] @ vectors[:, latent]
    vectors[:, latent] /= np.sqrt((sample**2).sum(axis=0) / max(1, len(sample))) + 1e-6  # to unit variance
    return replace(topical, word_vectors=(vectors / np.sqrt(vectors.shape[1])).astype(np.float16))


def _writer_factors(bags: csr_array, person: np.ndarray, film: np.ndarray, film_words: np.ndarray) -> np.ndarray:
    """Words × the directions in which prolific writers differ, once each film's mean review is taken out."""
    uses, reviews = film_words.sum(axis=0), np.bincount(person)
    idf = (np.log((uses.max(initial=0) * 2 + _IDF_SMOOTHING) / (uses + _IDF_SMOOTHING)) + _IDF_FLOOR) ** _IDF_POWER
    writers = np.argsort(-reviews, kind="stable")[: min(_MOST_WRITERS, np.count_nonzero(reviews))]
    by_writer = group_indicator(person, len(reviews))[writers]
    film_reviews = np.bincount(film, minlength=len(film_words))
    mean_review = film_words / (film_reviews + _FILM_TEXT_PRIOR).astype(np.float32)[:, None]
    own_words = (by_writer @ bags).toarray() - (by_writer @ group_indicator(film, len(film_words)).T) @ mean_review
    own_words *= ((reviews[writers] + _WRITER_PRIOR) ** -0.5).astype(np.float32)[:, None]
    own_words *= idf
    return truncated_svd(own_words, min(_LATENT_DIMENSIONS, len(writers) // _WRITERS_A_DIMENSION))[0] * idf[:, None]


def _sample(corpus: Corpus, texts: np.ndarray) -> np.ndarray:
    """The places of a random sample of the texts."""
    places = np.flatnonzero(texts >= 0)
    places = places[np.argsort(draws(texts[places]))]
    return np.sort(places[lengths(corpus, texts[places]).cumsum() <= _SAMPLE_TOKENS])


def _columns(uses: np.ndarray, least_uses: int, always: np.ndarray) -> np.ndarray:
    """The column of each word, or -1: the commonest have one, and so do those of `always`."""
    common = np.argsort(-uses, kind="stable")[:_MOST_WORDS]
    words = np.union1d(common[uses[common] >= least_uses], always)
    column = np.full(len(uses), -1, np.int16)
    column[words] = np.arange(len(words))
    return column
