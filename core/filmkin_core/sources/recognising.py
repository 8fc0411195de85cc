"""Telling by their content what files hold, and reading each with its reader."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.formats.datasets import imdb_pages, imdb_reviews
from filmkin_core.sources.formats.histories import criticker, letterboxd, netflix, trakt
from filmkin_core.sources.formats.registry import MOVIELENS, OWN_SHEET, PLAIN, ImportFormat, ParsedFile, format_of
from filmkin_core.sources.imported import (
    ImportedDataSet,
    ImportedHistory,
)
from filmkin_core.sources.parsing.documents import JsonDocument, is_json
from filmkin_core.sources.parsing.files import File, files_in
from filmkin_core.sources.parsing.structure import tables_in
from filmkin_core.sources.parsing.tables import SourceTable
from filmkin_core.sources.parsing.workbooks import sheets_in
from filmkin_core.sources.parsing.xml_tables import XmlTable, is_xml
from filmkin_core.sources.questions import NotAHistory, NotFilms
from filmkin_core.text.phrases import sampled
from filmkin_core.text.words import printable

_SURELY_MEANT = ("movies", "reviews", "ratings", "diary")  # names of files
_ADVICE_FOR_HISTORY = "; a table or a list of films can be imported on its own, as CSV, a workbook or text."
_ADVICE_FOR_DATA_SET = (
    ": films need a title column, and other people's reviews need user and movie_id columns."
    " If it is one person's history, say whose with --user NAME."
)
_NAMED_COLUMNS = 20  # in the message on a --column that fits none
_NAMED_FILES = 5  # in the note on those that were passed over

# Tables by folder, and by their format if that has several files. The rest of a folder's tables come under None.
_Groups = dict[tuple[ImportFormat | None, Path], list[tuple[ImportFormat, ParsedFile]]]


@dataclass
class ImportContents:
    data_sets: list[ImportedDataSet] = field(default_factory=list)
    histories: list[ImportedHistory] = field(default_factory=list)

    def add(self, imported: ImportedDataSet | ImportedHistory) -> None:
        if isinstance(imported, ImportedHistory):
            self.histories.append(imported)
        else:
            self.data_sets.append(imported)


def read_all(paths: Sequence[Path], context: ImportContext) -> ImportContents:
    """Authoritative data sets come first, so that the others fill their gaps."""
    contents = ImportContents()
    groups: _Groups = defaultdict(list)
    with ExitStack() as stack:
        for files in _listed(paths, stack):
            for format, parsed in _recognised(files, context):
                _check_options(format, parsed.file, context)
                if isinstance(parsed, JsonDocument) and not format.folder:  # it is in memory whole, so it does not wait
                    contents.add(format.read(parsed))
                elif format.folder:
                    groups[format, format.folder(parsed.file)].append((format, parsed))
                else:
                    groups[None, parsed.file.path.parent].append((format, parsed))
        _join_movielens_to_plain(groups)
        own_sheets = []
        for (shared_format, _), members in groups.items():
            if shared_format:
                contents.add(shared_format.read(*(table for _, table in members)))
            else:
                for format, table in members:
                    if format is OWN_SHEET and isinstance(table, SourceTable):
                        own_sheets.append(table)
                    else:
                        contents.add(format.read(table))
        _read_own_sheets(own_sheets, contents, context)
    _refuse_unused_options(context)
    context.report.formats += [each.format for each in contents.data_sets] + [
        each.format for each in contents.histories
    ]
    contents.data_sets.sort(key=lambda data_set: not data_set.authoritative)
    return contents


def _recognised(files: list[File], context: ImportContext) -> Iterator[tuple[ImportFormat, ParsedFile]]:
    """Lists, and tables without a known heading, are read only where no file beside them is recognised."""
    unknown, unheaded, found = [], [], False
    for file in chain.from_iterable(sheets_in(each) if each.is_workbook else [each] for each in files):
        parts = [(_format(parsed), parsed) for parsed in _parsed(file, context)]
        file.forget_head()
        if any(format for format, _ in parts):
            found = True
            yield from ((format or OWN_SHEET, parsed) for format, parsed in parts)
        elif parts and context.has_account and isinstance(parts[0][1], SourceTable):
            unheaded += [parsed for _, parsed in parts]
        else:
            unknown.append(file)
    if found:
        unknown += dict.fromkeys(parsed.file for parsed in unheaded)
    else:
        yield from ((OWN_SHEET, parsed) for parsed in unheaded)
    _pass_over(unknown, alone=not found and not unheaded, context=context)


def _parsed(file: File, context: ImportContext) -> Sequence[ParsedFile]:
    if is_xml(file):
        return [XmlTable.from_xml(file, context)] if criticker.is_xml_export(file) else []
    return [JsonDocument.of(file, context)] if is_json(file) else tables_in(file, context)


def _format(parsed: ParsedFile) -> ImportFormat | None:
    """A file whose columns the user names is their own sheet, whatever it looks like."""
    if isinstance(parsed, SourceTable) and parsed.is_list:
        return None
    if isinstance(parsed, SourceTable) and parsed.context.columns and parsed.file.chosen:
        return OWN_SHEET
    return format_of(parsed)


def _check_options(format: ImportFormat, file: File, context: ImportContext) -> None:
    if format.personal and not context.has_account:
        raise FilmkinError(
            f"{file.name} is one person's history; say whose with --user NAME, and import it apart from data sets."
        )
    if context.has_account and not format.personal:
        raise NotAHistory(
            f"{file.name} is a data set, which changes the library for everyone; import it without --user."
            + (" If it lists your own films, add --force." if format is PLAIN and file.chosen else "")
        )
    if context.scale and format.fixed_scale not in (None, context.scale):
        raise FilmkinError(f"The ratings in {file.name} are always out of {format.fixed_scale:g}; leave out --scale.")


def _read_own_sheets(tables: list[SourceTable], contents: ImportContents, context: ImportContext) -> None:
    """In a folder or a workbook, one that holds something else is passed over, unless nothing is left."""
    refusals = []
    for table in tables:
        try:
            contents.add(OWN_SHEET.read(table))
        except NotFilms as refusal:
            if table.given_rows is None and (table.file.chosen or table.file.stem in _SURELY_MEANT):
                raise
            refusals.append(refusal)
    if refusals and not contents.histories:
        raise refusals[0]
    context.report.notes += [f"Passed over: {refusal}" for refusal in refusals]


def _refuse_unused_options(context: ImportContext) -> None:
    for name, options in (("column", context.columns), ("value", context.values)):
        if unused := [option for option in options if option not in context.used]:
            headings = [
                column.heading or str(column.number) for each in context.report.sheets for column in each.columns
            ]
            hint = f" The columns are {sampled(headings, _NAMED_COLUMNS)}." if headings and name == "column" else ""
            raise FilmkinError(f"--{name} {printable(unused[0])} names no {name} of a spreadsheet or list here.{hint}")


def _is_set_aside(file: File, beside: set[Path]) -> bool:
    if letterboxd.is_set_aside(file, beside) or trakt.is_set_aside(file) or netflix.is_set_aside(file, beside):
        return True
    return not file.chosen and file.path.parent.name != "lists" and bool(re.match("test$|readme", file.stem))


def _join_movielens_to_plain(groups: _Groups) -> None:
    """MovieLens' ratings and films may lie beside plain tables with fuller facts, and then belong to that set."""
    for format, folder in list(groups):
        if format is MOVIELENS and (PLAIN, folder) in groups:
            tables = [table for _, table in groups.pop((MOVIELENS, folder)) if isinstance(table, SourceTable)]
            groups[PLAIN, folder] += [(PLAIN, table) for table in tables if table.has("rating") or table.has("title")]


def _listed(paths: Sequence[Path], stack: ExitStack) -> list[list[File]]:
    """Each path's files, without those that are never imported or that an earlier path had."""
    listed, met = [], set[Path]()
    for path in paths:
        files = files_in(path, stack)
        beside = {file.path for file in files}
        wanted = imdb_pages.without_extras(imdb_reviews.without_extras(files))
        kept = [file for file in wanted if not _is_set_aside(file, beside)]
        if not kept:
            raise FilmkinError(f"{printable(str(path))} holds nothing to import: no films, reviews or current history.")
        listed.append([file for file in kept if file.path not in met])
        met |= beside
    return listed


def _pass_over(unknown: list[File], alone: bool, context: ImportContext) -> None:
    """A folder may hold other things, but a file that was surely meant must not be dropped."""
    for file in unknown:
        if alone or file.stem in _SURELY_MEANT:
            if not file.head.strip():
                raise FilmkinError(f"{file.name} is empty.")
            advice = _ADVICE_FOR_HISTORY if context.has_account else _ADVICE_FOR_DATA_SET
            raise FilmkinError(f"{file.name} is in no layout that Filmkin knows{advice}")
    if unknown:
        names = ", ".join(file.name for file in unknown[:_NAMED_FILES]) + (", …" if len(unknown) > _NAMED_FILES else "")
        context.report.notes.append(f"Passed over, as in no layout that Filmkin knows: {names}.")
