"""Importing a corrected file corrects, and what the user has changed stays so."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.records import Entry, Record
from filmkin_core.sources.undoing import undo_import
from tests.sources.library import MOVIES, Library

HEAT = "Heat (1995)"
SHEET = "Title,Year,Rating (1-5),Date,Review\n"
TITLES = ["Heat,1995", "Jaws,1975", "Up,2009", "Our Wedding,2001", "Split,2016"]


def letterboxd(*entries):
    rows = (f"2024-03-02,Heat,1995,https://boxd.it/{key},{stars},,{text},,{day}\n" for key, stars, text, day in entries)
    return "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n" + "".join(rows)


def change(library, edit):
    library.shelf.change("edit", [library.films[HEAT].id], lambda _, record: edit(record))


def change_entry(library, **fields):
    change(library, lambda record: replace(record, entries=(replace(record.entries[0], **fields),)))


def test_the_uri_names_a_letterboxd_entry(library):
    library.sheet(letterboxd(("e2", 4, "Prefect. With Sam.", "2024-03-01")), "reviews.csv")
    library.sheet(letterboxd(("e2", 4.5, "Perfect.", "2024-02-01")), "other.csv")
    assert library.records == {HEAT: Record(4.5, "2024-02-01", True, entries=(Entry("2024-02-01", 4.5, "Perfect."),))}
    library.sheet(letterboxd(("e3", 5, "Again.", "2024-02-01")), "other.csv")
    assert [entry.text for entry in library.records[HEAT].entries] == ["Perfect.", "Again."]


def test_a_diary_without_the_review_does_not_blank_it(library):
    library.sheet(letterboxd(("e2", 4, "Perfect.", "2024-03-01")), "reviews.csv")
    assert not library.sheet(letterboxd(("e2", 4, "", "2024-03-01")), "diary.csv").changed


def test_trakts_ids_name_its_entries_and_a_later_latest_viewing_is_another(library):
    heat = {"movie": {"title": "Heat", "year": 1995}}
    for day, text in (("2020-01-02", "Prefect."), ("2021-01-02", "Perfect.")):
        comment = heat | {"comment": {"id": 7, "comment": text, "created_at": "2019-01-01"}}
        files = {
            "watched-movies.json": [heat | {"plays": 3, "last_watched_at": day}],
            "comments-movies.json": [comment],
        }
        library.load({name: json.dumps(content) for name, content in files.items()})
    entries = [(entry.date, entry.text) for entry in library.records[HEAT].entries]
    assert entries == [("2019-01-01", "Perfect."), ("2020-01-02", ""), ("2021-01-02", "")]


def test_a_later_date_from_simkl_is_another_viewing(library):
    for day in ("2020-01-02", "2021-01-02"):
        library.sheet(f"SIMKL_ID,Title,Type,Year,Watchlist,WatchedDate\n1,Heat,movie,1995,completed,{day}\n")
    assert library.records[HEAT].entries == (Entry("2020-01-02"), Entry("2021-01-02"))


def test_another_scale_changes_the_film_and_its_entry(library):
    text = "Title,Year,Rating,Date,Review\n"
    text += "Heat,1995,5,2024-03-10,fine\nJaws,1975,4,2024-03-10,meh\nUp,2009,2,2024-03-10,bad"
    for scale in (5, 10):
        library.sheet(text, scale=scale)
    assert sorted((record.rating, *record.entries) for record in library.records.values()) == [
        (stars, Entry("2024-03-10", stars, review)) for stars, review in ((1, "bad"), (2, "meh"), (2.5, "fine"))
    ]


@pytest.mark.parametrize(
    ("later", "name", "dates"),
    [
        ("Heat,1995,4,2019-05-05,", "mine.csv", ["2019-05-05"]),
        ("Heat,1995,4,2020-01-01,\nHeat,1995,4,2024-01-01,", "mine.csv", ["2020-01-01", "2024-01-01"]),
        ("Heat,1995,4,2024-01-01,", "2024.csv", ["2020-01-01", "2024-01-01"]),
        ("Heat,1995,2,2024-01-01,", "mine.csv", ["2020-01-01", "2024-01-01"]),
    ],
)
def test_a_corrected_date_is_told_from_a_new_viewing(library, later, name, dates):
    library.sheet(SHEET + "Heat,1995,4,2020-01-01,")
    library.sheet(SHEET + later, name)
    assert ([entry.date for entry in library.records[HEAT].entries], library.records[HEAT].rated_on) == (
        dates,
        dates[-1],
    )


def test_an_older_export_takes_nothing_back(library):
    old = SHEET + "Heat,1995,3,2020-01-01,Long\n"
    library.sheet(old + "Heat,1995,5,2024-01-01,Better\n")
    assert not library.sheet(old).changed


def test_a_respelt_row_still_corrects_its_entry(library):
    library.sheet(SHEET + "heat,1995,4,2020-01-01,Prefect\nJaws,1975,4,2020-01-02,")
    library.sheet(SHEET + "Heat,1995,4,2020-01-01,Perfect\nJaws,1975,4,2020-01-02,")
    assert library.records[HEAT].entries == (Entry("2020-01-01", 4, "Perfect"),)


@pytest.mark.parametrize(
    ("stars", "text", "publish", "published"),
    [(3, "Prefect.", False, True), (4, "Perfect.", False, False), (4, "Perfect.", True, True)],
)
def test_publishing_blocks_no_correction_but_rewritten_text_is_private(library, stars, text, publish, published):
    library.sheet(letterboxd(("e2", 4, "Prefect.", "2024-03-01")))
    change_entry(library, published=True)
    library.sheet(letterboxd(("e2", stars, text, "2024-03-01")), publish=publish)
    assert library.records[HEAT].entries == (Entry("2024-03-01", stars, text, published=published),)


def test_what_the_user_rewrote_stays_and_the_rest_is_corrected(library):
    library.sheet(letterboxd(("e2", 4, "Prefect.", "2024-03-01")))
    change_entry(library, text="My own words.")
    library.sheet(letterboxd(("e2", 3, "Perfect.", "2024-03-01")))
    assert library.records[HEAT] == Record(3, "2024-03-01", True, entries=(Entry("2024-03-01", 3, "My own words."),))


def test_what_the_user_deleted_does_not_come_back_corrected(library):
    library.sheet(letterboxd(("e2", 4, "Prefect.", "2024-03-01")))
    change(library, lambda _: Record())
    assert not library.sheet(letterboxd(("e2", 3, "Perfect.", "2024-02-01"))).changed


ROWS = st.tuples(st.integers(1, 5), st.integers(10, 12), st.booleans())


@settings(max_examples=15)
@given(
    rows=st.lists(st.tuples(ROWS, st.sampled_from(["", "stars", "date", "text"])), min_size=1, max_size=len(TITLES)),
    rewatched=st.booleans(),
)
def test_a_corrected_sheet_gives_what_it_would_alone_and_can_be_undone(tmp_path_factory, rows, rewatched):
    first, corrected = SHEET, SHEET
    for title, ((stars, day, has_text), slip) in zip(TITLES, rows, strict=False):
        text = f"About {title[:2]}" if has_text else ""
        corrected += f"{title},{stars},2020-01-{day},{text}\n"
        wrong = (
            stars % 5 + 1 if slip == "stars" else stars,
            11 if slip == "date" else 1,
            text.upper() if slip == "text" else text,
        )
        first += f"{title},{wrong[0]},2020-{wrong[1]:02}-{day},{wrong[2]}\n"
    if rewatched:
        corrected += f"{TITLES[0]},2.5,2023-01-01,\n"
    both, alone = (Library(tmp_path_factory.mktemp("library")) for _ in range(2))
    for library in both, alone:
        library.load({"movies.csv": MOVIES}, "catalogue", person=None)
    both.sheet(first)
    before = both.records
    changed = both.sheet(corrected).changed
    alone.sheet(corrected)
    assert both.records == alone.records
    once = both.dump()
    assert (both.sheet(corrected).changed, both.dump()) == (False, once)
    if changed:
        undo_import(both.db, both.person)
        assert both.records == before
        assert not both.sheet(first).changed


def test_a_film_that_a_sheet_now_calls_seen_leaves_the_watchlist(library):
    library.sheet("Title,Year,Seen\nHeat,1995,no\nJaws,1975,no\nUp,2009,no\n")
    library.shelf.change("list", [library.films["Up (2009)"].id], lambda _, it: replace(it, listed_on="2025-01-01"))
    library.sheet("Title,Year,Seen\nHeat,1995,yes\nJaws,1975,no\nUp,2009,yes\n")
    states = {film: (record.seen, record.watchlist) for film, record in library.records.items()}
    assert states == {HEAT: (True, False), "Jaws (1975)": (False, True), "Up (2009)": (True, True)}


def test_so_does_one_that_a_later_export_has_as_watched(library):
    header, heat = "Date,Name,Year,Letterboxd URI\n", "2024-01-02,Heat,1995,https://boxd.it/h\n"
    library.load({"watchlist.csv": header + heat, "watched.csv": header}, "january")
    library.load({"watchlist.csv": header, "watched.csv": header + heat}, "june")
    assert library.records == {HEAT: Record(seen=True)}
