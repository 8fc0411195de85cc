"""Reading dates, however they are spelt, without guessing which number is the month."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache

from filmkin_core.sources.parsing.tables import Row, SourceTable
from filmkin_core.sources.parsing.values import is_blank, read_or_none, shown
from filmkin_core.sources.questions import ImportAnswer, ImportQuestion
from filmkin_core.text.days import MONTHS
from filmkin_core.text.phrases import EPOCH

IsoDateReader = Callable[[str], str | None]

_SPREADSHEET_EPOCH = date(1899, 12, 30)
_LONGEST = 50  # characters
_TIME = re.compile(r"t?\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?( ?(z|utc|gmt|[-+]\d\d:?\d\d))?")
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)\b")


def date_reader(table: SourceTable, cells: Iterable[tuple[int, str]]) -> Callable[[str], date | None]:
    """A reader for all these cells, given with their lines. One date such as 25/03/2024 settles the order of all."""
    orders, doubtful = set(), None
    for line, cell in cells:
        if parts := _YEAR_LAST.match(cell.strip()):
            first, second = int(parts[1]), int(parts[3])
            if first <= 12 < second <= 31:
                orders.add("mdy")
            elif second <= 12 < first <= 31 or parts[2] == ".":
                orders.add("dmy")
            elif first != second and max(first, second) <= 12:
                doubtful = doubtful or (line, cell)
    if doubtful and not table.context.dates and len(orders) != 1:
        raise ImportQuestion(
            f"{table.file.name} line {doubtful[0]} has the date {shown(doubtful[1])}, which could have the day or"
            " the month first; add --dates dmy or --dates mdy.",
            ImportAnswer("--dates dmy", "the day is first"),
            ImportAnswer("--dates mdy", "the month is first"),
        )
    order = table.context.dates or min(orders, default=None)
    return cache(lambda cell: read_date(cell, order))


def iso_date_reader(table: SourceTable, rows: list[tuple[int, Row]], columns: Sequence[str]) -> IsoDateReader:
    read = date_reader(table, ((line, row[name]) for line, row in rows for name in columns))
    return lambda cell: day.isoformat() if (day := read(cell)) else None


def local_date_reader(
    table: SourceTable, rows: list[tuple[int, Row]], columns: Sequence[str], assume_utc: bool = False
) -> IsoDateReader:
    read = date_reader(table, ((line, row[name]) for line, row in rows for name in columns))
    return lambda cell: _on_this_clock(cell, read(cell), assume_utc)


def local_date(cell: str) -> str | None:
    return _on_this_clock(cell, read_date(cell, None), assume_utc=False)


def _on_this_clock(cell: str, day: date | None, assume_utc: bool) -> str | None:
    """The day here of a time that a service wrote in another zone. Services write an unknown time as the epoch."""
    if day is None or day == EPOCH:
        return None
    with suppress(ValueError, OSError):  # Windows has no local time before 1970
        time = datetime.fromisoformat(cell.strip())
        if assume_utc and not time.tzinfo and ":" in cell:
            time = time.replace(tzinfo=UTC)
        day = time.astimezone().date()
    return day.isoformat()


def read_date(cell: str, order: str | None) -> date | None:
    if is_blank(cell):
        return None
    try:
        if not 1870 <= (day := _date(cell.strip().lstrip("'").lower(), order)).year < 2100:
            raise ValueError
    except (ValueError, OverflowError):
        raise ValueError(f"{shown(cell)} is not a date") from None
    return day


def is_date(cell: str, serial: bool = False) -> bool:
    """A bare number counts only with `serial`."""
    if len(cell) > _LONGEST or not (serial or re.search(r"\D", re.sub("[.,]", "", cell.strip(), count=1))):
        return False
    return read_or_none(lambda text: read_date(text, "dmy"), cell) is not None


def _date(text: str, order: str | None) -> date:
    if parts := re.match(r"(\d{4})[-/. 年](\d\d?)[-/. 月](\d\d?)(?!\d)|(\d{4})(\d\d)(\d\d)(?!\d)", text):
        return date(*(int(part) for part in parts.groups() if part))
    if parts := _YEAR_LAST.match(text):
        day, month = int(parts[1]), int(parts[3])
        if not order and parts[2] != "." and day != month and max(day, month) <= 12:
            raise ValueError
        if month > 12 or (order == "mdy" and day <= 12):
            day, month = month, day
        return date(_full_year(parts[4]), month, day)
    if parts := re.fullmatch(r"(\d{5})([.,]\d*)?", text):
        return _SPREADSHEET_EPOCH + timedelta(int(parts[1]))
    if parts := re.fullmatch(r"(\d{9,10})(\d{3})?(\.\d*)?", text):
        return EPOCH + timedelta(seconds=int(parts[1]))
    text = _TIME.sub(" ", text)
    [month] = [MONTHS[word[:3]] for word in re.findall("[a-z]+", text) if word[:3] in MONTHS]
    day_digits, year_digits = sorted(re.findall(r"\d+", text), key=len)
    return date(_full_year(year_digits), month, int(day_digits))


def _full_year(digits: str) -> int:
    """Two digits mean the latest such year that is not in the future."""
    now = date.today().year
    return int(digits) if len(digits) > 2 else now - (now - int(digits)) % 100
