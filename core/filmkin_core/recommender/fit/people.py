"""Fitting what is known of each person: their words, their outlook, and how those foretell their use of the scale."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from filmkin_core.library import Opinions
from filmkin_core.numerics.linalg import grouping
from filmkin_core.numerics.ragged import distinct, offsets_of, unit
from filmkin_core.recommender.films import Films
from filmkin_core.recommender.fit.crowd import Residuals
from filmkin_core.recommender.fit.writing import batches, lengths
from filmkin_core.recommender.lexicon import TOPICS
from filmkin_core.recommender.outlook import Manner, leaning_features
from filmkin_core.recommender.panel import BYTE, Panel
from filmkin_core.recommender.paper import WORD_KEYS
from filmkin_core.recommender.personal import Kernel, levels, noises
from filmkin_core.recommender.writing import Voices
from filmkin_core.text.corpus import Corpus

_KEPT_TOKENS = 40_000_000  # past this, the paper's method compares a random part of the vocabulary
_NEARBY = len(TOPICS) + 11  # the part of a voice that is kept for each cluster
_LEANING_PENALTY = 500


class Words(NamedTuple):
    """What each opinion says."""

    features: csr_array  # for its voice
    keys: np.ndarray  # for the paper's method, as in the panel
    offsets: np.ndarray
    word_key: np.ndarray


def sample_people(opinions: Opinions, most_opinions: int, most_people: int) -> tuple[Opinions, np.ndarray]:
    """Whole people, with each one's opinions in order of film, and where those came from. Writers come first."""
    counts = np.bincount(opinions.person, minlength=len(opinions.people))
    texts = np.bincount(opinions.person[opinions.text >= 0], minlength=len(counts))
    order = np.lexsort((np.random.default_rng(0).random(len(counts)), -counts.clip(max=20), -texts.clip(max=20)))
    chosen = np.zeros(len(counts), bool)
    chosen[order[counts[order].cumsum() - counts[order] < most_opinions][:most_people]] = True
    places = np.flatnonzero(chosen[opinions.person])
    places = places[np.argsort(opinions.person[places].astype(np.int64) << 32 | opinions.film[places], kind="stable")]
    person = (chosen.cumsum(dtype=np.int32) - 1)[opinions.person[places]]
    columns = opinions.film, opinions.rating, opinions.day, opinions.text
    return Opinions(opinions.people[chosen], person, *(column[places] for column in columns)), places


def read_words(corpus: Corpus, opinions: Opinions, voices: Voices) -> Words:
    size = len(corpus.vocabulary)
    kept = voices.content & (
        np.random.default_rng(0).random(size) * lengths(corpus, opinions.text).sum() < _KEPT_TOKENS
    )
    word_key = np.where(kept, (kept.cumsum() - 1) % WORD_KEYS, -1).astype(np.int32)
    features, keys, sizes = [], [], [np.zeros(1, np.int64)]
    for text, word, texts in batches(corpus, opinions.text):
        text, word = distinct(text, word, size)
        features.append(voices.features(text, word, texts))
        key = word_key.take(word)
        keyed = np.flatnonzero(key >= 0)
        keys.append(key.take(keyed).astype(np.uint16))
        sizes.append(np.diff(np.searchsorted(keyed, np.searchsorted(text, np.arange(texts + 1, dtype=text.dtype)))))
    offsets = np.concatenate(sizes).cumsum(dtype=np.int32)
    return Words(vstack(features, format="csr"), np.concatenate(keys), offsets, word_key)


def fit_panel(
    opinions: Opinions, labels: np.ndarray, words: Words, voices: Voices, manner: Manner, residuals: Residuals
) -> Panel:
    people = len(opinions.people)
    whose, rated = grouping(opinions.person, people), ~np.isnan(opinions.rating)
    topical = csr_array(voices.topic[:, None] == np.arange(len(TOPICS)), dtype=np.float32)
    topics = (words.features @ topical).toarray() * np.sqrt(np.diff(words.features.indptr) + 1)[:, None]
    pairs, pair = np.unique(opinions.person.astype(np.int64) << 32 | labels[opinions.film], return_inverse=True)
    surprise = np.where(residuals.deviation != 0, residuals.surprise, np.where(rated, 0, np.nan))
    starred = np.flatnonzero(~np.isnan(surprise)).astype(np.int32)
    return Panel(
        people=opinions.people,
        offsets=offsets_of(opinions.person, people),
        mean=(whose @ np.nan_to_num(opinions.rating).astype(float)) / (whose @ rated).clip(1),
        outlook=_bytes(manner.outlooks(whose)),
        topics=(whose @ topics).round().clip(max=2**16 - 1).astype(np.uint16),
        film=opinions.film,
        rating=opinions.rating,
        surprise=surprise.astype(np.float16),
        pull=residuals.pull.astype(np.float32),
        nearby_voice=_bytes(unit(grouping(pair, len(pairs)) @ manner.voice[:, : _NEARBY if words.features.nnz else 0]))[
            pair
        ],
        by_film=starred[np.argsort(opinions.film[starred], kind="stable")],
        film_offsets=offsets_of(opinions.film[starred], len(labels)),
        words=words.keys,
        word_offsets=words.offsets,
        word_key=words.word_key,
    )


def _bytes(vectors: np.ndarray) -> np.ndarray:
    return (vectors * BYTE).round().astype(np.int8)


def fit_leanings(films: Films, kernel: Kernel, manner: Manner) -> np.ndarray:
    """Traits × (level, trust in the consensus): what a person's other opinions foretell beyond their stars."""
    panel = films.panel
    person, whose, rated = panel.member, grouping(panel.member, len(panel.people)), ~np.isnan(panel.rating)
    rows, place = np.unique(panel.film, return_inverse=True)
    sketch = films.sketch(rows)
    merit = sketch.merit[place] - panel.pull
    basis = levels(merit, sketch.fame[place])
    weighted = basis * (rated / (noises(sketch) @ kernel.noise + kernel.likeness.sum() / 2)[place])[:, None]
    size = basis.shape[1]
    precision = (whose @ (weighted[:, :, None] * basis[:, None]).reshape(-1, size**2)).reshape(-1, size, size)
    gain = np.einsum("ij,ijk->ik", basis, np.linalg.inv(precision + np.diag(1 / kernel.level))[person])
    fitted = (gain * (whose @ (weighted * manner.deviation[:, None]))[person]).sum(axis=1)
    missed = (manner.deviation - fitted) / (1 - (gain * weighted).sum(axis=1))  # with each left out in turn
    traits = manner.traits()
    others = leaning_features((whose @ traits)[person] - traits, np.diff(panel.offsets)[person] - 1) * rated[:, None]
    features = np.hstack([others, others * merit[:, None]])
    gram = features.T @ features + _LEANING_PENALTY * np.eye(features.shape[1])
    return np.linalg.solve(gram, missed.astype(np.float32) @ features).reshape(2, -1).T.astype(np.float32)
