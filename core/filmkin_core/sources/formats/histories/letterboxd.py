"""Letterboxd's export, and the format that it imports.

Three files of the export share a header, so their names tell them apart.
"""

from collections import defaultdict
from dataclasses import replace
from itertools import chain
from pathlib import Path

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record
from filmkin_core.sources.formats.histories import spreadsheet
from filmkin_core.sources.formats.histories.spreadsheet import SheetLayout
from filmkin_core.sources.imported import TWIN, ImportedHistory, SourceFilm
from filmkin_core.sources.merging.records import appended, combined, gathered
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import iso_date_reader
from filmkin_core.sources.parsing.files import File
from filmkin_core.sources.parsing.tables import Row, SourceTable

_COLUMNS = {
    "title": ("name",),
    "uri": ("letterboxduri",),
    "watched": ("watcheddate",),
    **{name: (name,) for name in ("date", "year", "rating", "rewatch", "review", "tags")},
}
_DISCARDED = ("deleted", "orphaned")  # folders
_Row = tuple[Film, str, Record]  # with the film's address, where the row has it

IMPORT_FILE = SheetLayout(
    "a file for Letterboxd",
    ("imdbid", "tmdbid", "title", "watcheddate", "rating"),
    scale=5,
    read_row=lambda row, conventions: spreadsheet.read_row(row, conventions._replace(html_reviews=True)),
    may_escape=True,
)


def recognises(table: SourceTable) -> bool:
    return table.has("name", "letterboxduri") and not table.has("title")


def is_list(file: File) -> bool:
    """One of the user's own lists, which is no history although it has the same columns."""
    return file.head.startswith("Letterboxd list export")


def export_folder(file: File) -> Path:
    folder = file.path.parent
    return folder.parent if folder.name.lower() == "likes" else folder


def is_set_aside(file: File, beside: set[Path]) -> bool:
    """Files of an export that are private or are not its history, and are never opened."""
    folder = file.path.parent
    in_export = any(each / name in beside for each in (folder, folder.parent) for name in ("watched.csv", "diary.csv"))
    if folder.name.lower() == "likes":
        return file.stem in ("reviews", "lists")
    return (
        file.stem == "profile"
        or (in_export and file.stem == "comments")
        or (folder.name.lower() in _DISCARDED)
        or (in_export and folder.name.lower() == "lists")
    )


def read(*tables: SourceTable) -> ImportedHistory:
    parts = sorted(((_part(table), table) for table in tables), key=lambda each: each[0] == "ratings")
    rows = [(part, _rows(table, part)) for part, table in parts]
    addresses = defaultdict[Film, dict[str, None]](dict)
    for film, address, _ in chain.from_iterable(each for _, each in rows):
        if address:
            addresses[film][address] = None

    def described(film: Film, address: str) -> SourceFilm:
        twins = addresses.get(film, {})
        return SourceFilm(film, ((TWIN, address or next(iter(twins))),) if len(twins) > 1 else ())

    records: dict[SourceFilm, Record] = {}
    for part, listed in rows:
        for each, record in gathered(((described(film, address), new) for film, address, new in listed), appended):
            if old := records.get(each):  # ratings.csv is the current opinion, whatever the diary says
                record = combined(replace(old, rating=None) if part == "ratings" and record.rating else old, record)
            records[each] = record
    return ImportedHistory("a Letterboxd export", list(records.items()))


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
