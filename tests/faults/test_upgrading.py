"""The migration from format 1, killed and crowded."""

import shutil
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from filmkin_core.engine import Engine
from filmkin_core.store.database import FORMAT, Database
from filmkin_core.store.driver import sqlite3
from filmkin_core.store.shelf import Shelf
from tests.faults.processes import Child, context, filmkin, kills, run_whole
from tests.store.libraries import is_sound, publish, query

COPIES = 300  # of each review and change, so that much of the time goes on rewriting rows


@pytest.fixture
def fresh_copy(tmp_path):
    """Of the file that the first release wrote."""
    original = shutil.copy(Path(__file__).parents[1] / "store" / "format_1.db", tmp_path)
    with closing(sqlite3.connect(original, isolation_level=None)) as connection:
        for table in ("entries", "changes"):
            columns = ", ".join(
                name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})") if name != "id"
            )
            sql = f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {table}, json_each(?)"
            connection.execute(sql, [str(list(range(COPIES)))])
    numbers = count()

    def copy():
        (folder := tmp_path / f"copy {next(numbers)}").mkdir()
        return shutil.copy(original, folder / "filmkin.db")

    return copy


def everything(path):
    """The format, the schema and all rows, but for the edition, which is random, and the times of migrations."""
    schema = query(path, "SELECT type, name, sql FROM sqlite_master ORDER BY name")
    tables = [name for kind, name, _ in schema if kind == "table" and name not in ("library", "_sqlite_migrations")]
    return query(path, "PRAGMA user_version"), schema, [query(path, f"SELECT * FROM {name}") for name in tables]


def backup_of(path):
    return path.with_name(f"{path.name}.format-1.backup")


def upgrading(tell, path):
    tell("begun")
    Database(path).close()
    tell("ended")


def test_killed_while_upgrading_format_1(fresh_copy):
    before = everything(whole := fresh_copy())
    seconds = run_whole(whole, upgrading)
    after = everything(whole)
    assert (before[0], after[0]) == ([(1,)], [(FORMAT,)])
    for path, _ in kills(fresh_copy, upgrading, seconds):
        left = shutil.copytree(path.parent, path.parent / "as left") / path.name  # looking would recover the log
        assert is_sound(left)
        assert everything(left) in (before, after)
        shutil.rmtree(left.parent)
        run_whole(path, upgrading)
        assert (everything(backup_of(path)), everything(path)) == (before, after)
        assert not list(path.parent.glob("*.part"))
        assert filmkin(path, "ask", "a comedy").code == 0


def opening(tell, path, barrier, text):
    barrier.wait()
    engine = Engine(path)
    publish(engine.db, engine.accounts.named("zoë"), 2, text)


def test_many_open_format_1_at_once(fresh_copy):
    before, barrier = everything(path := fresh_copy()), context.Barrier(6)
    texts = [f"From window {number}." for number in range(barrier.parties)]
    for child in [Child(opening, path, barrier, text) for text in texts]:
        child.finish()
    assert everything(backup_of(path)) == before
    assert is_sound(path)
    engines = Engine(path), Engine(fresh_copy())
    crowded, alone = (Shelf(engine.db, engine.accounts.named("zoë").id).records() for engine in engines)
    assert sorted(entry.text for entry in crowded.pop(2).entries) == texts
    assert crowded == alone
