"""A service's history in one table. A `SheetLayout` says what is particular to its file."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from filmkin_core.sources.formats.datasets import plain
from filmkin_core.sources.formats.sheets import rows as usual
from filmkin_core.sources.formats.sheets.fields import DATES, usual_columns
from filmkin_core.sources.formats.sheets.rows import SheetConventions
from filmkin_core.sources.imported import HistoryItem, ImportedHistory
from filmkin_core.sources.merging.records import appended, gathered
from filmkin_core.sources.parsing.dates import iso_date_reader
from filmkin_core.sources.parsing.statuses import status_named
from filmkin_core.sources.parsing.tables import Columns, Row, SourceTable


@dataclass(frozen=True)
class SheetLayout:
    name: str  # as the report names it
    headings: tuple[str, ...]  # by which it is recognised
    scale: float  # of its bare ratings, unless the user gives another
    read_row: Callable[[Row, SheetConventions], HistoryItem] = usual.read_row
    may_escape: bool = False  # quotes by a backslash, as Letterboxd's import format does
    # Its own headings for a field, in place of the usual ones; () leaves the field unread. A row has new fields too.
    columns: Columns = field(default_factory=dict, compare=False)

    def recognises(self, table: SourceTable) -> bool:
        return table.has(*self.headings) and not any(map(table.has, plain.REVIEWS["user"]))

    def read(self, table: SourceTable) -> ImportedHistory:
        table = replace(table, escape="\\" if self.may_escape and usual.is_escaped(table) else None)
        rows = table.personal_rows({**usual_columns(table), **self.columns})
        rows = [(line, row) for line, row in rows if not usual.is_tv(table, row)]
        conventions = SheetConventions(
            date=iso_date_reader(table, rows, DATES),
            scale=table.context.scale or self.scale,
            unseen_by_default=table.context.watchlist or status_named(table.file.stem) == "watchlist",
        )
        items = table.parse_rows(rows, lambda row: self.read_row(row, conventions))
        return ImportedHistory(self.name, gathered(items, appended))
