"""Looking films up, and adding them."""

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
    return add_films(db, [film], TYPED)[0].id


def add_films(db: Database, films: Sequence[Film], source: int) -> list[Film]:
    """Returns them with their ids. No id is ever given twice."""
    if not films:
        return []
    with db.write() as connection:
        first = connection.execute("INSERT INTO film_keys DEFAULT VALUES").lastrowid or 0
        added = [Film(id, *film[1:]) for id, film in enumerate(films, first)]
        connection.executemany("INSERT INTO film_keys (id) VALUES (?)", [[film.id] for film in added[1:]])
        add_facts(db, added, source)
    return added


def add_facts(db: Database, films: Sequence[Film], source: int) -> None:
    """Gives films that have their ids a row from this source."""
    # Not sqlite-utils: its insert_all takes 3 times as long, which would add a tenth to the import of a catalogue.
    sql = f"INSERT INTO film_rows ({_COLUMNS}, source) VALUES ({'?, ' * len(Film._fields)}?)"
    with db.write() as connection:
        connection.executemany(sql, [(*film, source) for film in films])
