"""People as vectors: mostly what they write, and a little what they watch. Building and answering share this."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.numerics.ragged import unit

_LEANING_PRIOR = 3  # opinions


def liking(stars: np.ndarray) -> np.ndarray:
    """How much a film that was seen speaks for more of its kind. One without stars was at least chosen."""
    return np.nan_to_num(np.interp(stars, [1, 2, 3, 4, 5], [-0.3, 0.1, 0.55, 1, 1.15]), nan=0.7).astype(np.float32)


@dataclass(frozen=True)
class Manner:
    """An entry for each opinion: how it is written, who else sees that film, and how far it is from the consensus."""

    voice: np.ndarray
    audience: np.ndarray
    liking: np.ndarray
    deviation: np.ndarray  # zero without stars

    def outlooks(self, whose: csr_array) -> np.ndarray:
        """From people × opinions."""
        count = whose.sum(axis=1)
        activity = np.log((count + 1) / 25) * (count > 0)
        contrariness = whose @ self._contrariness() / (count + 5)
        audience = unit(whose @ (self.audience * self.liking[:, None]))
        parts = [unit(whose @ self.voice), 0.4 * audience, 0.2 * activity, 0.25 * contrariness]
        return unit(np.column_stack(parts)).astype(np.float32)

    def traits(self) -> np.ndarray:
        """Opinions × what foretells how their holder uses the scale."""
        return np.column_stack([self.voice * 8, self.audience[:, :16] * 3, self._contrariness() * 1.5])

    def _contrariness(self) -> np.ndarray:
        return (self.deviation**2 - 0.8) * (self.deviation != 0)


def leaning_features(traits: np.ndarray, count: np.ndarray) -> np.ndarray:
    """From the sum of so many opinions' traits. They fade as a person's own ratings come to show the same."""
    count = count.astype(np.float32)[:, None]
    return traits * (10 / (count + 10) / (count + _LEANING_PRIOR))
