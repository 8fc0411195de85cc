"""Every format that can be imported. A new one is a file in histories/ or datasets/, and a row in FORMATS."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filmkin_core.sources.formats.datasets import imdb as imdb_data
from filmkin_core.sources.formats.datasets import imdb_pages, imdb_reviews, rotten_tomatoes
from filmkin_core.sources.formats.datasets import movielens as movielens_data
from filmkin_core.sources.formats.histories import (
    criticker,
    filmkin_csv,
    filmkin_json,
    imdb,
    letterboxd,
    movielens,
    netflix,
    trakt,
)
from filmkin_core.sources.formats.histories.trackers import movary, simkl, yamtrack
from filmkin_core.sources.formats.sheets import catalogues, own
from filmkin_core.sources.formats.sheets.layout import SheetLayout
from filmkin_core.sources.imported import (
    ImportedDataSet,
    ImportedHistory,
)
from filmkin_core.sources.parsing.documents import JsonDocument
from filmkin_core.sources.parsing.files import File
from filmkin_core.sources.parsing.tables import SourceTable

ParsedFile = SourceTable | JsonDocument


@dataclass(frozen=True)
class ImportFormat:
    takes: type[ParsedFile]
    recognises: Callable[[Any], bool]
    read: Callable[..., ImportedHistory | ImportedDataSet]  # is given one parsed file, or with `folder` several
    personal: bool  # whether it is one person's history, and so needs an account
    folder: Callable[[File], Path] | None = None  # for a format of several files: those of one folder are read together
    fixed_scale: float | None = None  # of its ratings, where its reader takes no --scale


def _data_set(recognises: Callable[[SourceTable], bool], read: Callable[..., ImportedDataSet]) -> ImportFormat:
    return ImportFormat(SourceTable, recognises, read, personal=False, folder=lambda file: file.path.parent)


def _split_data_set(recognises: Callable[[SourceTable], bool], read: Callable[..., ImportedDataSet]) -> ImportFormat:
    """Its files are read together, whichever folders they are in."""
    return ImportFormat(SourceTable, recognises, read, personal=False, folder=lambda file: Path(), fixed_scale=10)


def _history(recognises: Callable[[SourceTable], bool], read: Callable[..., ImportedHistory]) -> ImportFormat:
    return ImportFormat(SourceTable, recognises, read, personal=True)


def _sheet(layout: SheetLayout) -> ImportFormat:
    return ImportFormat(SourceTable, layout.recognises, layout.read, personal=True)


MOVIELENS = _data_set(movielens_data.recognises, movielens_data.read)
PLAIN = _data_set(catalogues.is_plain, catalogues.read)
OWN_SHEET = _history(own.recognises, own.read)

# A file is in the first format that recognises it, so the loosest come last.
FORMATS = (
    ImportFormat(JsonDocument, filmkin_json.recognises, filmkin_json.read, personal=True, fixed_scale=5),
    ImportFormat(
        JsonDocument, trakt.is_of_lists, trakt.read_lists, personal=True, folder=lambda file: file.path.parent
    ),
    ImportFormat(JsonDocument, trakt.is_errors, trakt.read_errors, personal=True),
    ImportFormat(JsonDocument, trakt.recognises, trakt.read, personal=True, fixed_scale=10),
    ImportFormat(JsonDocument, simkl.is_json, simkl.read_json, personal=True, fixed_scale=10),
    _history(movielens.is_wishlist, movielens.WISHLIST.read),
    _history(criticker.recognises, criticker.read),
    _data_set(imdb_data.recognises, imdb_data.read),
    _split_data_set(imdb_pages.recognises, imdb_pages.read),
    _split_data_set(imdb_reviews.recognises, imdb_reviews.read),
    _data_set(rotten_tomatoes.recognises, rotten_tomatoes.read),
    MOVIELENS,
    ImportFormat(
        SourceTable,
        letterboxd.recognises,
        letterboxd.read,
        personal=True,
        folder=letterboxd.export_folder,
        fixed_scale=5,
    ),
    _history(letterboxd.is_written_list, letterboxd.read_written_list),
    _history(imdb.is_list, imdb.read_list),
    _sheet(imdb.RATINGS),
    _history(netflix.is_history, netflix.read_history),
    _history(netflix.is_activity, netflix.read_activity),
    replace(_history(simkl.is_csv, simkl.read_csv), fixed_scale=10),
    replace(_history(yamtrack.recognises, yamtrack.read), fixed_scale=10),
    _sheet(movary.HISTORY),
    _sheet(movary.RATINGS),
    _sheet(movary.WATCHLIST),
    _sheet(movielens.RATINGS),
    _sheet(filmkin_csv.EXPORT),
    _sheet(letterboxd.IMPORT_FILE),
    PLAIN,
    OWN_SHEET,
)


def format_of(parsed: ParsedFile) -> ImportFormat | None:
    return next((each for each in FORMATS if isinstance(parsed, each.takes) and each.recognises(parsed)), None)
