"""EASE (Steck, 2019): a ridge regression of who saw each film on who saw all the others, solved in closed form."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.library import Opinions
from filmkin_core.prediction.embeddings.fit import most_rated
from filmkin_core.prediction.preference import viewing_weight

_FILMS = 2000  # the most rated
_PENALTY = 15  # times the mean of the Gram matrix's diagonal
_USER_PRIOR = 5  # a user's films weigh 1 / √(this + their number), so that those who see everything count for less
_QUANTISATION = 2**17  # whole numbers are as small as float16, and far quicker to widen
_MOST_QUANTISED = np.iinfo(np.int16).max
_SCORE_SMOOTHING = 1e-3
_SCORE_SCALE = 3  # standard deviations, past which a score grows only as its log


@dataclass(frozen=True)
class Ease:
    place: np.ndarray  # of each film of the catalogue in the weights, or -1
    weights: np.ndarray  # quantised: how much seeing one film foretells seeing another

    def extended(self, films: int) -> "Ease":
        return replace(self, place=np.pad(self.place, (0, films - len(self.place)), constant_values=-1))


class EaseScores:
    """One user's, from the films that they have seen and how much each speaks for its kind."""

    def __init__(self, ease: Ease, seen: np.ndarray, preference: np.ndarray) -> None:
        self._ease, self._seen, self._preference = ease, ease.place[seen], preference
        known = self._seen >= 0
        scores = preference[known] @ ease.weights[self._seen[known]].astype(np.float32)
        self._scale = _SCORE_SCALE * (np.sqrt(scores @ scores / _FILMS) + _SCORE_SMOOTHING * _QUANTISATION)
        self._scores = np.append(scores / self._scale, 0)  # the last serves the films without a place

    def of(self, films: np.ndarray) -> np.ndarray:
        return np.arcsinh(self._scores[self._ease.place[films]])

    def slopes(self, films: np.ndarray) -> np.ndarray:
        """Films × seen films: about how much each score would lose without each."""
        place, slopes = self._ease.place[films], np.zeros((len(films), len(self._seen)), np.float32)
        rows, columns = np.flatnonzero(place >= 0), np.flatnonzero(self._seen >= 0)
        slopes[np.ix_(rows, columns)] = self._ease.weights[np.ix_(self._seen[columns], place[rows])].T
        return slopes * self._preference / (self._scale * np.hypot(1, self._scores[place, None]))


def fit_ease(opinions: Opinions, catalogue_size: int) -> Ease:
    from scipy.linalg import cho_factor, cho_solve  # slow to load, and answering does without

    place = most_rated(opinions, catalogue_size, _FILMS)
    kept = np.flatnonzero(place[opinions.film] >= 0)
    user, film = opinions.person[kept], place[opinions.film[kept]]
    weight = viewing_weight(opinions.rating) * ((np.bincount(opinions.person) + _USER_PRIOR) ** -0.5)[opinions.person]
    seen = csr_array(
        (weight[kept].astype(np.float32), (user, film)), shape=(len(opinions.people), place.max(initial=-1) + 1)
    )

    gram = (seen.T @ seen).toarray()
    gram[np.diag_indices(len(gram))] += _PENALTY * np.trace(gram) / max(1, len(gram)) + 1
    inverse = cho_solve(cho_factor(gram), np.eye(len(gram), dtype=np.float32))
    weights = -inverse / inverse.diagonal()
    np.fill_diagonal(weights, 0)

    quantised = (weights * _QUANTISATION).round().clip(-_MOST_QUANTISED, _MOST_QUANTISED)
    return Ease(place, np.ascontiguousarray(quantised, np.int16))
