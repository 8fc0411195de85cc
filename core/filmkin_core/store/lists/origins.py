"""Which list each imported one became, so that importing it again finds it, though renamed or deleted."""

from collections.abc import Iterable
from typing import NamedTuple

from filmkin_core.store.database import Database


class ListOrigin(NamedTuple):
    """A list as a file had it, and its key here."""

    format: str
    name: str
    description: str
    key: str


def origins(db: Database, person: int) -> list[ListOrigin]:
    """Oldest first."""
    sql = "SELECT format, name, description, key FROM list_origins JOIN changes ON id = change WHERE person = ?"
    return list(map(ListOrigin._make, db.rows(f"{sql} ORDER BY change", [person])))


def save_origins(db: Database, change: int, imported: Iterable[ListOrigin]) -> None:
    """They go when that change is undone."""
    db.insert("list_origins", [each._asdict() | {"change": change} for each in imported])
