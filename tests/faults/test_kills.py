"""SIGKILL at random moments. FILMKIN_KILLS says how many in all; the full count is 200."""

from functools import partial
from itertools import count

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.model.fitted import Model
from filmkin_core.sources.importing import import_paths
from filmkin_core.store.database import FORMAT, Database
from tests.faults.processes import chat, filmkin, kills, run_whole
from tests.store.libraries import become_the_next_release, contents, history, is_sound, query


def assert_it_starts_and_saves(path):
    engine = Engine(path)
    conversation = Conversation(engine, engine.accounts.find("ana") or engine.accounts.register("ana", "password"))
    assert conversation.send("a drama").films
    assert conversation.send("/review 1 3 After the kill.").message.startswith("Saved")
    engine.db.close()
    assert is_sound(path)


def review_text(number):
    return f"Review {number}." + " Tense and bleak." * (number % 5 * 1000)


def reviewing(tell, path):
    conversation = chat(path)
    conversation.greeting()
    tell("begun")
    for number in range(25):
        assert conversation.send(f"/review #{number + 2} 4 {review_text(number)}").message.startswith("Saved")
        tell(number)
    tell("ended")


def test_killed_while_saving_reviews(fresh_copy):
    for path, confirmed in kills(fresh_copy, reviewing, run_whole(fresh_copy(), reviewing)):
        assert is_sound(path)
        saved = [text for (text,) in query(path, "SELECT text FROM entries WHERE film > 1 ORDER BY film")]
        assert saved == [review_text(number) for number in range(len(saved))]
        assert len(saved) - len(confirmed) in (0, 1)
        for table in ("marks", "changes"):
            assert query(path, f"SELECT count(*) FROM {table}") == [(len(saved) + 1,)]
        assert_it_starts_and_saves(path)


def importing(paths, user, tell, path):
    """It counts as begun at its first write, since until then it has only read files."""
    db, calls = Database(path), count()

    def progress(step, done):
        if (step == "Saving your films" or db.rows("SELECT 1 FROM sources WHERE NOT done")) and not next(calls):
            tell("begun")

    import_paths(db, paths, user and Engine(path).accounts.named(user).id, progress)
    tell("ended")
    db.close()


def assert_imports_are_whole(fresh_copy, paths, user=None):
    work = partial(importing, paths, user)
    before = contents(whole := fresh_copy())
    seconds = run_whole(whole, work)
    after = contents(whole)
    assert before != after
    for path, _ in kills(fresh_copy, work, seconds):
        assert is_sound(path)
        assert contents(path) in (before, after)
        assert filmkin(path, "ask", "a drama").code == 0
        assert filmkin(path, "import", *paths, *(["--user", user] if user else [])).code == 0
        assert contents(path) == after
        assert query(path, "SELECT count(*) FROM review_rows") == query(whole, "SELECT count(*) FROM review_rows")
        assert is_sound(path)


def test_killed_while_importing_a_data_set(fresh_copy, larger_data):
    assert_imports_are_whole(fresh_copy, [larger_data])


def test_killed_while_importing_a_history_with_its_films(fresh_copy, tmp_path):
    export = history(tmp_path / "history", [f"Rarity {number}" for number in range(600)])
    assert_imports_are_whole(fresh_copy, [export], "ana")


def building(tell, path):
    engine = Engine(path)
    tell("begun")
    for _ in range(3):
        engine.build()
    tell("ended")


def test_killed_while_building(fresh_copy, original):
    before = contents(original)
    for path, _ in kills(fresh_copy, building, run_whole(fresh_copy(), building)):
        assert contents(path) == before
        assert Model.load(Database(path)) is not None
        assert filmkin(path, "build").code == 0
        assert not list(path.parent.glob("*.part"))
        assert_it_starts_and_saves(path)


def migrating(tell, path):
    become_the_next_release()
    tell("begun")
    Database(path).close()
    tell("ended")


def test_killed_while_migrating(fresh_copy, original):
    before = contents(original)
    for path, _ in kills(fresh_copy, migrating, run_whole(fresh_copy(), migrating)):
        backup = path.with_name(f"{path.name}.format-{FORMAT}.backup")
        migrated = query(path, "PRAGMA user_version") == [(FORMAT + 1,)]
        assert is_sound(path)
        assert bool(query(path, "SELECT 1 FROM sqlite_master WHERE name = 'posters'")) == migrated
        assert backup.exists() or not migrated
        reply = filmkin(path, "ask", "a drama", under=become_the_next_release)
        assert reply.code == 0
        assert contents(path) == contents(backup) == before
        assert query(backup, "PRAGMA user_version") == [(FORMAT,)]
        assert not list(path.parent.glob("*.part"))


def starting(tell, path):
    tell("begun")
    Engine(path).install_starter()
    tell("ended")


def test_killed_on_the_first_start(tmp_path):
    numbers = count()

    def nothing_yet():
        (folder := tmp_path / str(next(numbers))).mkdir()
        return folder / "filmkin.db"

    seconds = run_whole(whole := nothing_yet(), starting)
    for path, _ in kills(nothing_yet, starting, seconds):
        run_whole(path, starting)
        assert contents(path) == contents(whole)
        assert is_sound(path)
