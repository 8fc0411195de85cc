"""Letterboxd's export, and the format that it imports.

Three files of the export share a header, so their names tell them apart.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, ListHeading, ListItem, Record
from filmkin_core.sources.formats.sheets.layout import SheetLayout
from filmkin_core.sources.formats.sheets.rows import SheetConventions, read_film
from filmkin_core.sources.formats.sheets.rows import read_row as read_usual_row
from filmkin_core.sources.imported import TWIN, UNDATED, HistoryItem, ImportedHistory, SourceFilm
from filmkin_core.sources.merging.records import appended, combined, gathered
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import iso_date_reader
from filmkin_core.sources.parsing.files import File
from filmkin_core.sources.parsing.tables import MAX_HISTORY, Row, SourceTable, heading

_COLUMNS = {
    "title": ("name",),
    "uri": ("letterboxduri",),
    "watched": ("watcheddate",),
    **{name: (name,) for name in ("date", "year", "rating", "rewatch", "review", "tags")},
}
_LIST_COLUMNS = {
    "position": ("position",),
    "title": ("name",),
    "year": ("year",),
    "uri": ("url",),
    "note": ("description",),
}
# A list's export starts with a table of one row about the list. That of its films follows, in as many columns.
_ABOUT_LIST = ("date", "name", "tags", "url", "description")
_FILM_HEADINGS = ("imdbid", "tmdbid", "title", "year", "directors")  # of the files that Filmkin writes for Letterboxd
_WRITTEN_LIST = re.compile(r"(?:-(\d{1,3}))?-list-(.+)")  # in such a file's name: its part, and the list's name
_DISCARDED = ("deleted", "orphaned")  # folders
_Row = tuple[Film, str, Record]  # with the film's address, where the row has it

IMPORT_FILE = SheetLayout(
    "a file for Letterboxd",
    ("imdbid", "tmdbid", "title", "watcheddate", "rating"),
    scale=5,
    read_row=lambda row, conventions: read_usual_row(row, conventions._replace(html_reviews=True)),
    may_escape=True,
)


def recognises(table: SourceTable) -> bool:
    return (table.has("name", "letterboxduri") and not table.has("title")) or _is_list(table)


def _is_list(table: SourceTable) -> bool:
    return table.has(*_ABOUT_LIST) or table.has(*chain.from_iterable(_LIST_COLUMNS.values()))


def is_written_list(table: SourceTable) -> bool:
    """A list or the watchlist, as Filmkin writes them for Letterboxd."""
    headings, name = set(filter(None, table.headings)), table.file.bare_name
    if headings == {*_FILM_HEADINGS, "review"}:
        return bool(_WRITTEN_LIST.search(name))
    return headings == set(_FILM_HEADINGS) and "watchlist" in name.lower()


def read_written_list(table: SourceTable) -> ImportedHistory:
    def watchlist_row(row: Row, _: SheetConventions) -> HistoryItem:
        return read_film(row), Record(watchlist=True)

    def list_row(name: str, positions: Iterator[int], row: Row, _: SheetConventions) -> HistoryItem:
        item = ListItem(name, next(positions), values.review(values.without_html(row["review"])))
        return read_film(row), Record(lists=(item,))

    if table.has("review") and (parts := _WRITTEN_LIST.search(table.file.bare_name)):
        positions = count(1 + MAX_HISTORY * (int(parts[1] or 1) - 1))
        name = values.list_name(parts[2])
        history = replace(IMPORT_FILE, read_row=partial(list_row, name, positions)).read(table)
        return replace(history, described_lists=[ListHeading(name)])
    return replace(IMPORT_FILE, read_row=watchlist_row).read(table)


def export_folder(file: File) -> Path:
    folder = file.path.parent
    return folder.parent if folder.name.lower() in ("likes", "lists") else folder


def is_set_aside(file: File, beside: set[Path]) -> bool:
    """Files of an export that are private or are not its history, and are never opened."""
    folder = file.path.parent
    in_export = any(each / name in beside for each in (folder, folder.parent) for name in ("watched.csv", "diary.csv"))
    if folder.name.lower() == "likes":
        return file.stem in ("reviews", "lists")
    if folder.name.lower() == "lists":
        return folder.parent.name.lower() in _DISCARDED
    return file.stem == "profile" or (in_export and file.stem == "comments") or folder.name.lower() in _DISCARDED


def read(*tables: SourceTable) -> ImportedHistory:
    parts = sorted(
        ((_part(table), table) for table in tables if not _is_list(table)), key=lambda each: each[0] == "ratings"
    )
    rows = [(part, _rows(table, part)) for part, table in parts]
    lists = dict(_lists(list(filter(_is_list, tables))))
    rows += [("list", each) for each in lists.values()]
    addresses = defaultdict[Film, dict[str, None]](dict)
    for film, address, _ in chain.from_iterable(each for _, each in rows):
        if address:
            addresses[film][address] = None

    def described(film: Film, address: str) -> SourceFilm:
        twins = addresses.get(film, {})
        if len(twins) > 1:
            return SourceFilm(film, ((TWIN, address or next(iter(twins))),))
        return SourceFilm(film, () if film.year else ((UNDATED, film.title),))

    records: dict[SourceFilm, Record] = {}
    for part, listed in rows:
        for each, record in gathered(((described(film, address), new) for film, address, new in listed), appended):
            if old := records.get(each):  # ratings.csv is the current opinion, whatever the diary says
                record = combined(replace(old, rating=None) if part == "ratings" and record.rating else old, record)
            records[each] = record
    return ImportedHistory("a Letterboxd export", list(records.items()), list(lists))


def _part(table: SourceTable) -> str:
    if table.has("watcheddate") or table.has("review"):
        return "diary"
    if table.has("rating"):
        return "ratings"
    for word, part in (("watchlist", "watchlist"), ("watched", "watched"), ("like", "likes"), ("films", "likes")):
        if word in table.file.stem:
            return part
    raise FilmkinError(
        f"Only its name can tell what {table.file.name} lists; call it watched.csv, watchlist.csv or likes.csv."
    )


def _lists(tables: list[SourceTable]) -> Iterator[tuple[ListHeading, list[_Row]]]:
    def read_row(name: str, row: Row) -> _Row:
        note = values.review(values.without_html(row["note"])).strip()
        item = ListItem(name, values.count(row["position"], "a position") or 0, note)
        film = Film(0, values.title(row["title"]), year=values.year(row["year"]))
        return film, values.line(row["uri"]), Record(lists=(item,))

    lists = list(map(_named_list, tables))
    names = values.distinct_names(values.list_name(about.name) for about, _ in lists)
    for table, name, (about, rows) in zip(tables, names, lists, strict=True):
        description = values.list_description(values.without_html(about.description)).strip()
        yield ListHeading(name, description), table.parse_rows(rows, partial(read_row, name))


def _named_list(table: SourceTable) -> tuple[ListHeading, list[tuple[int, Row]]]:
    """Its heading as written, and the rows of its films."""
    if not table.has(*_ABOUT_LIST):
        return ListHeading(table.file.bare_name), table.personal_rows(_LIST_COLUMNS)
    rows = table.personal_rows({name: (above,) for name, above in zip(_LIST_COLUMNS, _ABOUT_LIST, strict=True)})
    if len(rows) < 2 or [(heading(cell),) for cell in rows[1][1].values()] != list(_LIST_COLUMNS.values()):
        raise FilmkinError(f"{table.file.name} is cut off, or lacks the header Position,Name,Year,URL,Description.")
    (_, about), _, *films = rows
    return ListHeading(about["title"], about["note"]), films


def _rows(table: SourceTable, part: str) -> list[_Row]:
    rows = table.personal_rows(_COLUMNS)
    iso = iso_date_reader(table, rows, ("date", "watched"))

    def read_row(row: Row) -> _Row:
        film = Film(0, values.title(row["title"]), year=values.year(row["year"]))
        rating = scores.stars(row["rating"], 5)
        if part == "diary":
            text = values.review(values.without_html(row["review"])).strip()
            watched = iso(row["watched"])
            entry = Entry(
                date=watched,
                rating=rating,
                text=text,
                tags=values.tags(row["tags"]),
                rewatch=bool(values.flag(row["rewatch"])),
                key=values.line(row["uri"]),
            )
            rated_on = (watched or iso(row["date"])) if rating else None
            return film, "", Record(rating=rating, rated_on=rated_on, seen=True, entries=(entry,))
        if part == "watchlist":
            record = Record(watchlist=True, listed_on=iso(row["date"]))
        else:
            record = Record(
                rating=rating, rated_on=iso(row["date"]) if rating else None, seen=True, liked=part == "likes"
            )
        return film, values.line(row["uri"]), record

    return table.parse_rows(rows, read_row)
