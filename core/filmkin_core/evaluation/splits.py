"""A library to fit on, and ratings that it has not seen."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from filmkin_core.errors import FilmkinError
from filmkin_core.library import NO_DAY, History, Library, current_day
from filmkin_core.numerics.ragged import offsets_of

HELD_OUT = 0.2
SEED = 0
_LEAST_HISTORY = 5  # opinions before a cut by date, for a person to be tested


@dataclass(frozen=True)
class Split:
    library: Library
    test: pd.DataFrame  # a `ratings_table`
    how: str = ""
    is_by_date: bool = False  # no test rating is earlier than an opinion of the library, so lists can be scored
    unknown_films: np.ndarray = field(default_factory=lambda: np.empty(0, np.int32))  # as yet, and so in no list

    @property
    def today(self) -> int:
        """When the lists are asked for: the day after the library's last opinion."""
        days = self.library.opinions.day
        days = days[(days != NO_DAY) & (days < current_day())]
        return int(days.max()) + 1 if len(days) else current_day()

    @property
    def training(self) -> pd.DataFrame:
        """The library's opinions as a `ratings_table`. The rating of a review without stars is NaN."""
        opinions = self.library.opinions
        return ratings_table(opinions.person, opinions.film, opinions.rating)

    def by_person(self) -> Iterator[tuple[int, History, np.ndarray]]:
        """Each person who has test ratings, their history, and the places of those ratings."""
        opinions, reviews, today = self.library.opinions, self.library.reviews, self.today
        offsets = offsets_of(opinions.person, len(opinions.people))
        for person, places in self.test.groupby("person").indices.items():
            is_known = person < len(opinions.people)
            theirs = slice(offsets[person], offsets[person + 1]) if is_known else slice(0, 0)
            history = History(
                person=int(opinions.people[person]) if is_known else None,
                film=opinions.film[theirs],
                rating=opinions.rating[theirs],
                day=opinions.day[theirs],
                liked=np.zeros(theirs.stop - theirs.start, bool),
                words=[reviews[text] if text >= 0 else reviews.tokens[:0] for text in opinions.text[theirs]],
                hidden=self.unknown_films,
                today=today,
            )
            yield int(person), history, places


def ratings_table(person: np.ndarray, film: np.ndarray, rating: np.ndarray) -> pd.DataFrame:
    """A person is a place among the library's people, or past them for a stranger. A film is a catalogue's row."""
    return pd.DataFrame({"person": person, "film": film, "rating": rating.astype(float)})


def random_fifth(library: Library, random: np.random.Generator) -> Split:
    """Of the opinions that have stars."""
    held = (random.random(len(library.opinions)) < HELD_OUT) & ~np.isnan(library.opinions.rating)
    test = library.opinions.take(held)
    return Split(library.keeping(~held), ratings_table(test.person, test.film, test.rating), "a random fifth")


def latest_fifth(library: Library) -> Split:
    """One cut for everyone. It tests people with a history before it, on the films that had an opinion by then.

    Whatever may come from after the cut is left out: undated opinions, and the films' published votes and averages.
    """
    opinions, catalogue = library.opinions, library.catalogue
    days = np.sort(opinions.day[opinions.day != NO_DAY])
    if not len(days) or (cut := days[int((1 - HELD_OUT) * len(days))]) == days[0]:
        raise FilmkinError("The reviews have no dates to split by, or nearly all have the same.")
    past = opinions.take((opinions.day != NO_DAY) & (opinions.day < cut))
    viewers = np.bincount(past.film, minlength=len(catalogue))
    has_history = np.bincount(past.person, minlength=len(opinions.people)) >= _LEAST_HISTORY
    is_tested = has_history[opinions.person] & (viewers[opinions.film] > 0) & ~np.isnan(opinions.rating)
    test = opinions.take(is_tested & (opinions.day >= cut))
    catalogue = replace(
        catalogue,
        votes=np.zeros_like(catalogue.votes),
        average=np.full_like(catalogue.average, np.nan),
        popularity=viewers.astype(np.float32),
    )
    return Split(
        replace(library, catalogue=catalogue, opinions=past),
        ratings_table(test.person, test.film, test.rating),
        f"those from {np.datetime64(int(cut), 'D')} on",
        is_by_date=True,
        unknown_films=np.flatnonzero(viewers == 0),
    )
