"""Importing files, folders and ZIPs: recognise and read them, match their films, and merge them into the library."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from filmkin_core.errors import FilmkinError
from filmkin_core.progress import Progress, silent
from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.matching.doubts import doubtful_matches
from filmkin_core.sources.merging.personal import HistoryImport, match_histories
from filmkin_core.sources.merging.rematching import Rematching
from filmkin_core.sources.merging.stage import stage
from filmkin_core.sources.parsing.files import belongs_to
from filmkin_core.sources.parsing.tables import MAX_HISTORY
from filmkin_core.sources.recognising import read_all
from filmkin_core.sources.report import ImportReport
from filmkin_core.store.database import Database
from filmkin_core.store.reference import imdb_ids, personal_imdb_ids, shared_titles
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
    scale: float | None = None,
    dates: Literal["dmy", "mdy"] | None = None,
    publish: bool = False,
    profile: str | None = None,
) -> ImportReport:
    """All of them or, on any failure, none. `scale` and `dates` settle what a file leaves open."""
    if scale is not None and not 1 <= scale <= 1000:
        raise FilmkinError("The scale is the highest possible rating, such as 5, 10 or 100.")
    for path in paths:
        if belongs_to(db.path, path):
            raise FilmkinError(f"{path} is Filmkin's own database or belongs to it.")
    context = ImportContext(
        has_account=person is not None,
        scale=scale,
        dates=dates,
        library_imdb_ids=lambda: imdb_ids(db),
        personal_imdb_ids=lambda: {id for _, id in personal_imdb_ids(db)},
        library_titles=lambda: shared_titles(db),
        profile=profile,
        progress=progress,
    )
    report = context.report
    contents = read_all(paths, context)
    if sum(len(history.items) for history in contents.histories) > MAX_HISTORY:
        raise FilmkinError(f"The history is past the limit of {MAX_HISTORY:,} films.")
    records = (record for history in contents.histories for _, record in history.items)
    report.counts["lists"] = len({item.name for record in records for item in record.lists})
    with staged(db, "data", " and ".join(dict.fromkeys(report.formats)), progress) as staging:
        index = stage(contents.data_sets, staging, report)
        rematching = Rematching(staging, index, contents.data_sets)
        if person is None or not contents.histories:
            rematching.finish()
            return report.build()
        progress("Matching your films", 0)
        matched = match_histories(contents.histories, index)
        progress("Saving your films", 0)
        with db.write():
            rematching.finish()
            earlier = {doubt.number for doubt in doubtful_matches(db, person)}
            HistoryImport(Shelf(db, person), matched, " ".join(path.name for path in paths)).save(report, publish)
            report.doubtful += [str(doubt) for doubt in doubtful_matches(db, person) if doubt.number not in earlier]
    return report.build()
