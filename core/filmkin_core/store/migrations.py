"""The steps from an empty file to the current format. Loaded only when one is due, as sqlite-utils is slow to load."""

import secrets
from importlib.resources import files

from sqlite_utils import Database, Migrations

from filmkin_core.store import format_2
from filmkin_core.store.driver import sqlite3

migrations = Migrations("filmkin")


@migrations()
def format_1(db: Database) -> None:
    db.executescript(files(__package__).joinpath("format_1.sql").read_text("utf-8"))  # unlike sqlite3's, no commit
    db.table("library").insert({"edition": secrets.token_hex(8), "wants_starter": False})


migrations(name="format_2")(format_2.upgrade)


def migrate(connection: sqlite3.Connection) -> None:
    """Applies what is pending, inside the caller's transaction."""
    migrations.apply(Database(connection, execute_plugins=False))
