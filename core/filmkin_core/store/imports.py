"""What personal imports keep beside the shelf: their sources, and their own films with their ids.

Not through sqlite-utils: loading it would make the import of 3,500 films take 1.16 times as long.
"""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.store.database import AMONG, Database, column_list

_PRIVATE = "(SELECT id FROM sources WHERE kind = 'personal')"
_ABANDONED = "(SELECT id FROM sources WHERE kind = 'personal' AND id NOT IN (SELECT source FROM changes))"


class FilmIdRow(NamedTuple):
    """An id that a film has elsewhere, and the import that gave it."""

    film: int
    scheme: str
    value: str
    source: int


def personal_source(db: Database, label: str) -> int:
    with db.write() as connection:
        sql = "INSERT INTO sources (kind, label, done) VALUES ('personal', ?, 1)"
        return connection.execute(sql, [label]).lastrowid or 0


def add_ids(db: Database, rows: Sequence[FilmIdRow]) -> None:
    db.insert("film_id_rows", [row._asdict() for row in rows], on_conflict="IGNORE")


def latest_import(db: Database, person: int) -> tuple[int, str] | None:
    """Its source and label."""
    rows = db.rows(
        "SELECT id, label FROM sources WHERE kind = 'personal' AND id IN (SELECT source FROM changes WHERE person = ?)",
        [person],
    )
    return max(rows, default=None)


def imported_films(db: Database, source: int) -> set[int]:
    """Those whose records an import changed."""
    sql = "SELECT json_extract(value, '$[0]') FROM changes, json_each(records) WHERE source = ?"
    return {film for (film,) in db.rows(sql, [source])}


def update_personal_films(db: Database, films: Sequence[Film]) -> None:
    facts = Film._fields[1:]
    sql = f"UPDATE film_rows SET ({column_list(facts)}) = ({', '.join('?' * len(facts))}) WHERE id = ?"
    with db.write() as connection:
        connection.executemany(sql, [(*film[1:], film.id) for film in films])


def user_described_films(db: Database) -> set[int]:
    """The films of which no data set says anything."""
    rows = db.rows(
        "SELECT id FROM film_rows WHERE source IN (SELECT id FROM sources WHERE kind IN ('personal', 'typed'))"
        " AND (replaced_by IS NULL OR replaced_by NOT IN done_sources)"
    )
    return {film for (film,) in rows}


def has_leftovers(db: Database) -> bool:
    return db.value(f"SELECT EXISTS {_ABANDONED}")


def forget_films(db: Database, films: Collection[int]) -> None:
    """Removes those that are personal and that nobody uses. No other import may be running."""
    if not films:
        return
    with db.write() as connection:
        unused = db.rows(
            f"SELECT id FROM film_rows WHERE id {AMONG} AND source IN {_PRIVATE} AND replaced_by IS NULL"
            " EXCEPT SELECT film FROM marks EXCEPT SELECT film FROM drafts EXCEPT SELECT film FROM matches"
            " EXCEPT SELECT json_extract(value, '$[0]') FROM changes, json_each(records)"
            " EXCEPT SELECT value FROM changes, json_each(correction, '$.films')",
            [json.dumps(list(films))],
        )
        uses = ("merges WHERE film", "merges WHERE target", "film_id_rows WHERE film")
        for rows in (*uses, "film_rows WHERE id", "film_keys WHERE id"):
            connection.execute(f"DELETE FROM {rows} {AMONG}", [json.dumps([film for (film,) in unused])])


def forget_unused(db: Database) -> None:
    """Removes what undone imports and deleted accounts brought and nobody uses. No import may be running."""
    with db.write() as connection:
        forget_films(db, [film for (film,) in db.rows(f"SELECT id FROM film_rows WHERE source IN {_ABANDONED}")])
        connection.execute(f"DELETE FROM film_rows WHERE source IN {_ABANDONED} AND replaced_by IS NOT NULL")
        connection.execute(
            f"DELETE FROM film_id_rows WHERE source IN {_ABANDONED} AND film NOT IN"
            f" (SELECT id FROM film_rows WHERE source IN {_PRIVATE})"
        )
        users = " UNION ".join(
            f"SELECT source FROM {table}" for table in ("film_rows", "film_id_rows", "marks", "entries")
        )
        connection.execute(f"DELETE FROM sources WHERE id IN {_ABANDONED} AND id NOT IN ({users})")
