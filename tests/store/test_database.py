import os
from contextlib import closing
from pathlib import Path

import pytest
import sqlite_utils

from filmkin_core.errors import Cancelled, FilmkinError
from filmkin_core.store import database
from filmkin_core.store.database import FORMAT, Database
from filmkin_core.store.driver import sqlite3
from tests.store.libraries import become_the_next_release, contents, is_sound, publish, query


def version(path):
    return query(path, "PRAGMA user_version")[0][0]


def test_the_linked_sqlite_is_free_of_the_wal_reset_bug(db):
    assert tuple(map(int, db.value("SELECT sqlite_version()").split("."))) >= (3, 51, 3)
    assert sqlite_utils.utils.sqlite3 is sqlite3


def test_a_commit_that_fails_does_not_swallow_later_writes(db, ana):
    with pytest.raises(sqlite3.IntegrityError), db.write() as connection:
        connection.execute("PRAGMA defer_foreign_keys = ON")
        db.insert("prompts", [{"person": -1, "text": "Nobody's."}])
    publish(db, ana, 1, "Saved.")
    assert query(db.path, "SELECT text FROM entries UNION SELECT text FROM prompts") == [("Saved.",)]


@pytest.mark.parametrize("name", [":memory:", "file:films.db?mode=memory", "my [films] 100%é.db"])
@pytest.mark.skipif(os.name != "posix", reason="Windows forbids these names")
def test_any_name_is_a_file(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Database(Path(name)).close()
    assert version(tmp_path / name) == FORMAT


@pytest.mark.skipif(os.name != "posix", reason="links need a privilege on Windows")
def test_a_link_to_the_database_shares_its_locks_and_model(db, tmp_path):
    (tmp_path / "link.db").symlink_to(db.path)
    assert Database(tmp_path / "link.db").beside("import.lock") == db.beside("import.lock")


def test_a_copy_made_by_another_tool_gets_its_log_back(db, tmp_path):
    db.rows("VACUUM INTO ?", [str(tmp_path / "copy.db")])
    assert Database(tmp_path / "copy.db").value("PRAGMA journal_mode") == "wal"


def test_a_commit_is_synced_unless_it_asks_not_to_be(db):
    for durable, level in ((False, 1), (True, 2)):
        with db.write(durable):
            assert (db.value("PRAGMA synchronous"), db.value("PRAGMA fullfsync")) == (level, 1)


def test_a_snapshot_does_not_see_later_commits_or_hold_them_up(db, ana):
    with db.snapshot():
        assert db.value("SELECT count(*) FROM entries") == 0
        publish(Database(db.path), ana, 1, "Later.")
        assert db.value("SELECT count(*) FROM entries") == 0
    assert db.value("SELECT count(*) FROM entries") == 1


def test_a_program_that_never_lets_go_is_named_as_the_cause(db, ana, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0)
    with closing(sqlite3.connect(db.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(FilmkinError, match="Another program has held"):
            publish(db, ana, 1, "Refused.")
    publish(db, ana, 1, "Saved.")
    assert db.rows("SELECT text FROM entries") == [("Saved.",)]


def test_a_migration_keeps_every_row_and_makes_a_backup_first(db, ana, monkeypatch):
    publish(db, ana, 1, "Still in the log when the backup is made.")
    before, backup = contents(db.path), db.beside(f"format-{FORMAT}.backup")
    become_the_next_release(monkeypatch.setattr)
    migrated = Database(db.path)
    assert (version(db.path), version(backup)) == (FORMAT + 1, FORMAT)
    assert contents(db.path) == contents(backup) == before
    assert migrated.value("SELECT count(*) FROM posters") == 80
    assert migrated.value("PRAGMA foreign_keys") == 1
    assert is_sound(db.path)
    assert is_sound(backup)


def test_a_new_file_needs_no_backup(tmp_path, monkeypatch):
    become_the_next_release(monkeypatch.setattr)
    Database(tmp_path / "new.db")
    assert version(tmp_path / "new.db") == FORMAT + 1
    assert not list(tmp_path.glob("*.backup"))


def failing(db):
    db.execute("DELETE FROM entries")
    raise FilmkinError("It broke.")


def orphaning(db):
    db.execute("DELETE FROM marks")


@pytest.mark.parametrize("step", [failing, orphaning])
def test_a_migration_that_goes_wrong_changes_nothing(db, ana, monkeypatch, step):
    publish(db, ana, 1, "Kept.")
    before = contents(db.path)
    become_the_next_release(monkeypatch.setattr, step)
    with pytest.raises(FilmkinError, match=r"broke|break links"):
        Database(db.path)
    assert (version(db.path), contents(db.path)) == (FORMAT, before)


def test_no_migration_runs_without_its_backup(db, monkeypatch):
    db.beside(f"format-{FORMAT}.backup").mkdir()
    become_the_next_release(monkeypatch.setattr)
    with pytest.raises(FilmkinError, match="backup"):
        Database(db.path)
    assert version(db.path) == FORMAT


def test_a_running_release_stops_writing_once_a_newer_one_has_migrated(db, ana):
    query(db.path, f"PRAGMA user_version = {FORMAT + 1}")
    with pytest.raises(FilmkinError, match="newer Filmkin"):
        publish(db, ana, 1, "In the old format.")
    assert db.rows("SELECT * FROM entries") == []


def test_writes_through_sqlite_utils_are_taken_back_with_their_transaction(db):
    before = db.rows("SELECT id FROM sources")
    with pytest.raises(Cancelled), db.write_tables() as tables:
        tables.table("sources").insert({"kind": "data", "label": "a data set"})
        raise Cancelled
    assert db.rows("SELECT id FROM sources") == before
