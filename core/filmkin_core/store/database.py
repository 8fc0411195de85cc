"""Opening the file, and reading and writing it safely from several threads and processes."""

import os
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filmkin_core.errors import FilmkinError

FORMAT = 1
TYPED = 1  # the source of whatever is typed in Filmkin
_APPLICATION_ID = int.from_bytes(b"Fkin")
_PATIENCE = 60  # seconds to wait for another writer

_DAMAGED = "{} is damaged; restore a backup of it"
_UNWRITABLE = "{} cannot be written: it or its folder is read-only"
_CAUSES = {
    sqlite3.SQLITE_NOTADB: "{} is not a Filmkin database",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_FULL: "The disk that holds {} is full, so nothing was saved",
    sqlite3.SQLITE_IOERR: "The disk that holds {} is full or failing, so nothing was saved",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: "{} cannot be opened: it is a folder, or its folder is read-only",
    sqlite3.SQLITE_BUSY: "Another program has held {} for a minute; close that program and try again",
}


class Database:
    """One library file, made or migrated on opening. Each thread gets its own connection."""

    def __init__(self, path: Path, starter: bool = False) -> None:
        """`starter` says whether the file, if it is new, should get the starter library."""
        self.path = path
        self._local = threading.local()
        with self._explained():
            if not path.exists():
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.touch(mode=0o600)
            if self._format() < FORMAT:
                self._migrate(starter)

    def beside(self, suffix: str) -> Path:
        """The path of a file that belongs with the database, such as its model."""
        return self.path.with_name(f"{self.path.name}.{suffix}")

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(sql, parameters)), None)

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """Reads inside it all see one state of the file."""
        with self._explained():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN")
            with self._connection as connection:
                yield connection

    @contextmanager
    def write(self, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """One transaction, all or nothing; inside another, it joins that one.

        Waiting writers try every millisecond, so a pause of a few between an import's batches lets them in.
        A batch that nobody sees yet need not be durable: the next durable commit makes it so.
        """
        with self._explained():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._begin_writing()
            with self._connection as connection:
                yield connection

    @contextmanager
    def exclusive(self, job: str) -> Iterator[None]:
        """Waits until no other thread or process is doing this job. The lock dies with its holder."""
        from filelock import FileLock  # slow to load

        with self._explained(), FileLock(self.beside(f"{job}.lock"), mode=0o600):
            yield

    def copy_to(self, target: Path) -> None:
        """A consistent, private copy that appears whole or not at all."""
        with self._explained(target), tempfile.TemporaryDirectory(dir=target.parent) as folder:
            part = Path(folder, "copy")
            part.touch(mode=0o600)
            with closing(sqlite3.connect(part)) as copy:
                self._connection.backup(copy)
            os.replace(part, target)

    def erase_traces(self) -> None:
        """Empties the write-ahead log, which still holds deleted rows."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """Closes this thread's connection."""
        self._connection.close()
        del self._local.connection

    @property
    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            connection = sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            self._local.connection = connection
        return self._local.connection

    def _begin_writing(self) -> None:
        self._connection.execute("PRAGMA busy_timeout = 0")  # SQLite's own waiting backs off, and misses short gaps
        try:
            self._insist("BEGIN IMMEDIATE")
        finally:
            self._connection.execute(f"PRAGMA busy_timeout = {_PATIENCE * 1000}")

    def _insist(self, sql: str) -> None:
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                self._connection.execute(sql)
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            time.sleep(0.001)

    def _format(self) -> int:
        [(application, version, tables)] = self.rows(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if tables and application != _APPLICATION_ID:
            raise FilmkinError(f"{self.path} is not a Filmkin database.")
        if version > FORMAT:
            raise FilmkinError(f"{self.path} was written by a newer Filmkin; upgrade Filmkin to open it.")
        return version

    def _migrate(self, starter: bool) -> None:
        from filmkin_core.store.migrations import migrate

        with self.exclusive("migration"):
            if (found := self._format()) == FORMAT:
                return
            if found:
                self.copy_to(self.beside(f"format-{found}.backup"))
            else:
                self.path.chmod(0o600)
            self._insist("PRAGMA journal_mode = WAL")
            with self.write() as connection:
                migrate(connection)
                connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {FORMAT}")
                if not found:
                    connection.execute("UPDATE library SET wants_starter = ?", [starter])

    @contextmanager
    def _explained(self, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise FilmkinError(cause.format(path or self.path) + ".") from error
            raise
        except OSError as error:
            raise FilmkinError(f"Cannot use {path or error.filename or self.path}: {error.strerror}.") from error
