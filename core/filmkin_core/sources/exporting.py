"""Writing a person's data, or the whole database, to files that are private and appear whole."""

import csv
import io
import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record
from filmkin_core.sources.formats.histories.filmkin_json import FORMAT
from filmkin_core.sources.imported import TWIN
from filmkin_core.sources.parsing.files import belongs_to
from filmkin_core.sources.parsing.formulas import as_html, guarded
from filmkin_core.store.database import Database
from filmkin_core.store.films import films
from filmkin_core.store.imports import user_described_films
from filmkin_core.store.reference import outside_ids
from filmkin_core.store.shelf import Shelf

FORMATS = ("json", "csv", "letterboxd")
_LETTERBOXD_SIZE = 1_000_000  # bytes in one file
_LETTERBOXD_FILM_COLUMNS = "imdbID,tmdbID,Title,Year,Directors"
_CSV_COLUMNS = (
    *("title", "year", "imdb_id", "rating", "rated_on", "seen", "liked", "watchlist", "listed_on", "hidden"),
    *("entry", "date", "entry_rating", "review", "tags", "spoiler", "rewatch"),
)


class _ExportedFilm(NamedTuple):
    film: Film
    ids: dict[str, str]
    record: Record
    own_facts: bool  # no data set could give them back


def export(db: Database, person: int, path: Path, format: str | None = None, overwrite: bool = False) -> list[Path]:
    """Returns the files written. Only Letterboxd's format may need several. With no format, the ending decides."""
    format = format or ("csv" if path.suffix.lower() == ".csv" else "json")
    path = _target(db, path, overwrite)
    items = _items(db, person)
    if format == "json":
        texts = {path: _json(items)}
    elif format == "csv":
        texts = {path: _csv(items)}
    elif format == "letterboxd":
        texts = _for_letterboxd(items, path)
    else:
        raise FilmkinError(f"There is no format called {format!r}; choose from {', '.join(FORMATS)}.")
    _write({_target(db, each, overwrite): text for each, text in texts.items()})
    return list(texts)


def backup(db: Database, path: Path, overwrite: bool = False) -> None:
    path = _target(db, path, overwrite)
    if path.with_name(f"{path.name}-wal").exists():  # its log would be replayed onto the copy
        raise FilmkinError(f"{path} is a database in use; choose another name.")
    db.copy_to(path)


def _target(db: Database, path: Path, overwrite: bool) -> Path:
    path = Path(os.path.expanduser(path))
    if belongs_to(db.path, path):
        raise FilmkinError(f"{path} is Filmkin's own database or belongs to it; choose another name.")
    if os.path.exists(path) and not path.is_file():
        raise FilmkinError(f"{path} is a folder or a device; give the name of a file.")
    if os.path.lexists(path) and not overwrite:
        raise FilmkinError(f"{path} already exists; choose another name, or add --force.")
    return path


def _write(texts: Mapping[Path, str]) -> None:
    first = next(iter(texts))
    try:
        with tempfile.TemporaryDirectory(dir=first.parent, prefix=".filmkin-") as folder:
            for path, text in texts.items():
                part = Path(folder, path.name)
                part.touch(mode=0o600)
                with part.open("w", encoding="utf-8", newline="") as file:
                    file.write(text)
                    file.flush()
                    os.fsync(file.fileno())
            for path in texts:
                os.replace(Path(folder, path.name), path)
    except OSError as error:
        raise FilmkinError(f"Cannot write {first}: {error.strerror}.") from error


def _items(db: Database, person: int) -> list[_ExportedFilm]:
    with db.snapshot():
        shelf = Shelf(db, person)
        shelf.revision()
        records = shelf.records()
        ids, own = outside_ids(db, person, records, apart_from=("starter", TWIN)), user_described_films(db)
        items = [_ExportedFilm(film, ids[key], records[key], key in own) for key, film in films(db, records).items()]
    return sorted(items, key=lambda item: (item.film.title.casefold(), item.film.year or 0, item.film.id))


def _json(items: Sequence[_ExportedFilm]) -> str:
    def described(item: _ExportedFilm) -> dict[str, Any]:
        facts = {
            name: value for name, value in item.film._asdict().items() if value and item.own_facts and name != "id"
        }
        return {"title": item.film.title, "year": item.film.year, "ids": item.ids} | facts | _record_fields(item.record)

    return json.dumps({"format": FORMAT, "films": list(map(described, items))}, ensure_ascii=False, indent=1) + "\n"


def _record_fields(record: Record) -> dict[str, Any]:
    """Who can read a review, and what rating it replaced, belong to one library, and so are left out."""
    fields = asdict(record)
    for entry in fields["entries"]:
        del entry["published"], entry["rating_change"]
    del fields["lists"]
    if record != Record(added=True):
        del fields["added"]
    return fields


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return guarded("" if value is None else ", ".join(value) if isinstance(value, tuple) else str(value))


def _csv(items: Sequence[_ExportedFilm]) -> str:
    text = io.StringIO()
    text.write(f"\ufeff{','.join(_CSV_COLUMNS)}\r\n")  # without the mark, Excel misreads UTF-8
    rows = (row for item in items for row in _csv_rows(item))
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([_cell(row.get(name)) for name in _CSV_COLUMNS] for row in rows)
    return text.getvalue()


def _csv_rows(item: _ExportedFilm) -> Iterator[dict[str, object]]:
    """A row for each entry, or one for a film without any."""
    film = {"title": item.film.title, "year": item.film.year, "imdb_id": item.ids.get("imdb")} | vars(item.record)
    if not item.record.entries:
        yield film
    for number, entry in enumerate(item.record.entries, 1):
        yield film | {
            "entry": number,
            "date": entry.date,
            "entry_rating": entry.rating,
            "review": entry.text,
            "tags": entry.tags,
            "spoiler": entry.spoiler,
            "rewatch": entry.rewatch,
        }


def _for_letterboxd(items: Sequence[_ExportedFilm], path: Path) -> dict[Path, str]:
    """Letterboxd takes every row as watched, so the watchlist has a file of its own."""
    seen = (_line(*_film_cells(item), *_entry_cells(entry)) for item in items for entry in _viewings(item.record))
    texts = _split(f"{_LETTERBOXD_FILM_COLUMNS},Rating,WatchedDate,Rewatch,Tags,Review\n", seen, path)
    if listed := [_line(*_film_cells(item)) for item in items if item.record.watchlist]:
        texts |= _split(f"{_LETTERBOXD_FILM_COLUMNS}\n", listed, path.with_stem(f"{path.stem}-watchlist"))
    return texts


def _viewings(record: Record) -> Iterator[Entry]:
    """The entries, and then the current rating unless the last of them has it."""
    yield from record.entries
    if not record.entries:
        if record.seen or record.rating:
            yield Entry(rating=record.rating)
    elif record.rating not in (None, record.entries[-1].rating):
        yield Entry(rating=record.rating)


def _film_cells(item: _ExportedFilm) -> tuple[object, ...]:
    film = item.film
    return item.ids.get("imdb"), item.ids.get("tmdb"), film.title, film.year, film.directors.replace("|", ", ")


def _entry_cells(entry: Entry) -> tuple[object, ...]:
    half_stars = entry.rating and int(entry.rating * 2 + 0.5) / 2
    return half_stars, entry.date, "true" if entry.rewatch else "", entry.tags, as_html(entry.text)


def _line(*values: object) -> str:
    """A quote is escaped by a backslash. A spreadsheet would end the cell there, so what follows is guarded too."""

    def quoted(cell: str) -> str:
        start, quote, rest = cell.replace("\\", "\\\\").replace('"', '\\"').partition('"')
        return '"' + start + quote + re.sub(r"([,;\t\n] *)(?=[-=+@])", r"\1\\", rest) + '"' if cell else ""

    return ",".join(quoted(_cell(value)) for value in values) + "\n"


def _split(header: str, lines: Iterable[str], path: Path) -> dict[Path, str]:
    parts, size = [[header]], len(header)
    for line in lines:
        if (size := size + len(line.encode())) > _LETTERBOXD_SIZE:
            parts.append([header])
            size = len(header) + len(line.encode())
        parts[-1].append(line)
    return {path.with_stem(f"{path.stem}-{n}") if n > 1 else path: "".join(part) for n, part in enumerate(parts, 1)}
