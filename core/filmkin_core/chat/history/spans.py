"""Reading a span of time that has passed: "last month", "in March", "since June", "between 2019 and 2021"."""

import calendar
import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

from filmkin_core.chat.viewings.dates import HOLIDAYS
from filmkin_core.errors import FilmkinError
from filmkin_core.text.days import MONTHS, WEEKDAYS, latest_weekday, month_start
from filmkin_core.text.numbers import NUMBERS, cardinal

_DAY = timedelta(1)
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}  # the first of three months, in the north
FEASTS = {name: (month, day, day) for name, (month, day) in HOLIDAYS.items()} | {"christmas": (12, 24, 26)}
_COUNTS = NUMBERS | {"a": 1, "couple of": 2, "a couple of": 2, "few": 3, "a few": 3, "thirty": 30}
_COUNT = rf"\d{{1,3}}|{'|'.join(_COUNTS)}"
_UNIT = "day|week|fortnight|month|year"
_YEAR = r"(?:19|20)\d\d"
_OF_YEAR = rf"(?:,?(?: of)? ({_YEAR}|(?:this|last) year))?"
_MONTH, _NTH = "|".join(MONTHS), r"(\d\d?)(?:st|nd|rd|th)?"


class Span(NamedTuple):
    first: date
    last: date
    label: str  # as it follows "watched"


class SpanMention(NamedTuple):
    span: Span
    start: int
    stop: int
    could_be_release: bool  # it has only years, which also say when a film came out


def _days(first: date, last: date) -> Span:
    return Span(first, last, f"on {first}" if first == last else f"from {first} to {last}")


def _month(year: int, month: int) -> Span:
    first = date(year, month, 1)
    return Span(first, month_start(first, 1) - _DAY, f"in {calendar.month_name[month]} {year}")


def whole_year(year: int) -> Span:
    return Span(date(year, 1, 1), date(year, 12, 31), f"in {year}")


def _calendar_unit(today: date, unit: str, back: int) -> Span:
    """The day, week, month or year that lies some of them before today's."""
    if unit == "year":
        return whole_year(today.year - back)
    if unit == "month":
        first = month_start(today, -back)
        return _month(first.year, first.month)
    if unit == "day":
        return _days(today - back * _DAY, today - back * _DAY)
    monday = today - timedelta(today.weekday(), weeks=back * (2 if unit == "fortnight" else 1))
    return _days(monday, monday + 6 * _DAY)


def _ago(today: date, number: str, unit: str) -> Span:
    return _calendar_unit(today, unit, cardinal(number, **_COUNTS))


def _up_to_today(today: date, number: str, unit: str) -> Span:
    size = cardinal(number or "a", **_COUNTS)
    if unit in ("month", "year"):
        start = month_start(today, -size * (12 if unit == "year" else 1))
        first = min(start + (today.day - 1) * _DAY, month_start(start, 1) - _DAY)
    else:
        first = today - size * {"day": 1, "week": 7, "fortnight": 14}[unit] * _DAY
    return Span(first, today, f"since {first}")


def _yearly(today: date, which: str, year: str, in_year: Callable[[int], Span]) -> Span:
    """Without a year, the latest that has begun; after "last", the latest that has ended."""
    if year:
        return in_year(int(year) if year.isdigit() else today.year - year.startswith("last"))
    spans = (in_year(today.year - back) for back in range(3))
    return next(span for span in spans if (span.last < today if which == "last" else span.first <= today))


def _season(today: date, which: str, name: str, year: str) -> Span:
    def in_year(number: int) -> Span:
        first = date(number, _SEASONS[name], 1)
        return _days(first, month_start(first, 3) - _DAY)

    return _yearly(today, which, year, in_year)


def _feast(today: date, which: str, name: str, year: str) -> Span:
    month, first, last = FEASTS[name]
    return _yearly(today, which, year, lambda number: _days(date(number, month, first), date(number, month, last)))


def _named_month(today: date, which: str, month: str, year: str) -> Span:
    return _yearly(today, which, year, lambda number: _month(number, MONTHS[month]))


def _named_day(today: date, day: str, month: str, year: str) -> Span:
    return _yearly(today, "", year, lambda number: _days(*[date(number, MONTHS[month], int(day))] * 2))


def _iso(today: date, year: str, month: str, day: str) -> Span:
    return _days(*[date(int(year), int(month), int(day))] * 2) if day else _month(int(year), int(month))


def _weekday(today: date, which: str, name: str) -> Span:
    day = latest_weekday(name, today - _DAY if which == "last" else today)
    return _days(day, day)


def _weekend(today: date, which: str) -> Span:
    saturday = latest_weekday("saturday", today - 2 * _DAY if which == "last" else today)
    return _days(saturday, saturday + _DAY)


_WHICH = "(?:(this|last) |the )?"
# Each is given today, and then its pattern's groups. The first that fits is taken.
_PERIODS: dict[str, Callable[..., Span]] = {
    rf"({_YEAR})-(\d\d?)(?:-(\d\d?))?": _iso,
    rf"(?:the )?{_NTH}(?: of)? ({_MONTH}){_OF_YEAR}": _named_day,
    rf"({_MONTH}) {_NTH}{_OF_YEAR}": lambda today, month, day, year: _named_day(today, day, month, year),
    rf"{_WHICH}({_MONTH}){_OF_YEAR}": _named_month,
    rf"{_WHICH}({'|'.join(_SEASONS)}){_OF_YEAR}": _season,
    rf"{_WHICH}({'|'.join(FEASTS)}){_OF_YEAR}": _feast,
    rf"{_WHICH}({'|'.join(WEEKDAYS)})(?: night)?": _weekday,
    rf"{_WHICH}weekend": _weekend,
    "today|tonight|this (?:morning|afternoon|evening)": lambda today: _calendar_unit(today, "day", 0),
    "yesterday|last night": lambda today: _calendar_unit(today, "day", 1),
    f"(this|last) ({_UNIT})": lambda today, which, unit: _calendar_unit(today, unit, int(which == "last")),
    f"the ({_UNIT}) before last": lambda today, unit: _calendar_unit(today, unit, 2),
    f"({_COUNT}) ({_UNIT})s? ago": _ago,
    f"(?:the |this )?(?:last|past) (?:({_COUNT}) )?({_UNIT})s?": _up_to_today,
    f"({_YEAR})": lambda today, year: whole_year(int(year)),
}
_PERIOD = "|".join(re.sub(r"\((?!\?)", "(?:", pattern) for pattern in _PERIODS)  # any of them, without its groups
_TO = rf"(?: (?:and|to|until|till|through) | ?– ?|-(?={_YEAR}))"
_TWO_PERIODS = rf"(?:between |from |in )?(?P<start>{_PERIOD}){_TO}(?P<end>{_PERIOD})"
_ONE_PERIOD = rf"(?:(?P<word>since|after|before|until|in|on|during|over|at|for|from|of) )?(?P<period>{_PERIOD})"
_SPAN = rf"(?i)(?<![\w'-])(?:{_TWO_PERIODS}|{_ONE_PERIOD})(?![\w'-])"  # slow to compile, so left until it is used
# Without a word such as "in" before them, these are more often something else: "Christmas films", "what I may like".
_NEEDS_PREPOSITION = re.compile(rf"(?:the )?(?:{_MONTH}|{'|'.join([*_SEASONS, *FEASTS, *WEEKDAYS])}|weekend)")
_ONLY_YEARS = re.compile(rf"(?:\W|{_YEAR}|between|from|of|in|and|to|until|since|after|before|(?:this|last) year)+")


def find(text: str, today: date) -> Iterator[SpanMention]:
    for match in re.finditer(_SPAN, text):
        said = {name: words.casefold() for name, words in match.groupdict("").items()}
        if said["word"] or not _NEEDS_PREPOSITION.fullmatch(said["period"]):
            only_years = bool(_ONLY_YEARS.fullmatch(match[0].casefold()))
            yield SpanMention(_span(said, today), match.start(), match.end(), only_years)


def whole(text: str, today: date) -> Span | None:
    """The span that a command's argument is, if it is one."""
    match = re.fullmatch(_SPAN, " ".join(text.casefold().split()))
    return _span(match.groupdict(""), today) if match else None


def _span(said: dict[str, str], today: date) -> Span:
    if said["start"]:
        return _between(said["start"], said["end"], today)
    span = _period(said["period"], today)
    first, last = {
        "since": (span.first, date.max),
        "after": (span.last + _DAY, date.max),
        "before": (date.min, span.first - _DAY),
        "until": (date.min, span.last),
    }.get(said["word"], (None, None))
    if first is None or last is None:
        return span
    return Span(first, last, f"since {first}" if last == date.max else f"before {last + _DAY}")


def _between(start: str, end: str, today: date) -> Span:
    """A month without a year takes it from the other end."""
    one, other = _period(start, today), _period(end, today)
    if _NEEDS_PREPOSITION.fullmatch(start) or re.search(rf"^(?!.*{_YEAR}).*\b(?:{_MONTH})\b", start):
        one = _period(start, min(other.last, today))
    elif _NEEDS_PREPOSITION.fullmatch(end):
        other = _period(end, min(month_start(one.first, 12) - _DAY, today))
    return _days(min(one.first, other.first), max(one.last, other.last))


def _period(text: str, today: date) -> Span:
    matches = ((match, make) for pattern, make in _PERIODS.items() if (match := re.fullmatch(pattern, text)))
    try:
        match, make = next(matches)
        return make(today, *match.groups(""))
    except (ValueError, StopIteration):
        raise FilmkinError(f"The calendar has no {text}.") from None
