"""Many processes on one library."""

from itertools import count, islice, takewhile

from filmkin_core.engine import Engine
from filmkin_core.progress import silent
from filmkin_core.sources.importing import import_paths
from filmkin_core.store.database import Database
from filmkin_core.store.staging import staged
from tests.faults.processes import Child, chat, context
from tests.store.libraries import contents, is_sound, query


def reviewing(tell, path, name, writer, stop):
    conversation = chat(path, name)
    for number in count():
        text = f"Review {number} from window {writer}."
        tell((text, conversation.send(f"/review #{number % 3 + 2} 4 {text}").message))
        if stop.wait(0.05):
            return


def importing(tell, path, folder):
    import_paths(Database(path), [folder])


def building(tell, path):
    Engine(path).build()


def test_eight_review_while_one_imports_and_one_builds(path, fresh_copy, larger_data):
    names, stop = ["ana", "ben", "cas", "dee"], context.Event()
    for name in names[1:]:
        Engine(path).accounts.register(name, "password")
    # Each account has two windows open on the same three films, so their changes meet in one record.
    writers = [Child(reviewing, path, name, writer, stop) for writer, name in enumerate(names * 2)]
    replies = [writer.hear() for writer in writers]
    for job in [Child(importing, path, larger_data), Child(building, path)]:
        job.finish()
    stop.set()
    replies += [reply for writer in writers for reply in writer.finish()]

    assert [message for _, message in replies if not message.startswith("Saved")] == []
    saved = query(path, "SELECT text FROM entries WHERE film > 1")
    assert sorted(text for (text,) in saved) == sorted(text for text, _ in replies)
    import_paths(Database(alone := fresh_copy()), [larger_data])
    assert contents(path)[:3] == contents(alone)[:3]
    assert is_sound(path)


def importing_until(tell, path, stop):
    """Writes as fast as it can, and never waits for anyone. Tells whether it was stopped before its last row."""
    most = 5_000_000

    def rows():
        for number in takewhile(lambda number: number % 1000 or not stop.is_set(), count()):
            if number == 1000:
                tell("writing")
            yield 1, 1, 300, 0, ""

    with staged(Database(path), "data", "long", silent) as staging:
        staging.add_reviews(islice(rows(), most), most)
        tell(stop.is_set())


def test_reviews_do_not_wait_for_the_end_of_an_import(path):
    conversation, stop = chat(path), context.Event()
    conversation.greeting()
    importer = Child(importing_until, path, stop)
    assert importer.hear() == "writing"
    for film in range(2, 7):
        assert conversation.send(f"/review #{film} 4 Between two batches.").message.startswith("Saved")
    stop.set()
    assert importer.finish() == [True]


def starting(tell, path, barrier):
    barrier.wait()
    engine = Engine(path)
    engine.install_starter()
    tell(engine.db.value("SELECT count(*) FROM films"))


def test_first_starts_at_once_make_one_library(tmp_path):
    path, barrier = tmp_path / "new" / "filmkin.db", context.Barrier(4)
    counts = {child.finish()[0] for child in [Child(starting, path, barrier) for _ in range(4)]}
    assert len(counts) == 1
    assert counts.pop() > 1000
    assert query(path, "SELECT count(*) FROM sources WHERE kind = 'starter'") == [(1,)]
