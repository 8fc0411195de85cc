import shutil

import pytest

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.records import Record
from filmkin_core.sources.importing import import_paths
from filmkin_core.store.shelf import Shelf
from tests.store.libraries import data_set, publish


def opened(engine):
    """A new start: its model, and whether it had to build that."""
    steps = []
    started = Engine(engine.db.path, progress=lambda step, done: steps.append(step))
    found = started.model()
    started.db.close()
    return found, bool(steps)


def test_a_model_is_built_once(engine):
    assert not engine.has_model()
    assert [opened(engine)[1] for _ in range(2)] == [True, False]
    assert engine.has_model()


@pytest.mark.parametrize(
    "damage",
    [lambda good: b"", lambda good: good[: len(good) // 2], lambda good: good.replace(b"Picture 7", b"Picture X")],
    ids=["emptied", "cut off", "altered"],
)
def test_a_damaged_model_is_rebuilt(engine, damage):
    titles, file = engine.model().catalogue.titles, engine.db.beside("model")
    file.write_bytes(damage(file.read_bytes()))
    rebuilt, built = opened(engine)
    assert built
    assert rebuilt.catalogue.titles == titles
    assert not opened(engine)[1]


def test_another_releases_model_is_rebuilt(engine, monkeypatch):
    engine.model()
    monkeypatch.setattr("filmkin_core.model.fitted.__version__", "99.0")
    assert opened(engine)[1]


def test_a_data_set_outdates_the_model_unless_it_brings_nothing(engine, tmp_path):
    engine.model()
    import_paths(engine.db, [tmp_path / "data"])
    assert not engine.wants_build(None)
    import_paths(engine.db, [data_set(tmp_path / "data", films=40)])
    assert len(engine.model().catalogue) == 40


def test_an_added_film_joins_without_a_build(engine, ana):
    engine.model()
    conversation = Conversation(engine, ana)
    conversation.send("/add Home Movie")
    extended = conversation.context.model
    assert extended.catalogue.titles[-1] == "Home Movie"
    assert len(extended.clusters.labels) == len(extended.histograms) == 31
    assert not opened(engine)[1] and not engine.wants_build(None)


def test_a_restored_backup_is_not_served_the_later_model(engine, ana, tmp_path):
    engine.db.copy_to(tmp_path / "backup.db")
    conversation = Conversation(engine, ana)
    conversation.send("/add Added after the backup")
    conversation.send("/review 1 4 Published.")
    assert engine.build().catalogue.titles[30:] == ["Added after the backup"]
    engine.db.close()
    shutil.copy(tmp_path / "backup.db", engine.db.path)
    assert opened(engine)[0].catalogue.titles[30:] == []


def test_only_other_peoples_reviews_call_for_a_build(engine, ana, ben):
    assert engine.wants_build(ana)
    engine.build()
    Shelf(engine.db, ben.id).change("private", [1], lambda *_: Record(rating=4.0, seen=True))
    assert not engine.wants_build(ana)
    publish(engine.db, ben, 1, "Tense.")
    assert [engine.wants_build(user) for user in (ana, ben, None)] == [True, False, True]
    Engine(engine.db.path).build()
    assert [engine.wants_build(user) for user in (ana, ben, None)] == [False, False, False]
    Shelf(engine.db, ben.id).undo()
    assert [engine.wants_build(user) for user in (ana, ben)] == [True, False]


def test_in_the_chat_the_old_model_serves_until_the_new_one_is_built(engine, tmp_path):
    engine.builds_in_background = True
    old = engine.model()
    import_paths(engine.db, [data_set(tmp_path / "data", films=40)])
    assert engine.model() is old
    assert engine.wants_build(None)
    Engine(engine.db.path).build()
    assert len(engine.model().catalogue) == 40
    assert not engine.wants_build(None)


def test_a_data_set_that_arrives_during_a_build_is_in_its_model(engine, tmp_path):
    def import_more(step, done):
        if done > 0.5:
            import_paths(Engine(engine.db.path).db, [data_set(tmp_path / "data", films=40)])

    engine.progress = import_more
    assert len(engine.build().catalogue) == 40


def test_a_conversation_survives_its_model_being_emptied(engine):
    engine.model()
    conversation = Conversation(Engine(engine.db.path), None)
    films = conversation.send("westerns").films
    engine.db.beside("model").write_bytes(b"")
    assert conversation.send("westerns").films == films != ()
