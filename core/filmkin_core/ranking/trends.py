"""What is liked lately: counts of opinions that fade with their age, and go on fading after the build."""

from dataclasses import dataclass, replace

import numpy as np

from filmkin_core.library import LIKED, NO_DAY, Opinions
from filmkin_core.prediction.preference import viewing_weight

_MONTH, _HALF_YEAR = 30, 180  # half-lives, in days
_TOO_FEW = 2  # people to set a trend: so many of each film's latest opinions are left out
_NOTABLE_SHARE, _NOTABLE_COUNT = 1 / 300, 1  # of the faded opinions; a film with their sum has a signal of log 2


@dataclass(frozen=True)
class Trend:
    half_life: int
    day: int  # of the latest opinion that counts
    counts: np.ndarray  # of each film, as of that day, in multiples of a notable one

    def freshness(self, today: int) -> float:
        """The share of the counts that has not faded since."""
        return 0.5 ** (max(0, today - self.day) / self.half_life)

    def of(self, films: np.ndarray, today: int) -> np.ndarray:
        return np.log1p(self.counts[films] * self.freshness(today))

    def extended(self, films: int) -> "Trend":
        return replace(self, counts=np.pad(self.counts, (0, films - len(self.counts))))


def fit_trends(opinions: Opinions, films: int, today: int) -> tuple[Trend, Trend, Trend]:
    """Of likes by the month and by the half year, and of all viewings by the half year."""
    dated = np.flatnonzero((opinions.day != NO_DAY) & (opinions.day <= today))
    dated = dated[np.lexsort((-opinions.day[dated], opinions.film[dated]))]
    film = opinions.film[dated]
    counted = dated[np.arange(len(film)) - np.searchsorted(film, film) >= _TOO_FEW]
    film, day, stars = opinions.film[counted], opinions.day[counted], opinions.rating[counted]
    latest = int(day.max(initial=NO_DAY))

    def trend(half_life: int, weights: np.ndarray) -> Trend:
        counts = np.bincount(film, weights * 0.5 ** ((latest - day) / half_life), films)
        return Trend(half_life, latest, (counts / (_NOTABLE_SHARE * counts.sum() + _NOTABLE_COUNT)).astype(np.float32))

    return trend(_MONTH, stars >= LIKED), trend(_HALF_YEAR, stars >= LIKED), trend(_HALF_YEAR, viewing_weight(stars))
