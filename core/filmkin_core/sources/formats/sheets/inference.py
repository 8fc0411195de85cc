"""Telling from its cells what a column holds, in any language. Each function looks among the columns not yet read."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from filmkin_core.sources.formats.sheets.rows import NOT_A_FILM
from filmkin_core.sources.parsing import scores as written_scores
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.dates import is_date
from filmkin_core.sources.parsing.statuses import status_of
from filmkin_core.sources.parsing.tables import NumberedCells, SourceTable, heading
from filmkin_core.sources.parsing.titles import dated, title_key

LibraryTitles = Mapping[str, Sequence[int | None]]

SAMPLE = 300  # rows
_MOST_COLUMNS = 200  # that are looked at
_NEARLY_ALL = 0.8
_FEW_VALUES = 5  # that a column of categories has, at most
_EXAMPLES = 3
_EXAMPLE_LENGTH = 24
_TOP_SCORE = 100
# Headings of numbers that are nobody's own rating.
_NOT_OWN_SCORE = re.compile(
    r"imdb|tmdb|average|avg|rotten|tomato|meta|critic|audience|public|votes|rank|position|count|times|plays|price|"
    r"min(ute)?s|length|duration|^(id|no|nr|num|number|age|rt|disc|day|week|month)$"
)


@dataclass(frozen=True, eq=False)
class SheetColumn:
    index: int
    name: str  # as it is written, if it is
    reference: str  # by which --column can name it
    sample: list[str]  # the same rows of every column

    @cached_property
    def heading(self) -> str:
        return heading(self.name)

    @cached_property
    def cells(self) -> list[str]:
        """Those of the sample that are not blank."""
        return [cell for cell in self.sample if not values.is_blank(cell)]

    @property
    def examples(self) -> str:
        distinct = list(dict.fromkeys(map(values.line, self.cells)))[:_EXAMPLES]
        return ", ".join(cell if len(cell) <= _EXAMPLE_LENGTH else f"{cell[:_EXAMPLE_LENGTH]}…" for cell in distinct)

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.cells) / max(1, len(self.cells))


def sheet_columns(table: SourceTable, rows: list[NumberedCells]) -> list[SheetColumn]:
    """A column that is blank in the sample is sampled from all its cells, so that it is not overlooked."""
    sample, columns = rows[:: 1 + len(rows) // SAMPLE], []
    names = list(map(values.line, table.header))
    for index, name in enumerate(names[:_MOST_COLUMNS]):
        cells = [row[index].strip() for _, row in sample]
        cells = cells if any(cells) else [row[index].strip() for _, row in rows if row[index].strip()][:SAMPLE]
        columns.append(SheetColumn(index, name, name if name and names.count(name) == 1 else str(index + 1), cells))
    return columns


def library_years(cell: str, library: LibraryTitles) -> Sequence[int | None]:
    """Those of the library's films with this title."""
    return library.get(title_key(dated(values.line(cell[: values.MAX_TITLE]), None)[0]), ())


def near(year: int, years: Sequence[int | None]) -> bool:
    return any(each is None or abs(each - year) <= 1 for each in years)


def imdb_ids(columns: list[SheetColumn]) -> SheetColumn | None:
    return next((each for each in columns if each.share(re.compile(r"\btt\d{7,9}\b").search) > 0.5), None)


def kinds(columns: list[SheetColumn]) -> SheetColumn | None:
    """The column that tells films from series, by single words."""
    film = re.compile(r"(feature )?(film[es]?|movies?|pel[ií]cula|spielfilm)", re.I)
    found = (each for each in columns if _is_categorical(each) and each.share(film.fullmatch))
    return next((each for each in found if each.share(NOT_A_FILM.search)), None)


def titles(columns: list[SheetColumn], library: LibraryTitles) -> tuple[SheetColumn | None, bool]:
    """The column with the most titles that the library has, or else the first of names; and whether that is sure."""

    def known(column: SheetColumn) -> int:
        return sum(bool(library_years(cell, library)) for cell in set(column.cells))

    worded = [each for each in columns if each.share(_is_worded) >= 0.5 and 2 * len(set(each.cells)) > len(each.cells)]
    best = max(worded, key=known, default=None)
    return best, best is not None and 2 * known(best) >= len(set(best.sample))


def years(
    columns: list[SheetColumn], title: SheetColumn, library: Callable[[], LibraryTitles]
) -> tuple[SheetColumn | None, bool]:
    """The column of years that agree with the library's; and whether the library has any of the films."""
    for column in columns:
        if column.share(_is_year) >= _NEARLY_ALL:
            known = [
                (cell, library_years(name, library())) for name, cell in zip(title.sample, column.sample, strict=False)
            ]
            agreeing = [near(values.year(cell) or 0, found) for cell, found in known if found and _is_year(cell)]
            if 2 * sum(agreeing) >= len(agreeing):
                return column, bool(agreeing)
    return None, False


def has_scores(column: SheetColumn) -> bool:
    return column.share(lambda cell: _score(cell) is not None) >= 0.5


def scores(columns: list[SheetColumn]) -> list[SheetColumn]:
    """Those that could hold the user's ratings: not yes and no, nor the numbers of the rows."""
    found = []
    for column in columns:
        numbers = [number for number in map(_score, column.cells) if number is not None]
        if (
            len(numbers) < _NEARLY_ALL * len(column.cells)
            or _NOT_OWN_SCORE.search(column.heading)
            or column.name == "#"
        ):
            continue
        counts_rows = len(numbers) > 1 and numbers[0] <= 1 and all(one < next_ for one, next_ in pairwise(numbers))
        if 1 < max(numbers) <= _TOP_SCORE and not counts_rows:
            found.append(column)
    return found


def looks_averaged(column: SheetColumn) -> bool:
    """People mostly rate in whole and half points."""
    return column.share(lambda cell: (values.read_or_none(lambda text: values.number(text, ""), cell) or 0) % 0.5) > 0.4


def dates(columns: list[SheetColumn], year: SheetColumn | None) -> SheetColumn | None:
    """The one column of dates that are not those of the films' releases."""

    def is_release(column: SheetColumn) -> bool:
        pairs = zip(year.sample if year else (), column.sample, strict=False)
        return "releas" in column.heading or sum(bool(one) and one in day for one, day in pairs) >= _NEARLY_ALL * len(
            column.cells
        )

    found = [each for each in columns if each.share(_is_day) >= _NEARLY_ALL and not is_release(each)]
    return found[0] if len(found) == 1 else None


def statuses(columns: list[SheetColumn], signs: list[SheetColumn], foreign: bool) -> SheetColumn | None:
    """The column that may say which films are still unseen. It matters only for rows without `signs` of a viewing."""
    for column in filter(_is_categorical, columns):
        signed, unsigned = set[str](), set[str]()
        for cell, *cells in zip(column.sample, *(each.sample for each in signs), strict=False):
            (unsigned if all(map(values.is_blank, cells)) else signed).add(cell.casefold())
        if not unsigned or column.share(lambda cell: (_score(cell) or 0) > 1) > 0:
            continue
        understood = column.share(status_of) >= 0.5 and (len(unsigned) > 1 or status_of(min(unsigned)) != "seen")
        repeats = len(set(column.sample)) < len(column.sample)
        if signed:
            if (understood or repeats or foreign) and len(signed) <= 2 and unsigned - signed and len(unsigned) <= 3:
                return column
        elif understood or (foreign and repeats and 1 < len(unsigned) <= 3 and column.share(_is_worded)):
            return column
    return None


def _is_categorical(column: SheetColumn) -> bool:
    return len({cell.casefold() for cell in column.cells}) <= _FEW_VALUES


def _is_worded(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_date(cell) and _score(cell) is None


def _is_day(cell: str) -> bool:
    """Or a spreadsheet's serial number of a day from the 1980s on."""
    return is_date(cell, serial=bool(re.fullmatch(r"[34]\d{4}", cell)))


def _is_year(cell: str) -> bool:
    return not is_date(cell) and not re.search(r"[^\W\d]", cell) and values.read_or_none(values.year, cell) is not None


def _score(cell: str) -> float | None:
    written = values.read_or_none(written_scores.score, cell)
    return written.value if written else None
