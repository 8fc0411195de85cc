"""Movary's three CSV files: the history, the ratings and the watchlist."""

from filmkin_core.records import Record
from filmkin_core.sources.formats.sheets.layout import SheetLayout
from filmkin_core.sources.formats.sheets.rows import SheetConventions, read_film, read_row
from filmkin_core.sources.imported import HistoryItem
from filmkin_core.sources.parsing.tables import Row

_NAME = "a Movary export"
_SCALE = 10
_FILM = ("title", "year", "tmdbid", "imdbid")


def _rating_row(row: Row, conventions: SheetConventions) -> HistoryItem:
    if row["rating"].strip() in ("", "0"):
        raise ValueError("it has no rating")
    return read_row(row, conventions)


def _watchlist_row(row: Row, conventions: SheetConventions) -> HistoryItem:
    return read_film(row), Record(watchlist=True, listed_on=conventions.date(row["listed_on"]))


HISTORY = SheetLayout(_NAME, (*_FILM, "watchedat", "comment"), _SCALE, columns={"tags": ("location",)})
RATINGS = SheetLayout(_NAME, (*_FILM, "userrating"), _SCALE, _rating_row, columns={"rating": ("userrating",)})
WATCHLIST = SheetLayout(_NAME, (*_FILM, "addedat"), _SCALE, _watchlist_row, columns={"listed_on": ("addedat",)})
