import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record
from filmkin_core.sources.matching.doubts import correct_match, doubtful_matches
from filmkin_core.sources.undoing import forget_private_films, undo_import
from filmkin_core.store.accounts import Accounts
from filmkin_core.store.editions import edition
from tests.sources.library import INPUTS

HEAT, JAWS, HARBOUR = "Heat (1995)", "Jaws (1975)", "Harbour Lights at Noon"


def rate(library, label, record):
    library.shelf.change("rate", [library.films[label].id], lambda *_: record)


@pytest.mark.parametrize("packed", [False, True])
def test_letterboxd(library, packed):
    path, old = INPUTS / "letterboxd", edition(library.db)
    if packed:
        path = library.folder / shutil.make_archive(str(library.folder / "export"), "zip", path)
    report, records = library.bring(path), library.records
    assert (report.seen, report.rated, report.watchlist, report.unknown_films, len(records)) == (7, 5, 1, 1, 8)
    text = "The diner scene is still perfect <3\n\nIt's \"long\" [/b] and I don't mind."
    viewings = (Entry("2021-05-01", 3), Entry("2024-03-01", 4, text, ("cinema", "35mm"), rewatch=True))
    assert records[HEAT] == Record(4.5, "2024-03-02", seen=True, entries=viewings)
    assert records["Up (2009)"] == Record(seen=True, entries=(Entry(text="=tears for ten minutes 🎈"),))
    assert records["1917 (2019)"] == Record(watchlist=True, listed_on="2024-03-02")
    assert records["Amélie (2001)"] == Record(seen=True, liked=True)
    assert {HARBOUR, "REC (2007)", "Split (2016)"} < records.keys()
    assert "/fetch" in "".join(report.summary())
    assert edition(library.db) == old


@pytest.mark.parametrize(
    ("name", "expected", "tv"),
    [
        ("imdb-2015.csv", {HEAT: (4.5, "2015-03-14")}, 0),
        ("imdb-2018.csv", {"Amélie (2001)": (3.5, "2018-02-03")}, 1),
        ("imdb-italian.csv", {JAWS: (0.5, "2026-04-18")}, 1),
        ("criticker.csv", {HEAT: (4, "2014-06-21"), JAWS: (0.5, "2014-06-22")}, 0),
        ("movielens-ratings.csv", {HEAT: (3.5, None)}, 0),
        ("trakt-ratings.json", {HEAT: (3.5, "2026-01-05"), HARBOUR: (3, "2026-01-06")}, 0),
    ],
)
def test_other_services(library, name, expected, tv):
    assert library.bring(INPUTS / name).tv_left_out == tv
    assert {label: (record.rating, record.rated_on) for label, record in library.records.items()} == expected


@pytest.mark.parametrize("path", [*sorted(INPUTS.iterdir()), INPUTS], ids=lambda path: path.name)
def test_importing_again_changes_nothing_and_undoing_leaves_nothing(library, path):
    films = library.films
    with pytest.raises(FilmkinError, match="--user"):
        library.bring(path, person=None)
    library.bring(path)
    once = library.dump()
    assert not library.bring(path).changed
    assert library.dump() == once
    undo_import(library.db, library.person)
    assert (library.records, library.films) == ({}, films)
    with pytest.raises(FilmkinError, match="no import"):
        undo_import(library.db, library.person)


def test_an_imdb_watchlist_is_not_seen_and_a_german_feature_is_not_a_game(library):
    text = "Position,Const,Created,Title,Title Type,Your Rating\n1,tt0073195,2024-05-06,Der Hai,Spielfilm,\n"
    library.sheet(text, "WATCHLIST.csv")
    assert library.records == {JAWS: Record(watchlist=True, listed_on="2024-05-06")}


def test_the_files_of_a_trakt_export_make_one_history(library):
    heat, jaws = ({"movie": {"title": title, "year": year}} for title, year in (("Heat", 1995), ("Jaws", 1975)))
    files = {
        "watched-history.json": [heat | {"watched_at": f"{year}-01-02T20:00:00.000Z"} for year in (2020, 2024)],
        "watched-movies.json": [heat | {"plays": 2, "last_watched_at": "2024-01-02T20:00:00.000Z"}],
        "lists-watchlist.json": [jaws | {"listed_at": "2023-01-01"}, {"show": {}, "listed_at": "2023-01-01"}],
        "user-profile.json": {"username": "ana"},
    }
    assert library.load({name: json.dumps(content) for name, content in files.items()}).tv_left_out == 1
    assert library.records[HEAT].entries == (Entry("2020-01-02"), Entry("2024-01-02", rewatch=True))
    assert library.records[JAWS] == Record(watchlist=True, listed_on="2023-01-01")


@pytest.mark.parametrize(
    ("heading", "cells", "stars"),
    [
        ("rating", "4.5 3", [4.5, 3]),
        ("Score", "9 7 3", [4.5, 3.5, 1.5]),
        ("My rating", "90 70", [4.5, 3.5]),
        ("Rating (1-10)", "4 3", [2, 1.5]),
        ("Stars", "3", [3]),
        ("rating", "★★★½ 7/10 80%", [3.5, 3.5, 4]),
        ("rating", "4.5 3 45", [4.5, 3]),
        ("rating", "3 2", None),
        ("rating", "6 4 5", None),
        ("rating", "15 12 18", None),
    ],
)
def test_a_scale_is_taken_only_where_it_is_evident(library, heading, cells, stars):
    rows = zip(("Heat", "Jaws", "Up"), cells.split(), strict=False)
    text = f"Film,{heading}\n" + "".join(f"{title},{cell}\n" for title, cell in rows)
    if stars is None:
        with pytest.raises(FilmkinError, match="--scale"):
            library.sheet(text)
    else:
        library.sheet(text)
        assert list(library.ratings.values()) == stars


def test_a_sheet_keeps_rewatches_and_names_what_it_did_not_read(library):
    text = (
        "Title,Year,Rating,Watched,IMDb,Notes\nHeat,1995,4.5,2024-03-01,8.0,x\nheat,1995,3,2020-01-01,,\nAverage,,3.75"
    )
    report = library.sheet(text)
    viewings = (Entry("2020-01-01", 3), Entry("2024-03-01", 4.5))
    assert library.records == {HEAT: Record(4.5, "2024-03-01", seen=True, entries=viewings)}
    assert [row.line for row in report.left_out] == [4]
    assert "not read: Notes. --column FIELD=HEADING reads one" in report.summary()[-1]


def test_a_vague_date_costs_only_the_date(library):
    report = library.sheet("Film;Year;My score;Watched\nHeat;1995;4,5;last summer\nJaws;1975;3;25/03/2024\n")
    assert {label: (each.rating, each.rated_on) for label, each in library.records.items()} == {
        HEAT: (4.5, None),
        JAWS: (3, "2024-03-25"),
    }
    assert "line 2 ('last summer')" in report.notes[0]


def test_a_title_spelt_with_a_digit_is_suggested(empty):
    empty.load({"movies.csv": "title,year\nSe7en,1995\n"})
    assert "may be Se7en (1995)" in empty.sheet("title,year,rating\nSeven,1995,4.5\n").doubtful[0]


@pytest.mark.parametrize(("day", "stars"), [("2019-01-01", 2), ("", 2), ("2021-01-01", 4.5)])
def test_an_older_or_undated_rating_never_replaces_a_newer(library, day, stars):
    rate(library, HEAT, Record(2, "2020-01-01", seen=True))
    library.sheet(f"title,year,rating,date rated\nHeat,1995,4.5,{day}\n")
    assert library.ratings == {HEAT: stars}


def test_a_film_seen_since_does_not_return_to_the_watchlist(library):
    rate(library, "1917 (2019)", Record(4, "2025-01-01", seen=True))
    assert not library.bring(INPUTS / "letterboxd" / "watchlist.csv").changed


@pytest.mark.parametrize(
    ("written", "label", "doubtful"),
    [
        ("AMELIE,2001", "Amélie (2001)", False),
        ("Le Fabuleux Destin d’Amélie Poulain,2001", "Amélie (2001)", False),
        ('"Matrix, The",1999', "The Matrix (1999)", False),
        ("Heat (1986),", "Heat (1986)", False),
        ("Matrix,1999", "The Matrix (1999)", True),
        ("Jaws,1976", JAWS, True),
        ("Heat,", HEAT, True),
        ("Revenge of the Sith,2005", "Star Wars: Episode III - Revenge of the Sith (2005)", True),
        ("Dune,", "Dune", True),
        ("The Mattress,1999", "The Mattress (1999)", False),
        ("The Matrixx,1999", "The Matrix (1999)", True),
        ("Heat,2013", "Heat (2013)", False),
    ],
)
def test_matching(library, written, label, doubtful):
    text = f"title,year,rating\n{written},4.5\n"
    assert len(library.sheet(text).doubtful) == doubtful
    assert library.ratings == {label: 4.5}
    assert not library.sheet(text).changed


def test_two_letterboxd_films_with_one_name_and_year_stay_two(library):
    text = "Date,Name,Year,Letterboxd URI,Rating\n,Heat,1995,https://boxd.it/a,4\n,Heat,1995,https://boxd.it/b,1\n"
    assert len(library.sheet(text).doubtful) == 2
    assert sorted(record.rating for record in library.shelf.records().values()) == [1, 4]
    assert not library.sheet(text).changed


def test_a_new_film_merges_when_a_catalogue_brings_it(library):
    library.bring(INPUTS / "letterboxd")
    library.load({"movies.csv": f"movie_id,title,year,directors\ntt0000009,{HARBOUR},2020,Someone\n"})
    assert library.ratings[f"{HARBOUR} (2020)"] == 3.5
    assert not library.bring(INPUTS / "letterboxd").changed
    undo_import(library.db, library.person)
    assert f"{HARBOUR} (2020)" in library.films


@pytest.mark.parametrize(
    ("written", "right", "label"),
    [
        ("Heat,", "Heat (1986)", "Heat (1986)"),
        ("Jaws,1976", None, "Jaws (1976)"),
        ("Dune,", "Dune (1984)", "Dune (1984)"),
        ("Jaws,1976", JAWS, JAWS),
    ],
)
def test_a_correction_moves_everything_survives_a_second_import_and_is_undone_with_it(library, written, right, label):
    films, text = library.films, f"title,year,rating,review\n{written},4.5,Good\n"
    library.sheet(text)
    [doubt] = doubtful_matches(library.db, library.person)
    correct_match(library.db, library.person, doubt.number, right and films[right].id)
    assert not library.sheet(text).changed
    assert library.records == {label: Record(4.5, seen=True, entries=(Entry(None, 4.5, "Good"),))}
    assert doubtful_matches(library.db, library.person) == []
    undo_import(library.db, library.person)
    assert (library.records, library.films) == ({}, films)


@pytest.mark.parametrize("brought", ["Home,2008", "Home: A Story,2009"])
def test_a_doubtful_merge_by_a_later_catalogue_can_be_corrected(library, brought):
    text = "title,year,rating\nHome,2009,4.5\n"
    library.sheet(text)
    report = library.load({"movies.csv": f"movie_id,title,year,votes\ntt0000009,{brought},50000\n"}, "later")
    assert (report.films.added, "/matches" in report.summary()[-1]) == (1, False)
    [doubt] = doubtful_matches(library.db, library.person)
    correct_match(library.db, library.person, doubt.number, None)
    assert not library.sheet(text).changed
    assert library.ratings == {"Home (2009)": 4.5}


def test_a_correction_after_two_imports_moves_what_both_brought(library):
    rate(library, JAWS, Record(1, "2000-01-01", seen=True))
    for text in ("First", "Second"):
        library.sheet(f"title,year,rating,date,review\nJaws,1976,4.5,2020-01-0{len(text)},{text}\n")
    [doubt] = doubtful_matches(library.db, library.person)
    correct_match(library.db, library.person, doubt.number, None)
    assert library.records[JAWS] == Record(1, "2000-01-01", seen=True)
    assert [entry.text for entry in library.records["Jaws (1976)"].entries] == ["First", "Second"]


def test_undoing_keeps_what_was_changed_since(library):
    library.bring(INPUTS / "letterboxd")
    rate(library, HARBOUR, Record(1, "2026-01-01", seen=True))
    undo_import(library.db, library.person)
    assert library.ratings == {HARBOUR: 1}


def test_a_private_film_goes_with_the_last_account_that_uses_it(library):
    accounts = Accounts(library.db)
    others = [accounts.register(name, "secret") for name in ("bo", "cy")]
    for other in others:
        library.bring(INPUTS / "trakt-ratings.json", person=other.id)
    for other, remains in zip(others, (True, False), strict=True):
        accounts.remove(other)
        forget_private_films(library.db)
        assert (HARBOUR in library.films) == remains
    assert "Trakt" not in str(library.dump())
    assert library.db.rows("PRAGMA foreign_key_check") == []


@pytest.mark.parametrize("path", sorted(INPUTS.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize("edited", [False, True])
def test_importing_again_brings_back_nothing_that_was_deleted_or_edited(library, path, edited):
    def edit(_, record):
        blank = Record(added=record.added)
        entries = tuple(replace(entry, text="Second thoughts", tags=()) for entry in record.entries)
        return replace(record, entries=entries, watchlist=False, listed_on=None, liked=False) if edited else blank

    rate(library, "1917 (2019)", Record(watchlist=True, listed_on="2020-01-01"))  # as it is on Letterboxd
    library.bring(path)
    library.shelf.change("edit", library.shelf.records(), edit)
    before = library.dump()
    assert not library.bring(path).changed
    assert library.dump() == before


def test_a_later_export_brings_only_what_is_new_and_an_undone_import_comes_again(library):
    first = "title,year,rating,date,review\nHeat,1995,3.5,2020-01-01,Long\nJaws,1975,4,2020-02-02,\n"
    later = first.replace("02,\n", "02,Teeth\n") + "Heat,1995,5,2024-01-01,Better\n"
    library.sheet(first)
    rate(library, HEAT, Record())
    for _ in range(2):
        library.sheet(later)
        assert library.records == {
            HEAT: Record(5, "2024-01-01", seen=True, entries=(Entry("2024-01-01", 5, "Better"),)),
            JAWS: Record(4, "2020-02-02", seen=True, entries=(Entry("2020-02-02", 4, "Teeth"),)),
        }
        undo_import(library.db, library.person)


def test_a_film_listed_anew_returns_to_the_watchlist(library):
    library.sheet("title,year,added\nJaws,1975,2020-01-01\n", "watchlist.csv")
    for day, listed in (("2020-01-01", False), ("2024-01-01", True), ("2024-01-01", False)):
        rate(library, JAWS, Record())
        library.sheet(f"title,year,added\nJaws,1975,{day}\n", "watchlist.csv")
        assert (JAWS in library.records) == listed


def test_after_a_correction_a_deletion_holds_and_the_wrong_film_can_still_be_imported(library):
    text = "title,year,rating,review\nHeat,,4.5,Good\n"
    library.sheet(text)
    [doubt] = doubtful_matches(library.db, library.person)
    correct_match(library.db, library.person, doubt.number, library.films["Heat (1986)"].id)
    rate(library, "Heat (1986)", Record())
    assert not library.sheet(text).changed
    library.sheet(text.replace(",,", ",1995,"))
    assert library.records == {HEAT: Record(4.5, seen=True, entries=(Entry(None, 4.5, "Good"),))}


def test_of_trakts_comments_only_the_users_own_reviews_come_in(library):
    def comment(title, text, parent=0):
        return {"movie": {"title": title}, "comment": {"comment": text, "parent_id": parent}}

    liked = comment("Up", "Theirs") | {"liked_at": "2024-01-01T10:00:00.000Z"}
    library.sheet(json.dumps([comment("Jaws", "Mine"), comment("Split", "I agree", 7), liked]), "comments.json")
    assert library.records == {JAWS: Record(entries=(Entry(text="Mine"),))}


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
@pytest.mark.parametrize(
    ("zone", "written", "day"),
    [
        ("PST8", "2024-03-02T04:00:00.000Z", "2024-03-01"),
        ("JST-9", "2024-03-02T20:00:00.000Z", "2024-03-03"),
        ("PST8", "2024-03-02", "2024-03-02"),
        ("PST8", "1970-01-01T00:00:00.000Z", None),
    ],
)
def test_trakts_times_become_local_dates(library, time_zone, zone, written, day):
    time_zone(zone)
    library.sheet(json.dumps([{"movie": {"title": "Jaws"}, "rating": 8, "rated_at": written}]), "ratings.json")
    assert library.records[JAWS].rated_on == day


def test_undoing_does_not_wait_for_a_running_import_which_then_removes_the_leftovers(library):
    library.bring(INPUTS / "trakt-ratings.json")
    seen_then = []

    def undo(step, _):
        if step == "Saving films":
            pool.submit(undo_import, library.db, library.person).result(5)
            pool.submit(forget_private_films, library.db).result(5)
            seen_then.append((library.records, HARBOUR in library.films))

    with ThreadPoolExecutor(1) as pool:
        library.load({"movies.csv": "title,year\nNew,2020\n"}, progress=undo)
    assert seen_then == [({}, True)]
    assert (HARBOUR in library.films, "New (2020)" in library.films) == (False, True)
