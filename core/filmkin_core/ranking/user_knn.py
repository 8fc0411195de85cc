"""User-based nearest neighbours on viewings: what the people whose films overlap most with a user's have seen."""

import numpy as np

from filmkin_core.numerics.ragged import entries
from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.prediction.preference import viewing_weight
from filmkin_core.prediction.profile import UserProfile

_NEIGHBOURS = 150
_HISTORY_PRIOR = 5  # films, added to a member's in the cosine
_AMPLIFICATION = 4  # the power of a neighbour's similarity
_RATERS_SMOOTHING, _LIFT_SMOOTHING = 0.5, 0.2


def user_knn_lift(store: FeatureStore, user: UserProfile) -> np.ndarray:
    """For each embedding row, the log of how much more the neighbours saw it than everyone did."""
    pool, raters = store.pool, store.embeddings.raters
    _, opinion = pool.ratings_of(user.seen.rows[user.preference > 0])
    shared = np.bincount(pool.member[opinion], minlength=len(pool.people))
    similarity = shared / np.sqrt(np.diff(pool.offsets) + _HISTORY_PRIOR) * (np.arange(len(shared)) != user.member)
    if not similarity.any():
        return np.zeros(len(raters))
    neighbours = highest(similarity, _NEIGHBOURS)
    neighbour, opinion = entries(pool.offsets, neighbours)
    neighbour_weight = (similarity[neighbours] / similarity.max()) ** _AMPLIFICATION
    weights = neighbour_weight[neighbour] * viewing_weight(pool.rating[opinion])
    theirs = np.bincount(store.embeddings.row[pool.film[opinion]], weights, len(raters))
    usual = (raters.astype(np.float32) + _RATERS_SMOOTHING) / (
        raters.sum(dtype=float) + _RATERS_SMOOTHING * len(raters)
    )
    return np.log((theirs / theirs.sum() / usual + _LIFT_SMOOTHING) / (1 + _LIFT_SMOOTHING)) * (raters > 0)
