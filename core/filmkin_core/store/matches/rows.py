"""The rows of an account's imports: how each was written, what it said, and which film it went to.

A *row* stands for all the lines that name a film in the same way, in any of the account's files.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.records import Record, to_json
from filmkin_core.store.database import AMONG, Database

_Ids = tuple[tuple[str, str], ...]


class RowVersion(NamedTuple):
    """All that the files of one format had said in a row, once a change had imported one of them."""

    change: int
    format: str
    record: Record


@dataclass(eq=False, kw_only=True)
class MatchedRow:
    number: int  # counted for each account
    written: Film
    ids: _Ids = ()
    film: int
    candidates: tuple[int, ...] = ()  # while there is doubt; with `film` among them, unless that was kept as new
    settled: bool = False  # whether the user chose the film, so that no data set moves the row
    versions: list[RowVersion] = field(default_factory=list)  # oldest first


class ImportedFile(NamedTuple):
    """What one import read in one format."""

    change: int
    format: str
    name: str
    rows: list[int]  # their numbers


def matched_rows(db: Database, person: int, doubtful: bool = False) -> dict[int, MatchedRow]:
    """By number, and without their versions."""
    condition = "AND candidates != '[]' AND film IN (SELECT film FROM marks WHERE person = ?1)" if doubtful else ""
    sql = (
        f"SELECT number, written, film, candidates, settled FROM matches WHERE person = ?1 {condition} ORDER BY number"
    )
    rows = {}
    for number, written, film, candidates, settled in db.rows(sql, [person]):
        facts = json.loads(written)
        rows[number] = MatchedRow(
            number=number,
            ids=tuple(map(tuple, facts.pop("ids", ()))),
            written=Film(id=0, **facts),
            film=film,
            candidates=tuple(json.loads(candidates)),
            settled=bool(settled),
        )
    return rows


def import_history(db: Database, person: int) -> tuple[dict[int, MatchedRow], list[ImportedFile]]:
    """The rows with their versions, and the files of the imports that stand, oldest first."""
    with db.snapshot():
        rows, files = matched_rows(db, person), []
        for change, format, name, numbers, records in db.rows(
            "SELECT change, format, name, rows, imported_files.records FROM imported_files"
            " JOIN changes ON changes.id = change WHERE person = ? ORDER BY change, format",
            [person],
        ):
            files.append(ImportedFile(change, format, name, json.loads(numbers)))
            for number, record in json.loads(records):
                rows[number].versions.append(RowVersion(change, format, Record.from_dict(record)))
    return rows, files


def _written(film: Film, ids: _Ids) -> str:
    facts: dict[str, Any] = film._asdict() | {"id": None, "ids": ids}
    return to_json({name: value for name, value in facts.items() if value or name == "title"})


def save_rows(db: Database, person: int, rows: Iterable[MatchedRow]) -> None:
    values = [
        {
            "person": person,
            "number": row.number,
            "written": _written(row.written, row.ids),
            "film": row.film,
            "candidates": to_json(row.candidates),
            "settled": row.settled,
        }
        for row in rows
    ]
    db.insert("matches", values, on_conflict="REPLACE")


def save_file(db: Database, file: ImportedFile, versions: Mapping[int, Record]) -> None:
    """With the new version of each row that it changed. They go when the change is undone."""
    db.insert(
        "imported_files", [file._asdict() | {"rows": to_json(file.rows), "records": to_json([*versions.items()])}]
    )


def imported_numbers(db: Database, person: int) -> set[int]:
    """The rows that an import which still stands has."""
    sql = "SELECT value FROM imported_files JOIN changes ON changes.id = change, json_each(rows) WHERE person = ?"
    return {number for (number,) in db.rows(sql, [person])}


def delete_rows(db: Database, person: int, numbers: Collection[int]) -> None:
    db.rows(f"DELETE FROM matches WHERE person = ? AND number {AMONG}", [person, json.dumps(list(numbers))])


def importers(db: Database) -> list[int]:
    """The accounts that a data set may have news for."""
    sql = "SELECT person FROM marks UNION SELECT person FROM changes UNION SELECT person FROM drafts ORDER BY person"
    return [person for (person,) in db.rows(sql)]


def merges(db: Database, person: int) -> dict[int, int]:
    """The film that the account has merged each film into. No film is on both sides."""
    return dict(db.rows("SELECT film, target FROM merges WHERE person = ?", [person]))


def save_merges(db: Database, person: int, merged: Mapping[int, int]) -> None:
    db.rows("DELETE FROM merges WHERE person = ?", [person])
    db.insert("merges", [{"person": person, "film": film, "target": target} for film, target in merged.items()])
