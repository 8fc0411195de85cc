"""Chooses the quiz's next film: the one whose rating would most reduce the variance of the other famous films.

This is active learning by variance reduction (Cohn, Ghahramani and Jordan, 1996).
"""

import numpy as np

from filmkin_core.prediction.features import FeatureStore
from filmkin_core.prediction.gaussian_process.kernels import DEFAULT_HYPERPARAMETERS
from filmkin_core.prediction.profile import UserProfile

_CANDIDATES = 120  # of the most popular films
_REMEMBERED = 100  # of the films already rated, and of those skipped
_ASKED_NOISE = 0.01  # nearly none, so that whatever is like an earlier question is settled, and questions range widely
_ANSWER_NOISE = 0.5
_POPULARITY_POWER = 0.5  # for the chance that the user has seen a film


def most_informative(store: FeatureStore, user: UserProfile, skipped: np.ndarray) -> int | None:
    popular = store.popular
    candidates = popular[~user.excluded[popular] & ~np.isin(popular, skipped)][:_CANDIDATES]
    if not len(candidates):
        return None
    films = store.features(np.concatenate([candidates, user.seen.rows[-_REMEMBERED:], skipped[-_REMEMBERED:]]))
    prior = DEFAULT_HYPERPARAMETERS.covariance(films, films)
    new, asked = slice(len(candidates)), slice(len(candidates), None)
    asked_gram = prior[asked, asked] + _ASKED_NOISE * np.eye(len(films) - len(candidates))
    posterior = prior[new, new] - prior[new, asked] @ np.linalg.solve(asked_gram, prior[asked, new])
    reduction = (posterior**2).sum(axis=1) / (posterior.diagonal() + _ANSWER_NOISE) * films.relative_variance[new]
    return int(candidates[np.argmax(reduction * store.consensus.viewing_share[candidates] ** _POPULARITY_POWER)])
