import os
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from filmkin_core.engine import Engine
from filmkin_core.errors import FilmkinError, explain
from filmkin_core.records import Draft, Entry
from filmkin_core.sources.importing import import_paths
from filmkin_core.store import accounts
from filmkin_core.store.database import Database
from filmkin_core.store.shelf import Shelf
from tests.store.libraries import (
    become_the_next_release,
    contents,
    data_set,
    files_holding,
    history,
    is_sound,
    publish,
    write_table,
)

PASSWORD = "ana's password"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1e9, time=lambda: clock.now)
    monkeypatch.setattr(accounts, "time", clock)
    return clock


def restarted(engine):
    return Engine(engine.db.path).accounts


def refusal(accounts, password, name="ana"):
    with pytest.raises(FilmkinError) as error:
        accounts.sign_in(name, password)
    return str(error.value)


def test_an_account_outlives_a_restart_and_its_password_is_in_no_file(engine, ana):
    assert restarted(engine).sign_in("Ana", PASSWORD) == ana
    assert engine.db.value("SELECT password_hash FROM accounts").startswith("$argon2id$")
    assert files_holding(engine.db.path.parent, PASSWORD) == []


@pytest.mark.parametrize(("name", "same"), [("Zoë", " ZOE\u0308 "), ("Straße", "STRASSE"), ("ana", "ＡＮＡ")])
def test_names_are_one_whatever_their_case_or_encoding(engine, name, same):
    user = engine.accounts.register(name, "caf\xe9")
    assert engine.accounts.sign_in(same, "cafe\u0301") == user
    assert user.name == name
    with pytest.raises(FilmkinError, match="is taken"):
        engine.accounts.register(same, "other")


@pytest.mark.parametrize(
    ("name", "password"), [("", "x"), ("  ", "x"), ("a" * 41, "x"), ("a\x1b[2J", "x"), ("a", ""), ("a", "x" * 1001)]
)
def test_a_bad_name_or_password_makes_no_account(engine, name, password):
    with pytest.raises(FilmkinError, match="needs 1 to"):
        engine.accounts.register(name, password)
    assert not engine.accounts.exist()


@given(st.text(st.characters(), max_size=8) | st.sampled_from(["'; DROP TABLE people; --", "%", "\ud800"]), st.text())
def test_any_text_is_refused_or_kept_as_it_is(engine, name, password):
    try:
        user = engine.accounts.register(name, password)
    except FilmkinError:
        assert engine.accounts.find(name) is None
        return
    assert user.name == name.strip()
    assert engine.accounts.sign_in(name, password) == user
    engine.accounts.remove(user)


def test_wrong_passwords_are_slowed_across_restarts(engine, ana, ben, clock):
    assert [refusal(restarted(engine), "guess") for _ in range(3)] == ["That password is wrong."] * 3
    for wait in (2, 4, 8, 16, 32, 64, 128, 256, 300, 300):
        assert f"try again in {wait} s" in refusal(restarted(engine), PASSWORD)
        clock.now += wait
        assert refusal(engine.accounts, "guess") == "That password is wrong."
    assert engine.accounts.sign_in("ben", "ben's password") == ben
    clock.now += 300
    assert engine.accounts.sign_in("ana", PASSWORD) == ana
    assert [refusal(engine.accounts, "guess") for _ in range(3)] == ["That password is wrong."] * 3


def test_a_clock_that_was_set_back_locks_nobody_out(engine, ana, clock):
    for _ in range(3):
        refusal(engine.accounts, "guess")
    clock.now -= 86_400
    assert engine.accounts.sign_in("ana", PASSWORD) == ana


@pytest.fixture
def all_at_once(monkeypatch):
    """Makes ten calls, which are all at their password check before any goes on."""
    barrier, hasher = threading.Barrier(10, timeout=60), accounts._hasher

    def verify(*arguments):
        barrier.wait()
        return hasher.verify(*arguments)

    def run(call):
        with monkeypatch.context() as patch, ThreadPoolExecutor(10) as pool:
            patch.setattr(accounts, "_hasher", SimpleNamespace(verify=verify))
            return list(pool.map(lambda _: call(), range(10)))

    return run


def test_guesses_made_at_once_get_three_answers(engine, ana, clock, all_at_once):
    answers = all_at_once(lambda: refusal(restarted(engine), "guess"))
    assert answers.count("That password is wrong.") == 3


def test_right_passwords_given_at_once_all_work(engine, ana, all_at_once):
    assert all_at_once(lambda: restarted(engine).sign_in("ana", PASSWORD)) == [ana] * 10


@pytest.mark.parametrize("damaged", ["", "$argon2id$v=19$m="])
def test_a_damaged_hash_lets_nobody_in(engine, ana, damaged):
    engine.db.rows("UPDATE accounts SET password_hash = ?", [damaged])
    assert "hash is damaged" in refusal(engine.accounts, PASSWORD)


def test_one_sign_in_is_remembered_until_signing_out(engine, ana, ben):
    assert engine.accounts.remembered() is None
    engine.accounts.remember(ana)
    assert restarted(engine).remembered() == ana
    old_token = engine.db.beside("signin").read_bytes()
    engine.accounts.remember(ben)
    assert restarted(engine).remembered() == ben
    engine.accounts.forget()
    assert restarted(engine).remembered() is None
    for token in (old_token, b""):
        engine.db.beside("signin").write_bytes(token)
        assert restarted(engine).remembered() is None


def test_a_new_password_ends_the_old_one_and_the_remembered_sign_in(engine, ana):
    engine.accounts.remember(ana)
    engine.accounts.change_password(ana, "new")
    assert engine.accounts.remembered() is None
    assert "wrong" in refusal(engine.accounts, PASSWORD)
    assert engine.accounts.sign_in("ana", "new") == ana


def test_an_imported_reviewer_is_nobodys_account(engine, tmp_path):
    imported = contents(engine.db.path)[2]
    assert "no account" in refusal(engine.accounts, "", name="r1")
    user = engine.accounts.register("r1", "x")
    assert Shelf(engine.db, user.id).records() == {}
    engine.remove_account(user)
    assert contents(engine.db.path)[2] == imported


def test_an_import_puts_no_words_in_an_accounts_mouth(engine, ana, tmp_path):
    write_table(tmp_path / "data" / "reviews.csv", "user,movie_id,rating,date,text", [("Ana", "m1", 1, "", "Awful.")])
    import_paths(engine.db, [tmp_path / "data"])
    assert engine.db.value("SELECT person FROM reviews WHERE text = 'Awful.'") not in (None, ana.id)
    assert Shelf(engine.db, ana.id).records() == {}


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX's")
def test_every_file_is_its_owners_alone(tmp_path, monkeypatch, request):
    umask = os.umask(0)
    request.addfinalizer(lambda: os.umask(umask))
    engine = Engine(tmp_path / "new" / "filmkin.db", starter=False)
    import_paths(engine.db, [data_set(tmp_path / "data")])
    engine.accounts.remember(engine.accounts.register("ana", "x"))
    engine.build()
    explain(ValueError(), engine.db.path)
    become_the_next_release(monkeypatch.setattr)
    Database(engine.db.path)
    files = list(engine.db.path.parent.iterdir())
    assert {".db", ".db-wal", ".db-shm", ".model", ".signin", ".log", ".backup"} <= {file.suffix for file in files}
    assert {file.stat().st_mode & 0o777 for file in files} == {0o600}
    assert engine.db.path.parent.stat().st_mode & 0o777 == 0o700


def test_the_log_holds_nothing_that_was_typed(db):
    try:
        int(PASSWORD)
    except ValueError as error:
        assert str(db.beside("log")) in explain(error, db.path)
    assert "ValueError" in db.beside("log").read_text()
    assert PASSWORD not in db.beside("log").read_text()


def test_deleting_an_account_leaves_its_words_in_no_file(engine, ben, tmp_path, monkeypatch):
    db, folder = engine.db, engine.db.path.parent
    user = engine.accounts.register("Quokka", "x")
    engine.accounts.remember(user)
    import_paths(db, [history(tmp_path / "history", ["A Quokka at Home"])], user.id)
    Shelf(db, user.id).keep_draft(Draft(3, Entry(text="quokka draft")))
    publish(db, ben, 1, "Wombat stays.")
    publish(db, user, 1, "quokka " * 5000)
    engine.build()
    db.beside("model.part").write_bytes(db.beside("model").read_bytes())  # as a killed build leaves it
    db.copy_to(db.beside("format-1.backup"))
    assert {"filmkin.db.model", "filmkin.db.format-1.backup"} <= set(files_holding(folder, "uokka"))
    become_the_next_release(monkeypatch.setattr, step=lambda db: None)

    Engine(db.path).remove_account(user)
    assert files_holding(folder, "uokka") == []
    assert engine.accounts.remembered() is None
    assert Shelf(db, ben.id).record(1).reviews[0].text == "Wombat stays."
    assert "quokka" not in engine.model().vocabulary.spellings
    assert is_sound(db.path)


@pytest.mark.parametrize("seed", range(3))
def test_deleting_an_account_erases_what_its_rows_left_on_other_pages(engine, ben, seed):
    chance, db, user = random.Random(seed), engine.db, engine.accounts.register("quokka", "x")
    with db.write():
        for _ in range(300):
            writer, film = chance.choice([user, ben]), chance.randint(1, 30)
            text = f"{writer.name} " * chance.choice([3, 10, 40, 100])
            publish(db, writer, film, text)
            Shelf(db, writer.id).keep_prompt(text)
    kept = Shelf(db, ben.id).records(), Shelf(db, ben.id).prompts()
    engine.remove_account(user)
    assert files_holding(db.path.parent, "quokka") == []
    assert (Shelf(db, ben.id).records(), Shelf(db, ben.id).prompts()) == kept
    assert is_sound(db.path)


def test_a_build_under_way_does_not_bring_a_deleted_accounts_words_back(engine, ana):
    publish(engine.db, ana, 1, "quokka")

    def delete_once_it_has_read(step, done):
        if done > 0.5 and engine.accounts.find("ana"):
            Engine(engine.db.path).remove_account(ana)

    engine.progress = delete_once_it_has_read
    engine.build()
    assert files_holding(engine.db.path.parent, "quokka") == []


def test_a_deleted_accounts_name_can_be_taken_but_nothing_comes_with_it(engine, ana):
    shelf = Shelf(engine.db, ana.id)
    publish(engine.db, ana, 1, "Mine.")
    engine.remove_account(ana)
    heir = engine.accounts.register("Ana", "x")
    assert Shelf(engine.db, heir.id).records() == {}
    for write in (
        lambda: publish(engine.db, ana, 1, "From a window left open."),
        lambda: shelf.keep_draft(Draft(1, Entry(text="x"))),
        lambda: shelf.keep_prompt("x"),
    ):
        with pytest.raises(FilmkinError, match="has been deleted"):
            write()
