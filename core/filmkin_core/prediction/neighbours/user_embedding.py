"""Users as unit vectors: mostly what they write, and a little what they watch. Building and answering share this."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.numerics.linalg import normalised

_AUDIENCE_WEIGHT, _ACTIVITY_WEIGHT, _CONTRARINESS_WEIGHT = 0.4, 0.2, 0.25  # beside 1 for what they write
_USUAL_OPINIONS = 25
_USUAL_SQUARED_DEVIATION = 0.8
_CONTRARINESS_PRIOR = 5  # opinions


@dataclass(frozen=True)
class OpinionFeatures:
    """A row for each opinion."""

    review: np.ndarray  # the embedding of its text
    audience: np.ndarray  # its film's audience embedding
    preference: np.ndarray
    deviation: np.ndarray  # from the consensus; zero without stars

    @property
    def contrariness(self) -> np.ndarray:
        """How much further from the consensus it is than usual."""
        return (self.deviation**2 - _USUAL_SQUARED_DEVIATION) * (self.deviation != 0)


class UserEmbedding(NamedTuple):
    """The weighted parts of some users' embeddings, a row for each user."""

    writing: np.ndarray
    audience: np.ndarray
    activity: np.ndarray
    contrariness: np.ndarray

    @classmethod
    def of(cls, opinions: OpinionFeatures, by_user: csr_array) -> "UserEmbedding":
        """`by_user` is users × opinions."""
        count = by_user.sum(axis=1)
        activity = np.log((count + 1) / _USUAL_OPINIONS) * (count > 0)
        return cls(
            writing=normalised(by_user @ opinions.review),
            audience=_AUDIENCE_WEIGHT * normalised(by_user @ (opinions.audience * opinions.preference[:, None])),
            activity=_ACTIVITY_WEIGHT * activity,
            contrariness=_CONTRARINESS_WEIGHT * (by_user @ opinions.contrariness / (count + _CONTRARINESS_PRIOR)),
        )

    def vectors(self) -> np.ndarray:
        return normalised(np.column_stack(self)).astype(np.float32)

    def taste_only(self) -> "UserEmbedding":
        """Without how much and how contrarily the users rate, which foretell stars but are no like-mindedness."""
        return self._replace(activity=np.zeros_like(self.activity), contrariness=np.zeros_like(self.contrariness))
