"""Finding the tables in a text file: under known headings, in Markdown, by the shape of its lines, or as a list."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.files import File
from filmkin_core.sources.parsing.lists import LIST_HEADER, MARKDOWN_HEADING, is_item, list_rows, without_markup
from filmkin_core.sources.parsing.tables import MAX_HISTORY, SEPARATORS, NumberedCells, SourceTable
from filmkin_core.sources.parsing.titles import title_key
from filmkin_core.text.phrases import sampled

_LOOKED_AT = 200  # lines
_LONGEST_LINE = 10_000  # characters of each that are looked at
_MOST_LINES = 3 * MAX_HISTORY  # of a list, with its headings and blank lines
_EVEN = 0.7  # the share of lines with one number of cells that makes a table
_TABLE_SUFFIXES = (".csv", ".tsv", ".gz")
_DELIMITER_ROW = re.compile(r"(?=.*\|)\|? *:?-+:? *(\| *:?-+:? *)*\|?")
_DATA = re.compile(r"[\d.,/:%★⭐½ -]*[\d★⭐][\d.,/:%★⭐½ -]*|tt\d+|.*\(\d{4}\)")  # and so no heading


def tables_in(file: File, context: ImportContext) -> list[SourceTable]:
    top = [line[:_LONGEST_LINE] for line in islice(io.StringIO(file.head, newline=""), _LOOKED_AT)]
    filled = [line.strip() for line in top if line.strip()]
    saved_as_table = file.path.suffix.lower() in _TABLE_SUFFIXES
    if not filled:
        return []
    if any(map(_DELIMITER_ROW.fullmatch, filled)):
        return _markdown_tables(file, context)
    named = SourceTable.of(file, context)
    if named and named.known_headings > 1:
        return [named]
    if not saved_as_table and 2 * sum(map(is_item, filled)) >= len(filled):
        return [_list(file, context)]
    shaped = _shaped(file, context, top, SEPARATORS if saved_as_table else SEPARATORS.replace(",", ""))
    if named and len(named.header) > 1 and not any(_DATA.fullmatch(cell.strip()) for cell in named.header):
        return [named]
    if named and saved_as_table and not shaped:
        return [named]
    return [shaped or _list(file, context)]


def _shaped(file: File, context: ImportContext, top: list[str], separators: str) -> SourceTable | None:
    """The table whose lines have the same number of cells, under headings in any language or under none."""
    best, table = 0, None
    for separator in sorted(separators, key=lambda each: each == ","):  # titles and decimals hold commas too
        reader = csv.reader(top, delimiter=separator, skipinitialspace=True)
        rows = [(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
        widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
        [(width, even)] = widths.most_common(1) or [(0, 0)]
        if even <= best or even < _EVEN * (len(rows) - 1) or even < min(2, len(rows)):
            continue
        fullest = max(_filled(cells) for _, cells in rows)
        line, header = next((line, cells) for line, cells in rows if _filled(cells) > fullest / 2)
        if any(_DATA.fullmatch(cell.strip()) for cell in header) or len(header) != width:
            line, header = 0, [""] * max(widths)
        best, table = even, SourceTable(file, context, header, line, separator)
    return table


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _lines(file: File, context: ImportContext) -> list[tuple[int, str]]:
    with file.text(context.progress) as text:
        lines = list(enumerate(map(str.rstrip, islice(text, _MOST_LINES + 1)), 1))
    if len(lines) > _MOST_LINES:
        raise FilmkinError(f"{file.name} is past the limit of {MAX_HISTORY:,} rows for one person's history.")
    return lines


def _list(file: File, context: ImportContext, lines: list[tuple[int, str]] | None = None) -> SourceTable:
    def rows() -> Iterator[NumberedCells]:
        skipped: list[str] = []
        texts = lines or [(line, _unquoted(text)) for line, text in _lines(file, context)]
        yield from list_rows(texts, skipped, lambda text: title_key(text) in context.library_titles())
        if skipped:
            named = sampled(list(map(values.shown, skipped)))
            context.report.notes.append(f"Lines of {file.name} that were not read as films: {named}.")

    return SourceTable(file, context, LIST_HEADER, 0, "", given_rows=rows, is_list=True)


def _unquoted(text: str) -> str:
    """A spreadsheet with one column quotes the cells that hold commas."""
    return text[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', text) else text


def _markdown_tables(file: File, context: ImportContext) -> list[SourceTable]:
    """Tables with one header are one table, and the list items around them are another."""
    lines = _lines(file, context)
    tables: dict[tuple[str, ...], list[NumberedCells]] = {}
    others, section, header = [], "", tuple[str, ...]()
    for (line, indented), (_, next_line) in zip(lines, [*lines[1:], (0, "")], strict=True):
        text, following = indented.lstrip(), next_line.lstrip()
        if _DELIMITER_ROW.fullmatch(following):
            header = tuple(_cells(text))
            tables.setdefault(header, [])
        elif header and "|" in text:
            if not _DELIMITER_ROW.fullmatch(text):
                cells = _cells(text)
                padding = [""] * (len(header) - len(cells))
                tables[header].append((line, [*cells[: len(header)], *padding, section, *cells[len(header) :]]))
        else:
            header = ()
            if found := MARKDOWN_HEADING.match(text):
                section = without_markup(found[1])
            if found or is_item(text):
                others.append((line, indented))
    found_tables = [
        SourceTable(file, context, [*header, "section"], 0, "|", typed=True, given_rows=partial(iter, rows))
        for header, rows in tables.items()
    ]
    return [*found_tables, _list(file, context, others)] if any(is_item(text) for _, text in others) else found_tables


def _cells(text: str) -> list[str]:
    return [without_markup(cell.strip()) for cell in re.split(r"(?<!\\)\|", text.removeprefix("|").removesuffix("|"))]
