"""Each film's text is encoded once, and stays with its film."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.errors import Cancelled
from filmkin_core.language_model import NETWORK_FILE
from filmkin_core.model import embeddings
from filmkin_core.retrieval.encoder import film_text
from filmkin_core.retrieval.meaning import quantised
from filmkin_core.sources.importing import import_paths
from filmkin_core.store.films import public_films
from filmkin_tui.cli import run
from tests.store.libraries import data_set, write_table


def kept(engine):
    """What a new start finds in the file, without encoding."""
    started = Engine(engine.db.path)
    started.builds_in_background = True
    meaning = started.meaning(started.model())
    started.db.close()
    return meaning and meaning.plots


def assert_complete(engine, fake):
    expected = [fake.vector(film_text(film)) for film in public_films(engine.db)]
    np.testing.assert_array_equal(kept(engine).vectors, quantised(np.array(expected)))


def test_without_a_language_model_there_is_no_meaning_and_no_work(engine, unset):
    assert engine.meaning(engine.model()) is None
    assert (engine.encode(), engine.wants_encoding()) == (0, False)
    assert Conversation(engine, None).send("westerns").films


@settings(max_examples=5)
@given(st.lists(st.dictionaries(st.integers(1, 12), st.sampled_from("abc"), min_size=2), min_size=2, max_size=3))
def test_a_build_encodes_just_the_texts_that_the_last_one_lacked(tmp_path_factory, fake, imports):
    folder, before = tmp_path_factory.mktemp("library"), set()
    engine = Engine(folder / "filmkin.db", starter=False)
    for overviews in imports:
        rows = [(f"m{n}", f"Picture {n}", 1950 + 5 * n, overview) for n, overview in overviews.items()]
        import_paths(engine.db, [write_table(folder / "movies.csv", "movie_id,title,year,overview", rows)])
        fake.texts.clear()
        engine.encode()
        now = set(map(film_text, public_films(engine.db)))
        assert sorted(fake.texts) == sorted(now - before)
        assert_complete(engine, fake)
        assert not engine.wants_encoding()
        before = now


def test_a_stopped_encoding_keeps_the_best_known_films_and_goes_on_from_there(engine, fake, monkeypatch):
    def stop_at_a_third(step, done):
        if done > 0.3:
            raise Cancelled

    monkeypatch.setattr(embeddings, "_BATCH", 5)
    popularity = engine.model().catalogue.popularity
    with pytest.raises(Cancelled):
        Engine(engine.db.path, progress=stop_at_a_third).encode()
    encoded = kept(engine).encoded
    assert encoded.sum() == 10
    assert popularity[encoded].min() >= popularity[~encoded].max()
    assert engine.encode() == 20
    assert len(fake.texts) == 30
    assert_complete(engine, fake)


def test_batches_can_be_used_as_they_are_saved(engine, fake, monkeypatch):
    monkeypatch.setattr(embeddings, "_BATCH", 10)
    monkeypatch.setattr(embeddings, "_FIRST_SAVE", 0)
    engine.builds_in_background, seen = True, []
    model = engine.model()
    Engine(engine.db.path, progress=lambda *_: seen.append(engine.meaning(model))).encode()
    assert [meaning and meaning.plots.encoded.sum() for meaning in seen] == [None, 10, 20]


def test_an_encoding_gives_way_when_a_data_set_comes_in(engine, fake, tmp_path, monkeypatch):
    monkeypatch.setattr(embeddings, "_BATCH", 10)
    engine.model()

    def import_more(step, done):
        if done:
            import_paths(engine.db, [data_set(tmp_path / "data", films=40)])

    assert Engine(engine.db.path, progress=import_more).encode() == 10
    assert engine.encode() == 30
    assert_complete(engine, fake)


def test_two_at_once_share_the_work(engine, fake):
    engine.model()
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda _: Engine(engine.db.path).encode(), range(2))) == [0, 30]
    assert_complete(engine, fake)


@pytest.mark.parametrize(
    "damage",
    [lambda good: b"", lambda good: good[:5000], lambda good: good[:5000] + bytes(50) + good[5050:]],
    ids=["emptied", "cut off", "altered"],
)
def test_a_damaged_file_is_encoded_again(engine, fake, damage):
    engine.encode()
    file = engine.db.beside("embeddings")
    file.write_bytes(damage(file.read_bytes()))
    assert engine.encode() == 30
    assert_complete(engine, fake)


def test_another_language_model_encodes_afresh(engine, fake):
    engine.encode()
    (fake.folder / NETWORK_FILE).write_text("not a real brain")
    assert kept(engine) is None
    assert engine.encode() == 30


def test_no_personal_film_is_encoded_even_when_it_is_published(engine, fake):
    ana = engine.accounts.register("ana", "secret")
    conversation = Conversation(engine, ana)
    for message in ("/add Private Reel", "/add Shown Reel", "/review 1 4 Published."):
        assert not conversation.send(message).error
    assert engine.build().catalogue.titles[30:] == ["Shown Reel"]
    assert engine.encode() == 30
    assert not engine.wants_encoding()
    assert not any("Reel" in text for text in fake.texts)
    assert not kept(engine).vectors[30:].any()
    engine.remove_account(ana)
    assert engine.encode() == 0
    assert_complete(engine, fake)


def test_a_message_is_encoded_once_for_all_its_pages(engine, fake):
    meaning = engine.meaning(engine.model())
    for _ in range(2):
        np.testing.assert_array_equal(meaning.encode("a heist"), fake.vector("a heist"))
    assert fake.texts.count("a heist") == 1


def test_ask_encodes_a_small_library(engine, fake, capsys):
    assert run(["ask", "westerns"]) == 0
    assert "filmkin build" not in capsys.readouterr().err
    assert_complete(engine, fake)


def test_ask_leaves_a_large_library_to_build(engine, fake, capsys, monkeypatch):
    monkeypatch.setattr("filmkin_core.engine._FEW_FILMS", 29)
    assert run(["ask", "westerns"]) == 0
    out, err = capsys.readouterr()
    assert "Picture" in out
    assert "30 plots are not read" in err
    assert kept(engine) is None
    assert run(["build"]) == 0
    assert "plots of 30 films" in capsys.readouterr().out
    assert_complete(engine, fake)
