"""Reading a table of other people's reviews into arrays. It may have tens of millions of rows."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cache
from typing import Any

import numpy as np

from filmkin_core.library import NO_DAY
from filmkin_core.records import MAX_REVIEW
from filmkin_core.sources.imported import ReviewColumns
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.dates import date_reader
from filmkin_core.sources.parsing.tables import Columns, SourceTable
from filmkin_core.text.phrases import EPOCH


class _Codes(dict):
    """Dictionary encoding: numbers each distinct cell of a column, so that it is parsed only once."""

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
    table: SourceTable,
    columns: Columns,
    stars: Callable[[str], float | None],
    film_id: Callable[[str], str] = values.key,
    tidy: Callable[[dict[str, Sequence[str]]], None] = lambda cells: None,
) -> ReviewColumns:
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
    rating = (np.array(ratings.parsed(stars, 0, faults)) * 1000).round().astype(np.int16)[ratings.codes]
    days = np.array(dates.parsed(day, [NO_DAY], faults), np.int32).ravel()[dates.codes]
    unrated = np.flatnonzero(rating == 0)
    for row in unrated[text[unrated] == ""].tolist():
        faults.setdefault(row, "it has neither a rating nor a text")
    kept = np.ones(len(line), bool)
    for row in sorted(faults):
        table.leave_out(int(line[row]), faults[row])
        kept[row] = False
    reviews = ReviewColumns(
        table=table,
        people=names,
        films=ids,
        line=line,
        person=users.codes,
        film=films.codes,
        rating=rating,
        day=days,
        text=text,
    )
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
