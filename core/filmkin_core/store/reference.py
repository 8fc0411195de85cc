"""The library's films and their ids: the reference set that an import is matched against."""

import json
from collections.abc import Collection, Container
from dataclasses import dataclass

from filmkin_core.catalogue import Film
from filmkin_core.store.database import AMONG, Database
from filmkin_core.store.films import films, visible_personal_films

_FACTS = ", ".join(f'film_rows."{name}"' for name in Film._fields)
_SHARED_FACTS = "film_rows JOIN sources ON sources.id = source WHERE done AND kind != 'personal'"
_SHARED_IDS = "SELECT film, scheme, value FROM film_ids WHERE film NOT IN (SELECT id FROM personal_films)"
_OWN_IDS = "SELECT film, scheme, value FROM film_id_rows WHERE source IN (SELECT source FROM changes WHERE person = ?)"

FilmId = tuple[int, str, str]  # film, scheme, value


@dataclass(frozen=True)
class ReferenceFilms:
    """The shared films. No personal film is among them, so a data set never meets one."""

    films: list[Film]  # in order of id
    kinds: list[str]  # of the source of each film's facts
    ids: list[FilmId]
    provisional: dict[int, Film]  # what the starter or a user said of a film, before a data set did


def reference_films(db: Database) -> ReferenceFilms:
    current = "(replaced_by IS NULL OR replaced_by NOT IN done_sources)"
    with db.snapshot():
        rows = db.rows(f"SELECT {_FACTS}, kind FROM {_SHARED_FACTS} AND {current} ORDER BY film_rows.id")
        provisional = db.rows(f"SELECT {_FACTS} FROM {_SHARED_FACTS} AND kind != 'data' ORDER BY source")
        ids = db.rows(_SHARED_IDS)
    return ReferenceFilms(
        films=[Film._make(row[:-1]) for row in rows],
        kinds=[row[-1] for row in rows],
        ids=ids,
        provisional={row[0]: Film._make(row) for row in provisional},
    )


def personal_reference(db: Database, person: int) -> tuple[list[Film], list[FilmId]]:
    """What one account can see beside the shared films: personal films, their ids, and ids from its own imports."""
    with db.snapshot():
        visible = visible_personal_films(db, person)
        ids = db.rows(
            f"SELECT film, scheme, value FROM film_ids WHERE film {AMONG} UNION {_OWN_IDS}",
            [json.dumps(visible), person],
        )
        return list(films(db, visible).values()), ids


def imdb_ids(db: Database) -> set[str]:
    """Those of the shared films."""
    return {value for _, _, value in db.rows(f"{_SHARED_IDS} AND scheme = 'imdb'")}


def shared_titles(db: Database) -> list[str]:
    return [title for (title,) in db.rows("SELECT title FROM films WHERE id NOT IN (SELECT id FROM personal_films)")]


def outside_ids(
    db: Database, person: int, wanted: Collection[int], apart_from: Container[str]
) -> dict[int, dict[str, str]]:
    """Each film's id in each scheme but these, as far as the account knows them."""
    ids: dict[int, dict[str, str]] = {film: {} for film in wanted}
    # Not sqlite-utils: loading it for this one query would make an export take 1.4 times as long.
    sql = f"SELECT film, scheme, value FROM film_ids WHERE film {AMONG} UNION {_OWN_IDS} ORDER BY scheme, value"
    for film, scheme, value in db.rows(sql, [json.dumps(list(wanted)), person]):
        if film in ids and scheme not in apart_from:
            ids[film].setdefault(scheme, value)
    return ids
