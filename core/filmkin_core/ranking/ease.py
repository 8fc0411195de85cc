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
_LIFT_SMOOTHING, _SCORE_SMOOTHING = 0.01, 1e-3
_MOST_STANDARD_SCORE = 30


@dataclass(frozen=True)
class Ease:
    place: np.ndarray  # of each film of the catalogue in the next two, or -1
    weights: np.ndarray  # quantised: how much seeing one film foretells seeing another
    share: np.ndarray  # of the opinions of these films

    def extended(self, films: int) -> "Ease":
        return replace(self, place=np.pad(self.place, (0, films - len(self.place)), constant_values=-1))

    def signals(self, seen: np.ndarray, preference: np.ndarray) -> dict[str, np.ndarray]:
        """A user's scores on two scales, by `place`. A last one of zero serves the films without."""
        place = self.place[seen]
        scores = preference[place >= 0] @ self.weights[place[place >= 0]].astype(np.float32) / _QUANTISATION
        lift = np.arcsinh(scores / (scores.clip(0).sum() + _LIFT_SMOOTHING) / self.share)
        standard = (scores / (np.sqrt(scores @ scores / _FILMS) + _SCORE_SMOOTHING)).clip(max=_MOST_STANDARD_SCORE)
        return {"ease lift": np.pad(lift, (0, 1)), "ease score": np.pad(standard, (0, 1))}


def fit_ease(opinions: Opinions, stars: np.ndarray, catalogue_size: int) -> Ease:
    from scipy.linalg import cho_factor, cho_solve  # slow to load, and answering does without

    place = most_rated(opinions, catalogue_size, _FILMS)
    kept = np.flatnonzero(place[opinions.film] >= 0)
    user, film = opinions.person[kept], place[opinions.film[kept]]
    counts = np.bincount(film)
    weight = viewing_weight(stars) * ((np.bincount(opinions.person) + _USER_PRIOR) ** -0.5)[opinions.person]
    seen = csr_array((weight[kept].astype(np.float32), (user, film)), shape=(len(opinions.people), len(counts)))

    gram = (seen.T @ seen).toarray()
    gram[np.diag_indices(len(gram))] += _PENALTY * np.trace(gram) / max(1, len(gram)) + 1
    inverse = cho_solve(cho_factor(gram), np.eye(len(gram), dtype=np.float32))
    weights = -inverse / inverse.diagonal()
    np.fill_diagonal(weights, 0)

    quantised = (weights * _QUANTISATION).round().clip(-_MOST_QUANTISED, _MOST_QUANTISED)
    return Ease(place, np.ascontiguousarray(quantised, np.int16), (counts / max(1, counts.sum())).astype(np.float32))
