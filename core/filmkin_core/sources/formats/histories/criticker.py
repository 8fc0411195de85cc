"""Criticker's scores and mini reviews, as CSV or XML. Most people score out of 100, and some out of 10."""

from dataclasses import replace

from filmkin_core.sources.formats.sheets.layout import SheetLayout
from filmkin_core.sources.imported import ImportedHistory
from filmkin_core.sources.parsing import scores
from filmkin_core.sources.parsing.files import File
from filmkin_core.sources.parsing.tables import SourceTable
from filmkin_core.sources.parsing.xml_tables import XmlTable

_COLUMNS = {
    "rating": ("score", "rating"),
    "rated_on": ("daterated", "reviewdate", "date"),
    "watched": (),
    "review": ("minireview", "quote", "review"),
    "url": ("url", "filmlink"),
}
_LAYOUT = SheetLayout("Criticker scores", ("filmname",), scale=100, columns=_COLUMNS)


def is_xml_export(file: File) -> bool:
    return "<filmname>" in file.head


def recognises(table: SourceTable) -> bool:
    return isinstance(table, XmlTable) or table.has("score", "filmname", "minireview")


def read(table: SourceTable) -> ImportedHistory:
    return replace(_LAYOUT, scale=table.context.scale or _scale(table)).read(table)


def _scale(table: SourceTable) -> float:
    """A score of 0 says nothing about the scale. A few high ones among many low ones leave it in doubt."""
    values = scores.bare_scores(table.peek(_COLUMNS["rating"]))
    high = sum(value > 10 for value in values)
    if 2 * high >= len(values):
        return 100
    if not high and values[-1] >= 8 and sum(value > 5 for value in values) > 1:
        return 10
    raise scores.unknown_scale(table, values[-1])
