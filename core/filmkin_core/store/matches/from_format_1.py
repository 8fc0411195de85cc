"""The part of the migration to format 2 that gives every imported film a row in `matches`.

Format 1 kept how a film was written only where its match was doubtful. Any other gets a row that is written as the
library has it.
"""

import json
from collections import defaultdict
from typing import Any

from sqlite_utils import Database

_TYPED = 1  # the source of what was typed in Filmkin
# The order in which format 1 lists a film's facts in doubts.written.
_WRITTEN_FACTS = (
    *("id", "title", "original_title", "year", "genres", "directors", "writers", "cast", "keywords", "countries"),
    *("languages", "runtime", "votes", "average", "overview"),
)
_SCHEMA = (
    # See store/matches/rows.py. `written` and `candidates` are JSON.
    "CREATE TABLE matches (person INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE, number INTEGER NOT NULL,"
    " written TEXT NOT NULL, film INTEGER NOT NULL, candidates TEXT NOT NULL, settled INTEGER NOT NULL,"
    " PRIMARY KEY (person, number)) WITHOUT ROWID",
    "CREATE INDEX doubtful_matches ON matches (person) WHERE candidates != '[]'",
    # JSON: `rows` is the numbers of all its rows, and `records` is [[number, the row's new version], ...].
    "CREATE TABLE imported_files (change INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE, format TEXT NOT NULL,"
    " name TEXT NOT NULL, rows TEXT NOT NULL, records TEXT NOT NULL, PRIMARY KEY (change, format))",
    "CREATE TABLE merges (person INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE, film INTEGER NOT NULL,"
    " target INTEGER NOT NULL, PRIMARY KEY (person, film))",
    "ALTER TABLE changes ADD COLUMN correction TEXT",  # JSON; see store/matches/steps.py
)

_Versions = dict[int, dict[str, Any]]  # a record for each change
_Row = tuple[dict[str, Any], _Versions]  # with the columns of `matches`


def upgrade_matches(db: Database) -> None:
    for sql in _SCHEMA:
        db.execute(sql)
    personal = {row["id"] for row in db.view("personal_films").rows}
    for (person,) in db.execute("SELECT person FROM accounts").fetchall():
        doubtful = _doubtful_rows(db, person, personal)
        _save(db, person, doubtful + _other_rows(db, person, personal, doubtful))
    for row in list(db.table("changes").rows_where("source != ?", [_TYPED])):
        steps = [[film, before, after] for film, before, after, *_ in json.loads(row["records"]) if before != after]
        db.table("changes").update(row["id"], {"records": json.dumps(steps)})
    db.execute("DROP TABLE doubts")


def _doubtful_rows(db: Database, person: int, personal: set[int]) -> list[_Row]:
    """Of several doubts about one written film, the latest holds."""
    columns, versions = {}, defaultdict[str, _Versions](dict)
    sql = "SELECT doubts.* FROM doubts JOIN changes ON changes.id = change WHERE person = ? ORDER BY doubts.id"
    for doubt in db.query(sql, [person]):
        facts, ids = json.loads(doubt["written"])
        is_open = not doubt["settled"] and (
            doubt["film"] in personal or doubt["film"] in json.loads(doubt["candidates"])
        )
        columns[doubt["written"]] = {
            "written": _written(dict(zip(_WRITTEN_FACTS, facts, strict=True)), ids),
            "film": doubt["film"],
            "candidates": doubt["candidates"] if is_open else "[]",
            "settled": doubt["settled"],
        }
        versions[doubt["written"]][doubt["change"]] = json.loads(doubt["records"])[0]
    return [(columns[written], versions[written]) for written in columns]


def _other_rows(db: Database, person: int, personal: set[int], doubtful: list[_Row]) -> list[_Row]:
    """One for each film of which imports said more than its doubtful rows do."""
    explained = defaultdict(list)
    for columns, versions in doubtful:
        explained[columns["film"]].append(versions[max(versions)])
    rows = []
    for film, versions in _offers(db, person).items():
        rest = {change: _apart_from(record, explained[film]) for change, record in versions.items()}
        if any(value for name, value in rest[max(rest)].items() if name != "added"):
            written = _as_stored(db, person, film, film in personal)
            rows.append(({"written": written, "film": film, "candidates": "[]", "settled": film not in personal}, rest))
    return rows


def _offers(db: Database, person: int) -> dict[int, _Versions]:
    """All that imports had offered of each film, after each change that added to it."""
    offers = defaultdict[int, _Versions](dict)
    for change in db.table("changes").rows_where("person = ? AND source != ?", [person, _TYPED], order_by="id"):
        for film, _, after, *offered in json.loads(change["records"]):
            if offered or film not in offers:
                offers[film][change["id"]] = offered[0] if offered else after
    return offers


def _apart_from(record: dict[str, Any], others: list[dict[str, Any]]) -> dict[str, Any]:
    entries = [entry for entry in record["entries"] if not any(entry in other["entries"] for other in others)]
    rest = {name: value for name, value in record.items() if not any(value == other[name] for other in others)}
    return rest | {"entries": entries}


def _as_stored(db: Database, person: int, film: int, is_personal: bool) -> str:
    """With the ids that the account's imports gave it."""
    facts = next(db.query(f"SELECT {'*' if is_personal else 'title, year'} FROM films WHERE id = ?", [film]))
    ids = db.execute(
        "SELECT DISTINCT scheme, value FROM film_id_rows WHERE film = ?"
        " AND (? OR source IN (SELECT source FROM changes WHERE person = ?))",
        [film, is_personal, person],
    )
    return _written(facts, ids.fetchall())


def _written(facts: dict[str, Any], ids: list) -> str:
    return json.dumps(
        {name: value for name, value in (facts | {"id": 0, "ids": ids}).items() if value or name == "title"}
    )


def _save(db: Database, person: int, rows: list[_Row]) -> None:
    by_change = defaultdict[int, _Versions](dict)
    for number, (_, versions) in enumerate(rows, 1):
        for change, record in versions.items():
            by_change[change][number] = record | {"added": False}
    db.table("matches").insert_all(
        columns | {"person": person, "number": number} for number, (columns, _) in enumerate(rows, 1)
    )
    for change, records in by_change.items():
        label = db.table("sources").get(db.table("changes").get(change)["source"])["label"]
        lists = {"rows": json.dumps(list(records)), "records": json.dumps(list(records.items()))}
        db.table("imported_files").insert({"change": change, "format": label, "name": ""} | lists)
