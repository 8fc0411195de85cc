"""From the starter to a real library, through the command line and the chat."""

import os
import time
from dataclasses import replace
from pathlib import Path

import pytest

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.errors import Cancelled, FilmkinError
from filmkin_core.jobs import Job, JobProcess
from filmkin_core.progress import silent
from filmkin_core.sources.fetching.data_sets import DATA_SETS
from filmkin_core.sources.fetching.pipeline import fetch
from filmkin_core.store.causes import StorageError
from filmkin_core.store.editions import fetch_dates
from filmkin_core.text.phrases import today
from filmkin_tui.cli import run
from tests.fetching.data_sets import MOVIELENS, stock, stock_pages
from tests.fetching.server import answers, drops, stalls

SAMPLES = Path(os.environ.get("FILMKIN_SAMPLES", "samples"))
QUICK = {"imdb-pages", "movielens", "rotten-tomatoes"}
CRITICS = "rotten-tomatoes-movies-and-critic-reviews-dataset"
LIST = "Letterboxd list export v7\nDate,Name,Tags,URL,Description\n2024-01-01,Cold,,,\n\n"
LIST += "Position,Name,Year,URL,Description\n1,Alien,1979,,\n2,Heat,1995,,\n"


@pytest.fixture
def stocked(mirror, monkeypatch):
    stock(mirror)
    stock_pages(mirror, monkeypatch)
    return mirror


@pytest.fixture
def db(tmp_path):
    """An empty library at FILMKIN_DB."""
    return Engine(tmp_path / "filmkin.db", starter=False).db


def titles(db):
    return {title for (title,) in db.rows("SELECT title FROM films")}


def test_quick_then_full_then_refresh_fetch_only_what_they_must(db, stocked, capsys):
    assert run(["fetch", "QUICK"]) == 0
    out, err = capsys.readouterr()
    assert "non-commercial" in err
    assert out.startswith("imdb-pages is in. Films: 3 added.")
    assert fetch_dates(db) == dict.fromkeys(QUICK, today())
    assert not db.beside("downloads").exists()
    for names, files in (["quick"], 0), (["full"], 6), (["full"], 0), (["refresh"], 5):
        stocked.asked.clear()
        assert run(["fetch", *names]) == 0
        assert len(stocked.asked) == files
    assert "Information courtesy of IMDb" in capsys.readouterr().out
    assert titles(db) == {"Alien", "Heat", "The Ninth Ferry", "Quiet Orchard", "Latecomer"}
    assert run(["library"]) == 0
    status = " ".join(capsys.readouterr().out.split())
    for fact in "5 films", "1 from 2026", "Newest review 2020-10-29", f"imdb fetched {today()}", "/fetch refresh":
        assert fact in status


@pytest.mark.parametrize(("rows", "fetched"), [(5, QUICK - {"movielens"}), (50, QUICK)])
def test_a_set_imported_by_hand_is_fetched_only_if_that_was_a_part(db, stocked, tmp_path, monkeypatch, rows, fetched):
    monkeypatch.setitem(DATA_SETS, "movielens", replace(DATA_SETS["movielens"], rows=rows))
    (folder := tmp_path / "by hand").mkdir()
    for name, content in MOVIELENS.items():
        (folder / name).write_bytes(content)
    assert run(["import", str(folder)]) == 0
    assert {each.name for each in fetch(db, ["quick"])} == fetched


def test_the_films_come_first_and_count_while_the_rest_download(db, stocked):
    stocked.faults[CRITICS] = [stalls(after=50)]
    outcomes = fetch(db, ["quick"])
    assert next(outcomes).name == "imdb-pages"
    assert "The Ninth Ferry" in titles(db)
    assert all(each.name.startswith("merged") for each in stocked.asked[:2])
    assert next(outcomes).name == "movielens"
    stocked.released.set()
    assert [(each.name, each.failed) for each in outcomes] == [("rotten-tomatoes", False)]


def test_a_source_that_fails_costs_only_itself(db, stocked, capsys):
    def after_the_other_year(handler):
        while not (db.beside("downloads") / "imdb-pages" / "merged_movies_data_1979.csv").exists():
            time.sleep(0.01)
        handler.answer(200, b"Title,Year\n")

    stocked.faults["merged_movies_data_1995.csv"] = [after_the_other_year]
    stocked.faults["ml-latest-small.zip"] = [answers(404)]
    assert run(["fetch", "quick"]) == 1
    err = capsys.readouterr().err
    assert "Cannot fetch imdb-pages: the server sent a wrong file for merged_movies_data_1995.csv" in err
    assert "https://github.com/RaedAddala/Scraping-IMDB/tree/" in err
    assert "`filmkin import`" in err
    assert set(fetch_dates(db)) == {"movielens", "rotten-tomatoes"}
    assert run(["fetch", "quick"]) == 0
    assert set(fetch_dates(db)) == QUICK
    assert stocked.times_asked("merged_movies_data_1979.csv") == 1


def test_files_that_cannot_be_read_are_not_kept(db, stocked):
    stocked.put_zip("movielens", {"links.csv": "nothing,of\nany,use\n"})
    [outcome] = fetch(db, ["movielens"])
    assert outcome.failed
    stocked.put_zip("movielens", MOVIELENS)
    assert not db.beside("downloads").exists()
    [outcome] = fetch(db, ["movielens"])
    assert not outcome.failed


@pytest.mark.parametrize("trouble", [Cancelled(), StorageError("The disk is full.")])
def test_files_are_kept_until_they_are_imported(db, stocked, trouble):
    def progress(step, done):
        if step.startswith("Importing"):
            raise trouble

    try:
        assert [each.failed for each in fetch(db, ["movielens"], progress)] == [True]
    except Cancelled:
        assert isinstance(trouble, Cancelled)
    assert not titles(db)
    assert [each.failed for each in fetch(db, ["resume"])] == [False]
    assert len(stocked.asked) == 1


def test_a_killed_fetch_is_offered_again_and_goes_on_where_it_was(starter_path, stocked):
    engine, job = Engine(starter_path), JobProcess(Job("fetch", {"names": ["movielens"]}), starter_path)
    large = MOVIELENS | {"README": os.urandom(2**17)}
    stocked.put_zip("movielens", large)
    stocked.faults["ml-latest-small.zip"] = [stalls(after=2**16)]
    with pytest.raises(FilmkinError, match="stopped from outside"):
        job.wait(lambda step, done: step.startswith("Downloading") and done > 0.4 and job._child.kill())
    conversation = Conversation(engine, engine.accounts.register("ana", "secret"))
    [offer] = conversation.greeting().blocks[-1].offers
    assert "movielens" in offer.hint
    assert not conversation.send(offer.message).job.run(engine).failed
    assert stocked.asked[-1].range
    assert "Quiet Orchard" in titles(engine.db)


def test_the_chat_states_size_and_terms_and_waits_for_a_yes(starter_path, stocked):
    conversation = Conversation(Engine(starter_path), None)
    assert "model-written" in conversation.send("/library").message
    reply = conversation.send("/fetch full")
    assert (reply.job, reply.message) == (None, "This downloads about 1.9 GB, on these terms:")
    assert "no licence" in dict(reply.blocks[0].rows)["imdb-reviews"]
    assert conversation.send(reply.offers[0].message).job
    assert conversation.send("/fetch yes").job is None
    assert "choose from quick, full" in conversation.send("/fetch netflix yes").message
    assert not stocked.asked


def test_an_answer_that_lacks_facts_points_to_the_library_that_has_them(db, stocked):
    list(fetch(db, ["movielens"]))
    conversation = Conversation(Engine(db.path), None)
    reply = conversation.send("korean thrillers")
    assert "/fetch quick" in " ".join([reply.message, *reply.notes])
    list(fetch(db, ["quick"]))
    assert [film.title for film in conversation.send("korean thrillers").films] == ["The Ninth Ferry"]


def carried_over(path):
    """Uses the starter, fetches everything, and checks that it is all still on the one Heat and the one Alien."""
    engine = Engine(path)
    ana = Conversation(engine, engine.accounts.register("ana", "secret"))
    (listed := path.with_name("cold.csv")).write_text(LIST)
    ana.send(f"/import {listed}").job.run(engine)
    for message in "/review heat 1995 4.5 A patient duel.", "/watchlist alien 1979", "/rate jaws 3":
        assert not ana.send(message).error
    before = ana.context.shelf.records()
    assert [bool(record.lists) for record in before.values()].count(True) == 2
    outcomes = list(fetch(engine.db, ["full"], silent))
    assert [each.lines for each in outcomes if each.failed] == []
    assert ana.context.shelf.records() == before
    for title, year, imdb in ("Heat", 1995, "tt0113277"), ("Alien", 1979, "tt0078748"):
        [(film,)] = engine.db.rows("SELECT id FROM films WHERE title = ? AND year = ?", [title, year])
        assert film in before
        assert engine.db.value("SELECT film FROM film_ids WHERE scheme = 'imdb' AND value = ?", [imdb]) == film
    return engine.db


def test_what_was_done_on_the_starter_carries_over(starter_path, stocked):
    carried_over(starter_path)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="FILMKIN_SAMPLES names no folder of the real files")
def test_the_real_files_come_through_a_bad_connection(starter_path, mirror):
    mirror.put_samples(SAMPLES)
    mirror.faults["merged_movies_data_1950.csv"] = [answers(429, Retry_After=0), drops(1000)]
    mirror.faults["ml-latest-small.zip"] = [answers(200, b"<html>")]
    mirror.faults["title.basics.tsv.gz"] = [drops(1000), answers(503)]
    assert carried_over(starter_path).value("SELECT count(*) FROM films") > 63_000
