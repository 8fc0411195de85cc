"""Reads a folder of films and reviews as a split, and remembers the folder's names for its people and films."""

import tempfile
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.evaluation.splits import SEED, Split, latest_fifth, random_fifth, ratings_table
from filmkin_core.library import NO_DAY
from filmkin_core.model.build import read_library
from filmkin_core.progress import Progress, silent
from filmkin_core.sources.formats.datasets.plain import read_test_ratings
from filmkin_core.sources.importing import import_paths
from filmkin_core.store.database import Database
from filmkin_core.store.people.lookup import people
from filmkin_core.store.reference import reference_films

_PREFERENCE = {"imdb": -1, "plain": 1}  # among a film's ids, where the rest have 0; "plain" is the folder's own
_IMPORTED = 0.5  # the share of the work that is done once the folder is imported


@dataclass(frozen=True)
class DataSet:
    split: Split
    films: list[Film]
    users: list[str]  # the folder's name for each person
    movie_ids: list[str]  # and for each film
    test_ids: list[str]  # the id that each test rating gave its film


def read_data_set(folder: Path, by_date: bool = False, progress: Progress = silent) -> DataSet:
    """Imports the folder into a database of its own. It is tested on its test.csv, or else on a fifth of it."""
    with tempfile.TemporaryDirectory() as scratch, closing(Database(Path(scratch, "filmkin.db"))) as db:
        import_paths(db, [folder], progress=lambda step, done: progress(step, _IMPORTED * done))
        library = read_library(db, lambda step, done: progress(step, _IMPORTED + (1 - _IMPORTED) * done))
        known, names = reference_films(db), people(db, library.opinions.people.tolist())
    if np.isnan(library.opinions.rating).all():
        raise FilmkinError(f"{folder} has no ratings to learn from.")
    films = sorted(known.films)
    users = [names[person].name for person in library.opinions.people.tolist()]
    ids = pd.DataFrame(known.ids, columns=["film", "scheme", "movie_id"])
    ids = ids.sort_values("scheme", key=lambda scheme: scheme.map(_PREFERENCE).fillna(0), kind="stable")
    preferred = dict(zip(ids["film"], ids["movie_id"], strict=True))
    movie_ids = [preferred.get(film.id, film.label) for film in films]

    test = None if by_date else read_test_ratings(folder)
    if test is None:
        split = latest_fifth(library) if by_date else random_fifth(library, np.random.default_rng(SEED))
        test_ids = [movie_ids[film] for film in split.test["film"]]
    else:
        rows = dict(zip(ids["movie_id"], library.catalogue.rows(ids["film"].to_numpy(int)), strict=True))
        unknown = [movie_id for movie_id in test["movie_id"].unique() if movie_id not in rows]
        rows |= {movie_id: row for row, movie_id in enumerate(unknown, len(films))}
        blank_films = [Film(film_id, movie_id) for film_id, movie_id in enumerate(unknown, films[-1].id + 1)]
        library = replace(library, catalogue=library.catalogue.extended(blank_films))  # so that they are predicted too
        films, movie_ids, test_ids = films + blank_films, movie_ids + unknown, list(test["movie_id"])
        person, users = _numbered(test["user"], users)
        film = test["movie_id"].map(rows).to_numpy(int)
        is_later = _is_later(test["date"], library.opinions.day)
        split = Split(library, ratings_table(person, film, test["rating"].to_numpy()), "its test file", is_later)
    if split.test.empty:
        raise FilmkinError(f"{folder} has too few ratings to test on.")
    return DataSet(split, films, users, movie_ids, test_ids)


def _is_later(test_dates: pd.Series, days: np.ndarray) -> bool:
    """Whether every opinion is known to be no later than every test rating."""
    return bool((days != NO_DAY).all() and (test_dates >= np.datetime64(int(days.max()), "D")).all())


def _numbered(tested: pd.Series, users: list[str]) -> tuple[np.ndarray, list[str]]:
    """The place of each tested user, and the users with the strangers added."""
    places = {user: place for place, user in enumerate(users)}
    return np.array([places.setdefault(user, len(places)) for user in tested], int), list(places)
