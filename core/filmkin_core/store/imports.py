"""What personal imports keep beside the shelf: their sources, their films' ids, and their doubtful matches.

Not through sqlite-utils: loading it would make the import of 3,500 films take 1.16 times as long.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.records import Record
from filmkin_core.store.database import AMONG, Database
from filmkin_core.store.shelf import Shelf

_Ids = tuple[tuple[str, str], ...]
_PRIVATE = "(SELECT id FROM sources WHERE kind = 'personal')"
_ABANDONED = "(SELECT id FROM sources WHERE kind = 'personal' AND id NOT IN (SELECT source FROM changes))"
# The order in which format 1 lists a film's facts in doubts.written. That text is a key, so it must never change.
_WRITTEN_FACTS = (
    *("id", "title", "original_title", "year", "genres", "directors", "writers", "cast", "keywords", "countries"),
    *("languages", "runtime", "votes", "average", "overview"),
)


class FilmIdRow(NamedTuple):
    """An id that a film has elsewhere, and the import that gave it."""

    film: int
    scheme: str
    value: str
    source: int


@dataclass(frozen=True, kw_only=True)
class MatchDecision:
    """Where a doubtful film of an import went."""

    written: str  # the film as the file gave it; see `written_as`
    film: int
    candidates: tuple[int, ...]
    imported: Record  # what the files said of it
    before: Record  # the matched film's record, before and after they did
    after: Record
    settled: bool = False
    id: int = 0
    source: int = 0

    @property
    def described(self) -> tuple[Film, _Ids]:
        facts, ids = json.loads(self.written)
        return Film(**dict(zip(_WRITTEN_FACTS, facts, strict=True))), tuple(map(tuple, ids))


def written_as(film: Film, ids: _Ids) -> str:
    return json.dumps([[getattr(film, name) for name in _WRITTEN_FACTS], ids])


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


def decisions(db: Database, person: int) -> list[MatchDecision]:
    """The latest for each written film, in the order in which they arose."""
    latest: dict[str, MatchDecision] = {}
    for row in db.named_rows(
        "SELECT doubts.id, source, written, film, candidates, doubts.records, settled"
        " FROM doubts JOIN changes ON changes.id = change WHERE person = ? ORDER BY doubts.id",
        [person],
    ):
        imported, before, after = map(Record.from_dict, json.loads(row["records"]))
        latest[row["written"]] = MatchDecision(
            written=row["written"],
            film=row["film"],
            candidates=tuple(json.loads(row["candidates"])),
            imported=imported,
            before=before,
            after=after,
            settled=bool(row["settled"]),
            id=row["id"],
            source=row["source"],
        )
    return list(latest.values())


def keep_decisions(db: Database, person: int, made: Sequence[MatchDecision], change: int | None = None) -> None:
    """They belong to a change, by default the person's latest, and go when it is undone."""
    with db.write():
        change = change or db.value("SELECT max(id) FROM changes WHERE person = ?", [person])
        rows = [
            {
                "change": change,
                "written": each.written,
                "film": each.film,
                "candidates": json.dumps(each.candidates),
                "records": json.dumps([each.imported, each.before, each.after], default=vars),
                "settled": each.settled,
            }
            for each in made
        ]
        db.insert("doubts", rows)


def doubt_merges(db: Database, films: Sequence[Film]) -> None:
    """Lets whoever imported these new films check what a data set has taken them for."""
    written = {film.id: written_as(film._replace(id=0), ()) for film in films}
    sql = (
        "SELECT person, json_extract(value, '$[0]') AS film, min(changes.id) FROM changes, json_each(records)"
        f" WHERE source IN {_PRIVATE} AND film {AMONG} GROUP BY person, film"
    )
    for person, film, change in db.rows(sql, [json.dumps(list(written))]) if films else ():
        record = Shelf(db, person).record(film)
        decision = MatchDecision(
            written=written[film], film=film, candidates=(film,), imported=record, before=Record(), after=record
        )
        keep_decisions(db, person, [decision], change)


def settle(db: Database, decision: int, film: int | None = None) -> None:
    db.rows("UPDATE doubts SET settled = 1, film = coalesce(?, film) WHERE id = ?", [film, decision])


def user_described_films(db: Database) -> set[int]:
    """The films of which no data set says anything."""
    rows = db.rows(
        "SELECT id FROM film_rows WHERE source IN (SELECT id FROM sources WHERE kind IN ('personal', 'typed'))"
        " AND (replaced_by IS NULL OR replaced_by NOT IN done_sources)"
    )
    return {film for (film,) in rows}


def has_leftovers(db: Database) -> bool:
    return db.value(f"SELECT EXISTS {_ABANDONED}")


def forget_unused(db: Database) -> None:
    """Removes what undone imports and deleted accounts brought and nobody uses. No import may be running."""
    with db.write() as connection:
        unused = db.rows(
            f"SELECT id FROM film_rows WHERE source IN {_ABANDONED} AND replaced_by IS NULL"
            " EXCEPT SELECT film FROM marks EXCEPT SELECT film FROM drafts EXCEPT SELECT film FROM doubts"
            " EXCEPT SELECT json_extract(value, '$[0]') FROM changes, json_each(records)"
        )
        for rows in ("film_id_rows WHERE film", "film_rows WHERE id", "film_keys WHERE id"):
            connection.execute(f"DELETE FROM {rows} {AMONG}", [json.dumps([film for (film,) in unused])])
        connection.execute(f"DELETE FROM film_rows WHERE source IN {_ABANDONED} AND replaced_by IS NOT NULL")
        connection.execute(
            f"DELETE FROM film_id_rows WHERE source IN {_ABANDONED} AND film NOT IN"
            f" (SELECT id FROM film_rows WHERE source IN {_PRIVATE})"
        )
        users = " UNION ".join(
            f"SELECT source FROM {table}" for table in ("film_rows", "film_id_rows", "marks", "entries")
        )
        connection.execute(f"DELETE FROM sources WHERE id IN {_ABANDONED} AND id NOT IN ({users})")
