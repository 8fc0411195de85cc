"""From the names that a user gives to the data sets that are to be fetched."""

from collections.abc import Sequence
from pathlib import Path

from filmkin_core import language_model
from filmkin_core.errors import FilmkinError
from filmkin_core.sources.fetching.data_sets import BUNDLES, DATA_SETS, IMDB, LANGUAGE_MODEL, PublicDataSet
from filmkin_core.store.database import Database
from filmkin_core.store.editions import fetch_dates, rows_brought

RESUME, REFRESH = "resume", "refresh"
_NEARLY_ALL = 0.8  # of a data set's rows, as an import leaves some out


def chosen(db: Database, names: Sequence[str]) -> list[PublicDataSet]:
    """A bundle stands for what is missing of it. A data set that is named is fetched even if it is in."""
    wanted: set[str] = set()
    for name in map(str.lower, names):
        if name in DATA_SETS:
            wanted.add(name)
        elif name in BUNDLES:
            wanted.update(each for each in BUNDLES[name].names if is_missing(db, each))
        elif name == RESUME:
            wanted.update(unfinished(db))
        elif name == REFRESH:
            wanted.add(IMDB)  # the others are fixed copies
        else:
            known = ", ".join([*BUNDLES, REFRESH, RESUME, *DATA_SETS])
            raise FilmkinError(f"There is no data set called {name[:40]!r}; choose from {known}.")
    return [each for each in DATA_SETS.values() if each.name in wanted]


def is_missing(db: Database, name: str) -> bool:
    """One that was imported by hand is in, unless that was only a part of it."""
    if name == LANGUAGE_MODEL:
        return language_model.is_wanted()
    data_set = DATA_SETS[name]
    return name not in fetch_dates(db) and rows_brought(db, data_set.label) < _NEARLY_ALL * data_set.rows


def download_folder(db: Database, name: str) -> Path:
    """It exists from the user's yes until the data set is in, or has failed with nothing to keep."""
    return db.beside("downloads") / name


def unfinished(db: Database) -> list[str]:
    return [name for name in DATA_SETS if download_folder(db, name).is_dir()]
