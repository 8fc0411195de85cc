"""Reading one day as people say it. It is always the latest such day that is not in the future."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from filmkin_core.errors import FilmkinError
from filmkin_core.text.days import MONTHS, WEEKDAYS, latest_weekday, month_start
from filmkin_core.text.numbers import NUMBERS, cardinal
from filmkin_core.text.words import tidied

_FIRST_FILMS = date(1870, 1, 1)
_LEAP_GAP = 8  # the most years from one 29 February to the next
HOLIDAYS = {
    "christmas eve": (12, 24),
    "christmas day": (12, 25),
    "boxing day": (12, 26),
    "new year's eve": (12, 31),
    "new year's day": (1, 1),
    "halloween": (10, 31),
}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_TIME_OF_DAY = "(?:morning|afternoon|evening|night|nite)"
_WEEKDAY = f"(?P<weekday>{_any_of(WEEKDAYS)})"
_MONTH = f"(?P<month>{_any_of(MONTHS)})"
_NTH = "(?:st|nd|rd|th)"
_DAY = rf"(?:the )?(?P<day>\d\d?){_NTH}?"
_YEAR = r"(?:,? (?P<year>\d{4})| (?P<last_year>last year))?"
_ON = f"(?:on )?(?:{_WEEKDAY},? )?"
_COUNT = rf"(?P<count>\d{{1,3}}|a|{_any_of(NUMBERS)})"
_THREE_FIGURES = r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)"  # 25.3.24
_TWO_FIGURES = r"(?P<first>\d\d?)(?P<mark>/)(?P<second>\d\d?)(?P<year>)"  # 25/3, whose year is empty
_STARS_FIRST = rf"[1-5] (?:{_any_of(MONTHS)}) \d\d?{_NTH}?(?:,? \d{{4}}|,|$)"  # 4 March 3rd
_OUT_OF = r"\d\d?/(?:5|10)(?![\d/])"  # 4/5 is stars, unless it follows "on"

_VAGUE_TIMES = (
    rf"(?:(?:a few|a couple(?: of)?|several|many|some|about \w+|{_COUNT}) )?(?:years?|months?) (?:ago|back)",
    r"(?:(?:a few|a couple(?: of)?|several|some) (?:days|nights|weeks)|weeks|ages|decades) (?:ago|back)",
    r"(?:a (?:long )?(?:while|time)|some time|long|forever) (?:ago|back)",
    r"(?:as|when i was) (?:a |an )?(?:kid|child|teen|teenager|student|little|young|younger|\d\d?)",
    r"(?:back )?(?:in|at) (?:high school|school|college|uni|university|the day|the (?:19|20)?\d0'?s)",
    rf"(?:(?:back )?in|last) {_MONTH}(?: \d{{4}})?|(?:{_any_of(MONTHS)}) \d{{4}}|(?:back )?in \d{{4}}",
    r"(?:last|(?:earlier )?this) (?:week|month|year|spring|summer|autumn|fall|winter)",
    r"the other (?:day|night|week)|recently|once|before|already|when it came out|(?:over|at|last) christmas",
)

Parts = dict[str, str]


def _days_back(days: int) -> Callable[[Parts, date], date]:
    return lambda _, today: today - timedelta(days)


def _ago(parts: Parts, today: date) -> date:
    count = cardinal(parts["count"], a=1)
    return today - timedelta(count * (7 if parts["unit"] == "week" else 1))


def _weekday(parts: Parts, today: date) -> date:
    """On a Friday, "on Friday" is today and "last Friday" is a week ago."""
    return latest_weekday(parts["weekday"], today - timedelta(1) if parts["last"] else today)


def _weekend(parts: Parts, today: date) -> date:
    if parts["last"]:
        return latest_weekday("sunday", today - timedelta(1))
    return max(latest_weekday("saturday", today), latest_weekday("sunday", today))


def _latest_of(days: Iterable[tuple[int, int, int]], today: date) -> date:
    """The first of these years, months and days that exists and has come."""
    for year, month, day in days:
        with suppress(ValueError):
            if (found := date(year, month, day)) <= today:
                return found
    raise ValueError


def _yearly(month: int, day: int, today: date) -> date:
    return _latest_of(((today.year - back, month, day) for back in range(_LEAP_GAP + 1)), today)


def _day_of_month(parts: Parts, today: date) -> date:
    months = (month_start(today, -back) for back in range(3))
    return _latest_of(((each.year, each.month, int(parts["day"])) for each in months), today)


def _day_and_month(parts: Parts, today: date) -> date:
    month, day = MONTHS[parts["month"]], int(parts["day"])
    if parts["year"] or parts["last_year"]:
        return date(int(parts["year"] or today.year - 1), month, day)
    return _yearly(month, day, today)


def _holiday(parts: Parts, today: date) -> date:
    return _yearly(*HOLIDAYS[parts["holiday"].replace("years", "year's")], today)


def _iso(parts: Parts, today: date) -> date:
    return date(int(parts["year"]), int(parts["month"]), int(parts["day"]))


def _in_figures(parts: Parts, today: date) -> date:
    """With dots the day comes first, as it does wherever dates are written so."""
    first, second = int(parts["first"]), int(parts["second"])
    if first != second and 0 < min(first, second) <= max(first, second) <= 12 and parts["mark"] != ".":
        one, other = (f"{day} {date(2000, month, 1):%B}" for day, month in ((first, second), (second, first)))
        raise FilmkinError(f"{parts['figures']} could be {one} or {other}; write the month by name.")
    day, month = (second, first) if second > 12 else (first, second)
    if len(parts["year"]) == 2:
        return _latest_of(((century + int(parts["year"]), month, day) for century in (2000, 1900)), today)
    return date(int(parts["year"]), month, day) if parts["year"] else _yearly(month, day, today)


_WORDINGS: dict[str, Callable[[Parts, date], date]] = {
    r"(?:on )?(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)": _iso,
    f"(?:on )?(?P<figures>{_THREE_FIGURES})": _in_figures,
    f"(?:on |(?!{_OUT_OF}))(?P<figures>{_TWO_FIGURES})": _in_figures,
    rf"(?!{_STARS_FIRST}){_ON}{_DAY} ?(?:of )?{_MONTH}{_YEAR}": _day_and_month,
    rf"{_ON}{_MONTH}\.? {_DAY}{_YEAR}": _day_and_month,
    rf"{_ON}(?:the )?(?P<day>\d\d?){_NTH}": _day_of_month,
    "(?:the )?(?:day before yesterday|night before last)": _days_back(2),
    f"(?:yesterday|yday)(?: {_TIME_OF_DAY})?|last ?(?:night|nite|evening)": _days_back(1),
    f"(?:earlier )?(?:today|tonight|tonite|this {_TIME_OF_DAY})|just now|earlier(?! this)|an hour ago": _days_back(0),
    f"{_COUNT} (?P<unit>day|night|week)s? (?:ago|back)": _ago,
    f"(?:on )?(?:(?P<last>last |(?:this )?past )|this )?{_WEEKDAY}(?: {_TIME_OF_DAY})?": _weekday,
    "(?:(?P<last>last)|this(?: past)?|(?:at|on|over) the) weekend": _weekend,
    "on (?P<holiday>christmas (?:eve|day)|boxing day|new year'?s (?:eve|day)|halloween)": _holiday,
}


@cache
def _patterns() -> dict[re.Pattern[str], Callable[[Parts, date], date]]:
    """Compiled on first use, as most messages need none of them."""
    return {re.compile(rf"(?:{each})(?![\w/']|[-.]\d)", re.IGNORECASE): read for each, read in _WORDINGS.items()}


def leading_date(text: str) -> str:
    """The words at the start of the text that name a day, if any do. They may yet prove impossible or ambiguous."""
    return next((found[0] for pattern in _patterns() if (found := pattern.match(text))), "")


def leading_vague_time(text: str) -> str:
    """The words at the start of the text that name a time but no day, such as "years ago", if any do."""
    found = re.match(rf"(?:{'|'.join(_VAGUE_TIMES)})\b", text, re.IGNORECASE)
    return found[0] if found else ""


def past_date(text: str, today: date | None = None) -> str:
    """The ISO date of a day such as "last Friday" or "3 March"."""
    today, text = today or date.today(), tidied(text)
    for pattern, read in _patterns().items():
        if found := pattern.fullmatch(text.casefold()):
            parts = found.groupdict("")
            try:
                day = read(parts, today)
            except ValueError:
                raise FilmkinError(f"There is no such day as {text.removeprefix('on ')}.") from None
            if not _FIRST_FILMS <= day <= today + timedelta(1):  # it is already tomorrow somewhere
                raise FilmkinError(f"Nobody has seen a film on {day}; check the year.")
            if parts.get("weekday") and WEEKDAYS[parts["weekday"]] != day.isoweekday():
                raise FilmkinError(f"{day.day} {day:%B %Y} was a {day:%A}; give the weekday or the date alone.")
            return day.isoformat()
    raise FilmkinError(f"Write the date as {today}, 3 March or last Friday, not as {text[:20]}.")
