"""Release 0.2.0 wrote format_2.db and format_2.json, from a few model-written rows. Later ones must open both whole."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from filmkin_core.catalogue import Film
from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.records import Draft, Entry, ListHeading, ListItem, Record
from filmkin_core.sources.exporting import export
from filmkin_core.sources.importing import import_paths
from filmkin_core.sources.matching.doubts import correct_match, doubtful_matches
from filmkin_core.sources.undoing import undo_import
from filmkin_core.store import consents, reviews
from filmkin_core.store.editions import fetch_dates
from filmkin_core.store.films import movie_ids
from filmkin_core.store.lists.headings import headings
from filmkin_core.store.people import lookup
from filmkin_core.store.people.stances import stances
from filmkin_core.store.shelf import Shelf
from tests.sources.library import all_films
from tests.store.libraries import is_sound, query, write_table

DATABASE, EXPORT = Path(__file__).with_name("format_2.db"), Path(__file__).with_name("format_2.json")
SIGN_IN_TOKEN = bytes.fromhex("4a026e14e43b6a3d14fae1320d35927b2778562d22879bfee71232453b483aff")
RECOVERY_CODE = "G2AW-VFEM-N4Z3-NM98-4D4T"

ALIEN, AMELIE, HEAT, SOLARIS_1972, SOLARIS_2002, UP, FARGO = range(1, 8)
AMELIA, HOME_MOVIE, DER_EISGANG, SOLARIS, A_PRIVATE_FILM = 765501511, 896573158, 942349875, 965154303, 992595335
SAMPLE_1, SAMPLE_2, SAMPLE_3, ZOE, BEN = range(1, 6)

REVIEW = Entry("2024-05-06", 4.5, "The cat lives. 🐈\nSecond line.", ("cinema", "with friends"), True, True, True)
IMPORTED_REVIEW = Entry("2024-01-05", 4.0, "Imported and private.", ("snow",))
BENS_REVIEW = Entry("2024-06-06", 5.0, "The diner scene is worth the wait.", published=True)
COLD_FARGO, COLD_ALIEN = ListItem("Cold", 1, "Bring a coat."), ListItem("Cold", 2)
RECORDS = {
    ALIEN: Record(
        *(4.5, "2024-05-06"),
        seen=True,
        liked=True,
        entries=(Entry("2023-10-31", 3.0), REVIEW),
        lists=(COLD_ALIEN, ListItem("Space", 0, "Lights off.")),
    ),
    AMELIE: Record(2.5, "2024-02-03", seen=True, entries=(Entry("2024-02-03", 2.5),)),  # by a corrected match
    HEAT: Record(watchlist=True, listed_on="2024-06-07"),
    SOLARIS_1972: Record(lists=(ListItem("Space", 1),)),
    UP: Record(hidden=True),
    FARGO: Record(  # its second viewing came by a merge
        3.0, "2024-02-04", seen=True, entries=(IMPORTED_REVIEW, Entry("2024-02-04", 3.0)), lists=(COLD_FARGO,)
    ),
    AMELIA: Record(4.0, seen=True, added=True),
    HOME_MOVIE: Record(added=True),
    SOLARIS: Record(3.0, seen=True, added=True),
}
HEADINGS = {"Cold": ListHeading("Cold films", "For January."), "Space": ListHeading("Space")}
SCHEMA = "SELECT type, name, sql FROM sqlite_master WHERE tbl_name != '_sqlite_migrations' ORDER BY name"


@pytest.fixture
def path(tmp_path):
    return shutil.copy(DATABASE, tmp_path / "filmkin.db")


@pytest.fixture
def engine(path):
    return Engine(path)


@pytest.fixture
def shelf(db):
    return Shelf(db, ZOE)


@pytest.fixture
def chat(engine):
    return Conversation(engine, engine.accounts.named("zoë"))


def exported(db, person, folder):
    [file] = export(db, person, folder / "exported.json", overwrite=True)
    return json.loads(file.read_text("utf-8"))


@pytest.mark.parametrize("earlier", [None, "format_1.db"], ids=["new", "upgraded"])
def test_the_second_formats_schema_has_not_changed(path, tmp_path, earlier):
    """A change of schema is a new migration. Libraries in use will not run format_2.py again."""
    other = tmp_path / "other.db"
    if earlier:
        shutil.copy(DATABASE.with_name(earlier), other)
    Engine(other, starter=False).db.close()
    assert query(path, "PRAGMA user_version") == [(2,)]
    Engine(path).db.close()  # a later format upgrades it here
    assert query(other, SCHEMA) == query(path, SCHEMA)


def test_every_table_has_rows(path):
    tables = [name for (name,) in query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert "marks" in tables
    assert [name for name in tables if not query(path, f"SELECT 1 FROM {name}")] == []


def test_its_films_are_there(db):
    films = {film.id: film for film in all_films(db)}
    assert [film.label for film in films.values()] == [
        *("Alien (1979)", "Amélie (2001)", "Heat (1995)", "Solaris (1972)", "Solaris (2002)", "Up (2009)"),
        *("Fargo (1996)", "Amelia", "Home Movie (2023)", "Der Eisgang (1996)", "Solaris", "A Private Film (1999)"),
    ]
    assert films[ALIEN] == Film(
        *(1, "Alien", "", 1979, "Horror|Sci-Fi", "Ridley Scott", "Dan O'Bannon", "Sigourney Weaver|Tom Skerritt"),
        *("space|monster", "United Kingdom|United States", "English", 117, 1000, 4.25),
        "A crew answers a signal and brings something aboard.",
        *("R", "Brandywine Productions", "Won 1 Oscar|19 wins"),
    )
    assert films[AMELIE].original_title == "Le Fabuleux Destin d'Amélie Poulain"
    assert films[HEAT].runtime == 170  # from a second import
    assert movie_ids(db, [ALIEN, UP]) == {ALIEN: "tt0078748", UP: "up"}
    assert fetch_dates(db) == {"rotten-tomatoes": "2024-06-07"}


def test_its_reviews_are_there_and_the_private_one_does_not_show(db):
    bylines = [each for film in (ALIEN, AMELIE, HEAT, FARGO) for each in reviews.bylines(db, film)]
    people = lookup.people(db, [each.person for each in bylines])
    texts = reviews.texts(db, [each.key for each in bylines])
    assert {(people[each.person].name, each.rating, each.day, texts[each.key][0]) for each in bylines} == {
        ("sample_1", 5.0, 18263, "Tense from the first corridor to the last."),
        ("sample_2", 3.5, 18690, "Too slow for me."),
        ("sample_2", None, 18691, "Warm, and a little sweet."),
        ("sample_3", 3.845, 18564, "Cold and patient."),  # Fresh
        ("Zoë", 4.5, 19849, REVIEW.text),
        ("ben", 5.0, 19880, BENS_REVIEW.text),
    }
    assert reviews.review_count(db) == (7, False)  # with a bare rating


def test_its_accounts_open_by_token_password_and_recovery_code(engine, db):
    db.beside("signin").write_bytes(SIGN_IN_TOKEN)
    assert engine.accounts.remembered().id == ZOE
    assert engine.accounts.sign_in("ZOË", "format two").id == ZOE
    assert engine.accounts.sign_in("ben", "ben's password").id == BEN
    user, _ = engine.accounts.reset_password("zoë", RECOVERY_CODE, "another password")
    assert user.id == ZOE


def test_what_its_accounts_kept_is_there(db, shelf):
    assert shelf.records() == RECORDS
    assert headings(db, ZOE) == HEADINGS
    assert stances(db, ZOE) == {SAMPLE_1: "followed", SAMPLE_2: "muted", BEN: "followed"}
    assert shelf.draft(ALIEN) == Draft(ALIEN, replace(REVIEW, text="The cat lives, and"), REVIEW)
    assert shelf.draft(HEAT) == Draft(HEAT, Entry(text="Unfinished"))
    assert (shelf.prompts(), shelf.theme()) == (["something tense"], "light")
    assert (consents.allowed_hosts(db, BEN), consents.allowed_hosts(db, ZOE)) == (["Zoë"], [])
    assert Shelf(db, BEN).records() == {
        HEAT: Record(5.0, "2024-06-06", seen=True, entries=(BENS_REVIEW,)),
        UP: Record(watchlist=True, listed_on="2024-06-07"),
    }


def test_its_personal_films_are_for_their_owner_alone(engine, chat):
    assert chat.send("/film home movie").message.startswith("Home Movie (2023)")
    assert Conversation(engine, engine.accounts.named("ben")).send(f"/film #{HOME_MOVIE}").error


def test_each_of_its_changes_can_be_undone(db, shelf):
    def undo_through(label):
        while not shelf.undo().startswith(label):
            pass

    undo_through("Published your review")
    assert shelf.record(ALIEN).reviews == [replace(REVIEW, spoiler=False, published=False)]
    undo_through("Followed sample_1")
    assert (stances(db, ZOE), shelf.record(ALIEN).entries) == ({}, (Entry("2023-10-31", 3.0),))
    undo_through("Deleted the list")
    assert headings(db, ZOE) == HEADINGS | {"Gone": ListHeading("Gone")}
    assert shelf.record(HEAT).lists == (ListItem("Gone", 1),)
    undo_through("Corrected the match")
    assert headings(db, ZOE) == {"Cold": ListHeading("Cold", "For January.")}
    assert shelf.records() == {
        ALIEN: Record(lists=(COLD_ALIEN,)),
        FARGO: Record(4.0, "2024-01-05", seen=True, entries=(IMPORTED_REVIEW,), lists=(COLD_FARGO,)),
        DER_EISGANG: Record(3.0, "2024-02-04", seen=True, entries=(Entry("2024-02-04", 3.0),), added=True),
        A_PRIVATE_FILM: replace(RECORDS[AMELIE], added=True),
        AMELIA: RECORDS[AMELIA],
        SOLARIS: RECORDS[SOLARIS],
    }
    assert undo_import(db, ZOE) == "Took back the import of a spreadsheet."
    assert undo_import(db, ZOE) == "Took back the import of a Letterboxd export."
    assert (shelf.records(), headings(db, ZOE)) == ({}, {})
    assert is_sound(db.path)


def test_a_viewing_remembers_the_rating_that_it_replaced(chat, shelf):
    assert not chat.send("/delete alien @2").error
    assert shelf.record(ALIEN).dated_rating == (3.0, "2023-10-31")


def test_its_doubtful_match_can_be_corrected(db, shelf):
    [doubt] = doubtful_matches(db, ZOE)
    correct_match(db, ZOE, doubt.number, SOLARIS_2002)
    assert shelf.records([SOLARIS, SOLARIS_2002]) == {SOLARIS_2002: replace(RECORDS[SOLARIS], added=False)}


def test_a_later_import_obeys_its_correction_and_merge_and_finds_its_renamed_list(db, shelf, tmp_path):
    folder = tmp_path / "letterboxd"
    diary = [("2024-02-03", "A Private Film", 1999, "https://boxd.it/e2", 2.5, "", "corrected", "2024-02-03")]
    diary += [("2024-02-04", "Der Eisgang", 1996, "https://boxd.it/e3", 3, "", "merged", "2024-02-04")]
    write_table(folder / "diary.csv", "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date", diary)
    cold = [("Date", "Name", "Tags", "URL", "Description"), ("2024-01-01", "Cold", "", "", "For January."), ()]
    cold += [("Position", "Name", "Year", "URL", "Description"), (1, "Heat", 1995, "", "")]
    write_table(folder / "lists" / "cold.csv", "Letterboxd list export v7", cold)
    import_paths(db, [folder], ZOE)
    assert shelf.record(AMELIE).entries == (Entry("2024-02-03", 2.5, tags=("corrected",)),)
    assert shelf.record(FARGO).entries == (IMPORTED_REVIEW, Entry("2024-02-04", 3.0, tags=("merged",)))
    assert (headings(db, ZOE), [item.key for item in shelf.record(HEAT).lists]) == (HEADINGS, ["Cold"])
    assert is_sound(db.path)


def test_it_answers_and_takes_a_review(chat, shelf):
    assert [film.title for film in chat.send("/with ben space").films][:1] == ["Solaris"]
    chat.send("/review heat 4 Written by a later release.")
    assert shelf.record(HEAT).reviews[0].text == "Written by a later release."
    assert is_sound(shelf.db.path)


def test_the_export_is_what_the_library_holds(db, tmp_path):
    assert exported(db, ZOE, tmp_path) == json.loads(EXPORT.read_text("utf-8"))


def test_the_export_comes_whole_into_another_account(engine, db, tmp_path):
    user = engine.accounts.register("cy", "a password")
    import_paths(db, [EXPORT], user.id)
    assert exported(db, user.id, tmp_path) == json.loads(EXPORT.read_text("utf-8"))
    assert Shelf(db, user.id).record(ALIEN).reviews == [REVIEW.content]  # private, as is all imported text


def test_the_export_comes_whole_into_an_empty_library(tmp_path):
    engine = Engine(tmp_path / "empty.db", starter=False)
    user = engine.accounts.register("cy", "a password")
    import_paths(engine.db, [EXPORT], user.id)
    nobody_to_follow = {"people": []}
    assert exported(engine.db, user.id, tmp_path) == json.loads(EXPORT.read_text("utf-8")) | nobody_to_follow
