"""Filmkin's own JSON export, which holds everything that an account keeps about its films."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import count
from typing import Any, get_args

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, ListHeading, ListItem, Record, Stance
from filmkin_core.sources.imported import TWIN, HistoryItem, ImportedHistory, SourceFilm, SourcePerson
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
    items = list(zip(told_apart([film for film, _ in items]), (record for _, record in items), strict=True))
    lists = document.content.get("lists") or []
    if not isinstance(lists, list) or not all(map(_is_list, lists)):
        raise FilmkinError(f'The "lists" of {document.file.name} need a "name" and "films" each.')
    headings = []
    for name, each in zip(values.distinct_names(values.list_name(each["name"]) for each in lists), lists, strict=True):
        items += _list_items(document, name, each["films"])
        headings.append(ListHeading(name, values.list_description(as_cell(each.get("description")))))
    people = document.content.get("people") or []
    if not isinstance(people, list) or not all(map(_is_person, people)):
        raise FilmkinError(f'The "people" of {document.file.name} need a "name", a "source" and a "stance" each.')
    return ImportedHistory("a Filmkin export", items, headings, list(map(_person, people)))


def _is_person(value: Any) -> bool:
    is_named = isinstance(value, dict) and all(isinstance(value.get(key), str) for key in ("name", "source"))
    return is_named and value.get("stance") in get_args(Stance)


def _person(item: dict) -> SourcePerson:
    reviews = item["reviews"] if isinstance(item.get("reviews"), int) else 0
    return SourcePerson(printable(item["name"]).strip(), item["source"].strip(), reviews, item["stance"])


def _is_list(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("name"), str) and isinstance(value.get("films"), list)


def _list_items(document: JsonDocument, name: str, films: list) -> list[HistoryItem]:
    positions = count(1)

    def read_item(item: dict) -> HistoryItem:
        return _film(item), Record(lists=(ListItem(name, next(positions), values.review(as_cell(item.get("note")))),))

    return document.parse_items(films, read_item)


def _film(item: dict) -> SourceFilm:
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
    return SourceFilm(Film(id=0, **numbers, **texts), external_ids(typed(item.get("ids"), dict)))


def _item(item: dict) -> HistoryItem:
    return _film(item), Record(
        rating=_stars(item.get("rating")),
        rated_on=_date(item.get("rated_on")),
        listed_on=_date(item.get("listed_on")),
        entries=tuple(_entry(typed(entry, dict)) for entry in typed(item.get("entries"), list)),
        **_flags(item, "seen", "liked", "watchlist", "hidden", "added"),
    )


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


def told_apart(films: Sequence[SourceFilm]) -> list[SourceFilm]:
    """Each is a film of its own, so those without ids that share a title and year are given some."""
    names = [f"{title_key(each.film.title)} {each.film.year}" for each in films]
    counts, met, distinct = Counter(names), Counter[str](), []
    for name, each in zip(names, films, strict=True):
        met[name] += not each.ids
        alike = counts[name] > 1 and not each.ids
        distinct.append(each._replace(ids=((TWIN, values.key(f"{name} {met[name]}")),)) if alike else each)
    return distinct
