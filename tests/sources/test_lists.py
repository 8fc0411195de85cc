import json
from dataclasses import replace

import pytest

from filmkin_core.records import ListHeading, ListItem, Record
from filmkin_core.sources.exporting import export
from filmkin_core.sources.undoing import undo_import
from filmkin_core.store.accounts import Accounts
from tests.sources.library import INPUTS, SERVICES

HEAT, ALIEN, JAWS, FARGO = "Heat (1995)", "Alien (1979)", "Jaws (1975)", "Fargo (1996)"


@pytest.fixture
def library(wider_library):
    return wider_library


def letterboxd_list(name, *rows, description=""):
    about = f'Letterboxd list export v7\nDate,Name,Tags,URL,Description\n2025-02-01,{name},,,"{description}"\n\n'
    films = "".join(f"{position},{row}\n" for position, row in enumerate(rows, 1))
    return f"{about}Position,Name,Year,URL,Description\n{films}"


def in_order(library):
    return {name: list(films) for name, films in library.lists.items()}


def apart_from_lists(library):
    records = {label: replace(record, lists=()) for label, record in library.records.items()}
    return {label: record for label, record in records.items() if record != Record()}


@pytest.mark.parametrize(
    ("name", "lists", "others"),
    [
        ("letterboxd-list.csv", {"To see with Mira": [HEAT, ALIEN]}, {}),
        (
            "ls000000001.csv",
            {"ls000000001": [HEAT, ALIEN]},
            {HEAT: Record(5, "2019-06-01", seen=True), ALIEN: Record(4.5, "2018-02-11", seen=True)},
        ),
        ("trakt-own-list", {"cold films": [FARGO]}, {JAWS: Record(watchlist=True, listed_on="2025-01-06")}),
    ],
)
def test_a_list_is_a_list_and_can_be_undone(library, name, lists, others):
    report = library.bring(SERVICES / name)
    assert (in_order(library), apart_from_lists(library), report.lists, report.notes) == (lists, others, 1, ())
    assert any(line.startswith("Lists: 1") for line in report.summary())
    assert not library.bring(SERVICES / name).changed
    undo_import(library.db, library.person)
    assert library.records == {}


def test_importing_a_list_again_updates_its_order_and_notes(library):
    library.sheet(letterboxd_list("Best", "Heat,1995,,Cold", "Alien,1979,,"))
    library.sheet(letterboxd_list("Best", "Alien,1979,,<b>Wet</b>", "Jaws,1975,,", "Heat,1995,,"))
    assert list(library.lists["Best"].items()) == [(ALIEN, "Wet"), (JAWS, ""), (HEAT, "")]
    undo_import(library.db, library.person)
    assert list(library.lists["Best"].items()) == [(HEAT, "Cold"), (ALIEN, "")]


def test_undoing_one_list_keeps_another_and_a_removal_holds(library):
    heat = library.films[HEAT].id
    library.sheet(letterboxd_list("Best", "Heat,1995,,", "Alien,1979,,"))
    library.shelf.change("list", [heat], lambda *_: Record(lists=(ListItem("Typed", 1),)))
    library.sheet(letterboxd_list("Best", "Jaws,1975,,", "Alien,1979,,", "Heat,1995,,"))
    assert in_order(library) == {"Best": [JAWS, ALIEN], "Typed": [HEAT]}
    undo_import(library.db, library.person)
    undo_import(library.db, library.person)
    assert in_order(library) == {"Typed": [HEAT]}


def test_the_lists_of_a_letterboxd_export(library):
    files = {
        "watched.csv": (INPUTS / "letterboxd" / "watched.csv").read_text(),
        "lists/profile.csv": letterboxd_list("Best", "Alien,1979,,", description="Two\n\nPosition,Name,Year\nlines"),
        "lists/test.csv": letterboxd_list("Best", "Fargo,1996,,"),
        "lists/empty.csv": letterboxd_list("Later"),
        "deleted/lists/old.csv": letterboxd_list("Old", "Cats,2019,,"),
    }
    report = library.load(files)
    assert in_order(library) == {"Best": [ALIEN], "Best (2)": [FARGO], "Later": []}
    assert not library.records[ALIEN].seen
    assert (report.lists, library.descriptions["Best"]) == (3, "Two\n\nPosition,Name,Year\nlines")


def test_an_imdb_file_is_the_watchlist_only_if_its_name_says_so(library):
    text = "Position,Const,Created,Modified,Description,Title,Title Type\n1,tt0073195,2024-05-06,,Soon,Jaws,Movie\n"
    [note] = library.sheet(text, "6f1c0b0e-52aa.csv").notes
    assert (library.lists, apart_from_lists(library)) == ({"6f1c0b0e-52aa": {JAWS: "Soon"}}, {})
    assert "watchlist.csv" in note
    library.sheet(text, "WATCHLIST.csv")
    record = library.records[JAWS]
    assert (record.watchlist, record.seen, record.entries[0].text) == (True, False, "Soon")


def test_an_imdb_list_of_people_brings_no_films(library):
    people = "Position,Const,Created,Modified,Description,Name,Known For\n1,nm0000520,2024-05-06,,,Michael Mann,Heat\n"
    report = library.load({"ls000000002.csv": people, "ls000000001.csv": (SERVICES / "ls000000001.csv").read_text()})
    assert (set(library.records), list(library.lists)) == ({HEAT, ALIEN}, ["ls000000001"])
    assert "lists people" in report.notes[0]


def test_an_old_imdb_list_is_not_taken_for_ratings(library):
    library.sheet((INPUTS / "imdb-2015.csv").read_text(), "ls012345678.csv")
    assert (in_order(library), apart_from_lists(library)) == ({"ls012345678": [HEAT]}, {HEAT: Record(4.5, seen=True)})


def test_trakts_lists_have_their_names_ranks_and_notes(library):
    def listed(rank, title, year, notes=None):
        return {"rank": rank, "listed_at": "2024-01-01", "notes": notes, "movie": {"title": title, "year": year}}

    files = {
        "lists-lists.json": [{"name": "Favorite: watchlist!", "ids": {"trakt": 7, "slug": "favorite-watchlist"}}],
        "lists-list-7-favorite-watchlist.json": [listed(2, "Heat", 1995), listed(1, "Jaws", 1975, "First")],
        "lists-list-8-favorite-noir.json": [listed(1, "Fargo", 1996), {"listed_at": "2024-01-01", "person": {}}],
    }
    library.load({name: json.dumps(content) for name, content in files.items()})
    assert in_order(library) == {"favorite noir": [FARGO], "Favorite: watchlist!": [JAWS, HEAT]}
    assert (library.lists["Favorite: watchlist!"][JAWS], apart_from_lists(library)) == ("First", {})


def test_lists_are_in_the_json_export_and_go_with_their_account(library):
    library.sheet(letterboxd_list("Quokkas", "Heat,1995,,Cold"))
    [path] = export(library.db, library.person, library.folder / "out.json")
    heat = {"title": "Heat", "year": 1995, "ids": {"imdb": "tt0113277"}, "note": "Cold"}
    assert json.loads(path.read_text())["lists"] == [{"name": "Quokkas", "films": [heat]}]
    accounts = Accounts(library.db)
    accounts.remove(accounts.find("ana"))
    assert b"Quokkas" not in library.db.path.read_bytes()


def changed_here(library, key, heading, items):
    """Gives a list this heading, and each of these films this position and note, or None to take it off."""
    by_id = {library.films[label].id: item for label, item in items.items()}

    def edit(film, record):
        others = tuple(each for each in record.lists if each.key != key)
        return replace(record, lists=(*others, ListItem(key, *by_id[film])) if by_id[film] else others)

    library.shelf.change("typed", by_id, edit, lists={key: heading})


def test_importing_again_keeps_every_edit_made_here(library):
    rows = ["Heat,1995,,Cold", "Alien,1979,,Wet", "Jaws,1975,,"]
    library.sheet(letterboxd_list("Best", *rows, description="Old"))
    changed_here(library, "Best", ListHeading("Finest", "Mine"), {ALIEN: (0, "Dry"), JAWS: None})
    assert not library.sheet(letterboxd_list("Best", *rows, description="Old")).changed
    [own] = export(library.db, library.person, library.folder / "out.json")
    assert not library.bring(own).changed
    library.sheet(letterboxd_list("Best", "Fargo,1996,,", "Heat,1995,,Hot", *rows[1:], description="New"))
    assert list(library.lists["Finest"].items()) == [(ALIEN, "Dry"), (HEAT, "Hot"), (FARGO, "")]
    assert library.descriptions == {"Finest": "Mine"}


def test_a_deleted_list_stays_deleted_unless_forced(library):
    library.sheet(letterboxd_list("Best", "Heat,1995,,"))
    changed_here(library, "Best", None, {HEAT: None})
    report = library.sheet(longer := letterboxd_list("Best", "Heat,1995,,", "Jaws,1975,,"))
    assert (library.lists, report.changed, report.empty) == ({}, False, False) and "--force" in report.notes[0]
    library.sheet(longer, force=True)
    library.sheet(longer)
    assert in_order(library) == {"Best": [HEAT, JAWS]}


def test_an_import_joins_a_list_of_its_name_and_leaves_it_when_undone(library):
    changed_here(library, "best", ListHeading("best"), {JAWS: (1, ""), ALIEN: (2, "Mine")})
    library.sheet(letterboxd_list("Best", "Heat,1995,,", "Alien,1979,,Theirs", "Jaws,1975,,Wet"))
    assert list(library.lists["best"].items()) == [(JAWS, "Wet"), (ALIEN, "Mine"), (HEAT, "")]
    undo_import(library.db, library.person)
    assert library.lists == {"best": {JAWS: "", ALIEN: "Mine"}}


def test_an_empty_list_comes_in_and_is_undone(library):
    assert library.sheet(letterboxd_list("Later", description="<b>Soon</b>")).changed
    assert library.descriptions == {"Later": "Soon"}
    undo_import(library.db, library.person)
    assert library.lists == {}


@pytest.mark.parametrize(
    ("files", "name"),
    [
        (["ls000000001.csv", "ls000000001 (1).csv"], "ls000000001"),
        ([f"{digit * 8}-52aa-4c1d-9e0f-0123456789ab.csv" for digit in "12"], "IMDb 2024-01-05 Alien"),
    ],
)
def test_an_imdb_list_that_is_downloaded_twice_is_one_list(library, files, name):
    for file in files:
        library.sheet((SERVICES / "ls000000001.csv").read_text(), file)
    assert in_order(library) == {name: [HEAT, ALIEN]}


def test_lists_follow_a_film_when_a_data_set_brings_it(library):
    library.sheet(letterboxd_list("Best", "Heat,1995,,", "Harbour Lights,1961,,Rare", "Jaws,1975,,"))
    before = library.films["Harbour Lights (1961)"]
    library.load({"movies.csv": "movie_id,title,year,directors\nx1,Harbour Lights,1961,Ida Quay\n"}, "late")
    assert library.films["Harbour Lights (1961)"] != before
    assert list(library.lists["Best"].items()) == [(HEAT, ""), ("Harbour Lights (1961)", "Rare"), (JAWS, "")]
