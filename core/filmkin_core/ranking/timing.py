"""Time-aware popularity: how much more a film was watched at the times when a user was watching."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.library import NO_DAY, Opinions
from filmkin_core.numerics.linalg import smoothed

_MONTH = 30  # days
_MONTHS = 480  # that are kept
_LAST_PERCENTILE = 99.9  # of the dates, so that a mistyped year is not the end
_QUIET_MONTH = 20  # opinions, added to every window's
_MOST_LIFT, _LIFT_SMOOTHING = 20, 0.1
_NEAR_MONTHS, _NEAR_YEARS, _NEXT_YEAR = np.bartlett(5), np.bartlett(29), np.arange(-12, 13) > 0  # windows of months


@dataclass(frozen=True)
class MonthlyViewings:
    first_month: int
    counts: csr_array  # embedding rows × months: the number of opinions

    def signals(self, days: np.ndarray) -> dict[str, np.ndarray]:
        """By embedding row, from the days of a user's viewings."""
        size = self.counts.shape[1]
        months = days[days != NO_DAY] // _MONTH - self.first_month
        active = np.bincount(months[(months >= 0) & (months < size)], minlength=size) / max(1, len(days))
        last = np.arange(size) == months.max(initial=-1)
        return {
            "same months": self._log_lift(active, _NEAR_MONTHS),
            "same years": self._log_lift(active, _NEAR_YEARS),
            "next year": self._log_lift(last, _NEXT_YEAR),
        }

    def _log_lift(self, months: np.ndarray, window: np.ndarray) -> np.ndarray:
        totals, share = self._totals
        weights = smoothed(months / (smoothed(totals, window[::-1]) + _QUIET_MONTH), window)
        lift = self.counts @ weights.astype(np.float32) / share + (1 - weights @ totals)
        return np.log((lift.clip(0, _MOST_LIFT) + _LIFT_SMOOTHING) / (1 + _LIFT_SMOOTHING)) * (share > 1e-9)

    @cached_property
    def _totals(self) -> tuple[np.ndarray, np.ndarray]:
        """The opinions in each month, and each row's share of them all."""
        totals = self.counts.sum(axis=0)
        return totals, self.counts.sum(axis=1) / max(1, totals.sum()) + 1e-12


def count_viewings(opinions: Opinions, film_row: np.ndarray) -> MonthlyViewings:
    kept = (opinions.day != NO_DAY) & (film_row[opinions.film] > 0)
    month, row = opinions.day[kept] // _MONTH, film_row[opinions.film[kept]]
    last = int(np.percentile(month, _LAST_PERCENTILE, method="higher")) + 1 if len(month) else 0
    first = last + 1 - _MONTHS
    within = (month >= first) & (month <= last)
    ones = np.ones(np.count_nonzero(within), np.float32)
    shape = film_row.max(initial=0) + 1, _MONTHS
    return MonthlyViewings(first, csr_array((ones, (row[within], month[within] - first)), shape=shape))
