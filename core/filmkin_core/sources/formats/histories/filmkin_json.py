"""Filmkin's own JSON export, which holds everything that an account keeps about its films."""

from collections import Counter
from contextlib import suppress
from datetime import date
from typing import Any

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record
from filmkin_core.sources.imported import TWIN, HistoryItem, ImportedHistory, SourceFilm
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import read_date
from filmkin_core.sources.parsing.documents import JsonDocument, as_cell, external_ids, typed
from filmkin_core.sources.parsing.titles import title_key
from filmkin_core.text.words import printable

FORMAT = 2


def recognises(document: JsonDocument) -> bool:
    content = document.content
    return isinstance(content, dict) and isinstance(content.get("films"), list) and "format" in content


def read(document: JsonDocument) -> ImportedHistory:
    if document.content["format"] not in range(1, FORMAT + 1):
        raise FilmkinError(f"{document.file.name} was written by a newer Filmkin; upgrade Filmkin to import it.")
    items = document.parse_items(document.content["films"], _item)
    return ImportedHistory("a Filmkin export", _told_apart(items), trusted_ids=True)


def _item(item: dict) -> HistoryItem:
    numbers: dict[str, Any] = {
        "year": values.year(as_cell(item.get("year"))),
        "runtime": values.minutes(as_cell(item.get("runtime"))),
        "votes": values.count(as_cell(item.get("votes")), "a number of votes"),
        "average": _stars(item.get("average")),
    }
    texts: dict[str, Any] = {
        name: printable(as_cell(item.get(name))) for name in Film._fields[1:] if name not in numbers
    }
    if not 0 < len(texts["title"].strip()) <= values.MAX_TITLE:
        raise ValueError(f"its title needs 1 to {values.MAX_TITLE:,} characters")
    record = Record(
        rating=_stars(item.get("rating")),
        rated_on=_date(item.get("rated_on")),
        listed_on=_date(item.get("listed_on")),
        entries=tuple(_entry(typed(entry, dict)) for entry in typed(item.get("entries"), list)),
        **_flags(item, "seen", "liked", "watchlist", "hidden", "added"),
    )
    return SourceFilm(Film(id=0, **numbers, **texts), external_ids(typed(item.get("ids"), dict))), record


def _entry(entry: dict) -> Entry:
    return Entry(
        date=_date(entry.get("date")),
        rating=_stars(entry.get("rating")),
        text=values.review(as_cell(entry.get("text"))),
        tags=tuple(printable(as_cell(tag)) for tag in typed(entry.get("tags"), list)),
        **_flags(entry, "spoiler", "rewatch"),
    )


def _date(value: Any) -> str | None:
    with suppress(ValueError):  # any year will do
        return date.fromisoformat(as_cell(value)).isoformat()
    return day.isoformat() if (day := read_date(as_cell(value), None)) else None


def _stars(value: Any) -> float | None:
    return scores.stars(as_cell(value), 5)


def _flags(item: dict, *names: str) -> dict[str, Any]:
    return {name: bool(values.flag(as_cell(item.get(name)))) for name in names}


def _told_apart(items: list[HistoryItem]) -> list[HistoryItem]:
    """Each item of an export is a film of its own, even where nothing else says so."""
    names = [f"{title_key(described.film.title)} {described.film.year}" for described, _ in items]
    counts, met = Counter(names), Counter[str]()
    for n, (name, (described, record)) in enumerate(zip(names, items, strict=True)):
        if counts[name] > 1 and not described.ids:
            met[name] += 1
            items[n] = SourceFilm(described.film, ((TWIN, f"{name} {met[name]}"),)), record
    return items
