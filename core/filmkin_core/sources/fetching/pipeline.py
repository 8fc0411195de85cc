"""Fetching several data sets: they download in the background, and each is imported as soon as it has come."""

import shutil
import threading
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.pool import AsyncResult, ThreadPool

from filmkin_core import file_system
from filmkin_core.errors import Cancelled, FilmkinError, explain
from filmkin_core.progress import Progress, silent
from filmkin_core.sources.fetching.choosing import chosen, download_folder
from filmkin_core.sources.fetching.data_sets import IMDB_PAGES, LANGUAGE_MODEL, PublicDataSet
from filmkin_core.sources.fetching.download import Download, DownloadError
from filmkin_core.sources.fetching.hub import LanguageModelDownload
from filmkin_core.sources.importing import import_paths
from filmkin_core.sources.report import Counts, ImportReport
from filmkin_core.store.causes import StorageError, explained
from filmkin_core.store.database import Database
from filmkin_core.store.editions import note_fetch
from filmkin_core.text.phrases import count

_POLL = 0.1  # seconds between reports of progress


@dataclass(frozen=True)
class FetchOutcome:
    """How one data set fared."""

    name: str
    lines: Sequence[str]
    failed: bool = False


def fetch(db: Database, names: Sequence[str], progress: Progress = silent) -> Generator[FetchOutcome, None, None]:
    """The downloads go on while the caller deals with an outcome. One that fails does not stop the others."""
    with db.exclusive("fetch"):
        stopped = threading.Event()
        waiting = [Transfer(db, each, stopped) for each in chosen(db, names)]
        try:
            with ThreadPool(max(1, len(waiting))) as pool:
                if waiting and waiting[0].data_set.name == IMDB_PAGES:  # the films get the whole line at first
                    _first_ready(_started(waiting[:1], pool), progress)
                _started(waiting, pool)
                while waiting:
                    waiting.remove(ready := _first_ready(waiting, progress))
                    yield ready.outcome(progress)
        finally:
            stopped.set()
            with suppress(OSError):
                db.beside("downloads").rmdir()  # if it is empty


def _started(transfers: list["Transfer"], pool: ThreadPool) -> list["Transfer"]:
    for each in transfers:
        each.result = each.result or pool.apply_async(each.download.run)
    return transfers


def _first_ready(transfers: list["Transfer"], progress: Progress) -> "Transfer":
    while not (ready := [each for each in transfers if each.result and each.result.ready()]):
        shown = min(transfers, key=lambda each: each.download.is_paused)
        doing = "Waiting to retry" if shown.download.is_paused else "Downloading"
        progress(f"{doing} {shown.data_set.name}", shown.download.done)
        if shown.result:
            shown.result.wait(_POLL)
    return ready[0]


class Transfer:
    """One data set on its way into the library."""

    def __init__(self, db: Database, data_set: PublicDataSet, stopped: threading.Event) -> None:
        self._db, self.data_set, self._folder = db, data_set, download_folder(db, data_set.name)
        with explained(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        self.download: Download | LanguageModelDownload = (
            LanguageModelDownload(stopped)
            if data_set.name == LANGUAGE_MODEL
            else Download(data_set, self._folder, stopped)
        )
        self.result: AsyncResult | None = None

    def outcome(self, progress: Progress) -> FetchOutcome:
        name = self.data_set.name
        try:
            lines = self._bring_in(progress)
        except Cancelled:
            raise
        except Exception as error:
            with suppress(OSError):
                self._folder.rmdir()  # if nothing has come, there is nothing to go on with
            return FetchOutcome(name, [self._complaint(error)], failed=True)
        shutil.rmtree(self._folder, ignore_errors=True)
        return FetchOutcome(name, lines)

    def _bring_in(self, progress: Progress) -> list[str]:
        assert self.result
        name = self.data_set.name
        if name == LANGUAGE_MODEL:
            return [self.result.get()]
        paths = self.result.get()
        try:
            report = import_paths(self._db, paths, progress=lambda _, done: progress(f"Importing {name}", done))
            if report.empty:
                raise FilmkinError("its files hold no rows that can be read")
        except (Cancelled, StorageError):
            raise
        except FilmkinError as error:  # the files are at fault, so the next try must not find them
            for path in paths:
                file_system.remove(path)
            raise DownloadError(str(error).partition("; ")[0].rstrip(".")) from error
        note_fetch(self._db, name)
        return _summary(name, report)

    def _complaint(self, error: Exception) -> str:
        name = self.data_set.name
        if not isinstance(error, DownloadError):
            return f"Cannot fetch {name}. {explain(error, self._db.path)}"
        files = self.data_set.by_hand or " ".join(file.url for file in self.data_set.copies[0])
        return (
            f"Cannot fetch {name}: {error}. Try again later, or download {files} in a browser"
            " and run `filmkin import` on what you get."
        )


def _summary(name: str, report: ImportReport) -> list[str]:
    parts = {"Films": report.films, "Reviews and ratings": report.reviews}
    sentences = [f"{name} is in.", *(f"{what}: {counts}." for what, counts in parts.items() if counts != Counts())]
    if report.rows_left_out:
        sentences.append(f"Left out {count(report.rows_left_out, 'row')}.")
    return [" ".join(sentences), *report.notes, *report.credits()]
