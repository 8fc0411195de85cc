"""Histories in JSON: Trakt's export and Filmkin's own."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record
from filmkin_core.sources.histories import TWIN, History, Item, appended, gathered
from filmkin_core.sources.matching.matcher import Id, Wanted
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import EPOCH, read_date
from filmkin_core.sources.parsing.files import File
from filmkin_core.sources.parsing.tables import Job
from filmkin_core.sources.parsing.titles import title_key
from filmkin_core.text.words import printable

FORMAT = 1
MAX_JSON = 256 * 2**20  # characters
_TV = {"show", "season", "episode"}
_TRAKT_TIMES = {"rated_at", "watched_at", "last_watched_at", "listed_at", "hidden_at", "comment"}


def is_json(file: File) -> bool:
    start = "".join(file.head[:1000].split())
    return start.startswith(("[{", '{"', "[]", "{}")) or file.path.suffix.lower() == ".json"


def read(file: File, job: Job) -> History | None:
    """None if it is JSON of another kind."""
    with file.text(job.progress) as stream:
        if len(text := stream.read(MAX_JSON + 1)) > MAX_JSON:
            raise FilmkinError(f"{file.name} is past the limit of {MAX_JSON >> 20} MB for JSON.")
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise FilmkinError(f"{file.name} is cut off or is not valid JSON{where}.") from None
    if isinstance(document, dict) and isinstance(document.get("films"), list) and "format" in document:
        if document["format"] != FORMAT:
            raise FilmkinError(f"{file.name} was written by a newer Filmkin; upgrade Filmkin to import it.")
        return History("a Filmkin export", _told_apart(_items(file, job, document["films"], _own)), own=True)
    if isinstance(document, list) and any(isinstance(each, dict) and _is_trakt(each) for each in document):
        if "lists-list" in file.stem and not file.chosen:  # one of the user's own lists, which is not a watchlist
            return None
        items = _items(file, job, document, lambda each: _trakt(each, "favorite" in file.stem, job))
        return History("a Trakt export", gathered(items, appended))
    return None


def _is_trakt(item: dict) -> bool:
    return bool(item.keys() & {"movie", *_TV} and item.keys() & _TRAKT_TIMES)


def _items(file: File, job: Job, listed: list, read_item: Callable[[dict], Item | None]) -> list[Item]:
    items = []
    for number, each in enumerate(listed, 1):
        try:
            if (item := read_item(_typed(each, dict))) and item[1] != Record():
                items.append(item)
        except ValueError as reason:
            job.tally.leave_out(file.name, number, reason)
    return items


def _typed(value: Any, kind: type) -> Any:
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise ValueError(f"{values.shown(value)} is not {'an object' if kind is dict else 'a list'}")
    return value


def _cell(value: Any) -> str:
    if isinstance(value, dict | list):
        raise ValueError(f"{values.shown(value)} is not a single value")
    return "" if value is None else str(value)


def _date(value: Any) -> str | None:
    """The day on this machine's clock. Trakt writes times in UTC, and an unknown one as the epoch."""
    if (day := read_date(_cell(value), None)) is None or day == EPOCH:
        return None
    with suppress(ValueError, OSError):  # Windows has no local time before 1970
        day = datetime.fromisoformat(_cell(value)).astimezone().date()
    return day.isoformat()


def _ids(ids: dict) -> tuple[Id, ...]:
    found = {values.line(scheme): values.key(_cell(value)) for scheme, value in ids.items()}
    found["imdb"] = values.imdb_id(found.get("imdb", ""))
    return tuple(sorted(id for id in found.items() if id[1]))


def _trakt(item: dict, favourites: bool, job: Job) -> Item | None:
    comment = _typed(item.get("comment"), dict)
    if "liked_at" in item or _cell(comment.get("parent_id")) not in ("", "0"):
        job.tally.notes.append("Comments that you liked on Trakt, and replies, were left out.")
        return None
    if "movie" not in item and _TV & set(item):
        job.tally.counts["tv_left_out"] += 1
        return None
    movie = _typed(item.get("movie"), dict)
    ids = {scheme: _typed(movie.get("ids"), dict).get(scheme) for scheme in ("imdb", "tmdb")}
    film = Film(0, values.title(_cell(movie.get("title"))), year=values.year(_cell(movie.get("year"))))
    wanted = Wanted(film, _ids(ids))
    if "listed_at" in item and not favourites:
        return wanted, Record(watchlist=True, listed_on=_date(item["listed_at"]))
    if "hidden_at" in item:
        return wanted, Record(hidden=True)
    entries = []
    if day := _date(item.get("watched_at") or item.get("last_watched_at")):
        entries.append(Entry(day, rewatch=(values.count(_cell(item.get("plays")), "a count") or 0) > 1))
    if comment:
        text, spoiler = values.review(_cell(comment.get("comment"))).strip(), bool(comment.get("spoiler"))
        entries.append(Entry(_date(comment.get("created_at")), text=text, spoiler=spoiler))
    rating = scores.stars(_cell(item.get("rating")), 10)
    rated_on = _date(item.get("rated_at")) if rating else None
    return wanted, Record(rating, rated_on, seen=True, liked=favourites, entries=tuple(entries))


def _own(item: dict) -> Item:
    numbers = {
        "year": values.year(_cell(item.get("year"))),
        "runtime": values.minutes(_cell(item.get("runtime"))),
        "votes": values.count(_cell(item.get("votes")), "a number of votes"),
        "average": _stars(item.get("average")),
    }
    texts = {name: printable(_cell(item.get(name))) for name in Film._fields[1:] if name not in numbers}
    if not 0 < len(texts["title"].strip()) <= values.MAX_TITLE:
        raise ValueError(f"its title needs 1 to {values.MAX_TITLE:,} characters")
    record = Record(
        rating=_stars(item.get("rating")),
        rated_on=_own_date(item.get("rated_on")),
        listed_on=_own_date(item.get("listed_on")),
        entries=tuple(_entry(_typed(entry, dict)) for entry in _typed(item.get("entries"), list)),
        **_flags(item, "seen", "liked", "watchlist", "hidden"),
    )
    return Wanted(
        Film._make({"id": 0, **numbers, **texts}[name] for name in Film._fields), _ids(_typed(item.get("ids"), dict))
    ), record


def _entry(entry: dict) -> Entry:
    return Entry(
        _own_date(entry.get("date")),
        _stars(entry.get("rating")),
        values.review(_cell(entry.get("text"))),
        tuple(printable(_cell(tag)) for tag in _typed(entry.get("tags"), list)),
        **_flags(entry, "spoiler", "rewatch"),
    )


def _own_date(value: Any) -> str | None:
    with suppress(ValueError):  # any year will do
        return date.fromisoformat(_cell(value)).isoformat()
    return day.isoformat() if (day := read_date(_cell(value), None)) else None


def _stars(value: Any) -> float | None:
    return scores.stars(_cell(value), 5)


def _flags(item: dict, *names: str) -> dict[str, Any]:
    return {name: bool(values.flag(_cell(item.get(name)))) for name in names}


def _told_apart(items: list[Item]) -> list[Item]:
    """Each item of an export is a film of its own, even where nothing else says so."""
    names = [f"{title_key(wanted.film.title)} {wanted.film.year}" for wanted, _ in items]
    counts, met = Counter(names), Counter[str]()
    for n, (name, (wanted, record)) in enumerate(zip(names, items, strict=True)):
        if counts[name] > 1 and not wanted.ids:
            met[name] += 1
            items[n] = Wanted(wanted.film, ((TWIN, f"{name} {met[name]}"),)), record
    return items
