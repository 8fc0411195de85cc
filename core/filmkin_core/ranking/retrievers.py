"""Proposes the candidates of For you: the popular films, and from the rest the best of each retriever."""

import numpy as np

from filmkin_core.numerics.sparse_rows import SparseRows
from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.prediction.preference import UNRATED_PREFERENCE
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.ranking.model import RankingModel

_PROPOSED = 100  # by each retriever
_SEEDS = 50  # the user's latest films, of those that they did not dislike
_CREDITS, _CLUSTER, _TREND = 12, 3, 2  # the log popularity that a unit of each retriever's score is worth


def candidates(store: FeatureStore, model: RankingModel, user: UserProfile, popular: np.ndarray) -> np.ndarray:
    prior = np.where(user.excluded, -np.inf, model.log_popularity)
    prior[popular] = -np.inf
    if not np.isfinite(prior).any():
        return popular
    retrieved = [_TREND * model.liked_this_month.of(np.arange(len(prior)), user.today)]
    if len(liked := np.flatnonzero(user.preference >= UNRATED_PREFERENCE)):
        seeds = user.seen.rows[liked[np.argsort(user.day[liked], kind="stable")[-_SEEDS:]]]
        in_cluster = np.bincount(store.clusters.labels[seeds], minlength=len(store.clusters))
        retrieved += [_CREDITS * alike_in_credits(store, seeds), _CLUSTER * np.log1p(in_cluster)[store.clusters.labels]]
    others = np.unique(np.concatenate([highest(scores + prior, _PROPOSED) for scores in retrieved]))
    return np.concatenate([popular, others[np.isfinite(prior[others])]])


def alike_in_credits(store: FeatureStore, films: np.ndarray) -> np.ndarray:
    """How like some films every film is, roughly, in genres, keywords and directors."""
    catalogue, total = store.catalogue, np.zeros(len(store.catalogue), np.float32)
    facets = (catalogue.genres, store.genre_idf), (catalogue.keywords, store.keyword_idf), (catalogue.directors, None)
    for facet, idf in facets:
        wanted = SparseRows.of(facet.films, films, idf).weighted_sum(np.full(len(films), 1 / len(films)))
        total += facet.films @ wanted.astype(np.float32) / np.sqrt(np.diff(facet.films.indptr) + 1, dtype=np.float32)
    return total / 2
