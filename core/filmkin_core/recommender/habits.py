"""What a person is likely to watch, as opposed to what they would make of it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.library import NO_DAY
from filmkin_core.numerics.ragged import entries
from filmkin_core.numerics.top_k import highest
from filmkin_core.recommender.films import Films, Sketch
from filmkin_core.recommender.history import Reading
from filmkin_core.recommender.outlook import liking as liking_of

MONTH = 30  # days
TOGETHER_UNIT = 2**17  # whole numbers are as small as float16, and far quicker to widen
_YEARS = np.arange(1870, 2100)
_NEAR_YEARS = np.exp(-abs(np.arange(-8, 9)) / 1.2)
_TOGETHER_SCALE = 2000
_COMPANY = 150  # people
_PRIOR = 3  # typical viewings, added to a person's own
_QUIET_MONTH = 20  # opinions
_MONTHS, _YEAR, _NEXT = np.bartlett(5), np.bartlett(29), np.arange(-12, 13) > 0  # windows of months around a day

_FAME, COMPANIONS, _TIMES = (
    "how well known it is",
    "seen by people who like your films",
    "watched when you were watching",
)
_LONG_HISTORY = 30  # films, at which a signal's two weights count equally

# Each signal's label, and its weights for a short history and for a long one. Those with one label are shown as one.
SIGNALS = {
    "fame": (_FAME, 0.8, 0.7),
    "taste for fame": (_FAME, 0.6, 0.1),
    "taste for merit": ("your taste for acclaimed films", 1.1, 0.85),
    "together": (COMPANIONS, 0.15, 0.65),
    "far ahead together": (COMPANIONS, 0.06, 0.11),
    "company": (COMPANIONS, 0.22, 0.2),
    "audience": (COMPANIONS, 2.8, 2.2),
    "reviews": ("written about like your films", 3.8, 3.6),
    "genres": ("your genres", 0.45, 0.4),
    "themes": ("your themes", 0.22, 0.42),
    "people": ("people from your films", 0.5, 0.4),
    "cluster": ("in a cluster with your films", 0.08, 0.05),
    "language": ("your languages", 0.3, 0.3),
    "year": ("your years", 0.45, 0.25),
    "new": ("your years", 0.9, 0.15),
    "same months": (_TIMES, 0.15, 0),
    "same years": (_TIMES, 0.28, 0.07),
    "next year": (_TIMES, 0.12, 0.12),
}


@dataclass(frozen=True)
class Habits:
    place: np.ndarray  # of each film in `together`, or -1
    together: np.ndarray  # EASE: how much seeing one of the most-rated films foretells seeing another
    share: np.ndarray  # of the opinions of those films
    first_month: int
    calendar: csr_array  # portraits × months: the number of opinions

    def extended(self, films: int) -> "Habits":
        return replace(self, place=np.pad(self.place, (0, films - len(self.place)), constant_values=-1))

    def companions(self, films: np.ndarray, liking: np.ndarray) -> dict[str, np.ndarray]:
        """The signals of each place, and a last one of zero for the films without."""
        place = self.place[films]
        scores = liking[place >= 0] @ self.together[place[place >= 0]].astype(np.float32) / TOGETHER_UNIT
        lift = np.arcsinh(scores / (scores.clip(0).sum() + 0.01) / self.share)
        standing = scores / (np.sqrt(scores @ scores / _TOGETHER_SCALE) + 1e-3)
        return {"together": np.pad(lift, (0, 1)), "far ahead together": np.pad(standing.clip(max=30), (0, 1))}

    def seasons(self, days: np.ndarray) -> dict[str, np.ndarray]:
        """The signals of each portrait: how much more it was watched at the times when the person was watching."""
        totals, share = self._totals
        months = days[days != NO_DAY] // MONTH - self.first_month
        own = np.bincount(months[(months >= 0) & (months < len(totals))], minlength=len(totals)) / max(1, len(days))
        last = np.arange(len(totals)) == months.max(initial=-1)
        signals = {}
        for name, when, window in ("same months", own, _MONTHS), ("same years", own, _YEAR), ("next year", last, _NEXT):
            weights = _blur(when / (_blur(totals, window[::-1]) + _QUIET_MONTH), window)
            lift = self.calendar @ weights.astype(np.float32) / share + (1 - weights @ totals)
            signals[name] = np.log((lift.clip(0, 20) + 0.1) / 1.1) * (share > 1e-9)
        return signals

    @cached_property
    def _totals(self) -> tuple[np.ndarray, np.ndarray]:
        """The opinions in each month, and each portrait's share of them all."""
        totals = self.calendar.sum(axis=0)
        return totals, self.calendar.sum(axis=1) / max(1, totals.sum()) + 1e-12


def _blur(values: np.ndarray, window: np.ndarray) -> np.ndarray:
    return np.convolve(values, window)[len(window) // 2 :][: len(values)]


class Usual:
    """The profile of a typical viewing, against which a person's own stand out."""

    def __init__(self, films: Films) -> None:
        pool = films.pool
        share = films.crowd.popularity[pool.rows] / (films.crowd.popularity[pool.rows].sum() or 1)
        self.sizes = len(films.clusters), len(films.catalogue.languages.names) + 1
        self._pool, self._profile = pool, _Profile(pool, share, *self.sizes)
        self._of_pool = self._profile.overlaps(pool)

    def overlaps(self, films: Sketch) -> dict[str, np.ndarray]:
        return self._of_pool if films is self._pool else self._profile.overlaps(films)


class _Profile:
    """A weighted sum of films."""

    def __init__(self, films: Sketch, weights: np.ndarray, clusters: int, languages: int) -> None:
        self._genres = weights.astype(np.float32) @ films.genres
        self._themes, self._people = films.themes.profile(weights), films.people.profile(weights)
        self._clusters = np.bincount(films.cluster, weights, clusters)
        self._languages = np.bincount(films.origin + 1, weights, languages)
        years = np.bincount(_year_places(films), weights * (films.year > 0), len(_YEARS))
        self._years = _blur(years, _NEAR_YEARS)

    def overlaps(self, films: Sketch) -> dict[str, np.ndarray]:
        years, dated = _year_places(films), films.year > 0
        return {
            "genres": films.genres @ self._genres,
            "themes": films.themes.along(self._themes),
            "people": films.people.along(self._people),
            "cluster": self._clusters[films.cluster],
            "language": self._languages[films.origin + 1] * (films.origin >= 0),
            "year": self._years[years] * dated,
        }


def _year_places(films: Sketch) -> np.ndarray:
    return (films.year - _YEARS[0]).clip(0, len(_YEARS) - 1)


class Appetite:
    """One person's signals."""

    def __init__(self, films: Films, habits: Habits, usual: Usual, reading: Reading) -> None:
        self._films, self._habits, self._usual = films, habits, usual
        own, liking = reading.own, reading.liking
        self._viewings = liking.clip(0).sum()
        self._length = len(own) / (len(own) + _LONG_HISTORY)
        self._loudness = 0.8 + 6 / (self._viewings + 3)
        self._profile = _Profile(own, liking, *usual.sizes)
        portrayed = abs(liking[films.portraits.row[own.rows] > 0]).sum()
        self._portrayed = portrayed / (abs(liking).sum() + 1e-6)
        self._audience, self._reviews = (liking @ each / (portrayed + _PRIOR) for each in (own.audience, own.reviews))
        self._fame, self._merit = (liking.clip(0) @ each / (self._viewings + 8) for each in (own.fame, own.merit))
        self._companions = habits.companions(own.rows, liking)
        self._company = _company(films, reading, films.portraits.raters[:, 0])
        self._seasons = habits.seasons(reading.day)
        self._last_year = 1970 + reading.day.max(initial=NO_DAY) / 365.25

    def signals(self, films: Sketch) -> dict[str, np.ndarray]:
        own, usual = self._profile.overlaps(films), self._usual.overlaps(films)
        portrait = self._films.portraits.row[films.rows]
        # Where no opinions link a film to the person's own, its facts must speak louder, and fame less.
        unlinked = 1 - self._portrayed * (portrait > 0)
        signals = {
            "fame": films.fame * (1 - 0.4 * (1 - self._portrayed) * min(1, self._viewings)),
            "taste for fame": films.fame * self._fame,
            "taste for merit": films.merit * self._merit,
            "company": self._company[portrait],
            **{name: signal[self._habits.place[films.rows]] for name, signal in self._companions.items()},
            "audience": films.audience @ self._audience,
            "reviews": films.reviews @ self._reviews,
            "new": np.exp(-abs(films.year + 0.5 - self._last_year).clip(max=30)),
            **{name: signal[portrait] for name, signal in self._seasons.items()},
        }
        for name in own:
            prior = _PRIOR * usual[name] + 0.3
            lift = np.maximum(own[name] + prior, prior / 4) / (self._viewings * usual[name] + prior)
            signals[name] = np.log(lift) * (1 + self._loudness * unlinked)
        return signals

    def lifts(self, films: Sketch) -> dict[str, np.ndarray]:
        """The weighted signals by label. Each is about the log of how much likelier it makes a viewing."""
        signals, lifts = self.signals(films), dict[str, np.ndarray]()
        for name, (label, short, long) in SIGNALS.items():
            lifts[label] = lifts.get(label, 0) + (short + (long - short) * self._length) * signals[name]
        return lifts


def _company(films: Films, reading: Reading, raters: np.ndarray) -> np.ndarray:
    """For each portrait: how much more it is liked by the people whose films overlap most with the person's."""
    panel, own = films.panel, reading.own.rows[reading.liking > 0]
    shared = np.bincount(panel.member[panel.opinions_of(own)[1]], minlength=len(panel.people))
    overlap = shared / np.sqrt(np.diff(panel.offsets) + 5) * (np.arange(len(shared)) != reading.member)
    closest = highest(overlap, _COMPANY)
    if not overlap.any():
        return np.zeros(len(raters))
    who, opinion = entries(panel.offsets, closest)
    weights = ((overlap[closest] / overlap.max()) ** 4)[who] * liking_of(panel.rating[opinion]).clip(0.3, 1)
    theirs = np.bincount(films.portraits.row[panel.film[opinion]], weights, len(raters))
    share = (raters.astype(np.float32) + 0.5) / (raters.sum(dtype=float) + 0.5 * len(raters))
    return np.log((theirs / theirs.sum() / share + 0.2) / 1.2) * (raters > 0)
