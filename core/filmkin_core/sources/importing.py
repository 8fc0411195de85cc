"""Importing files, folders and ZIPs."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Literal

from filmkin_core.progress import Progress, silent
from filmkin_core.sources import plain
from filmkin_core.sources.files import files_in
from filmkin_core.sources.merging import stage
from filmkin_core.sources.report import ImportReport
from filmkin_core.sources.tables import Job, Table
from filmkin_core.store.database import Database
from filmkin_core.store.staging import staged


def import_paths(
    db: Database,
    paths: Sequence[Path],
    person: int | None = None,
    progress: Progress = silent,
    scale: float | None = None,
    dates: Literal["dmy", "mdy"] | None = None,
) -> ImportReport:
    job = Job(progress, scale, dates)
    job.tally.formats.append("plain tables")
    with ExitStack() as stack:
        batches = [
            plain.read([t for f in files_in(path, stack) if f.stem != "test" and (t := Table.of(f, job))])
            for path in paths
        ]
    with staged(db, "data", "plain tables", progress) as staging:
        stage(batches, staging, job.tally)
        staging.finish()
    return job.tally.report()
