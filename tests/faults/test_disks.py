"""Full disks, read-only folders, and files that are damaged or not Filmkin's."""

import os
import random
from contextlib import closing
from functools import partial

import pytest

from filmkin_core.errors import FilmkinError
from filmkin_core.records import Draft, Entry
from filmkin_core.store.database import FORMAT, Database
from filmkin_core.store.driver import sqlite3
from tests.faults.processes import Child, chat, filmkin, limit_files, obey_file_modes
from tests.store.libraries import become_the_next_release, contents, is_sound, query

REVIEW = ("ask", "/review #2 4 Written during the fault.", "--user", "ana")
PAGE = 4096


def assert_refused(outcome, cause):
    *_progress, sentence = outcome.err.splitlines()
    assert (outcome.code, outcome.out) == (1, "")
    assert cause in sentence


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def saving_on_a_full_disk(tell, path):
    conversation = chat(path)
    shelf, draft = conversation.context.shelf, Draft(2, Entry(rating=4.0, text="Long in the writing." * 1000))
    shelf.keep_draft(draft)
    limit_files(0)
    tell(conversation.save_review(draft).message)
    tell(shelf.draft(2) == draft and not shelf.record(2).entries)
    tell(bool(conversation.send("a drama").films))
    limit_files()
    tell(conversation.save_review(draft).message)


def test_a_review_that_a_full_disk_refuses_is_kept_and_saves_once_there_is_room(path):
    refusal, only_the_draft_is_there, still_answers, retry = Child(saving_on_a_full_disk, path).finish()
    assert "is full" in refusal
    assert only_the_draft_is_there
    assert still_answers
    assert retry.startswith("Saved")
    assert query(path, "SELECT length(text) FROM entries WHERE film = 2") == [(20_000,)]


def test_a_database_at_its_greatest_size_says_that_the_disk_is_full(path):
    conversation, before = chat(path), contents(path)
    conversation.context.db.rows("PRAGMA max_page_count = 1")
    assert "is full, so nothing was saved" in conversation.send("/review #2 4 " + "Long. " * 5000).message
    assert contents(path) == before


@pytest.mark.parametrize("room", [0, 100_000, 400_000])
def test_an_import_that_fills_the_disk_changes_nothing(path, larger_data, room):
    before = contents(path)
    assert_refused(filmkin(path, "import", larger_data, under=partial(limit_files, room)), "is full")
    assert contents(path) == before
    assert is_sound(path)
    assert filmkin(path, "import", larger_data).code == 0


def test_a_build_that_fills_the_disk_leaves_the_old_model(path):
    before = files(path.parent)
    room = len(before["filmkin.db.model"]) - 1000
    assert_refused(filmkin(path, "build", under=partial(limit_files, room)), "Cannot save the model")
    assert path.with_name("filmkin.db.model").read_bytes() == before["filmkin.db.model"]
    assert not list(path.parent.glob("*.part"))


def next_release_on_a_full_disk():
    become_the_next_release()
    limit_files(50_000)


def test_a_migration_with_no_room_for_its_backup_does_not_start(path):
    before = path.read_bytes()
    assert_refused(filmkin(path, "ask", "a drama", under=next_release_on_a_full_disk), "is full")
    assert path.read_bytes() == before
    assert not list(path.parent.glob("*backup*"))


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_a_read_only_library_is_left_alone_and_works_again_once_it_is_writable(path, locked):
    before, target = path.read_bytes(), path.parent if locked == "folder" else path
    mode = target.stat().st_mode
    target.chmod(mode & ~0o222)
    refused = filmkin(path, *REVIEW, under=obey_file_modes)
    target.chmod(mode)
    assert_refused(refused, "read-only")
    assert path.read_bytes() == before
    assert filmkin(path, *REVIEW, under=obey_file_modes).out.startswith("Saved")


def test_no_library_can_be_made_in_a_read_only_folder(tmp_path):
    (tmp_path / "locked").mkdir(mode=0o500)
    assert_refused(filmkin(tmp_path / "locked" / "new.db", "build", under=obey_file_modes), "Permission denied")


def test_a_review_is_saved_despite_a_damaged_model(path):
    path.with_name("filmkin.db.model").write_bytes(random.Random(0).randbytes(5000))
    assert filmkin(path, *REVIEW).out.startswith("Saved")


def overwrite(path, place, content):
    with path.open("r+b") as file:
        file.seek(place)
        file.write(content)


def damage_table(name, path):
    [(page,)] = query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    overwrite(path, (page - 1) * PAGE, random.Random(0).randbytes(PAGE))


def replace_bytes(old, new, path):
    path.write_bytes(path.read_bytes().replace(old, new))


def made_by_another_program(script, path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


UNUSABLE = {
    "cut off": (lambda path: os.truncate(path, 5 * PAGE), "is damaged"),
    "header lost": (lambda path: overwrite(path, 0, bytes(100)), "badly damaged"),
    "header altered": (lambda path: overwrite(path, 47, b"\x77"), "is damaged"),
    "schema altered": (
        partial(replace_bytes, b"CREATE TABLE marks", b"CREATE \xff\xff\xff\xff\xff marks"),
        "is damaged",
    ),
    "page lost": (partial(damage_table, "entries"), "is damaged"),
    "text altered": (partial(replace_bytes, b"before the fault", b"before\xffthe fault"), "is damaged"),
    "newer": (lambda path: query(path, f"PRAGMA user_version = {FORMAT + 1}"), "newer Filmkin"),
    "another program's": (partial(made_by_another_program, "CREATE TABLE films (title)"), "not a Filmkin"),
    "another's, with no table yet": (partial(made_by_another_program, "PRAGMA user_version = 1"), "not a Filmkin"),
    "text": (lambda path: path.write_text("My notes on films.\n"), "not a Filmkin"),
    "one byte": (lambda path: path.write_text("x"), "not a Filmkin"),
}


@pytest.mark.parametrize("kind", UNUSABLE)
def test_an_unusable_file_gets_a_sentence_and_is_not_written_to(path, kind):
    spoil, cause = UNUSABLE[kind]
    spoil(path)
    path.chmod(0o644)
    before = files(path.parent)
    assert_refused(filmkin(path, *REVIEW), cause)
    assert before.items() <= files(path.parent).items()
    assert path.stat().st_mode & 0o777 == 0o644


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_only_a_regular_file_can_be_the_library(tmp_path, make):
    make(tmp_path / "other", 0o750)
    assert_refused(filmkin(tmp_path / "other", "build"), "a folder or a device")
    assert [(each.name, each.stat().st_mode & 0o100) for each in tmp_path.iterdir()] == [("other", 0o100)]


def test_a_build_names_damage_that_sqlite_read_past(path):
    overwrite(path, path.read_bytes().index(b"Picture 30") - 30, bytes(40))
    assert_refused(filmkin(path, "build"), "is damaged")


def test_a_damaged_library_does_not_replace_its_good_backup(path, tmp_path):
    backup = tmp_path / "backup.db"
    assert filmkin(path, "backup", backup).code == 0
    good = backup.read_bytes()
    damage_table("review_rows", path)
    with pytest.raises(FilmkinError, match=f"{path.name} is damaged"):
        Database(path).copy_to(backup)
    assert backup.read_bytes() == good
