"""Opening the file, and reading and writing it safely from several threads and processes."""

import glob
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filmkin_core import file_system
from filmkin_core.errors import FilmkinError
from filmkin_core.progress import Progress, silent
from filmkin_core.store.causes import explained, refuse_if_damaged, result_code
from filmkin_core.store.driver import sqlite3

if TYPE_CHECKING:
    import sqlite_utils

FORMAT = 2
TYPED = 1  # the source of whatever is typed in Filmkin
_APPLICATION_ID = int.from_bytes(b"Fkin")
_PATIENCE = 60  # seconds to wait for another writer
_PERSONAL_TABLES = (
    "people",
    "accounts",
    "marks",
    "entries",
    "changes",
    "matches",
    "imported_files",
    "merges",
    "drafts",
    "prompts",
    "consents",
    "stances",
    "lists",
    "list_items",
    "list_origins",
)
_LOCK_POLL = 0.2  # seconds between reports that a job is waiting
AMONG = "IN (SELECT value FROM json_each(?))"  # takes a JSON list, so that there is no limit on its length


def column_list(names: Iterable[str]) -> str:
    """Quoted, since `cast` is a word of SQL."""
    return ", ".join(f'"{name}"' for name in names)


class Database:
    """One library file, made or migrated on opening. Each thread gets its own connection."""

    def __init__(self, path: Path, starter: bool = False, progress: Progress = silent) -> None:
        """`starter` says whether a new file should get the starter library. `progress` hears of waits for a job."""
        self.path = Path(os.path.realpath(path))  # so that every name of the file shares one set of locks
        self._progress = progress
        self._local = threading.local()
        try:
            with explained(self.path):
                self._prepare_files()
                if not (found := self._format()):
                    self.path.chmod(0o600)  # before the log is made, which takes the same mode
                self._insist("PRAGMA journal_mode = WAL")
                if found < FORMAT:
                    self._migrate(starter)
        except BaseException:
            self.close()
            raise

    def beside(self, suffix: str) -> Path:
        """The path of a file that belongs with the database, such as its model."""
        return self.path.with_name(f"{self.path.name}.{suffix}")

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with explained(self.path):
            return self._connection.execute(sql, parameters).fetchall()

    def named_rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        """Rows that are read by column name."""
        with explained(self.path):
            cursor = self._connection.execute(sql, parameters)
            cursor.row_factory = sqlite3.Row
            return cursor.fetchall()

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(sql, parameters)), None)

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """Reads inside it all see one state of the file."""
        with explained(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN")
            with self._committing() as connection:
                yield connection

    @contextmanager
    def write(self, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """One transaction, all or nothing; inside another, it joins that one.

        Waiting writers try every millisecond, so a pause of a few between an import's batches lets them in.
        A batch that nobody sees yet need not be durable: the next durable commit makes it so.
        """
        with explained(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._insist("BEGIN IMMEDIATE")
            with self._committing() as connection:
                self._format()  # a newer release may have migrated the file since it was opened
                yield connection

    def insert(self, table: str, rows: Sequence[Mapping[str, Any]], on_conflict: str = "ABORT") -> None:
        """Inserts rows that all name the same columns. For quick writes, which must not load sqlite-utils."""
        if rows:
            columns, values = column_list(rows[0]), ", ".join(f":{name}" for name in rows[0])
            with self.write() as connection:
                connection.executemany(f"INSERT OR {on_conflict} INTO {table} ({columns}) VALUES ({values})", rows)

    @contextmanager
    def write_tables(self, durable: bool = True) -> Iterator["sqlite_utils.Database"]:
        """`write` through sqlite-utils, whose calls join the transaction instead of committing."""
        tables = self._tables
        with self.write(durable):
            yield tables

    @contextmanager
    def exclusive(self, job: str, wait: bool = True) -> Iterator[bool]:
        """Keeps every other thread and process from doing this job. The lock dies with its holder.

        Gives whether the lock is held, which is always so with `wait`.
        """
        from filelock import FileLock, Timeout  # slow to load

        lock = FileLock(self.beside(f"{job}.lock"), mode=0o600)
        with explained(self.path), ExitStack() as held:
            while not lock.is_locked:
                try:
                    held.enter_context(lock.acquire(timeout=_LOCK_POLL if wait else 0))
                except Timeout:
                    if not wait:
                        break
                    self._progress(f"Waiting for another {job} to end", 0)
            try:
                yield lock.is_locked
            except (LookupError, TypeError, ValueError):  # as damage shows where SQLite has not noticed it
                refuse_if_damaged(self._connection, self.path)
                raise

    def copy_to(self, target: Path) -> None:
        """A consistent, private copy that appears whole or not at all. Damage never replaces a good copy."""
        with explained(target), tempfile.TemporaryDirectory(".part", f"{target.name}.", target.parent) as folder:
            part = Path(folder, "copy").absolute()
            part.touch(mode=0o600)
            with closing(sqlite3.connect(part)) as copy:
                self._connection.backup(copy)  # sqlite-utils has no call for a backup
                refuse_if_damaged(copy, self.path)
            file_system.replace(part, target)

    def erase_traces(self) -> None:
        """Leaves nothing of deleted personal rows in the file or its log.

        secure_delete misses the copies that rows leave when they move between pages, so the tables are written
        afresh. VACUUM would do too, but it would keep other writers waiting while it copied the whole library.
        """
        with self._restructuring() as connection:
            for table in _PERSONAL_TABLES:
                rows = list(map(dict, self.named_rows(f"SELECT * FROM {table}")))
                connection.execute(f"DELETE FROM {table}")
                self.insert(table, rows)
        with self._impatient() as deadline:  # a checkpoint that waited for a reader would shut out the writers
            while self.value("PRAGMA wal_checkpoint(TRUNCATE)") and time.monotonic() < deadline:
                time.sleep(0.02)

    def discard_migration_backups(self) -> None:
        with self.exclusive("migration"):
            for version in range(1, FORMAT):
                file_system.remove(self._migration_backup(version))

    def close(self) -> None:
        """Closes this thread's connection."""
        vars(self._local).pop("tables", None)
        if connection := vars(self._local).pop("connection", None):
            connection.close()

    @property
    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            connection = sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)
            # Without fullfsync, macOS leaves a commit in the drive's cache.
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA fullfsync = ON")
            self._local.connection = connection
        return self._local.connection

    @property
    def _tables(self) -> "sqlite_utils.Database":
        if not hasattr(self._local, "tables"):
            import sqlite_utils  # slow to load, as it loads pandas

            with explained(self.path):
                self._local.tables = sqlite_utils.Database(self._connection, execute_plugins=False)
        return self._local.tables

    @contextmanager
    def _committing(self) -> Iterator[sqlite3.Connection]:
        """Ends the transaction. pysqlite3's `with` leaves it open if the commit fails, and writes would join it."""
        connection = self._connection
        try:
            yield connection
            connection.commit()
        except BaseException:
            connection.rollback()
            raise

    @contextmanager
    def _impatient(self) -> Iterator[float]:
        """Turns off SQLite's own waiting, which backs off and misses short gaps. Gives the time to give up at."""
        self._connection.execute("PRAGMA busy_timeout = 0")
        try:
            yield time.monotonic() + _PATIENCE
        finally:
            self._connection.execute(f"PRAGMA busy_timeout = {_PATIENCE * 1000}")

    def _insist(self, sql: str) -> None:
        with self._impatient() as deadline:
            while True:
                try:
                    self._connection.execute(sql).fetchall()
                    return
                except sqlite3.OperationalError as error:
                    if result_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                time.sleep(0.001)

    @contextmanager
    def _restructuring(self) -> Iterator[sqlite3.Connection]:
        """A transaction in which emptying or dropping a table does not cascade to the rows that refer to it."""
        assert not self._connection.in_transaction, "inside one, SQLite ignores the switch"
        self.rows("PRAGMA foreign_keys = OFF")
        try:
            with self.write() as connection:
                yield connection
        finally:
            self.rows("PRAGMA foreign_keys = ON")

    def _prepare_files(self) -> None:
        if not self.path.exists():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        if not self.path.is_file():
            raise FilmkinError(f"{self.path} is a folder or a device, not a Filmkin database.")
        if self.path.stat().st_size == 1:  # SQLite would take it for empty, and write over it
            raise FilmkinError(f"{self.path} is not a Filmkin database.")
        for log in (f"{self.path}-wal", f"{self.path}-shm"):  # a database that was once read-only left these so
            with suppress(FileNotFoundError):
                if not os.access(log, os.W_OK) and os.access(self.path, os.W_OK):
                    shutil.copymode(self.path, log)

    def _format(self) -> int:
        [(application, version, tables)] = self.rows(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if (tables or version or application) and application != _APPLICATION_ID:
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
                backup = self._migration_backup(found)
                for unfinished in backup.parent.glob(f"{glob.escape(backup.name)}.*.part"):
                    shutil.rmtree(unfinished)
                self.copy_to(backup)
            with self._restructuring() as connection:
                migrate(connection)
                if connection.execute("PRAGMA foreign_key_check").fetchall():
                    raise FilmkinError(f"Upgrading {self.path} would break links between its rows, so it is unchanged.")
                connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {FORMAT}")
                if not found:
                    connection.execute("UPDATE library SET wants_starter = ?", [starter])

    def _migration_backup(self, version: int) -> Path:
        return self.beside(f"format-{version}.backup")
