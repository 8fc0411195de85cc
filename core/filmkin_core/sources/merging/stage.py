"""Merging data sets into the library: all their films first, and then their reviews."""

from collections.abc import Sequence

from filmkin_core.sources.imported import ImportedDataSet
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.merging.films import merge_films
from filmkin_core.sources.merging.reviews import merge_reviews
from filmkin_core.sources.report import ReportBuilder
from filmkin_core.store.reference import reference_films
from filmkin_core.store.staging import Staging


def stage(data_sets: Sequence[ImportedDataSet], staging: Staging, report: ReportBuilder) -> FilmIndex:
    """Returns an index of the library as it will be once the staging is finished."""
    reference = reference_films(staging.db)
    index = FilmIndex(reference)
    if not data_sets:
        return index
    for data_set, positions in zip(data_sets, merge_films(data_sets, reference, index, staging, report), strict=True):
        merge_reviews(data_set, positions, index, staging, report)
    return index
