"""The library's films and their ids: the reference set that an import is matched against."""

import json
from collections.abc import Collection, Container
from dataclasses import dataclass

from filmkin_core.catalogue import Film
from filmkin_core.store.database import AMONG, Database

_FACTS = ", ".join(f'film_rows."{name}"' for name in Film._fields)
_CURRENT = "done AND (replaced_by IS NULL OR replaced_by NOT IN done_sources)"


@dataclass(frozen=True)
class ReferenceFilms:
    films: list[Film]  # in order of id
    kinds: list[str]  # of the source of each film's facts
    ids: list[tuple[int, str, str]]  # film, scheme, value
    provisional: dict[int, Film]  # what the starter or a user said of a film, before a data set did
    private_ids: set[tuple[int, str, str]]  # those that only personal imports gave


def reference_films(db: Database) -> ReferenceFilms:
    with_source = "JOIN sources ON sources.id = source"
    with db.snapshot():
        rows = db.rows(f"SELECT {_FACTS}, kind FROM film_rows {with_source} WHERE {_CURRENT} ORDER BY film_rows.id")
        provisional = db.rows(
            f"SELECT {_FACTS} FROM film_rows {with_source} WHERE done AND kind != 'data' ORDER BY source"
        )
        ids = db.rows("SELECT film, scheme, value FROM film_ids")
        private_ids = db.rows(
            f"SELECT film, scheme, value FROM film_id_rows AS own {with_source} WHERE kind = 'personal' AND NOT EXISTS"
            f" (SELECT 1 FROM film_id_rows {with_source} WHERE done AND kind != 'personal'"
            " AND (film, scheme, value) = (own.film, own.scheme, own.value))"
        )
    return ReferenceFilms(
        films=[Film._make(row[:-1]) for row in rows],
        kinds=[row[-1] for row in rows],
        ids=ids,
        provisional={film.id: film for film in map(Film._make, provisional)},
        private_ids=set(private_ids),
    )


def imdb_ids(db: Database) -> set[str]:
    return {value for (value,) in db.rows("SELECT value FROM film_ids WHERE scheme = 'imdb'")}


def outside_ids(db: Database, films: Collection[int], apart_from: Container[str]) -> dict[int, dict[str, str]]:
    """Each film's id in each scheme but these."""
    ids: dict[int, dict[str, str]] = {film: {} for film in films}
    # Not sqlite-utils: loading it for this one query would make an export take 1.4 times as long.
    sql = f"SELECT film, scheme, value FROM film_ids WHERE film {AMONG} ORDER BY scheme, value"
    for film, scheme, value in db.rows(sql, [json.dumps(list(films))]):
        if scheme not in apart_from:
            ids[film].setdefault(scheme, value)
    return ids
