"""The named signals of each candidate for a request. More of any is better.

The plain factors only bring signals to a similar spread, so that the fit's one penalty suits all of their weights.
"""

from collections import defaultdict
from pathlib import Path

import numpy as np

from filmkin_core.numerics.sparse_rows import SparseRows
from filmkin_core.numerics.top_k import highest
from filmkin_core.ranking.linear import ALWAYS, LinearRanker, load_ranker
from filmkin_core.relevance.evidence import USUAL_RUNTIME, RequestEvidence
from filmkin_core.relevance.likeness import LIKENESS, Profiles
from filmkin_core.relevance.retrievers import MEANING, POPULARITY, WORDS
from filmkin_core.retrieval.filters import columns
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import MOODS

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # which tests/benchmarks/relevance.py fits
_MIDDLING_LENGTH = 12  # concepts in a description
_WISHES = ("genre", "year", "person")  # the kinds that have a weight of their own
_BEST_MATCHES = 25
_BEST_MATCH_SPREAD = 4  # the rough log odds over which a best match's weight falls to 1/e
_ROUGH_LIKENESS = {"plot": 18, "genres": 6, "keywords": 6, "reviews": 4}  # log odds, in choosing those
_LIKE_BEST_MATCHES = ("plot", "genres", "keywords", "cluster", "language", "time", "reviews", "audience")
_LIKE_ONE = ("plot", "keywords", "people", "reviews")
_BETTER_KNOWN = 0.5  # on a log scale
_NEW, _RECENT, _OLD = 5, 15, 50  # years before the newest candidate
_WELL_REVIEWED = 25  # reviews


def shipped_model() -> LinearRanker:
    return load_ranker(WEIGHTS_FILE)


def context(evidence: RequestEvidence) -> dict[str, float]:
    """What the weights may vary with."""
    request, concepts = evidence.request, np.count_nonzero(evidence.words.weights)
    return {
        ALWAYS: 1,
        "length": float(np.log((1 + concepts) / _MIDDLING_LENGTH)) if evidence.description else 0,
        "a few words": evidence.is_a_few_words,
        "small talk": evidence.small_talk,
        "recalling": request.recalling,
        "films named": bool(request.named + request.like),
        "no description": not evidence.description,
        "no language model": evidence.meaning is None,
    }


def signals(evidence: RequestEvidence, rows: np.ndarray) -> dict[str, np.ndarray]:
    films = evidence.profiles(rows)
    return _standing(evidence, films) | _wishes(evidence, rows) | match_signals(evidence, films)


def match_signals(evidence: RequestEvidence, films: Profiles) -> dict[str, np.ndarray]:
    """Those that tell how well the films match the description and the films named."""
    rows = films.features.rows
    found: dict[str, np.ndarray] = {}
    rough = POPULARITY * evidence.log_popularity[rows]
    if evidence.description:
        found |= evidence.words.signals(rows) | {"genres that suit the mood": _suited(evidence, rows)}
        rough += WORDS * evidence.words.scores[rows]
    if evidence.embedding is not None:
        cosine = films.plots @ evidence.embedding
        found["meaning"] = 5 * cosine
        rough += MEANING * cosine
    if len(evidence.seeds.features):
        alike = {way: likeness(films, evidence.seeds) for way, likeness in LIKENESS.items()}
        found |= {f"like the films named in {way}": each.mean(axis=1) for way, each in alike.items()}
        found |= {f"like one of them in {way}": alike[way].max(axis=1) for way in _LIKE_ONE}
        rough += sum(weight * alike[way].mean(axis=1) for way, weight in _ROUGH_LIKENESS.items())
    if found:
        found |= _like_best_matches(evidence, films, rough)
    return found


def _standing(evidence: RequestEvidence, films: Profiles) -> dict[str, np.ndarray]:
    """Popularity and age have signals that pull each way, so that their weights can make a curve with a peak."""
    features = films.features
    popularity, viewings = evidence.log_popularity[features.rows], features.log_popularity
    if len(seeds := evidence.seeds.features):  # it is no advantage to be far better known than the films named
        fame = np.median if evidence.request.liked_list else np.max
        popularity = popularity.clip(max=fame(evidence.log_popularity[seeds.rows]) + _BETTER_KNOWN)
        viewings = viewings.clip(max=fame(seeds.log_popularity) + _BETTER_KNOWN)
    known = features.year > 0
    age = features.year.max() - np.where(known, features.year, features.year[known].mean() if known.any() else 0)
    reviews, average = evidence.word_index.reviews_of(features.rows), evidence.store.catalogue.average[features.rows]
    return {
        "popular": popularity / 3,
        "not obscure": -((popularity / 6) ** 2),
        "not famous": -popularity / 3,
        "often rated": viewings / 3,
        "well rated": features.bias * 2,
        "well rated by the crowd": 2 * np.where(np.isnan(average), evidence.asker.consensus[features.rows], average),
        "divides opinion": features.relative_variance,
        "of a usual length": -2 * np.abs(films.log_runtimes - np.log(USUAL_RUNTIME)),
        "well tagged": np.log1p(np.bincount(features.keywords.row, minlength=len(features))),
        "recent": np.exp(-age / _RECENT),
        "not old": -((age / _OLD) ** 2),
        "not new": -np.exp(-age / _NEW),
        "unreviewed": _WELL_REVIEWED / (reviews + _WELL_REVIEWED),  # makes up for what reviews could have added
    }


def _wishes(evidence: RequestEvidence, rows: np.ndarray) -> dict[str, np.ndarray]:
    found: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(rows)))
    for wish, met in evidence.wishes.items():
        found[f"wished {wish.kind if wish.kind in _WISHES else 'fact'}"] += met[rows]
    return found


def _like_best_matches(evidence: RequestEvidence, films: Profiles, rough: np.ndarray) -> dict[str, np.ndarray]:
    """Pseudo-relevance feedback (Rocchio, 1971), which tells a subject from a passing mention."""
    best = highest(rough, _BEST_MATCHES)
    weights = np.tile(np.exp((rough[best] - rough.max()) / _BEST_MATCH_SPREAD), (len(rough), 1))
    weights[best, np.arange(len(best))] = 0  # no film vouches for itself
    weights /= weights.sum(axis=1, keepdims=True) + 1e-9
    matches = evidence.profiles(films.features.rows[best])
    return {
        f"like the best matches in {way}": (LIKENESS[way](films, matches) * weights).sum(axis=1)
        for way in _LIKE_BEST_MATCHES
    }


def _suited(evidence: RequestEvidence, rows: np.ndarray) -> np.ndarray:
    genres = evidence.store.catalogue.genres
    by_genre = np.zeros(len(genres.names))
    for concept, weight in zip(evidence.words.concepts, evidence.words.weights, strict=True):
        if concept.kind == "mood":
            for sign, words in zip((1, -1), MOODS[concept.text][1:], strict=True):
                by_genre[columns(genres, (name for word in words for name in GENRES[word]))] += sign * weight
    return 2 * SparseRows.of(genres.films, rows).dot(by_genre)
