"""Looking films up, and adding one by hand."""

import json
from collections.abc import Collection

from filmkin_core.catalogue import Film
from filmkin_core.store.database import TYPED, Database

_AMONG = "IN (SELECT value FROM json_each(?))"


def films(db: Database, ids: Collection[int]) -> dict[int, Film]:
    return {row[0]: Film(*row) for row in db.rows(f"SELECT * FROM films WHERE id {_AMONG}", [json.dumps(list(ids))])}


def all_films(db: Database) -> list[Film]:
    return list(map(Film._make, db.rows("SELECT * FROM films ORDER BY id")))


def films_added_after(db: Database, last_id: int) -> list[Film]:
    """Later films that users added, by hand or with their history, in order of id."""
    personal = "SELECT id FROM sources WHERE kind IN ('typed', 'personal')"
    by_users = f"SELECT id FROM film_rows WHERE id > ? AND source IN ({personal})"
    return list(map(Film._make, db.rows(f"SELECT * FROM films WHERE id IN ({by_users}) ORDER BY id", [last_id])))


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
        f"SELECT film, value FROM film_id_rows WHERE film {_AMONG} AND source IN done_sources"
        " ORDER BY scheme = 'imdb', scheme != 'starter', scheme != 'tmdb', source DESC",
        [json.dumps(list(ids))],
    )
    return {film: f"filmkin-{film}" for film in ids} | dict(worst_first)


def add_film(db: Database, film: Film, source: int = TYPED) -> int:
    """Returns the new film's id; the one given is ignored."""
    with db.write() as connection:
        key = connection.execute("INSERT INTO film_keys DEFAULT VALUES").lastrowid or 0
        connection.execute(
            f"INSERT INTO film_rows VALUES ({'?, ' * len(film)}?, NULL)", [*film._replace(id=key), source]
        )
    return key
