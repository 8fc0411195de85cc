"""Writing a person's data, or the whole database, to files that are private and appear whole."""

import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from filmkin_core import file_system
from filmkin_core.errors import FilmkinError
from filmkin_core.sources.exporting.filmkin_csv import csv_text
from filmkin_core.sources.exporting.filmkin_json import json_text
from filmkin_core.sources.exporting.films import exported_films, exported_lists
from filmkin_core.sources.exporting.letterboxd import letterboxd_texts
from filmkin_core.sources.parsing.files import belongs_to
from filmkin_core.sources.people import exported_people
from filmkin_core.store.database import Database
from filmkin_core.store.lists.headings import headings

FORMATS = ("json", "csv", "letterboxd")
_PATIENCE = 2  # seconds; enough for a virus scanner, and a spreadsheet will not let go anyway
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]')


def export(db: Database, person: int, path: Path, format: str | None = None, overwrite: bool = False) -> list[Path]:
    """Returns the files written. Only Letterboxd's format may need several. With no format, the ending decides."""
    format = format or ("csv" if path.suffix.lower() == ".csv" else "json")
    path = _target(db, path, overwrite)
    with db.snapshot():
        items, lists = exported_films(db, person), headings(db, person)
    if format == "json":
        texts = {path: json_text(items, lists, exported_people(db, person))}
    elif format == "csv":
        texts = {path: csv_text(items)}
    elif format == "letterboxd":
        texts = letterboxd_texts(items, exported_lists(items, lists), path)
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
    if file_system.WINDOWS and (forbidden := _NOT_ON_WINDOWS.search(path.name)):  # a colon would hide it in a stream
        raise FilmkinError(f"Windows allows no {forbidden[0]} in a file's name; choose another name.")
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
                file_system.replace(Path(folder, path.name), path, _PATIENCE)
    except OSError as error:
        raise FilmkinError(f"Cannot write {first}: {error.strerror}.") from error
