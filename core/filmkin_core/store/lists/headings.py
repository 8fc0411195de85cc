"""Reading lists, and writing their names and descriptions. A list is known by a key, which renaming leaves alone."""

import json
from collections.abc import Mapping

from filmkin_core.records import ListHeading, ListItem, to_json
from filmkin_core.store.database import Database

HeadingChanges = Mapping[str, ListHeading | None]  # by key; None for no list


def headings(db: Database, person: int) -> dict[str, ListHeading]:
    """By key, in order of name. Films that were added to a list outlast its import, under the list's key as name."""
    found = {key: ListHeading(key) for key in sizes(db, person)} | _stored(db, person)
    return dict(sorted(found.items(), key=lambda each: (each[1].name.casefold(), each[1].name)))


def sizes(db: Database, person: int) -> dict[str, int]:
    """Of the lists that have films."""
    return dict(db.rows("SELECT key, count(*) FROM list_items WHERE person = ? GROUP BY key", [person]))


def items(db: Database, person: int, key: str) -> dict[int, ListItem]:
    """By film, in the list's order."""
    sql = "SELECT film, position, note FROM list_items WHERE person = ? AND key = ? ORDER BY position, film"
    return {film: ListItem(key, position, note) for film, position, note in db.rows(sql, [person, key])}


def save(db: Database, person: int, changes: HeadingChanges) -> str | None:
    """Returns what `take_back` needs, or None if nothing has changed."""
    before = _stored(db, person) if changes else {}
    steps = [(key, before.get(key), after) for key, after in changes.items() if after != before.get(key)]
    for key, _, after in steps:
        db.rows("DELETE FROM lists WHERE person = ? AND key = ?", [person, key])
        if after:
            db.insert("lists", [{"person": person, "key": key} | vars(after)])
    return to_json(steps) if steps else None


def take_back(db: Database, person: int, steps: str) -> None:
    """Leaves alone the headings that have been changed since."""
    now = _stored(db, person)
    restored = {key: _read(before) for key, before, after in json.loads(steps) if now.get(key) == _read(after)}
    save(db, person, restored)


def changed_by(db: Database, person: int, change: int) -> HeadingChanges:
    """The headings that a change touched, as they are now."""
    now, steps = _stored(db, person), db.value("SELECT lists FROM changes WHERE id = ?", [change])
    return {key: now.get(key) for key, *_ in json.loads(steps or "[]")}


def _stored(db: Database, person: int) -> dict[str, ListHeading]:
    rows = db.rows("SELECT key, name, description FROM lists WHERE person = ?", [person])
    return {key: ListHeading(name, description) for key, name, description in rows}


def _read(fields: dict[str, str] | None) -> ListHeading | None:
    return ListHeading(**fields) if fields else None
