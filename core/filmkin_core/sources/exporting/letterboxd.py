"""Writing the CSV that Letterboxd imports.

Letterboxd takes every row as watched, so the watchlist and each list have a file of their own.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record
from filmkin_core.sources.exporting.films import ExportedFilm, ExportedLists
from filmkin_core.sources.parsing.formulas import as_html, guarded, has_call

_MAX_SIZE = 1_000_000  # bytes in one file
_FILM_COLUMNS = "imdbID,tmdbID,Title,Year,Directors"
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|\s]+')
_MAX_NAME = 100  # bytes of a list's name in its file's


def letterboxd_texts(items: Sequence[ExportedFilm], lists: ExportedLists, path: Path) -> dict[Path, str]:
    watched = (_line(*_film_cells(item), *_entry_cells(entry)) for item in items for entry in _viewings(item.record))
    parts = _split(f"{_FILM_COLUMNS},Rating,WatchedDate,Rewatch,Tags,Review\n", watched)
    texts = {path.with_stem(path.stem + number): text for number, text in parts}
    if wanted := [_line(*_film_cells(item)) for item in items if item.record.watchlist]:
        for number, text in _split(f"{_FILM_COLUMNS}\n", wanted):
            texts[path.with_stem(f"{path.stem}-watchlist{number}")] = text
    for name, (_, listed) in zip(_file_names(heading.name for heading, _ in lists), lists, strict=True):
        lines = (_line(*_film_cells(item), as_html(note)) for item, note in listed)
        for number, text in _split(f"{_FILM_COLUMNS},Review\n", lines):  # in a list, Review holds the note
            texts[path.with_name(f"{path.stem}{number}-list-{name}{path.suffix or '.csv'}")] = text
    return texts


def _viewings(record: Record) -> list[Entry]:
    """One for each date, since Letterboxd merges those that share it. The last has the current rating."""
    if not (record.seen or record.rating):
        return []
    by_date = defaultdict(list)
    for entry in record.entries:
        by_date[entry.date].append(entry)
    undated = by_date.pop(None, [])
    viewings = list(map(_merged, by_date.values()))
    if undated or not viewings or record.rating not in (None, viewings[-1].rating):
        last = _merged([*undated, Entry(rating=record.rating)])
        viewings.append(replace(last, tags=(), rewatch=False))  # these need a date
    return viewings


def _merged(entries: Sequence[Entry]) -> Entry:
    return Entry(
        date=entries[0].date,
        rating=next((entry.rating for entry in reversed(entries) if entry.rating), None),
        text="\n\n".join(dict.fromkeys(entry.text for entry in entries if entry.text)),
        tags=tuple(dict.fromkeys(tag for entry in entries for tag in entry.tags)),
        rewatch=any(entry.rewatch for entry in entries),
    )


def _film_cells(item: ExportedFilm) -> tuple[object, ...]:
    film = item.film
    return item.ids.get("imdb"), item.ids.get("tmdb"), film.title, film.year, film.directors.replace("|", ", ")


def _entry_cells(entry: Entry) -> tuple[object, ...]:
    half_stars = entry.rating and int(entry.rating * 2 + 0.5) / 2
    return half_stars, entry.date, "true" if entry.rewatch else "", ", ".join(entry.tags), as_html(entry.text)


def _line(*values: object) -> str:
    return ",".join(_quoted(str(value)) if value else "" for value in values) + "\n"


def _quoted(cell: str) -> str:
    """Letterboxd finds a film by its title, so a cell is changed only if a spreadsheet could run a function in it."""
    escaped = cell.replace("\\", "\\\\").replace('"', '\\"')
    if has_call(cell):
        start, quote, rest = guarded(escaped).partition('"')  # a spreadsheet would start another cell after the quote
        escaped = start + quote + re.sub(r"([,;\t\n] *)(?=[-=+@])", r"\1\\", rest)
    return f'"{escaped}"'


def _split(header: str, lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The text of each file, after what numbers it in its name."""
    parts, size = [[header]], len(header)
    for line in lines:
        length = len(line.encode())
        if len(header) + length > _MAX_SIZE:
            raise FilmkinError(f"One day's reviews of a film are past Letterboxd's limit of 1 MB: {line[:80]}…")
        if size + length > _MAX_SIZE:
            parts.append([header])
            size = len(header)
        parts[-1].append(line)
        size += length
    for number, part in enumerate(parts, 1):
        yield f"-{number}" if number > 1 else "", "".join(part)


def _file_names(names: Iterable[str]) -> list[str]:
    """As near to the lists' names as every system allows, and distinct even where case is ignored."""
    taken: dict[str, str] = {}
    for name in names:
        safe = _NOT_IN_FILE_NAMES.sub(" ", name).encode()[:_MAX_NAME].decode(errors="ignore").strip(" .") or "unnamed"
        numbered = (f"{safe} ({number})" if number > 1 else safe for number in count(1))
        free = next(each for each in numbered if _file_key(each) not in taken)
        taken[_file_key(free)] = free
    return list(taken.values())


def _file_key(name: str) -> str:
    return unicodedata.normalize("NFD", name).upper().casefold()
