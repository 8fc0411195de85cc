"""What is liked lately: counts of opinions that fade with their age, and go on fading after the build."""

from dataclasses import dataclass, replace

import numpy as np

from filmkin_core.library import LIKED, NO_DAY, TOO_FEW_PEOPLE, Opinions
from filmkin_core.prediction.preference import viewing_weight

_MONTH, _HALF_YEAR = 30, 180  # half-lives, in days
_NOTABLE_SHARE, _NOTABLE_COUNT = 1 / 300, 1  # of the faded opinions; a film with their sum has a signal of log 2
_LIVELY_TOTAL = 200  # faded opinions, at which a library counts as half up to date


@dataclass(frozen=True)
class Trend:
    half_life: int
    day: int  # of the latest opinion that counts
    counts: np.ndarray  # of each film, as of that day, in multiples of a notable one
    total: float  # of the faded opinions on that day

    def of(self, films: np.ndarray, today: int) -> np.ndarray:
        return np.log1p(self.counts[films] * self._left(today))

    def liveliness(self, today: int) -> float:
        """From 0 for a library whose opinions are all old, towards 1 for one with many recent ones."""
        total = self.total * self._left(today)
        return total / (total + _LIVELY_TOTAL)

    def _left(self, today: int) -> float:
        return 0.5 ** (max(0, today - self.day) / self.half_life)

    def extended(self, films: int) -> "Trend":
        return replace(self, counts=np.pad(self.counts, (0, films - len(self.counts))))


def fit_trends(opinions: Opinions, films: int, today: int) -> tuple[Trend, Trend, Trend]:
    """Of likes by the month and by the half year, and of all viewings by the half year.

    Each film's latest few opinions are left out, so that so few people never set a trend.
    """
    dated = np.flatnonzero((opinions.day != NO_DAY) & (opinions.day <= today))
    dated = dated[np.lexsort((-opinions.day[dated], opinions.film[dated]))]
    film = opinions.film[dated]
    counted = dated[np.arange(len(film)) - np.searchsorted(film, film) >= TOO_FEW_PEOPLE]
    film, day, stars = opinions.film[counted], opinions.day[counted], opinions.rating[counted]
    latest = int(day.max(initial=NO_DAY))

    def trend(half_life: int, weights: np.ndarray) -> Trend:
        counts = np.bincount(film, weights * 0.5 ** ((latest - day) / half_life), films)
        notable = _NOTABLE_SHARE * counts.sum() + _NOTABLE_COUNT
        return Trend(half_life, latest, (counts / notable).astype(np.float32), float(counts.sum()))

    return trend(_MONTH, stars >= LIKED), trend(_HALF_YEAR, stars >= LIKED), trend(_HALF_YEAR, viewing_weight(stars))
