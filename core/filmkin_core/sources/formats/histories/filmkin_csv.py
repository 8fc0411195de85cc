"""Filmkin's own CSV export. It states every field, so nothing is inferred."""

from filmkin_core.records import Entry, Record
from filmkin_core.sources.formats.sheets.layout import SheetLayout
from filmkin_core.sources.formats.sheets.rows import SheetConventions, read_film, read_flags
from filmkin_core.sources.imported import (
    HistoryItem,
)
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.formulas import unguarded
from filmkin_core.sources.parsing.tables import Row


def _row(row: Row, conventions: SheetConventions) -> HistoryItem:
    film = read_film(row)
    flags = read_flags(row, "seen", "liked", "watchlist", "hidden", "spoiler", "rewatch")
    entry = Entry(
        text=values.review(unguarded(row["review"])),
        tags=values.tags(unguarded(row["tags"])),
        date=conventions.date(row["watched"]),
        rating=scores.stars(row["entry_rating"], conventions.scale),
        spoiler=flags["spoiler"],
        rewatch=flags["rewatch"],
    )
    return film, Record(
        rating=scores.stars(row["rating"], conventions.scale),
        rated_on=conventions.date(row["rated_on"]),
        seen=flags["seen"],
        liked=flags["liked"],
        watchlist=flags["watchlist"],
        listed_on=conventions.date(row["listed_on"]),
        hidden=flags["hidden"],
        entries=(entry,) if row["entry"].strip() or entry != Entry() else (),
    )


EXPORT = SheetLayout("a Filmkin export", ("title", "entry", "entryrating"), scale=5, read_row=_row)
