"""Telling by their content what files hold, and reading each with its reader."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.formats.histories import criticker, letterboxd, netflix, trakt
from filmkin_core.sources.formats.registry import MOVIELENS, PLAIN, ImportFormat, ParsedFile, format_of
from filmkin_core.sources.imported import (
    ImportedDataSet,
    ImportedHistory,
)
from filmkin_core.sources.parsing.documents import JsonDocument, is_json
from filmkin_core.sources.parsing.files import File, files_in
from filmkin_core.sources.parsing.tables import SourceTable
from filmkin_core.sources.parsing.xml_tables import XmlTable, is_xml
from filmkin_core.text.words import printable

_SURELY_MEANT = ("movies", "reviews", "ratings", "diary")  # names of files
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
                if isinstance(parsed, JsonDocument) and not format.folder:  # it is in memory whole, so it does not wait
                    contents.add(format.read(parsed))
                elif format.folder:
                    groups[format, format.folder(parsed.file)].append((format, parsed))
                else:
                    groups[None, parsed.file.path.parent].append((format, parsed))
                if format.personal and not context.has_account:
                    raise FilmkinError(f"{parsed.file.name} is one person's history; say whose with --user NAME.")
        _join_movielens_to_plain(groups)
        for (shared_format, _), members in groups.items():
            if shared_format:
                contents.add(shared_format.read(*(table for _, table in members)))
            else:
                for format, table in members:
                    contents.add(format.read(table))
    context.report.formats += [each.format for each in contents.data_sets] + [
        each.format for each in contents.histories
    ]
    contents.data_sets.sort(key=lambda data_set: not data_set.authoritative)
    return contents


def _recognised(files: list[File], context: ImportContext) -> Iterator[tuple[ImportFormat, ParsedFile]]:
    unknown = []
    for file in files:
        if (parsed := _parsed(file, context)) and (format := format_of(parsed)):
            yield format, parsed
        else:
            unknown.append(file)
    _pass_over(unknown, files, context)


def _parsed(file: File, context: ImportContext) -> ParsedFile | None:
    if is_xml(file):
        return XmlTable.from_xml(file, context) if criticker.is_xml_export(file) else None
    return JsonDocument.of(file, context) if is_json(file) else SourceTable.of(file, context)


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
        kept = [file for file in files if not _is_set_aside(file, beside)]
        if not kept:
            raise FilmkinError(f"{printable(str(path))} holds nothing to import: no films, reviews or current history.")
        listed.append([file for file in kept if file.path not in met])
        met |= beside
    return listed


def _pass_over(unknown: list[File], files: list[File], context: ImportContext) -> None:
    """A folder may hold other things, but a file that was surely meant must not be dropped."""
    for file in unknown:
        if len(unknown) == len(files) or file.stem in _SURELY_MEANT:
            if not file.head.strip():
                raise FilmkinError(f"{file.name} is empty.")
            raise FilmkinError(
                f"{file.name} is in no layout that Filmkin knows: films need a title column, and other people's"
                " reviews need user and movie_id columns."
            )
    if unknown:
        names = ", ".join(file.name for file in unknown[:_NAMED_FILES]) + (", …" if len(unknown) > _NAMED_FILES else "")
        context.report.notes.append(f"Passed over, as in no layout that Filmkin knows: {names}.")
