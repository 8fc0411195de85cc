"""Telling a catalogue from one person's films, in a table with no service's layout."""

import re
from itertools import islice

from filmkin_core.sources.formats.datasets import plain
from filmkin_core.sources.formats.sheets.fields import OPINIONS, usual_columns
from filmkin_core.sources.formats.sheets.inference import SAMPLE
from filmkin_core.sources.formats.sheets.plausibility import refuse_other_things
from filmkin_core.sources.imported import ImportedDataSet
from filmkin_core.sources.parsing.tables import TITLES, SourceTable

_FACTS = ("cast", "keywords", "overview", "votes", "average", "writers")


def is_plain(table: SourceTable) -> bool:
    """With an account, only Filmkin's own layout of a catalogue is one, and in the chat not even that."""
    context = table.context
    if plain.holds_reviews(table):
        return not context.force or not context.has_account
    if not context.has_account:
        return may_be_catalogue(table)
    surely = table.has("movieid") and any(map(table.has, _FACTS)) and not _holds_opinions(table)
    return surely and may_be_catalogue(table) and not (context.force or context.confirming)


def may_be_catalogue(table: SourceTable) -> bool:
    """Ids, titles and facts make one even beside ratings."""
    if table.is_list or table.column(plain.REVIEWS["user"]) is not None or table.column(TITLES) is None:
        return False
    if _holds_opinions(table):
        return table.has("movieid") and (table.file.stem == "movies" or any(map(table.has, _FACTS)))
    return not re.search("watch|seen", table.file.stem)


def read(*tables: SourceTable) -> ImportedDataSet:
    for table in tables:
        if table.column(plain.FILMS["id"][:2]) is None and not plain.holds_reviews(table):
            rows = table.unreported.rows({name: plain.FILMS[name] for name in ("title", "year")})
            refuse_other_things(table, [row for _, row in islice(rows, SAMPLE)])
    return plain.read(*tables)


def _holds_opinions(table: SourceTable) -> bool:
    columns = usual_columns(table)
    return any(table.has(heading) for name in OPINIONS for heading in columns[name])
