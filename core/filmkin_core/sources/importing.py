"""Importing files, folders and ZIPs: recognise and read them, match their films, and merge them into the library."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import Any

from filmkin_core import file_system
from filmkin_core.errors import FilmkinError
from filmkin_core.progress import Progress, silent
from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.imported import ImportedDataSet, ImportedHistory
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.doubts import doubtful_matches
from filmkin_core.sources.merging.personal import HistoryImport, match_histories
from filmkin_core.sources.merging.rematching import Rematching
from filmkin_core.sources.merging.stage import stage
from filmkin_core.sources.parsing.files import belongs_to
from filmkin_core.sources.parsing.tables import MAX_HISTORY
from filmkin_core.sources.parsing.titles import title_keys
from filmkin_core.sources.people import imported_stances
from filmkin_core.sources.previewing import effect_of_data_sets, film_readings
from filmkin_core.sources.questions import ImportQuestion, NotFilms
from filmkin_core.sources.recognising import read_all
from filmkin_core.sources.report import ImportReport
from filmkin_core.store.database import Database
from filmkin_core.store.reference import imdb_ids, personal_imdb_ids, reference_films, shared_titles, unvoted_films
from filmkin_core.store.shelf import Shelf
from filmkin_core.store.staging import staged


@contextmanager
def _without_collector() -> Iterator[None]:
    """Rows make no cycles, and looking for some among millions of them doubles the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@_without_collector()
def import_paths(
    db: Database,
    paths: Sequence[Path],
    person: int | None = None,
    progress: Progress = silent,
    **options: Any,
) -> ImportReport:
    """All of them or, on any failure, none: with a person as their history, and without as data sets.

    The options are those of `ImportOptions`, and `confirming`.
    """
    context = ImportContext(
        has_account=person is not None,
        library_imdb_ids=lambda: imdb_ids(db),
        unvoted_films=lambda: unvoted_films(db),
        personal_imdb_ids=lambda: {id for _, id in personal_imdb_ids(db)},
        library_titles=cache(lambda: _years_by_title(db)),
        progress=progress,
        **options,
    )
    if context.scale is not None and not 1 <= context.scale <= 1000:
        raise FilmkinError("The scale is the highest possible rating, such as 5, 10 or 100.")
    paths = file_system.expanded(paths)
    for path in paths:
        if belongs_to(db.path, path):
            raise FilmkinError(f"{path} is Filmkin's own database or belongs to it.")
    report = context.report
    try:
        contents = read_all(paths, context)
    except ImportQuestion as question:
        if context.previews and report.sheets and not isinstance(question, NotFilms):
            return report.build(dry_run=True, question=question)
        raise
    report.of_data_set = person is None
    dry_run = context.dry_run or (context.previews and (person is None or bool(report.sheets)))
    if person is None:
        _import_data_sets(db, contents.data_sets, context, dry_run)
    else:
        name = " ".join(path.name for path in paths)
        _import_histories(db, person, name, contents.histories, context, dry_run)
    return report.build(dry_run)


def _years_by_title(db: Database) -> dict[str, list[int | None]]:
    titles, years = shared_titles(db), dict[str, list[int | None]]()
    for key, (_, year) in zip(title_keys([title for title, _ in titles]), titles, strict=True):
        years.setdefault(key, []).append(year)
    return years


def _import_data_sets(db: Database, data_sets: list[ImportedDataSet], context: ImportContext, dry_run: bool) -> None:
    report = context.report
    if dry_run:
        report.notes.insert(0, effect_of_data_sets(data_sets, FilmIndex(reference_films(db))))
        return
    with staged(db, "data", " and ".join(dict.fromkeys(report.formats)), context.progress) as staging:
        Rematching(staging, stage(data_sets, staging, report), data_sets).finish()


class _RolledBack(Exception):
    """Ends the transaction of a dry run."""


def _import_histories(
    db: Database, person: int, name: str, histories: list[ImportedHistory], context: ImportContext, dry_run: bool
) -> None:
    report = context.report
    if sum(len(history.items) for history in histories) > MAX_HISTORY:
        raise FilmkinError(f"The history is past the limit of {MAX_HISTORY:,} films.")
    label = " and ".join(dict.fromkeys(report.formats))
    with nullcontext() if dry_run else staged(db, "data", label, context.progress):  # for its lock and its tidying
        context.progress("Matching your films", 0)
        index = FilmIndex(reference_films(db))
        matched = match_histories(histories, index)
        context.progress("Checking your films" if dry_run else "Saving your films", 0)
        with suppress(_RolledBack), db.write():
            earlier = {doubt.number for doubt in doubtful_matches(db, person)}
            people = [each for history in histories for each in history.people]
            stances = imported_stances(db, person, people, report)
            HistoryImport(Shelf(db, person), matched, name, context.force).save(report, context.publish, stances)
            report.doubtful += [str(doubt) for doubt in doubtful_matches(db, person) if doubt.number not in earlier]
            if dry_run:
                report.first_films = film_readings(matched, index)
                raise _RolledBack
