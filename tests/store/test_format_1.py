"""The first release wrote format_1.db and format_1.json, from a few model-written rows. Each must open whole."""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest

from filmkin_core.catalogue import Film
from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.records import Draft, Entry, Record
from filmkin_core.sources.exporting import export
from filmkin_core.sources.importing import import_paths
from filmkin_core.sources.matching.doubts import correct_match, doubtful_matches
from filmkin_core.sources.undoing import undo_import
from filmkin_core.store import reviews
from filmkin_core.store.driver import sqlite3
from filmkin_core.store.films import movie_ids
from filmkin_core.store.people import lookup
from filmkin_core.store.shelf import Shelf
from tests.sources.library import all_films
from tests.store.libraries import is_sound, query

REVIEW = Entry("2024-05-06", 4.5, "The cat lives. 🐈\nSecond line.", ("cinema", "with friends"), True, True, True)
RECORDS = {
    1: Record(4.5, "2024-05-06", seen=True, liked=True, entries=(Entry(), REVIEW)),
    3: Record(watchlist=True, listed_on="2024-06-07"),
    6: Record(3.0, "2024-02-03", seen=True, added=True),
    7: Record(2.5, "2024-02-03", seen=True, added=True),
    8: Record(hidden=True),
}


@pytest.fixture
def path(tmp_path):
    return shutil.copy(Path(__file__).with_name("format_1.db"), tmp_path / "filmkin.db")


@pytest.fixture
def engine(path):
    return Engine(path)


@pytest.fixture
def shelf(engine):
    return Shelf(engine.db, engine.accounts.named("zoë").id)


def test_the_first_formats_schema_has_not_changed(path):
    """A change of schema is a new migration. Libraries in use will not run format_1.sql again."""
    schema = "SELECT name, sql FROM sqlite_master WHERE tbl_name != '_sqlite_migrations' ORDER BY name"
    with closing(sqlite3.connect(":memory:")) as fresh:
        fresh.executescript(files("filmkin_core.store").joinpath("format_1.sql").read_text("utf-8"))
        assert fresh.execute(schema).fetchall() == query(path, schema)
    assert query(path, "PRAGMA user_version") == [(1,)]


def test_its_films_are_there(db):
    films = all_films(db)
    assert [film.label for film in films] == [
        *("Alien (1979)", "Amélie (2001)", "Heat (1995)", "Solaris (1972)", "Solaris (2002)"),
        *("Solaris", "A Private Film (1999)", "Home Movie (2023)"),
    ]
    assert films[0] == Film(
        *(1, "Alien", "", 1979, "Horror|Sci-Fi", "Ridley Scott", "Dan O'Bannon", "Sigourney Weaver|Tom Skerritt"),
        *("space|monster", "United Kingdom|United States", "English", 117, 1000, 4.25),
        "A crew answers a signal and brings something aboard.",
    )
    assert films[1].original_title == "Le Fabuleux Destin d'Amélie Poulain"
    assert films[2].runtime == 170  # from a second import
    assert movie_ids(db, [1, 3, 8]) == {1: "tt0078748", 3: "heat", 8: "filmkin-8"}


def test_its_reviews_are_there(db):
    bylines = reviews.bylines(db, 1) + reviews.bylines(db, 2)
    people = lookup.people(db, [each.person for each in bylines])
    texts = reviews.texts(db, [each.key for each in bylines])
    assert {(people[each.person].name, each.rating, each.day, texts[each.key][0]) for each in bylines} == {
        ("sample_1", 5.0, 18263, "Tense from the first corridor to the last."),
        ("sample_2", 3.5, 18690, "Too slow for me."),  # its stars come from a second import
        ("sample_2", None, 18691, "Warm, and a little sweet."),
        ("Zoë", 4.5, 19849, REVIEW.text),
    }
    assert reviews.review_count(db) == (5, False)  # with a bare rating


def test_its_account_is_there(engine, shelf):
    assert engine.accounts.sign_in("ZOË", "format one").id == shelf.person
    assert shelf.records() == RECORDS
    assert shelf.draft(1) == Draft(1, replace(REVIEW, text="The cat lives, and"), REVIEW)
    assert (shelf.prompts(), shelf.theme()) == (["something tense"], "light")
    assert [doubt.written.title for doubt in doubtful_matches(engine.db, shelf.person)] == ["Solaris"]


def test_its_changes_can_be_undone(db, shelf):
    assert shelf.undo() == "Put Heat (1995) on your watchlist"
    undo_import(db, shelf.person)
    assert shelf.records() == {film: RECORDS[film] for film in (1, 8)}
    assert is_sound(db.path)


def test_a_review_remembers_the_rating_that_it_replaced(path):
    old = dict.fromkeys(("rating", "rated_on", "listed_on")) | {"seen": True, "entries": []}
    review = {"date": REVIEW.date, "rating": REVIEW.rating, "text": REVIEW.text, "tags": []}
    before = old | {"rating": 2.0, "rated_on": "2019-01-02"}
    after = old | {"rating": REVIEW.rating, "rated_on": REVIEW.date, "entries": [review]}
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        sql = "UPDATE changes SET records = ?, source = 1 WHERE json_extract(records, '$[0][0]') = 1"
        assert connection.execute(sql, [json.dumps([[1, before, after]])]).rowcount
    engine = Engine(path)
    conversation = Conversation(engine, engine.accounts.named("zoë"))
    assert not conversation.send("/delete #1").error
    assert conversation.context.shelf.record(1).dated_rating == (2.0, "2019-01-02")


def test_its_imported_films_can_be_corrected_and_meet_a_later_data_set(db, shelf, tmp_path):
    [doubt] = doubtful_matches(db, shelf.person)
    correct_match(db, shelf.person, doubt.number, 4)
    (tmp_path / "movies.csv").write_text("title,year\nA Private Film,1999\n")
    import_paths(db, [tmp_path / "movies.csv"])
    assert shelf.records([4, 6, 7, 9]) == {4: replace(RECORDS[6], added=False), 9: replace(RECORDS[7], added=False)}
    undo_import(db, shelf.person)
    assert shelf.records().keys() == {1, 3, 8}
    assert is_sound(db.path)


def test_it_answers_and_takes_a_review(engine, shelf):
    conversation = Conversation(engine, engine.accounts.named("zoë"))
    assert conversation.send("a comedy").films[0].title == "Amélie"
    conversation.send("/review #2 4 Written by a later release.")
    assert shelf.record(2).reviews[0].text == "Written by a later release."
    assert is_sound(engine.db.path)


def test_its_export_comes_whole_into_an_empty_library(tmp_path):
    old, engine = Path(__file__).with_name("format_1.json"), Engine(tmp_path / "empty.db", starter=False)
    user = engine.accounts.register("cy", "a password")
    import_paths(engine.db, [old], user.id)
    [new] = export(engine.db, user.id, tmp_path / "exported.json")
    assert json.loads(new.read_text("utf-8"))["films"] == json.loads(old.read_text("utf-8"))["films"]
