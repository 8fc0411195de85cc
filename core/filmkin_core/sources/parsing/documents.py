"""Reading a JSON file. A value of the wrong type raises ValueError, with the reason."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Record
from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.imported import ExternalId, HistoryItem, SourceFilm
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.files import File

MAX_JSON = 256 * 2**20  # characters


def is_json(file: File) -> bool:
    start = "".join(file.head[:1000].split())
    return start.startswith(("[{", '{"', "[]", "{}")) or file.path.suffix.lower() == ".json"


@dataclass(frozen=True)
class JsonDocument:
    file: File
    context: ImportContext
    content: Any

    @classmethod
    def of(cls, file: File, context: ImportContext) -> "JsonDocument":
        with file.text(context.progress) as stream:
            if len(text := stream.read(MAX_JSON + 1)) > MAX_JSON:
                raise FilmkinError(f"{file.name} is past the limit of {MAX_JSON >> 20} MB for JSON.")
        try:
            return cls(file, context, json.loads(text))
        except (ValueError, RecursionError) as error:
            where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise FilmkinError(f"{file.name} is cut off or is not valid JSON{where}.") from None

    def parse_items(self, objects: list, read: Callable[[dict], HistoryItem | None]) -> list[HistoryItem]:
        """What `read` makes of each object. One on which it raises ValueError is reported and left out."""
        items = []
        for number, each in enumerate(objects, 1):
            try:
                if (item := read(typed(each, dict))) and item[1] != Record():
                    items.append(item)
            except ValueError as reason:
                self.context.report.leave_out(self.file.name, number, reason)
        return items


def typed(value: Any, kind: type) -> Any:
    """A dict or a list, which is empty for null."""
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise ValueError(f"{values.shown(value)} is not {'an object' if kind is dict else 'a list'}")
    return value


def as_cell(value: Any) -> str:
    """A single value as a table would hold it, so that the same parsers read both."""
    if isinstance(value, dict | list):
        raise ValueError(f"{values.shown(value)} is not a single value")
    return "" if value is None else str(value)


def external_ids(ids: dict) -> tuple[ExternalId, ...]:
    """From an object that maps schemes to values."""
    found = {values.line(scheme): values.key(as_cell(value)) for scheme, value in ids.items()}
    found["imdb"] = values.imdb_id(found.get("imdb", ""))
    return tuple(sorted(id for id in found.items() if id[1]))


def source_film(title: str, year: str = "", imdb: str = "", tmdb: str = "") -> SourceFilm:
    film = Film(0, values.title(values.without_html(title)), year=values.year(year))
    return SourceFilm(film, external_ids({"imdb": imdb, "tmdb": tmdb if values.key(tmdb).isdecimal() else ""}))


def movie_of(movie: dict) -> SourceFilm:
    """From an object with a title, a year and ids, as Trakt and Simkl write it."""
    title, year, ids = as_cell(movie.get("title")), as_cell(movie.get("year")), typed(movie.get("ids"), dict)
    return source_film(title, year, as_cell(ids.get("imdb")), as_cell(ids.get("tmdb")))
