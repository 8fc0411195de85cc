"""Installing the starter library."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import filmkin_seed_data
from filmkin_core.progress import Progress, silent
from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.formats.datasets import plain
from filmkin_core.sources.merging.rematching import Rematching
from filmkin_core.sources.merging.stage import stage
from filmkin_core.sources.parsing.files import files_in
from filmkin_core.sources.parsing.tables import SourceTable
from filmkin_core.sources.report import ImportReport
from filmkin_core.store.database import Database
from filmkin_core.store.editions import starter_is_due
from filmkin_core.store.staging import staged


def install_starter(db: Database, progress: Progress = silent) -> ImportReport | None:
    """Does nothing unless the starter is due, so that of two processes only one installs it."""
    if not starter_is_due(db):
        return None
    with staged(db, "starter", "the starter library", progress) as staging, ExitStack() as stack:
        if not starter_is_due(db):
            return None
        context = ImportContext(progress=progress)
        context.report.formats.append("the starter library")
        files = files_in(Path(filmkin_seed_data.__file__).parent, stack)
        tables = [table for file in files if (table := SourceTable.of(file, context))]
        data_sets = [replace(plain.read(*tables, scheme="starter"), origin="starter")]
        Rematching(staging, stage(data_sets, staging, context.report), data_sets).finish()
    return context.report.build()
