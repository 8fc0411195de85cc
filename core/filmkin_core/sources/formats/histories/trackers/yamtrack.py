"""Yamtrack's CSV, which has a row for each viewing of a film, among series, books and games. It gives no years."""

from filmkin_core.sources.formats.histories.trackers.statuses import tracked_record
from filmkin_core.sources.imported import HistoryItem, ImportedHistory
from filmkin_core.sources.merging.records import appended, gathered
from filmkin_core.sources.parsing import scores
from filmkin_core.sources.parsing.dates import local_date_reader
from filmkin_core.sources.parsing.documents import source_film
from filmkin_core.sources.parsing.tables import Row, SourceTable, heading

_SCALE = 10
_COLUMNS = {
    name: (name,) for name in ("mediaid", "source", "mediatype", "title", "score", "status", "notes", "enddate")
}


def recognises(table: SourceTable) -> bool:
    return table.has("mediaid", "source", "mediatype", "title", "status")


def read(table: SourceTable) -> ImportedHistory:
    rows = table.personal_rows(_COLUMNS)
    day = local_date_reader(table, rows, ("enddate",))

    def read_row(row: Row) -> HistoryItem | None:
        if heading(row["mediatype"]) != "movie":
            table.context.report.counts["tv_left_out"] += 1
            return None
        film = source_film(row["title"], tmdb=row["mediaid"] if heading(row["source"]) == "tmdb" else "")
        return film, tracked_record(
            row["status"], scores.stars(row["score"], _SCALE), day(row["enddate"]), row["notes"]
        )

    return ImportedHistory("a Yamtrack export", gathered(table.parse_rows(rows, read_row), appended))
