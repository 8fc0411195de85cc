"""A library to fit on, and ratings that it has not seen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from filmkin_core.errors import FilmkinError
from filmkin_core.library import NO_DAY, History, Library, Opinions
from filmkin_core.numerics.ragged import offsets_of

HELD_OUT = 0.2
SEED = 0


@dataclass(frozen=True)
class Split:
    library: Library
    test: pd.DataFrame  # a `ratings_table`
    how: str = ""

    @property
    def training(self) -> pd.DataFrame:
        """The library's opinions as a `ratings_table`. The rating of a review without stars is NaN."""
        opinions = self.library.opinions
        return ratings_table(opinions.person, opinions.film, opinions.rating)

    def by_person(self) -> Iterator[tuple[int, History, np.ndarray]]:
        """Each person who has test ratings, their history, and the places of those ratings."""
        opinions, reviews = self.library.opinions, self.library.reviews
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
            )
            yield int(person), history, places


def ratings_table(person: np.ndarray, film: np.ndarray, rating: np.ndarray) -> pd.DataFrame:
    """A person is a place among the library's people, or past them for a stranger. A film is a catalogue's row."""
    return pd.DataFrame({"person": person, "film": film, "rating": rating.astype(float)})


def random_fifth(library: Library, random: np.random.Generator) -> Split:
    return _hold_out(library, random.random(len(library.opinions)) < HELD_OUT, "a random fifth")


def latest_fifth(library: Library) -> Split:
    """Of each person's opinions. Those of one day are in a random order, and undated ones count as earliest."""
    opinions = library.opinions
    if (opinions.day == NO_DAY).all():
        raise FilmkinError("The reviews have no dates to split by.")
    tie_break = np.random.default_rng(SEED).random(len(opinions))
    dated = pd.DataFrame({"person": opinions.person, "day": opinions.day, "tie_break": tie_break})
    days = dated.sort_values(["day", "tie_break"]).groupby("person")["day"]
    is_late = days.cumcount(ascending=False) < (days.transform("size") * HELD_OUT).round()
    return _hold_out(library, is_late.sort_index().to_numpy(), "each user's latest fifth")


def some_opinions(opinions: Opinions, kept: np.ndarray) -> Opinions:
    columns = "person", "film", "rating", "day", "text"
    return replace(opinions, **{column: getattr(opinions, column)[kept] for column in columns})


def _hold_out(library: Library, held: np.ndarray, how: str) -> Split:
    """Only opinions with stars are held out. Fame that comes from the number of reviews does not count them."""
    opinions, catalogue = library.opinions, library.catalogue
    held = held & ~np.isnan(opinions.rating)
    reviews = np.bincount(opinions.film, minlength=len(catalogue))
    share_left = np.bincount(opinions.film[~held], minlength=len(catalogue)) / reviews.clip(1)
    popularity = np.where(catalogue.votes > 0, catalogue.popularity, catalogue.popularity * share_left).astype(
        np.float32
    )
    rest = replace(
        library, opinions=some_opinions(opinions, ~held), catalogue=replace(catalogue, popularity=popularity)
    )
    return Split(rest, ratings_table(opinions.person[held], opinions.film[held], opinions.rating[held]), how)
