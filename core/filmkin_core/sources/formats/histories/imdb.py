"""The CSV files in which IMDb exports one person's ratings, watchlist and lists.

A list and the watchlist have the same columns, so only the file's name can tell them apart.
"""

import re
from dataclasses import replace
from functools import partial

from filmkin_core.records import Entry, ListItem, Record
from filmkin_core.sources.formats.sheets.layout import SheetLayout
from filmkin_core.sources.formats.sheets.rows import SheetConventions, read_film
from filmkin_core.sources.imported import HistoryItem, ImportedHistory
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.tables import Row, SourceTable

_SCALE = 10
_LIST_ID = re.compile(r"ls\d{6,}")
_EXPORT_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_COPY_NUMBER = re.compile(r" ?\(\d{1,2}\)$")  # that a browser gives to a second download
_LIST_COLUMNS = {
    "rating": ("yourrating", "yourated"),
    "listed_on": ("created",),
    "position": ("position",),
    "note": ("description",),
}

RATINGS = SheetLayout(
    "IMDb ratings", ("const", "yourrating"), _SCALE, columns={"rated_on": ("daterated", "dateadded"), "listed_on": ()}
)


def is_list(table: SourceTable) -> bool:
    """Or the watchlist, or ratings from before 2018."""
    return table.has("position", "const")


def read_list(table: SourceTable) -> ImportedHistory:
    if table.has("knownfor"):
        table.context.report.notes.append(f"Passed over {table.file.name}, which lists people and not films.")
        return ImportedHistory("an IMDb list", [])
    layout = partial(SheetLayout, headings=(), scale=_SCALE, columns=_LIST_COLUMNS)
    list_id = _LIST_ID.search(table.file.stem)
    if re.search("watch.?list", table.file.stem):
        return layout("an IMDb watchlist", read_row=_watchlist_row).read(table)
    if not list_id and _holds_old_ratings(table):
        return layout(RATINGS.name, read_row=_old_rating_row).read(table)
    name = values.list_name(_list_name(table))
    if not list_id:
        table.context.report.notes.append(
            f"IMDb's lists and watchlist look alike, so {table.file.name} became a list."
            " If it is your watchlist, /undo import, call it watchlist.csv and import it again."
        )
    return layout("an IMDb list", read_row=partial(_list_row, name)).read(table)


def _list_name(table: SourceTable) -> str:
    """That of the file. Where it is a random id, which another export need not share, the oldest row gives one."""
    name = _COPY_NUMBER.sub("", table.file.bare_name)
    if not (_EXPORT_ID.fullmatch(name) and table.has("created", "title")):
        return name
    oldest = min(zip(table.peek(["created"]), table.peek(["title"]), strict=True), default=())
    return " ".join(["IMDb", *oldest])


def _holds_old_ratings(table: SourceTable) -> bool:
    """They were exported as a list in which every film has a rating."""
    if not table.has("yourated"):
        return False
    ratings = table.peek(_LIST_COLUMNS["rating"])
    return "rating" in table.file.stem or all(map(str.strip, ratings))


def _rated(row: Row, conventions: SheetConventions) -> Record:
    rating = scores.stars(row["rating"], conventions.scale)
    return Record(rating=rating, rated_on=conventions.date(row["rated_on"]), seen=True) if rating else Record()


def _note(row: Row) -> str:
    return values.review(row["note"]).strip()


def _with_note(record: Record, row: Row) -> Record:
    return replace(record, entries=(Entry(text=note),)) if (note := _note(row)) else record


def _watchlist_row(row: Row, conventions: SheetConventions) -> HistoryItem:
    record = replace(_rated(row, conventions), watchlist=True, listed_on=conventions.date(row["listed_on"]))
    return read_film(row), _with_note(record, row)


def _old_rating_row(row: Row, conventions: SheetConventions) -> HistoryItem:
    if not (record := _rated(row | {"rated_on": row["listed_on"]}, conventions)).rating:
        raise ValueError("it has no rating")
    return read_film(row), _with_note(record, row)


def _list_row(name: str, row: Row, conventions: SheetConventions) -> HistoryItem:
    item = ListItem(name, values.count(row["position"], "a position") or 0, _note(row))
    return read_film(row), replace(_rated(row, conventions), lists=(item,))
