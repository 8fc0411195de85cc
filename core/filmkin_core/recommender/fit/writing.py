"""Learning which words tell stars, and which tell writers apart."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.library import Opinions
from filmkin_core.numerics.linalg import grouping, main_axes, ridge
from filmkin_core.recommender.lexicon import TONES, TOPICS
from filmkin_core.recommender.writing import Tone, Voices
from filmkin_core.text.corpus import Corpus
from filmkin_core.text.english import GRAMMAR, WIDE_NEGATIONS

AXES = 64
_WORDS = 9000
_SAMPLE_TOKENS = 4_000_000
_BATCH_TOKENS = 1_000_000
_TOPIC_WEIGHT = 7  # of a word of a topic, where the other words' vectors have a length of about the root of AXES
_WRITERS = 2000


def tokens_of(corpus: Corpus, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of some texts each word is in, and the word. Text -1 has none."""
    parts = [corpus.tokens[start:stop] for start, stop in zip(*_bounds(corpus, texts).tolist(), strict=True)]
    text = np.repeat(np.arange(len(texts), dtype=np.int32), lengths(corpus, texts))
    return text, np.concatenate([corpus.tokens[:0], *parts])


def _bounds(corpus: Corpus, texts: np.ndarray) -> np.ndarray:
    return np.stack([corpus.offsets[texts], corpus.offsets[texts + 1]]) * (texts >= 0)


def lengths(corpus: Corpus, texts: np.ndarray) -> np.ndarray:
    starts, stops = _bounds(corpus, texts)
    return stops - starts


def batches(corpus: Corpus, texts: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    """The words of some texts, in runs that fit the processor's cache, each with its number of texts."""
    batch = (lengths(corpus, texts) + 30).cumsum() // _BATCH_TOKENS
    for run in np.split(texts, np.flatnonzero(np.diff(batch)) + 1):
        yield *tokens_of(corpus, run), len(run)


def _sample(corpus: Corpus, texts: np.ndarray) -> np.ndarray:
    """Places among the texts."""
    places = np.random.default_rng(0).permutation(np.flatnonzero(texts >= 0))
    return np.sort(places[lengths(corpus, texts[places]).cumsum() <= _SAMPLE_TOKENS])


def _columns(uses: np.ndarray, least: int, always: np.ndarray) -> np.ndarray:
    """The column of each word: the commonest have one, and some always."""
    common = np.argsort(-uses, kind="stable")[:_WORDS]
    words = np.union1d(common[uses[common] >= least], always)
    column = np.full(len(uses), -1, np.int16)
    column[words] = np.arange(len(words))
    return column


def fit_tone(corpus: Corpus, opinions: Opinions, usual: float) -> Tone:
    """A ridge regression that starts from the lexicon."""
    vocabulary = corpus.vocabulary
    sample = _sample(corpus, np.where(np.isnan(opinions.rating), -1, opinions.text))
    text, word = tokens_of(corpus, opinions.text[sample])
    known, negates = np.zeros(len(vocabulary), np.float32), np.zeros(len(vocabulary), bool)
    for stars, words in TONES.items():
        known[vocabulary.numbers(words)] = stars
    negates[vocabulary.numbers(" ".join(WIDE_NEGATIONS))] = True
    column = _columns(np.bincount(word, minlength=len(vocabulary)), 3, np.flatnonzero(known))
    plain = known[column >= 0] * 1.5
    known = np.concatenate([plain, np.where(plain > 0, -plain - 0.5, -plain / 8)])
    tone = Tone(column, negates, usual, known, np.zeros_like(known), 1)
    features = tone.features(text, word, len(sample))
    learned = ridge(features, opinions.rating[sample] - usual - features @ known, np.ones((len(sample), 1)), 1.5, 12)
    return replace(tone, learned=learned[:, 0], usual_size=(features.nnz + 1) / (len(sample) + 1))


def blank_voices(corpus: Corpus, opinions: Opinions) -> Voices:
    """With their words chosen, and only the topics in their vectors."""
    vocabulary = corpus.vocabulary
    content, topic = np.ones(len(vocabulary), bool), np.full(len(vocabulary), -1, np.int8)
    content[vocabulary.numbers(" ".join(GRAMMAR))] = False
    for number, words in enumerate(TOPICS.values()):
        topic[vocabulary.numbers(words)] = number
    uses = np.bincount(tokens_of(corpus, opinions.text[_sample(corpus, opinions.text)])[1], minlength=len(vocabulary))
    column = _columns(uses * content, 4, np.flatnonzero(topic >= 0))
    topic = topic[column >= 0]
    return Voices(content, column, topic, (topic[:, None] == np.arange(len(TOPICS) + AXES)) * np.float32(_TOPIC_WEIGHT))


def fit_voices(blank: Voices, features: csr_array, person: np.ndarray, film: np.ndarray, by_film: np.ndarray) -> Voices:
    """The axes along which writers differ once each film's own average text is taken out.

    `features`, `person` and `film` have a row for each review, and `by_film` is the features' sum for each film.
    """
    uses, reviews = by_film.sum(axis=0), np.bincount(person)
    rarity = (np.log((uses.max(initial=0) * 2 + 0.1) / (uses + 0.1)) + 0.5) ** 0.8
    writers = np.argsort(-reviews, kind="stable")[: min(_WRITERS, np.count_nonzero(reviews))]
    whose = grouping(person, len(reviews))[writers]
    film_texts = by_film / (np.bincount(film, minlength=len(by_film)) + 3).astype(np.float32)[:, None]
    own = (whose @ features).toarray() - (whose @ grouping(film, len(by_film)).T) @ film_texts
    own *= ((reviews[writers] + 3) ** -0.5).astype(np.float32)[:, None]
    own *= rarity
    axes = main_axes(own, min(AXES, len(writers) // 4))[0] * rarity[:, None]

    vectors = blank.vectors.copy()
    vectors[:, len(TOPICS) : len(TOPICS) + axes.shape[1]] = axes
    vectors -= uses @ vectors / (uses.sum() + 20)  # so that a typical text of any length has no voice
    sample = features[:: 1 + len(person) // 5000] @ vectors[:, len(TOPICS) :]
    vectors[:, len(TOPICS) :] /= np.sqrt((sample**2).sum(axis=0) / max(1, len(sample))) + 1e-6
    return replace(blank, vectors=(vectors / np.sqrt(vectors.shape[1])).astype(np.float16))
