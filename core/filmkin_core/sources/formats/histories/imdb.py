"""The CSV files in which IMDb exports one person's ratings and watchlist."""

from dataclasses import replace

from filmkin_core.sources.formats.histories.spreadsheet import (
    SheetConventions,
    SheetLayout,
    read_film,
    read_record,
    read_row,
)
from filmkin_core.sources.imported import (
    HistoryItem,
)
from filmkin_core.sources.parsing.tables import Row

_SCALE = 10


def _watchlist_row(row: Row, conventions: SheetConventions) -> HistoryItem:
    record = read_record(row, conventions._replace(unseen_by_default=True))
    record = replace(record, watchlist=True, listed_on=conventions.date(row["listed_on"]))
    return read_film(row), record


def _old_row(row: Row, conventions: SheetConventions) -> HistoryItem:
    """In older exports, ratings and lists share one layout, and a rating's date is the row's."""
    if row["rating"].strip():
        row["rated_on"] = row["listed_on"]
    return read_row(row, conventions._replace(unseen_by_default=True))


WATCHLIST = SheetLayout("an IMDb watchlist", ("const", "position", "yourrating"), _SCALE, _watchlist_row)
OLD_EXPORT = SheetLayout("an IMDb export", ("const", "position", "titletype"), _SCALE, _old_row)
RATINGS = SheetLayout("IMDb ratings", ("const", "yourrating"), _SCALE)
