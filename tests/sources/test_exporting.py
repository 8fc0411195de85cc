import csv
import html
import json
import os
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, ListHeading, ListItem, Record
from filmkin_core.sources.exporting import FORMATS, backup, export
from filmkin_core.sources.parsing.values import list_name
from filmkin_core.sources.starter import install_starter
from filmkin_core.store.database import Database
from filmkin_core.store.shelf import Shelf
from filmkin_core.text.words import printable
from tests.sources.library import INPUTS, Library, add_film

TRICKY = st.lists(st.sampled_from([*"=+-@'\"\\,; \n\t", "<i>", "&amp;", "é", "🎈", "word"]), max_size=8).map("".join)
TEXTS = TRICKY | st.text(max_size=20).map(printable)
DATES = st.none() | st.dates().map(lambda day: f"{1900 + day.year % 150}-{day.month:02}-{min(day.day, 28):02}")
STARS = st.none() | st.integers(1, 10).map(lambda half: half / 2)
TAGS = st.lists(st.sampled_from(["35mm", "=sum", "é b"]), max_size=2).map(tuple)
ENTRIES = st.builds(Entry, DATES, STARS, TEXTS, TAGS, st.booleans(), st.booleans())
FLAGS = [st.booleans()] * 3
LIST_ITEMS = st.lists(st.builds(ListItem, st.sampled_from(["Best", "=é"]), st.integers(1, 3), TEXTS), max_size=2)
RECORDS = st.builds(
    Record, STARS, DATES, *FLAGS, DATES, st.booleans(), entries=st.lists(ENTRIES, max_size=3).map(tuple)
)
TITLES = st.sampled_from(["Heat", "heat", "The Heat", "Heat (1995)", "=1", "?"]) | TEXTS.filter(str.strip)
FILMS = st.builds(lambda *facts: Film(0, *facts), TITLES, TEXTS, st.sampled_from([None, 1995, 1996]), TEXTS)


def filled(factory, items):
    library = Library(factory.mktemp("from"))
    records = {add_film(library.db, film, library.person): record for film, record in items}
    library.shelf.change("typed", records, lambda film, _: records[film])
    return library


def exported(library, format, name="out"):
    return export(library.db, library.person, library.folder / name, format)


@settings(max_examples=25)
@given(st.lists(st.tuples(FILMS, RECORDS | st.just(Record()), LIST_ITEMS), max_size=4))
def test_json_export_then_import_is_the_identity(tmp_path_factory, films):
    items = [(film, replace(record, lists=tuple(lists))) for film, record, lists in films]
    first, second = filled(tmp_path_factory, items), Library(tmp_path_factory.mktemp("to"))
    [path] = exported(first, "json")
    second.bring(path)
    assert exported(second, "json")[0].read_bytes() == path.read_bytes()
    assert not second.bring(path).changed


@settings(max_examples=20)
@given(st.lists(RECORDS, min_size=1, max_size=3))
def test_csv_gives_back_every_record_and_starts_no_formula(tmp_path_factory, records):
    first = filled(tmp_path_factory, [(Film(0, f"=Film {n}"), record) for n, record in enumerate(records)])
    [path] = exported(first, "csv")
    second = Library(tmp_path_factory.mktemp("to"))
    second.bring(path)
    assert second.records == first.records
    assert_no_formula(path)


def letterboxd_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, escapechar="\\", doublequote=False))


@settings(max_examples=20)
@given(st.lists(ENTRIES.filter(lambda entry: entry.text), min_size=1, max_size=4), STARS.filter(bool))
def test_the_file_for_letterboxd_obeys_its_rules_and_gives_back_each_text(tmp_path_factory, entries, rating):
    record = Record(rating, seen=True, entries=(*entries, replace(entries[0], text="On the same day")))
    [path] = exported(filled(tmp_path_factory, [(Film(0, '@"Film"'), record)]), "letterboxd")
    rows = letterboxd_rows(path)
    assert len({row["WatchedDate"] for row in rows}) == len(rows)
    assert all(row["WatchedDate"] or not (row["Tags"] or row["Rewatch"]) for row in rows)
    assert not any(row["Review"].startswith(tuple("=+-@")) for row in rows)
    second = Library(tmp_path_factory.mktemp("to"))
    second.bring(path)
    back = second.records['@"Film"']
    texts = {entry.date: entry.text for entry in back.entries}
    assert all(entry.text.strip() in texts[entry.date] for entry in record.entries if entry.text.strip())
    assert back.rating == rating


def test_letterboxd_gets_one_row_a_day_and_only_watched_films(tmp_path_factory):
    twice = (Entry("2024-01-02", 3, "Noon", ("a",)), Entry("2024-01-02", 4, "Night", ("b",), rewatch=True))
    items = [
        (Film(0, "Twice"), Record(4, seen=True, entries=twice)),
        (Film(0, "Undated"), Record(5, seen=True, entries=(Entry(None, 2, "Once", ("a",), rewatch=True),))),
        (Film(0, "Unseen"), Record(entries=(Entry("2024-01-02", text="Private"),))),
        (Film(0, "Listed"), Record(lists=(ListItem("Mine", 1),))),
    ]
    path = exported(filled(tmp_path_factory, items), "letterboxd")[0]
    assert [[row[name] for name in ("Title", *list(row)[5:])] for row in letterboxd_rows(path)] == [
        ["Twice", "4.0", "2024-01-02", "true", "a, b", "Noon\n\nNight"],
        ["Undated", "5.0", "", "", "", "Once"],
    ]


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        *((title, title) for title in ("+1", "-30-", "@home", 'The "A", -B \\ C', "(500) Days - Cut (2009)")),
        ('=HYPERLINK("a")', """'=HYPERLINK("a")"""),
    ],
)
def test_letterboxd_gets_a_title_as_it_is_unless_it_calls_a_function(tmp_path_factory, title, cell):
    [path] = exported(filled(tmp_path_factory, [(Film(0, title), Record(seen=True))]), "letterboxd")
    assert letterboxd_rows(path)[0]["Title"] == cell


NAMES = (st.sampled_from(["a/b", "A:B", "CON", "..", "é", "É", "x" * 200, "a-list-b", "watchlist"]) | TEXTS).map(
    list_name
)
LISTS = st.dictionaries(NAMES, st.tuples(TEXTS, st.lists(st.tuples(st.integers(0, 3), TEXTS), max_size=4)), max_size=4)


@settings(max_examples=15)
@given(LISTS)
def test_lists_come_back_from_both_exports_and_do_not_double(tmp_path_factory, lists):
    def record(film):
        rows = ((name, place, *row) for name, (_, rows) in lists.items() for place, row in enumerate(rows))
        return Record(lists=tuple(ListItem(name, place, note) for name, place, each, note in rows if each == film))

    def contents(library):
        return sorted([(film, note.strip()) for film, note in each.items()] for each in library.lists.values())

    first = filled(tmp_path_factory, [(Film(0, f"Film {n}", year=1990), record(n)) for n in range(4)])
    first.shelf.change("typed", [], None, lists={name: ListHeading(name, text) for name, (text, _) in lists.items()})
    second, third = Library(tmp_path_factory.mktemp("to")), Library(tmp_path_factory.mktemp("to"))
    [whole] = exported(first, "json")
    second.bring(whole)
    assert not first.bring(whole).changed
    assert [list(each.items()) for each in second.lists.values()] == [list(x.items()) for x in first.lists.values()]
    assert second.descriptions == first.descriptions
    _, *paths = exported(first, "letterboxd", "out.csv")
    assert len({path.name.casefold() for path in paths}) == len(lists)
    for path in paths:
        assert len(path.name.encode()) < 255 and not set(path.name) & set('<>:"/\\|?*')
        assert_no_formula(path)
    if paths:
        third.bring(*paths)
        assert not third.bring(*paths).changed
    assert contents(third) == contents(second) == contents(first)


def test_each_list_gets_a_file_for_letterboxd_and_comes_back_from_it(tmp_path_factory):
    names = ("Best of: 2024/25", "my watchlist", "My Watchlist")
    items = [
        (Film(0, f"Film {n}"), Record(lists=tuple(ListItem(name, 9 - n, f"=note {n}") for name in names)))
        for n in range(2)
    ]
    paths = exported(filled(tmp_path_factory, items), "letterboxd", "out.csv")
    assert [path.name.casefold() for path in paths] == [
        "out.csv",
        *("out-list-best of 2024 25.csv", "out-list-my watchlist.csv", "out-list-my watchlist (2).csv"),
    ]
    second = Library(tmp_path_factory.mktemp("to"))
    assert second.bring(*paths).lists == 3
    assert second.lists["Best of 2024 25"] == {"Film 1": "=note 1", "Film 0": "=note 0"}
    assert [replace(record, lists=()) for record in second.records.values()] == [Record()] * 2


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1 <3 R&D <b>", "&#61;1 &lt;3 R&amp;D &lt;b&gt;"),
        ('- a "b" \\o/, +1', "&#45; a &quot;b&quot; &#92;o/, &#43;1"),
        ("'=well-made", "&#39;&#61;well-made"),
    ],
)
def test_a_review_for_letterboxd_is_html_that_shows_as_written(tmp_path_factory, text, cell):
    library = filled(tmp_path_factory, [(Film(0, "Film"), Record(seen=True, entries=(Entry(text=text),)))])
    assert exported(library, "letterboxd")[0].read_text().endswith(f',"{cell}"\n')
    assert html.unescape(cell) == text


def test_a_quote_in_a_title_far_down_the_file_for_letterboxd_comes_back(tmp_path_factory):
    record = Record(seen=True, entries=(Entry(text="a" * 99_000),))
    first = filled(tmp_path_factory, [(Film(0, title), record) for title in ("A", "B", 'The "C"')])
    second = Library(tmp_path_factory.mktemp("to"))
    second.bring(*exported(first, "letterboxd"))
    assert second.records == first.records


@pytest.mark.parametrize(
    ("format", "year", "day"), [("json", 1800, "2204-01-02"), ("json", 2099, "0204-01-02"), ("csv", 1850, "1870-01-01")]
)
def test_an_odd_year_or_date_comes_back(tmp_path_factory, format, year, day):
    record = Record(4, day, True, watchlist=True, listed_on=day, entries=(Entry(day, 4, "Odd"),))
    first, second = (
        filled(tmp_path_factory, [(Film(0, "Old", year=year), record)]),
        Library(tmp_path_factory.mktemp("to")),
    )
    second.bring(*exported(first, format))
    assert second.records == {f"Old ({year})": record}


def assert_no_formula(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert [cell for row in csv.reader(file) for cell in row if cell.lstrip(" ").startswith(tuple("=+-@"))] == []


def test_json_comes_back_the_same_from_a_new_library_with_the_starter(library, tmp_path_factory):
    library.bring(INPUTS / "criticker.csv", INPUTS / "trakt-ratings.json")
    [path] = exported(library, None, "out.json")
    assert json.loads(path.read_text())["films"][1]["ids"] == {"imdb": "tt0113277", "tmdb": "949"}
    new = Library(tmp_path_factory.mktemp("to"), starter=True)
    install_starter(new.db)
    assert new.bring(path).unknown_films == 1
    assert exported(new, "json")[0].read_text() == path.read_text()


def test_letterboxd_gets_small_files_and_a_separate_watchlist(tmp_path_factory):
    long = Record(seen=True, entries=(Entry(text="é" * 90_000),))
    items = [(Film(0, f"Film {n}"), long) for n in range(7)] + [(Film(0, "Later"), Record(watchlist=True))]
    first, second = filled(tmp_path_factory, items), Library(tmp_path_factory.mktemp("to"))
    paths = exported(first, "letterboxd", "out.csv")
    assert [path.name for path in paths] == ["out.csv", "out-2.csv", "out-watchlist.csv"]
    assert max(path.stat().st_size for path in paths) <= 10**6
    second.bring(*paths)
    assert second.records == first.records


@pytest.mark.parametrize("format", [*FORMATS, "backup"])
def test_files_are_private_and_nothing_is_overwritten_unasked(library, format):
    def write(path, overwrite=False):
        if format == "backup":
            return backup(library.db, path, overwrite)
        return export(library.db, library.person, path, format, overwrite)

    path, link = library.folder / "out", library.folder / "link"
    path.write_text("precious")
    (os.link if os.name == "nt" else os.symlink)(library.db.path, link)  # there a symbolic link needs a privilege
    with pytest.raises(FilmkinError, match="--force"):
        write(path)
    assert path.read_text() == "precious"
    write(path, overwrite=True)
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600
    for own in (library.db.path, link, library.folder / "library.db-wal"):
        with pytest.raises(FilmkinError, match="own database"):
            write(own, overwrite=True)
    with pytest.raises(FilmkinError, match="No such file"):
        write(library.folder / "absent" / "out")


def test_a_backup_opens_as_the_library(library):
    library.bring(INPUTS / "letterboxd")
    backup(library.db, library.folder / "copy.db")
    assert Shelf(Database(library.folder / "copy.db"), library.person).records() == library.shelf.records()
