"""Whether the rows of a table in no known layout are films at all.

A library that lacks the titles proves little unless it is large, so the headings and the shape of the titles count too.
"""

import re
from collections.abc import Sequence

from filmkin_core.sources.formats.sheets.inference import SAMPLE, library_years, near
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.tables import Row, SourceTable
from filmkin_core.sources.parsing.titles import dated
from filmkin_core.sources.questions import ImportAnswer, NotFilms
from filmkin_core.text.words import fold

LARGE_LIBRARY = 20_000  # titles, with which it has most films that people see
_ENOUGH_ROWS = 5  # to judge by how many of them a large library has
_KNOWN_WITH_YEARS = 0.25  # the share of a history that a large library has, at least
_KNOWN_WITHOUT_YEARS = 0.4  # higher, since books and series share titles with films
_KNOWN_IN_SMALL_LIBRARY = 0.1

_NO_TITLE = re.compile(
    r"^<[?!/a-z].*>|://|\w@\w+\.\w|\d\d:\d\d:\d\d|^\d{4}-\d\d-\d\d|\w=\S.*\w=\S|[{};]$|\t.*\t"  # markup, logs and code
    r"|[$€£]\s?\d+[.,]\d\d\b|(?<![\w.])[-+]\d+[.,]\d\d\b|^(\S+ ){30}",  # money and prose
    re.I,
)
_EPISODE = re.compile(
    r"\bs\d\d? ?e\d\d?\b|\b(season|staffel|temporada|saison|stagione) \d\d?\b|: limited series|\(tv (mini.?)?series",
    re.I,
)
_YEARS_ON_AIR = re.compile(r"(^|\()\d{4} ?[-–] ?(\d{4}|present)? ?\)?$", re.I)
_OTHER_THINGS = re.compile(
    r"authors?|isbn\d*|(numberof)?pages|publisher|dateread|book(title)?|artists?|albums?|track(name)?"
    r"|seasons?|episodes?(watched)?|show(name)?|amount|balance|debit|credit|payee|iban|quantity|email|phone|calories"
)
_FILMS = re.compile(r"film|movie|director|imdb|tmdb|cinema")


def is_no_title(title: str) -> bool:
    return bool(_NO_TITLE.search(title[: values.MAX_TITLE]))


def is_series(table: SourceTable, row: Row) -> bool:
    """By its years on air or the number of a season, unless the library has such a film."""
    title = row["title"][: values.MAX_TITLE].strip()
    if _YEARS_ON_AIR.search(row["year"].strip()) or (title.endswith(")") and _YEARS_ON_AIR.search(title)):
        return True
    return bool(_EPISODE.search(title)) and not library_years(title, table.context.library_titles())


def refuse_other_things(table: SourceTable, rows: Sequence[Row]) -> None:
    """On evidence that the rows are something else."""
    sample = _sample(rows)
    if table.context.force or not sample:
        return
    if 2 * len(odd := [row for row in sample if is_no_title(row["title"])]) > len(sample):
        raise _refusal(table, f"most are like {values.shown(odd[0]['title'])}")
    if 2 * len(series := [row for row in sample if is_series(table, row)]) > len(sample):
        raise _refusal(table, f"most are series, like {values.shown(series[0]['title'])}")
    other = next(
        (name for name, each in zip(table.header, table.headings, strict=True) if _OTHER_THINGS.fullmatch(each)), None
    )
    if other and not _speaks_of_films(table) and not any(row.get("kind") for row in sample):
        confirmed = [row for row in sample if _year(row) and _is_known(table, row)]
        if 2 * len(confirmed) <= len(sample):
            raise _refusal(table, f"it has a column called {values.line(other)}")


def refuse_unknown_titles(table: SourceTable, rows: Sequence[Row], vouched_for: bool) -> None:
    """For want of evidence that the rows are films. They are `vouched_for` by a heading or a column of ratings."""
    sample = [row for row in _sample(rows) if fold(row["title"]).isascii()]  # a library has few titles in other scripts
    if table.context.force or not sample or _speaks_of_films(table) or any(row["imdb"] for row in rows):
        return
    has_years = 2 * sum(_year(row) is not None for row in sample) > len(sample)
    if (vouched_for or has_years) and len(sample) < _ENOUGH_ROWS:
        return
    library = table.context.library_titles()
    if len(library) >= LARGE_LIBRARY:
        latest = max(year or 0 for years in library.values() for year in years)
        sample = [row for row in sample if (_year(row) or 0) < latest - 1]  # it cannot have those that are newer
        least = _KNOWN_WITH_YEARS if has_years else _KNOWN_WITHOUT_YEARS
    elif vouched_for or has_years or not library or _FILMS.search(table.file.stem):
        return
    else:
        least = _KNOWN_IN_SMALL_LIBRARY
    unknown = [row for row in sample if not _is_known(table, row)]
    if len(sample) - len(unknown) < least * len(sample):
        raise _refusal(table, f"the library has few or none of its titles, such as {values.shown(unknown[0]['title'])}")


def _sample(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows[:: 1 + len(rows) // SAMPLE] if row["title"].strip()]


def _speaks_of_films(table: SourceTable) -> bool:
    return not table.is_list and any(map(_FILMS.search, table.headings))


def _year(row: Row) -> int | None:
    return dated(row["title"].strip(), values.read_or_none(values.year, row["year"]))[1]


def _is_known(table: SourceTable, row: Row) -> bool:
    years, year = library_years(row["title"], table.context.library_titles()), _year(row)
    return near(year, years) if year else bool(years)


def _refusal(table: SourceTable, reason: str) -> NotFilms:
    return NotFilms(
        f"The rows of {table.file.name} do not look like films: {reason}. If they are, add --force.",
        ImportAnswer("--force", "they are films"),
    )
