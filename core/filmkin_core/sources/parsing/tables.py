"""Reading a CSV or TSV file as people save it: any usual separator, and perhaps a title above the header."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from filmkin_core.errors import FilmkinError
from filmkin_core.progress import silent
from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.parsing.files import File
from filmkin_core.sources.report import ReportBuilder
from filmkin_core.text.words import words

MAX_FIELD = 500_000  # characters
MAX_HISTORY = 100_000  # rows in one personal file, and films in one personal import
_CHUNK = 2000
_HEADER_WITHIN = 50  # lines
SEPARATORS = ",;\t|"
TITLES = ("title", "film", "movie", "filmname", "filmtitle", "movietitle", "moviename", "name")
_HEADINGS = {
    *TITLES,
    *("id", "movieid", "filmid", "imdbid", "const", "tconst", "nconst", "rottentomatoeslink", "reviewid"),
    *("user", "userid", "year", "date", "rating", "score", "stars", "review", "text", "genres", "directors"),
}

T = TypeVar("T")
Row = dict[str, str]
NumberedCells = tuple[int, list[str]]  # a row as it is written, with its line
Columns = Mapping[str, Sequence[str]]  # our name for a column, and the headings that it may have, best first


def heading(cell: str) -> str:
    """`Movie ID`, `movie_id` and `movieId` are one heading."""
    return "".join(words(cell))


@dataclass(frozen=True)
class SourceTable:
    file: File
    context: ImportContext
    header: list[str]
    header_line: int
    separator: str
    typed: bool = False  # by a person, who may leave the last row short
    escape: str | None = None
    given_rows: Callable[[], Iterator[NumberedCells]] | None = None  # of a file that is not CSV
    is_list: bool = False  # so that its header is Filmkin's, not the file's

    @classmethod
    def of(cls, file: File, context: ImportContext) -> "SourceTable | None":
        """None if no line near the top looks like a header."""
        best, table = 0, None
        for number, line in enumerate(islice(io.StringIO(file.head, newline=""), _HEADER_WITHIN), 1):
            for separator in SEPARATORS:
                cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
                if (known := len(_HEADINGS.intersection(map(heading, cells)))) > best:
                    best, table = known, cls(file, context, cells, number, separator)
            if best > 1:
                break
        return table

    @cached_property
    def headings(self) -> list[str]:
        return list(map(heading, self.header))

    @property
    def known_headings(self) -> int:
        return len(_HEADINGS.intersection(self.headings))

    def has(self, *headings: str) -> bool:
        return all(each in self.headings for each in headings)

    def column(self, headings: Sequence[str]) -> int | None:
        """The index of the first of these headings that the table has."""
        found = next(filter(self.has, headings), None)
        if found and self.headings.count(found) > 1:
            raise FilmkinError(f"{self.file.name} has two columns called {found}; remove or rename one.")
        return self.headings.index(found) if found else None

    def leave_out(self, line: int, reason: object) -> None:
        self.context.report.leave_out(self.file.name, line, reason)

    def parse(self, columns: Columns, read: Callable[[Row], T | None]) -> list[T]:
        return self.parse_rows(self.rows(columns), read)

    def parse_rows(self, rows: Iterable[tuple[int, Row]], read: Callable[[Row], T | None]) -> list[T]:
        """What `read` makes of each row. One on which it raises ValueError is reported and left out."""
        results = []
        for line, row in rows:
            try:
                if (result := read(row)) is not None:
                    results.append(result)
            except ValueError as reason:
                self.leave_out(line, reason)
        return results

    def personal_rows(self, columns: Columns) -> list[tuple[int, Row]]:
        return self._within_limit(self.rows(columns))

    def personal_cells(self) -> list[NumberedCells]:
        return self._within_limit(each for lines, rows in self._records() for each in zip(lines, rows, strict=True))

    def _within_limit(self, found: Iterable[T]) -> list[T]:
        if len(rows := list(islice(found, MAX_HISTORY + 1))) > MAX_HISTORY:
            raise FilmkinError(f"{self.file.name} is past the limit of {MAX_HISTORY:,} rows for one person's history.")
        return rows

    def peek(self, headings: Sequence[str]) -> list[str]:
        """One column of a personal table, before it is read. Bad rows are reported only then."""
        return [row["cell"] for _, row in self.unreported.personal_rows({"cell": headings})]

    @property
    def unreported(self) -> "SourceTable":
        return replace(self, context=replace(self.context, report=ReportBuilder()), typed=True)

    def rows(self, columns: Columns) -> Iterator[tuple[int, Row]]:
        for lines, cells in self.chunks(columns):
            for line, row in zip(lines, zip(*cells.values(), strict=True), strict=True):
                yield line, dict(zip(cells, row, strict=True))

    def chunks(self, columns: Columns) -> Iterator[tuple[list[int], dict[str, Sequence[str]]]]:
        """Some rows at a time: the lines on which they start, and their cells by column. An absent column is blank."""
        indices = {name: self.column(headings) for name, headings in columns.items()}
        for lines, rows in self._records():
            cells, blank = list(zip(*rows, strict=True)), [""] * len(rows)
            yield lines, {name: blank if index is None else cells[index] for name, index in indices.items()}

    def _records(self) -> Iterator[tuple[list[int], list[list[str]]]]:
        if self.given_rows is None:
            return self._csv_records()
        fitting = ((line, row) for line, row in self.given_rows() if self._fitted(row, line, []))
        return (([line], [row]) for line, row in fitting)

    def _csv_records(self) -> Iterator[tuple[list[int], list[list[str]]]]:
        csv.field_size_limit(MAX_FIELD)
        header, width = self.header, len(self.header)
        lines: list[int] = []
        rows: list[list[str]] = []
        short: list[int] = []
        with self.file.text(self.context.progress) as text:
            list(islice(text, self.header_line))
            reader = csv.reader(
                text, delimiter=self.separator, skipinitialspace=True, strict=True, escapechar=self.escape
            )
            line = first = self.header_line + 1
            while True:
                try:
                    for row in reader:
                        if any(row) and row != header and (len(row) == width or self._fitted(row, line, short)):
                            if len(rows) == _CHUNK:
                                yield lines, rows
                                lines, rows = [], []
                            lines.append(line)
                            rows.append(row)
                        line = first + reader.line_num
                    break
                except csv.Error as error:
                    self._misquoted(error, line, first + reader.line_num - 1)
                    line = first + reader.line_num
            if short and short == lines[-1:] and not self.typed and not text.ends_with_newline():
                raise FilmkinError(f"{self.file.name} is cut off in the middle of line {short[0]}.")
        if rows:
            yield lines, rows

    def _fitted(self, row: list[Any], line: int, short: list[int]) -> bool:
        """Pads a short row, and trims a long one if it loses nothing."""
        width = len(self.header)
        if "".join(row[width:]).strip():
            self.leave_out(line, f"it has {len(row)} cells and the header has {width}; quote a cell with a separator")
            return False
        if len(row) == 1 and row[0].startswith("```"):
            return False
        if len(row) < width and len(short) < 2:
            short.append(line)
        row[:] = (row + [""] * width)[:width]
        return bool("".join(row).strip())

    def _misquoted(self, error: csv.Error, line: int, last_line: int) -> None:
        if "limit" in str(error):
            raise FilmkinError(f"{self.file.name} line {line} has a cell past the limit of {MAX_FIELD:,} characters.")
        if "end of data" in str(error):
            raise FilmkinError(f"{self.file.name} is cut off, or the quote on line {line} is never closed.")
        extent = f", up to line {last_line}" if last_line > line else ""
        self.leave_out(line, f"a quote is out of place{extent}")


def in_one_step(tables: Sequence[SourceTable], name: str) -> Iterator[SourceTable]:
    """The many tables of one data set, whose progress is reported as a whole."""
    for done, table in enumerate(tables):
        table.context.progress(f"Reading {name}", done / len(tables))
        yield replace(table, context=replace(table.context, progress=silent))
