"""Proposes a few hundred candidates for a request. Each retriever scores the whole library, roughly and quickly."""

from collections.abc import Iterator

import numpy as np

from filmkin_core.numerics.top_k import highest
from filmkin_core.ranking.retrievers import alike_in_credits
from filmkin_core.relevance.evidence import RequestEvidence
from filmkin_core.relevance.likeness import alike_in_opinions

# Rough log odds for a unit of each score. They choose the candidates, and the best matches among them.
WORDS, MEANING, POPULARITY = 8, 12, 0.5
_PLOT, _OPINIONS, _CREDITS, _WISH = 8, 8, 8, 2

_PROPOSED = 100  # by each retriever
_PROPOSED_TOGETHER = 200  # by all of them, once for well-known films and once for any
_POPULARITY_TOGETHER = (1, 0.3)
_MATCHED_CLUSTERS = 3  # those of the first films named, or else of the best matches
_RULED_OUT = np.float32(-1e4)


def candidates(evidence: RequestEvidence, allowed: np.ndarray, least: int) -> np.ndarray:
    """Of the allowed films, in the catalogue's order."""
    if np.count_nonzero(allowed) <= _PROPOSED + _PROPOSED_TOGETHER:
        return np.flatnonzero(allowed)
    wished = np.where(allowed, _WISH * sum(evidence.wishes.values(), np.float32(0)), _RULED_OUT)
    prior = wished + POPULARITY * evidence.log_popularity
    retrieved = list(_scores(evidence))
    proposed = [highest(scores + prior, _PROPOSED) for scores in [*retrieved, 0]]
    total = sum(retrieved, wished)
    for weight in _POPULARITY_TOGETHER:
        proposed.append(highest(total + weight * evidence.log_popularity, max(least, _PROPOSED_TOGETHER)))

    labels, seeds = evidence.store.clusters.labels, evidence.seeds.features.rows
    for cluster in labels[seeds if len(seeds) else proposed[-1]][:_MATCHED_CLUSTERS]:
        members = np.flatnonzero(labels == cluster)
        proposed.append(members[highest(prior[members], _PROPOSED)])
    films = np.unique(np.concatenate(proposed))
    return films[allowed[films]]


def _scores(evidence: RequestEvidence) -> Iterator[np.ndarray]:
    store, seeds = evidence.store, evidence.seeds
    if evidence.words.concepts:
        yield WORDS * evidence.words.scores
    if evidence.embedding is not None:
        yield MEANING * _rough_cosines(evidence, evidence.embedding)
    if len(seeds.features):
        yield _OPINIONS * alike_in_opinions(store, seeds.features.rows)
        yield _CREDITS * alike_in_credits(store, seeds.features.rows)
    if seeds.plots.any():
        yield _PLOT * _rough_cosines(evidence, seeds.plots.mean(axis=0))


def _rough_cosines(evidence: RequestEvidence, vector: np.ndarray) -> np.ndarray:
    assert evidence.meaning
    cosines = evidence.meaning.plots.rough_cosines(vector)
    return np.pad(cosines, (0, len(evidence.store.catalogue) - len(cosines)))
