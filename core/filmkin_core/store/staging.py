"""Writing a data set in short batches that nobody sees until one last commit."""

import json
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import islice
from typing import Any

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.library import NO_DAY
from filmkin_core.progress import Progress
from filmkin_core.store import imports
from filmkin_core.store.database import AMONG, Database
from filmkin_core.store.editions import renew_edition
from filmkin_core.store.films import add_facts, add_shared_films
from filmkin_core.text.words import printable

_HOLD = 0.025  # seconds for which the file is held
_PAUSE = 0.002  # in which other writers get in
_SLICE = 200  # rows between looks at the clock
_FETCH = 5000  # rows read between reports of progress


@contextmanager
def staged(db: Database, kind: str, label: str, progress: Progress) -> Iterator["Staging"]:
    """Waits for any other import to end. Whatever this or a crashed one leaves unfinished is swept away."""
    with db.exclusive("import"):
        _sweep(db)
        try:
            yield Staging(db, kind, label, progress)
        finally:
            with suppress(FilmkinError):  # on a full disk, the next import does it
                _tidy(db)


def tidy_unless_importing(db: Database) -> None:
    """Never waits: an import that is running tidies when it ends."""
    with db.exclusive("import", wait=False) as held:
        if held:
            _tidy(db)


def _tidy(db: Database) -> None:
    _sweep(db)
    if imports.has_leftovers(db):
        imports.forget_unused(db)


class Staging:
    """One import's writes. They belong to a source that stays hidden until `finish`."""

    def __init__(self, db: Database, kind: str, label: str, progress: Progress) -> None:
        self.db, self.kind, self.label, self.progress = db, kind, label, progress
        self.added_films: set[int] = set()
        self.changed_films: set[int] = set()  # those, and the films that have got other facts or ids
        self.duplicates: dict[int, int] = {}  # films that have turned out to be another, and that other
        self._reviews = 0

    @cached_property
    def _source(self) -> int:
        """Made at the first write, so that an import with nothing new leaves no trace."""
        with self.db.write_tables(durable=False) as tables:
            return tables.table("sources").insert({"kind": self.kind, "label": self.label}).last_rowid or 0

    def finish(self) -> None:
        if "_source" in vars(self):
            with self.db.write_tables() as tables:
                tables.table("sources").update(self._source, {"done": True, "reviews": self._reviews})
                self._join_duplicates()
                renew_edition(self.db)

    def _join_duplicates(self) -> None:
        """Gives their ids and reviews to the films that stay."""
        if self.duplicates:
            staying = "json_extract(?1, '$.\"' || film || '\"')"
            going = "film IN (SELECT CAST(key AS INTEGER) FROM json_each(?1))"
            for table in ("film_id_rows", "review_rows"):
                sql = f"UPDATE OR REPLACE {table} SET film = {staying} WHERE {going}"
                self.db.rows(sql, [json.dumps(self.duplicates)])

    def add_films(self, films: Sequence[Film]) -> list[Film]:
        """Returns them with their ids."""
        added: list[Film] = []

        def write(part: list[Film]) -> None:
            added.extend(add_shared_films(self.db, part, self._source))

        self._write("Saving films", films, len(films), write)
        self.added_films.update(film.id for film in added)
        self.changed_films |= self.added_films
        return added

    def replace_films(self, films: Sequence[Film]) -> None:
        def write(part: list[Film]) -> None:
            self._retire([film.id for film in part])
            add_facts(self.db, part, self._source)

        self._write("Updating films", films, len(films), write)
        self.changed_films.update(film.id for film in films)

    def drop_duplicates(self, duplicates: Mapping[int, int]) -> None:
        """Each of these films is the one that it maps to."""
        self._write("Updating films", duplicates, len(duplicates), self._retire)
        self.duplicates |= duplicates
        self.changed_films.update(duplicates, duplicates.values())

    def _retire(self, films: list[int]) -> None:
        sql = f"UPDATE film_rows SET replaced_by = ? WHERE id {AMONG} AND replaced_by IS NULL"
        self.db.rows(sql, [self._source, json.dumps(films)])

    def add_ids(self, ids: Sequence[tuple[int, str, str]]) -> None:
        """Rows of film, scheme and value."""

        def write(part: list[tuple[int, str, str]]) -> None:
            rows = [(film, scheme, value, self._source) for film, scheme, value in part]
            with self.db.write_tables() as tables:
                tables.table("film_id_rows").insert_all([("film", "scheme", "value", "source"), *rows])

        self._write("Saving film ids", ids, len(ids), write)
        self.changed_films.update(film for film, _, _ in ids)

    def new_origin(self, folder: str) -> str:
        return f"{secrets.token_hex(4)} {printable(folder)}"

    def origins_of(self, names: Sequence[str]) -> list[str]:
        """The data sets that have a reviewer with one of these names, those with the most first."""
        rows = self.db.rows(
            f"SELECT origin FROM people WHERE origin LIKE '% %' AND name {AMONG}"
            " GROUP BY origin ORDER BY count(*) DESC",
            [json.dumps(names)],
        )
        return [origin for (origin,) in rows]

    def people(self, origin: str) -> dict[str, int]:
        return dict(self.db.rows("SELECT name, id FROM people WHERE origin = ?", [origin]))

    def add_people(self, origin: str, names: Sequence[str]) -> list[int]:
        """Returns their ids, whether or not they are new."""

        def write(part: list[str]) -> None:
            with self.db.write_tables() as tables:
                tables.table("people").insert_all(
                    {"name": name, "origin": origin, "source": self._source} for name in part
                )

        known = self.people(origin)
        new = [name for name in names if name not in known]
        self._write("Saving reviewers", new, len(new), write)
        return list(map(self.people(origin).__getitem__, names))

    def reviews_from(self, origin: str) -> Iterator[list[tuple]]:
        """Rows of id, person, film, thousandths of a star, day and text, with those staged so far."""
        total, done = max(1, self.db.value("SELECT max(id) FROM review_rows") or 0), 0
        with self.db.snapshot() as connection:
            cursor = connection.execute(
                "SELECT id, person, film, CAST(coalesce(rating, 0) * 1000 + 0.5 AS INTEGER),"
                f" coalesce(day, {NO_DAY}), text FROM review_rows"
                " WHERE replaced_by IS NULL AND person IN (SELECT id FROM people WHERE origin = ?)",
                [origin],
            )
            while rows := cursor.fetchmany(_FETCH):
                done = rows[-1][0]
                self.progress("Comparing with the library", done / total)
                if self.duplicates:
                    rows = [(id, person, self.duplicates.get(film, film), *rest) for id, person, film, *rest in rows]
                yield rows

    def add_reviews(self, rows: Iterable[tuple], count: int) -> None:
        """Rows of person, film, thousandths of a star, day and text."""
        # Not sqlite-utils: there can be tens of millions of rows, and its insert_all takes 4 times as long.
        sql = (
            "INSERT INTO review_rows (person, film, rating, day, text, source)"
            f" VALUES (?, ?, nullif(?, 0) / 1000.0, nullif(?, {NO_DAY}), ?, {{source}})"
        )
        self._run("Saving reviews", sql, rows, count)
        self._reviews += count

    def replace_reviews(self, ids: Sequence[int]) -> None:
        self._run("Updating reviews", "UPDATE review_rows SET replaced_by = {source} WHERE id = ?", zip(ids), len(ids))
        self._reviews -= len(ids)

    def _run(self, step: str, sql: str, rows: Iterable[Any], count: int) -> None:
        self._write(step, rows, count, lambda part: _run_for_each(self.db, [sql.format(source=self._source)], part))

    def _write(self, step: str, rows: Iterable[Any], count: int, write: Callable[[list], None]) -> None:
        if count and self._source:  # the source is made here, in a transaction of its own
            _in_batches(self.db, rows, write, lambda done: self.progress(step, done / count))


def _run_for_each(db: Database, statements: Sequence[str], rows: list) -> None:
    with db.write() as connection:
        for sql in statements:
            connection.executemany(sql, rows)


def _in_batches(db: Database, rows: Iterable[Any], write: Callable[[list], None], tick: Callable[[int], None]) -> None:
    """Calls `write` on slices of the rows, in transactions that are short enough to let other writers in."""
    remaining, done = iter(rows), 0
    part = list(islice(remaining, _SLICE))
    while part:
        with db.write(durable=False):
            deadline = time.monotonic() + _HOLD
            while part:
                write(part)
                done += len(part)
                part = list(islice(remaining, _SLICE))
                if time.monotonic() > deadline:
                    break
        tick(done)
        time.sleep(_PAUSE if part else 0)


def _sweep(db: Database) -> None:
    """Removes every trace of unfinished imports."""

    def run(rows: Iterable[Any], *statements: str) -> None:
        _in_batches(db, rows, lambda part: _run_for_each(db, statements, part), lambda done: None)

    for (source,) in db.rows("SELECT id FROM sources WHERE NOT done"):
        [(first, last)] = db.rows("SELECT min(id), max(id) FROM review_rows WHERE source = ?", [source])
        run(zip(range(first, last + 1) if first else ()), f"DELETE FROM review_rows WHERE id = ? AND source = {source}")
        for table in ("review_rows", "film_rows"):
            marked = db.rows(f"SELECT rowid FROM {table} WHERE replaced_by = ?", [source])
            run(marked, f"UPDATE {table} SET replaced_by = NULL WHERE rowid = ?")
        run(db.rows("SELECT id FROM people WHERE source = ?", [source]), "DELETE FROM people WHERE id = ?")
        run(
            db.rows("SELECT DISTINCT film FROM film_id_rows WHERE source = ?", [source]),
            f"DELETE FROM film_id_rows WHERE film = ? AND source = {source}",
        )
        run(
            db.rows("SELECT id FROM film_rows WHERE source = ?", [source]),
            f"DELETE FROM film_rows WHERE id = ? AND source = {source}",
            "DELETE FROM film_keys WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM film_rows WHERE id = ?1)",
        )
        run([[source]], "DELETE FROM sources WHERE id = ?")
