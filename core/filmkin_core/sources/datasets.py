"""What the reader of a data set hands over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from typing import Any

import numpy as np

from filmkin_core.library import NO_DAY
from filmkin_core.records import MAX_REVIEW
from filmkin_core.sources.matching.matcher import Wanted
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.dates import EPOCH, date_reader
from filmkin_core.sources.parsing.tables import Columns, Table


@dataclass(frozen=True)
class Reviews:
    """One table's reviews and ratings, a column each."""

    table: Table
    people: list[str]
    films: list[str]  # their ids
    line: np.ndarray
    person: np.ndarray  # a place in `people`
    film: np.ndarray  # a place in `films`
    rating: np.ndarray  # hundredths of a star, or 0
    day: np.ndarray
    text: np.ndarray

    def only(self, rows: np.ndarray) -> "Reviews":
        columns = (self.line, self.person, self.film, self.rating, self.day, self.text)
        return Reviews(self.table, self.people, self.films, *(column[rows] for column in columns))


@dataclass(frozen=True)
class Batch:
    """One data set."""

    scheme: str  # of the ids by which its reviews name films
    films: list[Wanted]
    reviews: list[Reviews] = field(default_factory=list)
    leads: bool = False  # whether what it says corrects other data sets, or only fills their gaps
    origin: str | None = None  # where reviewers' names are unique beyond this set


def find(keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Each key's place among the others, or -1."""
    if not len(among):
        return np.full(len(keys), -1, np.int32)
    order = np.argsort(among)
    ordered, places = among[order], np.empty(len(keys), np.int32)
    for start in range(0, len(keys), 2**21):  # sorted parts are quick to look up, and need little memory
        asked = start + np.argsort(keys[start : start + 2**21])
        found = np.searchsorted(ordered, keys[asked]).clip(max=len(among) - 1)
        places[asked] = np.where(ordered[found] == keys[asked], order[found], -1)
    return places


class _Codes(dict):
    """Numbers each distinct cell of a column, so that it is parsed only once."""

    def __init__(self) -> None:
        self._parts = [np.empty(0, np.int32)]

    def __missing__(self, cell: str) -> int:
        code = self[cell] = len(self)
        return code

    def extend(self, cells: Sequence[str]) -> None:
        self._parts.append(np.fromiter(map(self.__getitem__, cells), np.int32, len(cells)))

    @property
    def codes(self) -> np.ndarray:
        if len(self._parts) > 1:
            self._parts = [np.concatenate(self._parts)]
        return self._parts[0]

    def parsed(self, read: Callable[[str], Any], blank: Any, faults: dict[int, object]) -> list[Any]:
        """Each distinct cell's value. Rows whose cell cannot be read go into `faults`, with the reason."""
        results, reasons = [], {}
        for code, cell in enumerate(self):
            try:
                results.append(read(cell) or blank)
            except ValueError as reason:
                results.append(blank)
                reasons[code] = str(reason)
        rows = np.flatnonzero(np.isin(self.codes, list(reasons))) if reasons else ()
        for row in rows:
            faults.setdefault(int(row), reasons[self.codes[row]])
        return results


def read_reviews(
    table: Table,
    columns: Columns,
    stars: Callable[[str], float | None],
    film_id: Callable[[str], str] = values.key,
    tidy: Callable[[dict[str, Sequence[str]]], None] = lambda cells: None,
) -> Reviews:
    """From the columns user, film, rating, date and text. `tidy` may first change each chunk's cells."""
    users, films, ratings, dates = coded = [_Codes() for _ in range(4)]
    lines, texts = [np.empty(0, np.int32)], list[str]()
    faults: dict[int, object] = {}
    for numbers, cells in table.chunks(columns):
        tidy(cells)
        cells["date"] = _whole_days(cells["date"])
        for codes, name in zip(coded, ("user", "film", "rating", "date"), strict=True):
            codes.extend(cells[name])
        lines.append(np.array(numbers, np.int32))
        chunk = cells["text"]
        if any(chunk):
            chunk = [values.prose(cell).strip() for cell in chunk]
            for row in (row for row, text in enumerate(chunk, len(texts)) if len(text) > MAX_REVIEW):
                faults[row] = f"its review is past the limit of {MAX_REVIEW:,} characters"
        texts += chunk
    line, text = np.concatenate(lines), np.array(texts, object)
    _, firsts = np.unique(dates.codes, return_index=True)
    read_date = date_reader(table, zip(line[firsts], dates, strict=True))

    def day(cell: str) -> list[int] | None:
        return [(found - EPOCH).days] if (found := read_date(cell)) else None

    names = users.parsed(lambda cell: _needed(values.key(cell)[: values.MAX_TITLE], "user"), "", faults)
    ids = films.parsed(lambda cell: _needed(film_id(cell), "film id"), "", faults)
    rating = (np.array(ratings.parsed(stars, 0, faults)) * 100).round().astype(np.int16)[ratings.codes]
    days = np.array(dates.parsed(day, [NO_DAY], faults), np.int32).ravel()[dates.codes]
    unrated = np.flatnonzero(rating == 0)
    for row in unrated[text[unrated] == ""].tolist():
        faults.setdefault(row, "it has neither a rating nor a text")
    kept = np.ones(len(line), bool)
    for row in sorted(faults):
        table.leave_out(int(line[row]), faults[row])
        kept[row] = False
    reviews = Reviews(table, names, ids, line, users.codes, films.codes, rating, days, text)
    return reviews.only(kept) if faults else reviews


def _needed(value: str, what: str) -> str:
    if not value:
        raise ValueError(f"it has no {what}")
    return value


def _whole_days(cells: Sequence[str]) -> Sequence[str]:
    """Cuts the time off timestamps, or millions of them would all differ."""
    if len(cells[0]) > 10 and cells[0][4] == "-":
        return [cell[:10] if cell[4:8:3] == "--" else cell for cell in cells]
    if len(cells[0]) > 8 and "".join(cells).isdecimal() and set(map(len, cells)) <= {9, 10}:
        return [_iso_day(int(cell) // 86400) for cell in cells]
    return cells


@cache
def _iso_day(day: int) -> str:
    return (EPOCH + timedelta(day)).isoformat()
