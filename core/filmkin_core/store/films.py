"""Looking films up, and who can see them.

A film of the starter or of a data set is *shared*. One that only a history or /add brought is *personal*: it exists for
the accounts that have a record or a draft of it, and for everyone only while it has a published review.
"""

import hashlib
import json
from collections.abc import Collection, Sequence
from itertools import count

from filmkin_core.catalogue import Film
from filmkin_core.store.database import AMONG, Database, column_list

_COLUMNS = column_list(Film._fields)
_PUBLISHED = "EXISTS (SELECT 1 FROM published_entries WHERE film = personal_films.id)"
# A personal film's id is a hash, so that no id tells how many films someone else has.
_PERSONAL_IDS = range(10**8, 10**9)


def films(db: Database, ids: Collection[int]) -> dict[int, Film]:
    rows = db.rows(f"SELECT {_COLUMNS} FROM films WHERE id {AMONG} ORDER BY id", [json.dumps(list(ids))])
    return {film.id: film for film in map(Film._make, rows)}


def public_films(db: Database) -> list[Film]:
    """Those that everyone can see, in order of id."""
    unpublished = f"SELECT id FROM personal_films WHERE NOT {_PUBLISHED}"
    return list(map(Film._make, db.rows(f"SELECT {_COLUMNS} FROM films WHERE id NOT IN ({unpublished}) ORDER BY id")))


def visible_personal_films(db: Database, person: int | None) -> list[int]:
    """The ids of those that this account, or someone without one, can see; ascending."""
    rows = db.rows(
        "SELECT id FROM personal_films WHERE EXISTS (SELECT 1 FROM marks WHERE person = ?1 AND film = id)"
        f" OR EXISTS (SELECT 1 FROM drafts WHERE person = ?1 AND film = id) OR {_PUBLISHED} ORDER BY id",
        [person],
    )
    return [film for (film,) in rows]


def personal_among(db: Database, ids: Collection[int]) -> set[int]:
    return {film for (film,) in db.rows(f"SELECT id FROM personal_films WHERE id {AMONG}", [json.dumps(list(ids))])}


def are_public(db: Database, ids: Collection[int]) -> bool:
    """Whether each of these personal films is there, and has a published review."""
    sql = f"SELECT count(*) FROM personal_films WHERE id {AMONG} AND {_PUBLISHED}"
    return db.value(sql, [json.dumps(list(ids))]) == len(ids)


def movie_ids(db: Database, ids: Collection[int]) -> dict[int, str]:
    """The id that each film is known by outside: IMDb's, else the first imported, else the starter's, else our own."""
    worst_first = db.rows(
        f"SELECT film, value FROM film_ids WHERE film {AMONG}"
        " ORDER BY scheme = 'imdb', scheme != 'starter', scheme != 'tmdb', source DESC",
        [json.dumps(list(ids))],
    )
    return {film: f"filmkin-{film}" for film in ids} | dict(worst_first)


def add_shared_films(db: Database, films: Sequence[Film], source: int) -> list[Film]:
    """Returns them with their ids, which are the next free ones."""
    with db.write() as connection:
        first = db.value("SELECT coalesce(max(id), 0) + 1 FROM film_keys WHERE id < ?", [_PERSONAL_IDS.start])
        added = [Film(id, *film[1:]) for id, film in enumerate(films, first)]
        connection.executemany("INSERT INTO film_keys (id) VALUES (?)", [[film.id] for film in added])
        add_facts(db, added, source)
    return added


def add_personal_films(db: Database, films: Sequence[Film], source: int, person: int) -> list[Film]:
    """Returns them with their ids. Each is swept away unless the person makes a record of it."""
    with db.write() as connection:
        account = db.value("SELECT key FROM accounts WHERE person = ?", [person])

        def take_id(seed: str) -> int:
            digests = (hashlib.sha256(f"{seed} {attempt}".encode()).digest() for attempt in count())
            ids = (_PERSONAL_IDS[int.from_bytes(digest) % len(_PERSONAL_IDS)] for digest in digests)
            sql = "INSERT OR IGNORE INTO film_keys (id) VALUES (?)"
            return next(id for id in ids if connection.execute(sql, [id]).rowcount)

        added = [film._replace(id=take_id(f"{account} {n} {film.label}")) for n, film in enumerate(films)]
        add_facts(db, added, source)
    return added


def add_facts(db: Database, films: Sequence[Film], source: int) -> None:
    """Gives films that have their ids a row from this source."""
    # Not sqlite-utils: its insert_all takes 3 times as long, which would add a tenth to the import of a catalogue.
    sql = f"INSERT INTO film_rows ({_COLUMNS}, source) VALUES ({'?, ' * len(Film._fields)}?)"
    with db.write() as connection:
        connection.executemany(sql, [(*film, source) for film in films])
