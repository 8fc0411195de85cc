"""Trakt's export: JSON lists of ratings, viewings, comments, favourites and the watchlist."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from filmkin_core.catalogue import Film
from filmkin_core.records import Entry, Record
from filmkin_core.sources.imported import (
    HistoryItem,
    ImportedHistory,
    SourceFilm,
)
from filmkin_core.sources.merging.records import appended, gathered
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import EPOCH, read_date
from filmkin_core.sources.parsing.documents import JsonDocument, as_cell, external_ids, typed
from filmkin_core.sources.report import ReportBuilder

_SCALE = 10
_TV = {"show", "season", "episode"}
_TIMES = {"rated_at", "watched_at", "last_watched_at", "listed_at", "hidden_at", "comment"}


def recognises(document: JsonDocument) -> bool:
    if "lists-list" in document.file.stem and not document.file.chosen:  # a list of the user's own is no watchlist
        return False
    return isinstance(document.content, list) and any(map(_is_item, document.content))


def read(document: JsonDocument) -> ImportedHistory:
    favourites = "favorite" in document.file.stem
    items = document.parse_items(document.content, lambda item: _item(item, favourites, document.context.report))
    return ImportedHistory("a Trakt export", gathered(items, appended))


def _is_item(item: Any) -> bool:
    return isinstance(item, dict) and bool(item.keys() & {"movie", *_TV} and item.keys() & _TIMES)


def _item(item: dict, favourites: bool, report: ReportBuilder) -> HistoryItem | None:
    comment = typed(item.get("comment"), dict)
    if "liked_at" in item or as_cell(comment.get("parent_id")) not in ("", "0"):
        report.notes.append("Comments that you liked on Trakt, and replies, were left out.")
        return None
    if "movie" not in item and _TV & set(item):
        report.counts["tv_left_out"] += 1
        return None
    return _film(typed(item.get("movie"), dict)), _record(item, comment, favourites)


def _film(movie: dict) -> SourceFilm:
    ids = {scheme: typed(movie.get("ids"), dict).get(scheme) for scheme in ("imdb", "tmdb")}
    film = Film(0, values.title(as_cell(movie.get("title"))), year=values.year(as_cell(movie.get("year"))))
    return SourceFilm(film, external_ids(ids))


def _record(item: dict, comment: dict, favourites: bool) -> Record:
    if "listed_at" in item and not favourites:
        return Record(watchlist=True, listed_on=_date(item["listed_at"]))
    if "hidden_at" in item:
        return Record(hidden=True)
    entries = []
    if day := _date(item.get("watched_at") or item.get("last_watched_at")):
        entries.append(Entry(date=day, rewatch=(values.count(as_cell(item.get("plays")), "a count") or 0) > 1))
    if comment:
        text, spoiler = values.review(as_cell(comment.get("comment"))).strip(), bool(comment.get("spoiler"))
        entries.append(Entry(date=_date(comment.get("created_at")), text=text, spoiler=spoiler))
    rating = scores.stars(as_cell(item.get("rating")), _SCALE)
    rated_on = _date(item.get("rated_at")) if rating else None
    return Record(rating=rating, rated_on=rated_on, seen=True, liked=favourites, entries=tuple(entries))


def _date(value: Any) -> str | None:
    """The day on this machine's clock. Trakt writes times in UTC, and an unknown one as the epoch."""
    if (day := read_date(as_cell(value), None)) is None or day == EPOCH:
        return None
    with suppress(ValueError, OSError):  # Windows has no local time before 1970
        day = datetime.fromisoformat(as_cell(value)).astimezone().date()
    return day.isoformat()
