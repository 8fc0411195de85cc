"""What models are built from, and what one person brings to them."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.text.corpus import Corpus
from filmkin_core.text.phrases import EPOCH

LOWEST_STARS, HIGHEST_STARS = 0.5, 5.0
LIKED = 4.0  # stars from which a film counts as liked
TOO_FEW_PEOPLE = 2  # to set a trend, or to move everyone's lists
NO_DAY = -(2**31)  # days are counted from 1970-01-01; this one is unknown


def current_day() -> int:
    return (date.today() - EPOCH).days


def year_of(day: int | np.ndarray) -> np.ndarray:
    """With the part of it that has passed: the first of July 2020 gives 2020.5."""
    return EPOCH.year + (np.asarray(day) + 0.5) / 365.25


def half_star_bins(ratings: np.ndarray) -> np.ndarray:
    """0 for half a star, up to 9 for five."""
    return (ratings * 2 - 0.5).clip(0, 9).astype(np.int32)


def _none() -> np.ndarray:
    return np.empty(0, np.int32)


@dataclass(frozen=True)
class Opinions:
    """One row for each person and film, sorted by person."""

    people: np.ndarray  # the store's ids of the people, ascending
    person: np.ndarray  # a place in `people`
    film: np.ndarray  # a row of the catalogue
    rating: np.ndarray  # stars, or NaN
    day: np.ndarray
    text: np.ndarray  # a text of the library's `reviews`, or -1

    def __len__(self) -> int:
        return len(self.film)

    def take(self, kept: np.ndarray | slice) -> "Opinions":
        columns = "person", "film", "rating", "day", "text"
        return replace(self, **{column: getattr(self, column)[kept] for column in columns})


@dataclass(frozen=True)
class Library:
    """Imported reviews and ratings, and the reviews that accounts have published."""

    catalogue: Catalogue
    opinions: Opinions
    reviews: Corpus  # in no particular order; an opinion that was replaced leaves its text unused
    overviews: Corpus  # one for each film, in the same vocabulary
    accounts: np.ndarray = field(default_factory=_none)  # the store's ids of those among the people

    def by_accounts(self) -> np.ndarray:
        """Whether each opinion is an account's."""
        return np.isin(self.opinions.people, self.accounts)[self.opinions.person]

    def by_few_accounts(self) -> np.ndarray:
        """The same, but only for films that too few accounts have reviewed to move others' lists."""
        theirs, film = self.by_accounts(), self.opinions.film
        return theirs & (np.bincount(film[theirs], minlength=len(self.catalogue)) <= TOO_FEW_PEOPLE)[film]

    def keeping(self, kept: np.ndarray) -> "Library":
        """With only some opinions. Popularity that comes from the number of reviews does not count the others."""
        opinions, catalogue = self.opinions.take(kept), self.catalogue
        before, after = (np.bincount(each.film, minlength=len(catalogue)) for each in (self.opinions, opinions))
        share_left = np.where(catalogue.votes > 0, 1, after / before.clip(1)).astype(np.float32)
        return replace(
            self, opinions=opinions, catalogue=replace(catalogue, popularity=catalogue.popularity * share_left)
        )


class PersonRatings(NamedTuple):
    """The stars that someone else has given, as far as anyone may see them."""

    person: int  # the store's id
    name: str
    film: np.ndarray  # distinct rows of the catalogue
    rating: np.ndarray


@dataclass(frozen=True)
class History:
    """One person's record as it is now, which may be ahead of the last build. The default is a stranger's."""

    person: int | None = None  # the store's id
    film: np.ndarray = field(default_factory=_none)  # every film seen; the next four run alongside
    rating: np.ndarray = field(default_factory=lambda: np.empty(0, np.float32))
    day: np.ndarray = field(default_factory=_none)
    liked: np.ndarray = field(default_factory=lambda: np.empty(0, bool))
    words: list[np.ndarray] = field(default_factory=list)  # what they wrote, as numbers of the vocabulary
    watchlist: np.ndarray = field(default_factory=_none)
    hidden: np.ndarray = field(default_factory=_none)
    not_understood: np.ndarray = field(default_factory=_none)  # the films whose review is not in English
    today: int = field(default_factory=current_day)  # when they ask
    followed: tuple[PersonRatings, ...] = ()
    muted: tuple[int, ...] = ()  # the store's ids of people
