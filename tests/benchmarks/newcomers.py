"""Real people's histories, as someone would bring one to a library of the whole catalogue that does not hold them."""

import tempfile
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from filmkin_core.evaluation.datasets import read_data_set
from filmkin_core.evaluation.splits import latest_fifth
from filmkin_core.library import History, Opinions, year_of
from filmkin_core.model.build import read_library
from filmkin_core.sources.importing import import_paths
from filmkin_core.store.database import Database
from filmkin_core.store.reference import reference_films

NEWCOMERS, LEAST_RATINGS = 40, 150
STARTS, START_FUTURE = (1, 2, 4, 8), 15  # the lengths of histories that have only begun, and the films that follow


class Future(NamedTuple):
    film: np.ndarray
    rating: np.ndarray
    until: int  # the year of the last; no later film could have been seen


class DataSets:
    """The folders catalogue, audience, critics and ratings-only."""

    def __init__(self, folder):
        self.folder, self._read = folder, {}

    def read(self, name):
        if name not in self._read:
            self._read[name] = read_data_set(self.folder / name)
        return self._read[name]

    def before_cut(self, name, without=()):
        """The set as a library of its own, as of its cut by date."""
        library = latest_fifth(self.read(name).split.library).library
        return library.keeping(~np.isin(self.read(name).users, list(without))[library.opinions.person])

    @cached_property
    def _with_audience(self):
        with tempfile.TemporaryDirectory() as scratch, closing(Database(Path(scratch, "filmkin.db"))) as db:
            import_paths(db, [self.folder / "catalogue", self.folder / "audience"])
            library = read_library(db)
            ids = {movie_id: film for film, scheme, movie_id in reference_films(db).ids if scheme == "imdb"}
        return library, pd.Series(library.catalogue.rows(list(ids.values())), ids)

    def catalogue_with(self, name=None, ratings=None):
        """A library of the catalogue: alone, with the "audience" set's reviews, or with a table of ratings."""
        library, _ = self._with_audience
        if ratings is None:
            return library if name == "audience" else library.keeping(np.zeros(len(library.opinions), bool))
        ratings = ratings.sort_values("user")
        person, people = ratings.user.factorize()
        film, day = (ratings[column].to_numpy(np.int32) for column in ("film", "day"))
        stars, no_texts = ratings.rating.to_numpy(np.float32), np.full(len(ratings), -1, np.int32)
        opinions = Opinions(np.arange(len(people)), person.astype(np.int32), film, stars, day, no_texts)
        return replace(library, opinions=opinions)

    def ratings(self, name, before_cut=False):
        """A set's user, film, rating and day, where a film is a row of the catalogue."""
        data = self.read(name)
        opinions = (self.before_cut(name) if before_cut else data.split.library).opinions
        rows = self._with_audience[1][data.movie_ids].to_numpy()
        users = np.array(data.users)[opinions.person]
        return pd.DataFrame(
            {"user": users, "film": rows[opinions.film], "rating": opinions.rating, "day": opinions.day}
        )


def newcomers(data):
    """The latest people of ratings-only who have long histories."""
    people = data.ratings("ratings-only").groupby("user").day.agg(["size", "max"])
    return people[people["size"] >= LEAST_RATINGS].sort_values("max", kind="stable").index[-NEWCOMERS:]


def histories(ratings, stages=lambda theirs: [len(theirs)], starts=False):
    """For each person and stage, a History of the first four fifths of so many ratings, and the Future of the rest.

    With `starts`, also one of each person's first few.
    """
    for number, (_, theirs) in enumerate(ratings.groupby("user")):
        theirs = theirs.sample(frac=1, random_state=0).sort_values("day", kind="stable")
        ends = [(length * 4 // 5, length) for length in stages(theirs)]
        if starts:
            start = STARTS[number % len(STARTS)]
            ends.append((start, start + START_FUTURE))
        for known, length in ends:
            past, future = theirs[:known], theirs[known:length]
            film, day = past.film.to_numpy(np.int32), past.day.to_numpy(np.int32)
            history = History(film=film, rating=past.rating.to_numpy(np.float32), day=day, liked=np.zeros(known, bool))
            yield history, Future(future.film.to_numpy(), future.rating.to_numpy(), int(year_of(future.day.max())))
