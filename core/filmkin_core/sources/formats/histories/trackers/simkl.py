"""Simkl's two backups: a CSV, and a JSON file that has no memos."""

from dataclasses import replace
from functools import cache

from filmkin_core.records import Record
from filmkin_core.sources.formats.histories.trackers.statuses import tracked_record
from filmkin_core.sources.imported import HistoryItem, ImportedHistory
from filmkin_core.sources.merging.records import appended, gathered
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import local_date, local_date_reader
from filmkin_core.sources.parsing.documents import JsonDocument, as_cell, movie_of, source_film, typed
from filmkin_core.sources.parsing.tables import Row, SourceTable, heading

_NAME = "a Simkl backup"
_SCALE = 10
_COLUMNS = {
    "status": ("watchlist", "status"),
    "watched": ("watcheddate",),
    "imdb": ("imdb", "imdbid"),
    "tmdb": ("tmdb", "tmdbid"),
    **{name: (name,) for name in ("title", "type", "year", "rating", "memo")},
}
_SECTIONS = ("movies", "anime", "shows")


def is_csv(table: SourceTable) -> bool:
    return table.has("simklid", "title", "type")


def read_csv(table: SourceTable) -> ImportedHistory:
    rows = table.personal_rows(_COLUMNS)
    day = local_date_reader(table, rows, ("watched",))
    library_imdb_ids = cache(table.context.library_imdb_ids)

    def read_row(row: Row) -> HistoryItem | None:
        kind = heading(row["type"])
        # Anime may be a film or a series, and the file does not say which.
        if "movie" not in kind and not (kind == "anime" and values.imdb_id(row["imdb"]) in library_imdb_ids()):
            table.context.report.counts["tv_left_out"] += 1
            return None
        record = tracked_record(row["status"], _stars(row["rating"]), day(row["watched"]), row["memo"])
        return source_film(row["title"], row["year"], row["imdb"], row["tmdb"]), _keyed(record)

    return ImportedHistory(_NAME, gathered(table.parse_rows(rows, read_row), appended))


def is_json(document: JsonDocument) -> bool:
    sections = map(document.content.get, _SECTIONS) if isinstance(document.content, dict) else ()
    first_items = (section[0] for section in sections if section and isinstance(section, list))
    return any(isinstance(item, dict) and "status" in item and item.keys() & {"movie", "show"} for item in first_items)


def read_json(document: JsonDocument) -> ImportedHistory:
    def read_item(item: dict) -> HistoryItem | None:
        if "movie" not in item and item.get("anime_type") != "movie":
            document.context.report.counts["tv_left_out"] += 1
            return None
        watched, listed_on, rated_on = (
            local_date(as_cell(item.get(name)))
            for name in ("last_watched_at", "added_to_watchlist_at", "user_rated_at")
        )
        rating = _stars(as_cell(item.get("user_rating")))
        record = _keyed(tracked_record(as_cell(item.get("status")), rating, watched, listed_on=listed_on))
        film = movie_of(typed(item.get("movie") or item.get("show"), dict))
        return film, replace(record, rated_on=rated_on) if rating and rated_on else record

    sections = (section for section in map(document.content.get, _SECTIONS) if isinstance(section, list))
    items = document.parse_items([item for section in sections for item in section], read_item)
    return ImportedHistory(_NAME, gathered(items, appended))


def _keyed(record: Record) -> Record:
    """Simkl gives the latest viewing alone, so one on another day is another viewing, and no correction."""
    entries = (replace(entry, key=f"viewing {entry.date}") for entry in record.entries)
    return replace(record, entries=tuple(entries))


def _stars(cell: str) -> float | None:
    """Ratings start at 1, and 0 stands for none."""
    return None if cell.strip() == "0" else scores.stars(cell, _SCALE)
