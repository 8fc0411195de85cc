"""Turning the failures of SQLite and the disk into sentences."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filmkin_core.errors import FilmkinError
from filmkin_core.store.driver import sqlite3

_DAMAGED = "{} is damaged; restore a backup of it"
_CAUSES = {
    sqlite3.SQLITE_NOTADB: "{} is not a Filmkin database, or is badly damaged",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_FULL: "The disk that holds {} is full, so nothing was saved",
    sqlite3.SQLITE_IOERR: "The disk that holds {} is full or failing, so nothing was saved",
    sqlite3.SQLITE_READONLY: "{} cannot be written: it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "{} cannot be opened: it is not yours to read, or its folder is read-only",
    sqlite3.SQLITE_BUSY: "Another program has held {} for a minute; close that program and try again",
}
# The errors of a backup come without their codes, and so do some kinds of damage.
_CODES = {
    b"database or disk is full": sqlite3.SQLITE_FULL,
    b"disk I/O error": sqlite3.SQLITE_IOERR,
    b"attempt to write a readonly database": sqlite3.SQLITE_READONLY,
    b"unable to open database file": sqlite3.SQLITE_CANTOPEN,
    b"file is not a database": sqlite3.SQLITE_NOTADB,
    b"database disk image is malformed": sqlite3.SQLITE_CORRUPT,
    b"malformed database schema": sqlite3.SQLITE_CORRUPT,
    b"Could not decode to UTF-8": sqlite3.SQLITE_CORRUPT,
    b"unsupported file format": sqlite3.SQLITE_CORRUPT,
}


class StorageError(FilmkinError):
    """The database or its disk is at fault, and not what was to be stored."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if cause := _CAUSES.get(result_code(error)):
            raise StorageError(cause.format(path) + ".") from error
        raise
    except OSError as error:
        raise StorageError(f"Cannot use {path}: {error.strerror or error}.") from error


def refuse_if_damaged(connection: sqlite3.Connection, path: Path) -> None:
    """Reads the whole file."""
    with explained(path):
        if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise StorageError(_DAMAGED.format(path) + ".")


def result_code(error: Exception) -> int:
    """SQLite's primary result code. Some errors are known only by their message, which may itself not be text."""
    message = error.object if isinstance(error, UnicodeDecodeError) else str(error).encode(errors="replace")
    for start, code in _CODES.items():
        if message.startswith(start):
            return code
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
