"""Looking films up, and adding one by hand."""

import json
from collections.abc import Collection, Sequence

from filmkin_core.catalogue import Film
from filmkin_core.store.database import AMONG, TYPED, Database, column_list

_COLUMNS = column_list(Film._fields)


def films(db: Database, ids: Collection[int]) -> dict[int, Film]:
    rows = db.rows(f"SELECT {_COLUMNS} FROM films WHERE id {AMONG}", [json.dumps(list(ids))])
    return {film.id: film for film in map(Film._make, rows)}


def all_films(db: Database) -> list[Film]:
    return list(map(Film._make, db.rows(f"SELECT {_COLUMNS} FROM films ORDER BY id")))


def films_added_after(db: Database, last_id: int) -> list[Film]:
    """Later films that users added, by hand or with their history, in order of id."""
    personal = "SELECT id FROM sources WHERE kind IN ('typed', 'personal')"
    by_users = f"SELECT id FROM film_rows WHERE id > ? AND source IN ({personal})"
    rows = db.rows(f"SELECT {_COLUMNS} FROM films WHERE id IN ({by_users}) ORDER BY id", [last_id])
    return list(map(Film._make, rows))


def private_films(db: Database) -> list[int]:
    """Those that came with someone's history, and that no data set or published review has brought into the open."""
    rows = db.rows(
        "SELECT film FROM marks WHERE (SELECT kind FROM film_rows JOIN sources ON sources.id = source"
        " WHERE film_rows.id = film ORDER BY source DESC) = 'personal' EXCEPT SELECT film FROM entries WHERE text != ''"
    )
    return [film for (film,) in rows]


def movie_ids(db: Database, ids: Collection[int]) -> dict[int, str]:
    """The id that each film is known by outside: IMDb's, else the first imported, else the starter's, else our own."""
    worst_first = db.rows(
        f"SELECT film, value FROM film_id_rows WHERE film {AMONG} AND source IN done_sources"
        " ORDER BY scheme = 'imdb', scheme != 'starter', scheme != 'tmdb', source DESC",
        [json.dumps(list(ids))],
    )
    return {film: f"filmkin-{film}" for film in ids} | dict(worst_first)


def add_film(db: Database, film: Film) -> int:
    """Returns the new film's id; the one given is ignored."""
    with db.write():
        [film] = with_new_ids(db, [film])
        db.insert("film_rows", [film._asdict() | {"source": TYPED}])
    return film.id


def with_new_ids(db: Database, films: Sequence[Film]) -> list[Film]:
    """Takes an id for each of one or more films. No id is ever given twice."""
    with db.write() as connection:
        first = connection.execute("INSERT INTO film_keys DEFAULT VALUES").lastrowid or 0
        connection.executemany("INSERT INTO film_keys (id) VALUES (?)", zip(range(first + 1, first + len(films))))
    return [Film(id, *film[1:]) for id, film in enumerate(films, first)]
