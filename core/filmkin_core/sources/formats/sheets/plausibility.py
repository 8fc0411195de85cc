"""Whether the rows of a table in no known layout are films at all.

A library that lacks the titles proves little unless it is large, so the headings and the shape of the titles count too.
"""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from filmkin_core.sources.formats.sheets.inference import SAMPLE, library_years, near
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.tables import Row, SourceTable
from filmkin_core.sources.parsing.titles import dated
from filmkin_core.sources.questions import ImportAnswer, NotFilms
from filmkin_core.text.words import fold

LARGE_LIBRARY = 20_000  # titles, with which it has most films that people see
_ENOUGH_ROWS = 5  # to judge by how many of them a large library has
_KNOWN_WITH_YEARS = 0.1  # the share of a history that a large library has, at least
_KNOWN_BY_CHANCE = 1  # rows with a year that it may have although they are books or series
_KNOWN_WITHOUT_YEARS = 0.4  # higher, since books and series share titles with films
_KNOWN_OF_SINGLE_WORDS = 0.75  # higher still, since many a noun is some film's title
_KNOWN_IN_SMALL_LIBRARY = 0.1
_SENTENCE = 10  # words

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
_OTHER_SECTION = re.compile(
    r"(my )?(tv|tv shows?|tv series|shows|series|books|(video )?games|podcasts|albums)( to \w+| list| read| \d{4})?"
)
_FILMS = re.compile(r"film|movie|director|imdb|tmdb|cinema")
_NAMES_FILMS = re.compile(r"film|movie|cinema", re.I)
_LOWER_CASE_WORD = re.compile(r"^[a-z]|\s[a-z]{5}")  # which a title that is written as one does not have


def is_no_title(title: str) -> bool:
    return bool(_NO_TITLE.search(title[: values.MAX_TITLE]))


def names_other_things(name: str) -> bool:
    """Of a section, a sheet or a file."""
    return bool(name and _OTHER_SECTION.fullmatch(fold(name.replace("_", " "))))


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
    if 2 * len(prose := [row for row in sample if _is_sentence(row["title"])]) > len(sample):
        raise _refusal(table, f"most are sentences, like {values.shown(prose[0]['title'])}")
    if 2 * len(series := [row for row in sample if is_series(table, row)]) > len(sample):
        raise _refusal(table, f"most are series, like {values.shown(series[0]['title'])}")
    if names_other_things(_own_name(table)) and not _speaks_of_films(table):
        raise _refusal(table, "its name says that they are something else")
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
    if table.context.force or not sample or _speaks_of_films(table):
        return
    if 2 * sum(bool(row["imdb"]) for row in rows) >= len(rows):
        return
    if _NAMES_FILMS.search(_own_name(table)) or all(_NAMES_FILMS.search(row["section"]) for row in sample):
        return
    has_years = 2 * sum(_year(row) is not None for row in sample) > len(sample)
    library = table.context.library_titles()
    if len(library) >= LARGE_LIBRARY:
        latest = max(year or 0 for years in library.values() for year in years)
        sample = [row for row in sample if (_year(row) or 0) < latest - 1]  # it cannot have those that are newer
        least = _least_in_large_library(sample, has_years, vouched_for)
    elif vouched_for or has_years or not library:
        return
    else:
        written_as_titles = table.is_list and not any(_LOWER_CASE_WORD.search(row["title"]) for row in sample)
        least = 0 if written_as_titles and len(sample) < _ENOUGH_ROWS else _KNOWN_IN_SMALL_LIBRARY * len(sample)
    unknown = [row for row in sample if not _is_known(table, row)]
    if len(sample) - len(unknown) < least:
        raise _refusal(table, f"the library has few or none of its titles, such as {values.shown(unknown[0]['title'])}")


def _least_in_large_library(sample: Sequence[Row], has_years: bool, vouched_for: bool) -> float:
    """How many of the rows it has if they are films."""
    if len(sample) < _ENOUGH_ROWS:
        return 0 if vouched_for or has_years else _KNOWN_WITHOUT_YEARS * len(sample)
    if has_years:
        return max(_KNOWN_WITH_YEARS * len(sample), _KNOWN_BY_CHANCE + 1)
    single_words = sum(len(row["title"].split()) == 1 for row in sample)
    mere_words = not vouched_for and single_words > _KNOWN_OF_SINGLE_WORDS * len(sample)
    return (_KNOWN_OF_SINGLE_WORDS if mere_words else _KNOWN_WITHOUT_YEARS) * len(sample)


def _is_sentence(title: str) -> bool:
    """The few titles that are as long have capitals."""
    words = title[: values.MAX_TITLE].split()
    return len(words) >= _SENTENCE and 2 * sum(word.islower() for word in words) > len(words)


def _sample(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows[:: 1 + len(rows) // SAMPLE] if row["title"].strip()]


def _own_name(table: SourceTable) -> str:
    """For one of several sheets, not the workbook's."""
    return PurePosixPath(table.file.name).stem


def _speaks_of_films(table: SourceTable) -> bool:
    return not table.is_list and any(map(_FILMS.search, table.headings))


def _year(row: Row) -> int | None:
    return dated(row["title"].strip(), values.read_or_none(values.year, row["year"]))[1]


def _is_known(table: SourceTable, row: Row) -> bool:
    if values.read_or_none(values.imdb_id, row.get("imdb", "")):
        return True
    years, year = library_years(row["title"], table.context.library_titles()), _year(row)
    return near(year, years) if year else bool(years)


def _refusal(table: SourceTable, reason: str) -> NotFilms:
    return NotFilms(
        f"The rows of {table.file.name} do not look like films: {reason}. If they are, add --force.",
        ImportAnswer("--force", "they are films"),
    )
