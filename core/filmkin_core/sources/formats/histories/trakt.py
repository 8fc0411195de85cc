"""Trakt's export: JSON arrays of ratings, viewings, comments, notes, favourites, the watchlist and lists.

Items of the watchlist, the favourites and a list look alike, so the file's name tells them apart.
"""

import re
from dataclasses import replace
from typing import Any

from filmkin_core.records import Entry, ListHeading, ListItem, Record
from filmkin_core.sources.imported import HistoryItem, ImportedHistory
from filmkin_core.sources.merging.records import appended, gathered
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import local_date
from filmkin_core.sources.parsing.documents import JsonDocument, as_cell, movie_of, typed
from filmkin_core.sources.parsing.files import File
from filmkin_core.text.phrases import format_list

_NAME = "a Trakt export"
_SCALE = 10
_NOT_FILMS = {"show", "season", "episode", "person", "list"}
_EVENTS = {"rated_at", "watched_at", "last_watched_at", "listed_at", "hidden_at", "comment", "note"}
_UNREAD_EVENTS = {
    "liked_at": "What you only liked on Trakt, such as others' comments and lists, was left out.",
    "collected_at": "Your Trakt collection was left out, since it does not say what you have seen.",
    "last_collected_at": "Your Trakt collection was left out, since it does not say what you have seen.",
    "paused_at": "Playback that you had not finished on Trakt was left out.",
}
# A file's name starts with its section, or it lies in a folder of that name.
_SECTIONS = ("collection", "comments", "hidden", "likes", "lists", "network", "notes", "ratings", "user", "watched")
_ACCOUNT_FILE = re.compile(r"user-(profile|settings|stats|last-activities)|network-(follow|friends).*")
_LIST_FILE = re.compile(r"(?:lists-)?list-(?:(\d+)-)?(.+)")
_LIST_INDEX = re.compile(r"lists-lists(-\d+)?")
_SPOILER_TAG = re.compile(r"\[/?spoiler\]", re.I)
_NAMED_ERRORS = 5


def is_set_aside(file: File) -> bool:
    """What is about the account and its friends is never opened."""
    return not file.chosen and file.path.suffix.lower() == ".json" and bool(_ACCOUNT_FILE.fullmatch(_part(file)))


def recognises(document: JsonDocument) -> bool:
    if document.content == []:
        return _part(document.file).partition("-")[0] in _SECTIONS
    return isinstance(document.content, list) and any(map(_is_item, document.content))


def is_of_lists(document: JsonDocument) -> bool:
    """One of the user's own lists, or the index that has their names."""
    if _LIST_INDEX.fullmatch(_part(document.file)):
        return isinstance(document.content, list)
    return bool(_LIST_FILE.fullmatch(_part(document.file))) and recognises(document)


def is_errors(document: JsonDocument) -> bool:
    return document.file.stem == "_errors" and isinstance(document.content, list)


def read(document: JsonDocument) -> ImportedHistory:
    return ImportedHistory(_NAME, gathered(_items(document, values.list_name(document.file.bare_name)), appended))


def read_lists(*documents: JsonDocument) -> ImportedHistory:
    indexes = [document for document in documents if _LIST_INDEX.fullmatch(_part(document.file))]
    described = [each for index in indexes for each in index.content if isinstance(each, dict)]
    headings = _list_headings(described)
    items = []
    for document in documents:
        if parts := _LIST_FILE.fullmatch(_part(document.file)):
            number, slug = parts.groups()
            heading = headings.setdefault(number or slug, ListHeading(values.list_name(slug.replace("-", " "))))
            items += _items(document, heading.name)
    return ImportedHistory(_NAME, gathered(items, appended), list(dict.fromkeys(headings.values())))


def read_errors(document: JsonDocument) -> ImportedHistory:
    """Trakt writes this file when it could not fetch everything."""
    if document.content:
        parts = (values.line(str(each.get("endpoint") or "")) for each in document.content if isinstance(each, dict))
        named = format_list([values.shown(part) for part in parts if part][:_NAMED_ERRORS]) or "some of it"
        document.context.report.notes.append(
            f"This Trakt export is partial: {document.file.name} says that Trakt failed to fetch {named}."
            " Export again and import that to add the rest."
        )
    return ImportedHistory(_NAME, [])


def _part(file: File) -> str:
    """Its name as the ZIP from Trakt has it, such as lists-watchlist."""
    folder = file.path.parent.name.lower()
    return f"{folder}-{file.stem}" if folder in _SECTIONS and not file.stem.startswith(f"{folder}-") else file.stem


def _is_item(item: Any) -> bool:
    if not isinstance(item, dict):
        return False
    return "liked_at" in item or bool(
        item.keys() & {"movie", *_NOT_FILMS} and item.keys() & {*_EVENTS, *_UNREAD_EVENTS}
    )


def _list_headings(described: list[dict]) -> dict[str, ListHeading]:
    """By each list's number and by its slug."""
    named = [each for each in described if isinstance(each.get("name"), str) and isinstance(each.get("ids"), dict)]
    names = values.distinct_names([values.list_name(each["name"]) for each in named])
    return {
        str(id): ListHeading(name, values.list_description(as_cell(each.get("description"))).strip())
        for each, name in zip(named, names, strict=True)
        for id in each["ids"].values()
    }


def _items(document: JsonDocument, list_name: str) -> list[HistoryItem]:
    """`list_name` is for listed films, unless the file is the watchlist or the favourites."""
    report, part = document.context.report, _part(document.file)
    positions = {id(item): number for number, item in enumerate(document.content, 1)}

    def read_item(item: dict) -> HistoryItem | None:
        if note := _why_unread(item, part):
            report.notes.append(note)
            return None
        if "movie" not in item and _NOT_FILMS & item.keys():
            report.counts["tv_left_out"] += 1
            return None
        film = movie_of(typed(item.get("movie"), dict))
        if "listed_at" in item:
            return film, _listed(item, part, list_name, positions[id(item)])
        return film, _record(item)

    return document.parse_items(document.content, read_item)


def _why_unread(item: dict, part: str) -> str | None:
    if values.count(as_cell(typed(item.get("comment"), dict).get("parent_id")), "a comment's number"):
        return "Your replies to comments on Trakt were left out."
    if "hidden_at" in item and "movie" in item and "calendar" in part:
        return "Films that you hid only from Trakt's calendar were left out."
    if item.keys() & _EVENTS and "liked_at" not in item:
        return None
    return next((note for event, note in _UNREAD_EVENTS.items() if event in item), None)


def _listed(item: dict, part: str, list_name: str, number: int) -> Record:
    note = values.review(as_cell(item.get("notes"))).strip()
    entries = (Entry(text=note),) if note else ()
    if not _LIST_FILE.fullmatch(part):
        if "watchlist" in part:
            return Record(watchlist=True, listed_on=_date(item["listed_at"]), entries=entries)
        if "favorite" in part:
            return Record(seen=True, liked=True, entries=entries)
    return Record(lists=(ListItem(list_name, values.count(as_cell(item.get("rank")), "a rank") or number, note),))


def _record(item: dict) -> Record:
    """People comment on films that they have not seen, so only a viewing or a rating makes one seen."""
    if "hidden_at" in item:
        return Record(hidden=True)
    if comment := typed(item.get("comment"), dict):
        return Record(entries=(replace(_written(comment, "comment"), date=_date(comment.get("created_at"))),))
    if note := typed(item.get("note"), dict):
        return Record(entries=(_written(note, "notes"),))
    rating = scores.stars(as_cell(item.get("rating")), _SCALE)
    if not rating and not item.keys() & {"watched_at", "last_watched_at"}:
        raise ValueError("it has no rating or viewing")
    day = _date(item.get("watched_at") or item.get("last_watched_at"))
    key = f"viewing {as_cell(item.get('id')) or day}"  # a latest viewing has no id, and on another day is another
    viewing = Entry(date=day, rewatch=(values.count(as_cell(item.get("plays")), "a count") or 0) > 1, key=key)
    rated_on = _date(item.get("rated_at")) if rating else None
    return Record(rating=rating, rated_on=rated_on, seen=True, entries=(viewing,) if day else ())


def _written(source: dict, field: str) -> Entry:
    """Trakt can fold a passage, and Filmkin folds the whole text."""
    text, tags = _SPOILER_TAG.subn("", values.review(as_cell(source.get(field))))
    key = f"comment {id}" if field == "comment" and (id := as_cell(source.get("id"))) else ""
    return Entry(text=text.strip(), spoiler=bool(tags or source.get("spoiler")), key=key)


def _date(value: Any) -> str | None:
    return local_date(as_cell(value))
