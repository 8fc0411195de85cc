"""The order of imports does not change the result."""

import gzip
import json
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.catalogue import Film
from filmkin_core.records import Draft, Entry, Record
from filmkin_core.sources.matching.doubts import correct_match, doubtful_matches
from filmkin_core.sources.merging import rematching
from filmkin_core.sources.undoing import undo_import
from filmkin_core.store.films import public_films
from filmkin_core.store.reference import outside_ids
from tests.sources.library import Library, add_film
from tests.sources.test_public import IMDB

FILMS = "movie_id,title,original_title,year,directors,votes\n"
RATINGS = "Const,Your Rating,Date Rated,Title,Original Title,URL,Title Type,Year,Directors\n"
REVIEWS = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
HARBOUR = {
    "imdb.csv": RATINGS + "tt9990001,8,2024-01-01,Hafenlichter,Hafenlichter,,Movie,2019,Ann Lee\n",
    "reviews.csv": REVIEWS + "2024-03-02,Harbour Lights,2019,https://boxd.it/e2,4,,Lovely.,,2024-03-01\n",
    "movies.csv": FILMS + "tt9990001,Harbour Lights,Hafenlichter,2019,Ann Lee,\n",
}
CATALOGUE = [
    "tt0000001,Heat,,1995,Michael Mann,700000",
    "tt0000002,Heat,,1986,Dick Richards,5000",
    "tt0000003,Dune,,1984,David Lynch,180000",
    "tt0000004,Dune,,2021,Denis Villeneuve,900000",
    "tt0000005,Harbour Lights,Hafenlichter,2019,Ann Lee,2000",
    "tt0000006,Play Dirty,,2025,Someone Else,29",
    "tt0000007,Play Dirty,,2025,Shane Black,50000",
    "tt0000008,Jaws,,1975,Steven Spielberg,650000",
]
WRITTEN = [
    *("Heat,1995,", "Heat,1986,", "Heat,,", "Dune,,", "Dune,2021,", "Jaws,1976,", "Play Dirty,2025,"),
    *("Harbour Lights,2019,", "Hafenlichter,2019,tt0000005", "Our Wedding,2001,"),
]


def bring(library, name, text, folder):
    """A data set comes without an account."""
    path = library.write({name: text}, folder) / name
    return library.bring(path, person=None if name == "movies.csv" else library.person)


def outcome(library):
    """What the user can see, without the ids that depend on the order."""
    known = {
        id: (title, year, by) for id, title, year, by in library.db.rows("SELECT id, title, year, directors FROM films")
    }
    records = library.shelf.records()
    ids = outside_ids(library.db, library.person, records, ())
    doubts = [(each.written.label, known[each.film.id]) for each in doubtful_matches(library.db, library.person)]
    return sorted((str(known[film]), ids[film].get("imdb", ""), str(records[film])) for film in records), sorted(
        doubts, key=str
    )


@pytest.mark.parametrize("order", list(permutations(HARBOUR)), ids="-".join)
def test_two_histories_and_a_catalogue_give_one_film(empty, order):
    for name in order:
        bring(empty, name, HARBOUR[name], "files")
    assert empty.shelf.records() == {
        empty.films["Harbour Lights (2019)"].id: Record(
            4, "2024-03-01", True, entries=(Entry("2024-03-01", 4, "Lovely."),)
        )
    }
    assert len(empty.films) == 1


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_a_third_data_set_shows_two_films_to_be_one(empty, order):
    rows = [
        "tt9990001,Hafenlichter,,2019,Ann Lee,",
        "7,Harbour Lights,,2019,Ann Lee,",
        HARBOUR["movies.csv"][len(FILMS) :],
    ]
    for n in order:
        reviews = f"user,movie_id,rating,text\ncritic{n},{rows[n].split(',')[0]},4,Review {n}\n"
        empty.load({"movies.csv": FILMS + rows[n], "reviews.csv": reviews}, f"set{n}", person=None)
        if n == order[0]:
            bring(empty, "reviews.csv", HARBOUR["reviews.csv"], "mine")
    assert (list(empty.films), empty.ratings) == (["Harbour Lights (2019)"], {"Harbour Lights (2019)": 4})
    assert [(title, text) for _, title, _, _, text in empty.reviews] == [
        ("Harbour Lights", f"Review {n}") for n in range(3)
    ]
    assert not empty.bring(empty.folder / "set1", person=None).changed
    assert empty.db.rows("PRAGMA foreign_key_check") == []


@settings(max_examples=20)
@given(
    parts=st.lists(st.integers(0, 1), min_size=len(CATALOGUE), max_size=len(CATALOGUE)),
    sheets=st.lists(st.lists(st.sampled_from(WRITTEN), min_size=1, max_size=4, unique=True), min_size=1, max_size=2),
    places=st.lists(st.integers(0, 2), min_size=2, max_size=2),
)
def test_histories_and_data_sets_commute_and_so_does_undoing(tmp_path_factory, parts, sheets, places):
    sets = [[row for row, part in zip(CATALOGUE, parts, strict=True) if part == n] for n in range(2)]
    data = [("movies.csv", FILMS + "\n".join(rows)) for rows in sets if rows]
    histories = [
        (
            f"sheet{n}.csv",
            "Title,Year,IMDb ID,Rating (1-5),Date,Review\n"
            + "".join(f"{row},{line + 1},202{n}-01-1{line},Text {n}{line}\n" for line, row in enumerate(rows)),
        )
        for n, rows in enumerate(sheets)
    ]
    mixed = list(histories)
    for file, place in zip(data, places, strict=False):
        mixed.insert(place + 1, file)
    first, second = (Library(tmp_path_factory.mktemp("library")) for _ in range(2))
    for library, files in ((first, data + histories), (second, mixed)):
        for n, (name, text) in enumerate(files):
            bring(library, name, text, str(n))
    for _ in histories:
        assert outcome(second) == outcome(first)
        for library in first, second:
            undo_import(library.db, library.person)
    assert outcome(second) == ([], [])


def test_drafts_edits_and_the_undo_list_move_too_and_the_report_is_silent(empty):
    bring(empty, "reviews.csv", HARBOUR["reviews.csv"], "mine")
    [(own, imported)] = empty.shelf.records().items()
    empty.shelf.change("Deleted", [own], lambda *_: Record(seen=True, added=True))
    empty.shelf.keep_draft(Draft(own, Entry(text="Unfinished")))
    report = empty.load({"movies.csv": HARBOUR["movies.csv"]}, person=None)
    assert (report.films.added, report.notes, report.doubtful) == (1, (), ())
    [shared] = [film.id for film in empty.films.values()]
    assert empty.shelf.draft(shared).entry.text == "Unfinished"
    assert not bring(empty, "reviews.csv", HARBOUR["reviews.csv"], "mine").changed
    assert empty.shelf.undo() == "Deleted"
    assert empty.shelf.record(shared).entries == imported.entries


def test_a_moved_review_still_belongs_to_its_import(empty):
    for name in ("reviews.csv", "movies.csv"):
        bring(empty, name, HARBOUR[name], "files")
    label, reviews = empty.shelf.imported_reviews()
    assert (label, list(reviews)) == ("a Letterboxd export", [empty.films["Harbour Lights (2019)"].id])


@pytest.mark.parametrize(("year", "moves"), [(2019, True), (2018, False)])
def test_a_film_added_by_hand_moves_only_if_the_match_is_sure(empty, year, moves):
    own = add_film(empty.db, Film(0, "Harbour Lights", year=year), empty.person)
    empty.shelf.change("Rated", [own], lambda *_: Record(3, seen=True, added=True))
    bring(empty, "movies.csv", HARBOUR["movies.csv"], "files")
    shared = public_films(empty.db)[0].id
    if not moves:
        [doubt] = doubtful_matches(empty.db, empty.person)
        assert list(empty.shelf.records()) == [own]
        correct_match(empty.db, empty.person, doubt.number, shared)
    assert empty.shelf.records() == {shared: Record(3, seen=True)}


def test_a_match_that_the_user_settled_stays_and_a_later_film_is_offered(empty):
    bring(empty, "movies.csv", FILMS + CATALOGUE[5], "first")
    empty.sheet("Title,Year,Rating\nPlay Dirty,2025,3.5\n")
    correct_match(empty.db, empty.person, 1, None)
    before = empty.shelf.records()
    bring(empty, "movies.csv", FILMS + CATALOGUE[6], "second")
    [doubt] = doubtful_matches(empty.db, empty.person)
    assert (empty.shelf.records(), [film.directors for film in doubt.candidates]) == (before, ["Shane Black"])


def test_a_failure_while_moving_leaves_neither_the_data_set_nor_a_move(empty, monkeypatch):
    bring(empty, "reviews.csv", HARBOUR["reviews.csv"], "mine")
    before = empty.dump()

    def fail(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(rematching, "_fill_in_personal_films", fail)
    with pytest.raises(KeyboardInterrupt):
        bring(empty, "movies.csv", HARBOUR["movies.csv"], "files")
    assert empty.dump() == before


def test_an_obscure_film_of_a_history_changes_nothing_that_others_get_from_imdb(tmp_path_factory):
    broken = IMDB | {"title.crew": IMDB["title.crew"] + "tt0000005 nm1\ntt0000004 nm1 nm1\n"}
    files = {f"{name}.tsv.gz": gzip.compress(text.replace(" ", "\t").encode()) for name, text in broken.items()}
    seen = []
    for history in ("tt0000005,8,Il mio", "tt0000009,8,Another"):
        library = Library(tmp_path_factory.mktemp("library"))
        library.sheet(f"Const,Your Rating,Title\n{history}\n")
        seen.append(json.dumps([library.load(files, "imdb", person=None).summary(), public_films(library.db)]))
    assert seen[0] == seen[1]
