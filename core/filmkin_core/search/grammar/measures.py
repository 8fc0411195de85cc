"""Reads years, runtimes and star ratings from the start of some folded words."""

import re
from collections.abc import Callable, Sequence
from datetime import date

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.search import limits
from filmkin_core.search.lexicon import DECADES, NUMBERS
from filmkin_core.search.request import Limit

_DECADES = DECADES | {"noughties": 2000}
_NUMBERS = NUMBERS | {"a": 1, "an": 1, "twenty": 20, "thirty": 30, "forty": 40, "eighty": 80, "ninety": 90}
_OLD, _RECENT = 1980, 5  # old films are from before this year, and recent ones from the library's last few
_SHORT, _LONG, _TOO_LONG = 95, 150, 120

_YEAR = r"(?:18[89]|19\d|20\d)\d"
_PERIOD = (
    rf"(?:the )?(?:(?:early|mid|late) )?(?:(?:19|20)?\d0 ?i?e?s|{'|'.join(_DECADES)}|2[01](?:th|st) century|{_YEAR})"
)
_NUMBER = rf"(?:\d{{1,4}}(?:point\d{{1,2}})?|{'|'.join(_NUMBERS)})"
_HOURS, _MINUTES = r"(?:hours?|hrs?|h)", r"(?:minutes?|mins?|m)"
_DURATION = (
    rf"(?:half an hour|{_NUMBER}(?: and a half)? ?{_HOURS}(?: and a half| ?(?:and )?[0-5]\d(?: ?{_MINUTES})?(?= |$))?"
    rf"|{_NUMBER} ?{_MINUTES})(?: long)?"
)
_UNDER = r"(?:under|below|less than|shorter than|sub)"
_OVER = r"(?:over|above|more than|longer than|higher than|better than)"
_AT_MOST = rf"(?:at most|max|maximum|up to|within|(?:no|not|nothing) {_OVER}|i (?:only )?have|ive (?:only )?got)"
_AT_LEAST = rf"(?:at least|min|minimum|(?:no|not|nothing) {_UNDER})"
_OR_MORE = r"(?:onwards?|plus|(?:or|and) (?:later|newer|after|up|more|longer|above|higher|better))"


def _number(text: str) -> float:
    return _NUMBERS.get(text) or float(text.replace("point", "."))


def _period(text: str) -> tuple[int, int]:
    """Its first and last year. A bare "20s" is the 1920s, and "00s" and "10s" are this century's."""
    if "century" in text:
        return (2000, 2099) if "21" in text else (1900, 1999)
    digits = re.search(r"\d+", text)
    start = int(digits[0]) if digits else _DECADES[text.split()[-1]]
    if not text.endswith("s"):
        return start, start
    start += 0 if start > 100 else 2000 if start < 20 else 1900
    low, high = (0, 4) if "early" in text else (3, 6) if "mid" in text else (5, 9) if "late" in text else (0, 9)
    return start + low, start + high


def _length(text: str) -> int:
    """In minutes."""
    numbers = [
        _number(each) for each in re.findall(rf"(?<![a-gi-z]){_NUMBER}(?![a-gi-ln-z])", text.replace("a half", ""))
    ]
    if text.startswith("half"):
        return 30
    if not re.search(rf"(?<![a-z]){_HOURS}(?![a-z])", text):
        return round(numbers[0])
    return round(numbers[0] * 60 + sum(numbers[1:]) + 30 * ("half" in text))


def _between_years(catalogue: Catalogue, start: str, end: str) -> Limit:
    years = _period(start) + _period(start[-4:-2] + end if end.isdigit() and len(end) == 2 else end)
    return limits.years(catalogue, min(years), max(years))


def _between_lengths(catalogue: Catalogue, start: str, end: str) -> Limit:
    """The first of "90-120 minutes" or "1 to 2 hours" has no unit."""
    first = _length(start if re.fullmatch(_DURATION, start) else start + (" h" if _number(start) < 10 else " m"))
    return limits.minutes(catalogue, min(first, _length(end)), max(first, _length(end)))


def _stars(_: Catalogue, least: str) -> Limit:
    """A figure above 5 is out of 10, or of 100."""
    figure = _number(least)
    return limits.stars(figure / 20 if figure > 10 else figure / 2 if figure > 5 else figure)


def _latest(catalogue: Catalogue) -> int:
    return min(int(catalogue.year.max(initial=0)) or 9999, date.today().year)


_RATED = r"(?:rated|ratings?|imdb(?: rating| score)?)(?: of)?"
_RULES: dict[str, Callable[..., Limit]] = {
    rf"(?:from |between )?({_PERIOD}) (?:to|through|until|till) ({_PERIOD})": _between_years,
    rf"between ({_PERIOD}) and ({_PERIOD})": _between_years,
    rf"(?:from )?({_YEAR}) (?:to )?({_YEAR}|\d\d(?! ?{_MINUTES}\b))": _between_years,
    rf"(?:since|(?:not|nothing|no) (?:before|older than|earlier than)) ({_PERIOD})|(?:from )?({_PERIOD}) {_OR_MORE}": (
        lambda c, start: limits.years(c, _period(start)[0], None)
    ),
    rf"(?:until|up to|(?:not|nothing|no) (?:after|newer than|later than)) ({_PERIOD})"
    rf"|(?:from )?({_PERIOD}) (?:or|and) (?:earlier|older|before)": lambda c, end: limits.years(
        c, None, _period(end)[1]
    ),
    rf"(?:from )?(?:after|post|newer than|later than|over) ({_PERIOD})": (
        lambda c, end: limits.years(c, _period(end)[1] + 1, None)
    ),
    rf"(?:from )?(?:before|pre|prior to|older than|earlier than|under) ({_PERIOD})": (
        lambda c, start: limits.years(c, None, _period(start)[0] - 1)
    ),
    rf"(?:(?:from|in|of|made in|made during) )?({_PERIOD})": lambda c, period: limits.years(c, *_period(period)),
    rf"(?:the )?(?:last|past) (\d\d?|{'|'.join(_NUMBERS)}) years": (
        lambda c, count: limits.years(c, date.today().year - round(_number(count)), None)
    ),
    r"(?:the )?(?:last|past) (?:few|couple of) years": lambda c: limits.years(c, date.today().year - 3, None),
    r"(?:the )?(?:last|past|this) decade": lambda c: limits.years(c, date.today().year - 10, None),
    r"this century": lambda c: limits.years(c, 2000, None),
    r"(this|last) year": lambda c, which: limits.years(c, *[date.today().year - (which == "last")] * 2),
    rf"(?:between )?({_DURATION}|{_NUMBER}) (?:to|and) ({_DURATION})|(\d{{1,3}}) (\d+ ?{_MINUTES}|\d {_HOURS})": _between_lengths,
    rf"{_AT_MOST} ({_DURATION})|({_DURATION}) (?:or (?:less|under|shorter)|max|tops|at most)": (
        lambda c, most: limits.minutes(c, None, _length(most))
    ),
    rf"{_AT_LEAST} ({_DURATION})|({_DURATION}) {_OR_MORE}": lambda c, least: limits.minutes(c, _length(least), None),
    rf"{_UNDER} ({_DURATION}|\d{{2,3}})": lambda c, bound: limits.minutes(c, None, _length(bound) - 1),
    rf"{_OVER} ({_DURATION})": lambda c, bound: limits.minutes(c, _length(bound) + 1, None),
    rf"(?:(?:about|around|roughly) )?({_DURATION})": (
        lambda c, about: limits.minutes(c, max(_length(about) - 10, 1), _length(about) + 10)
    ),
    r"(?:not|nothing|isnt) (?:too |very |that )?long": lambda c: limits.minutes(c, None, _TOO_LONG - 1),
    rf"(?:(?:{_OVER}|{_AT_LEAST}) )?(?!an? )({_NUMBER})(?: plus)? stars?(?: {_OR_MORE})?"
    rf"|{_RATED} (?:(?:{_OVER}|{_AT_LEAST}) )?((?=\d){_NUMBER})(?: stars?)?(?: {_OR_MORE})?": _stars,
}
# Words that are limits only where they describe the film, and not its subject: "an old man", "new york".
_ADJECTIVES: dict[str, Callable[..., Limit]] = {
    r"old school|old|older|oldies?|classics?|vintage": lambda c: limits.years(c, None, _OLD - 1),
    r"new releases?|new|newer|newest|recent|recently|latest": lambda c: limits.years(c, _latest(c) - _RECENT, None),
    r"modern|contemporary": lambda c: limits.years(c, 2000, None),
    r"short|shorter|shortish|quick": lambda c: limits.minutes(c, None, _SHORT - 1),
    r"long|longer|lengthy": lambda c: limits.minutes(c, _LONG + 1, None),
}
_HINT = re.compile(r"\d|hour|minute|ties\b|years?\b|decade|century|long|star")


def read(text: str, catalogue: Catalogue, adjectives: bool) -> tuple[Limit, int] | None:
    """The limit that the text starts with, and its number of words."""
    for pattern, make in ((_RULES if _HINT.search(text) else {}) | (_ADJECTIVES if adjectives else {})).items():
        if found := re.match(f"(?:{pattern})(?= |$)", text):
            return make(catalogue, *filter(None, found.groups())), found[0].count(" ") + 1
    return None


def compared(catalogue: Catalogue, way: str, films: Sequence[int]) -> Limit:
    """Older, newer, shorter or longer than the middle one of some films. With none, simply old, new, short or long."""
    values, make = (catalogue.year, limits.years) if way in ("older", "newer") else (catalogue.runtime, limits.minutes)
    known = [value for value in values[list(films)] if value]
    if not known:
        return next(make for pattern, make in _ADJECTIVES.items() if re.fullmatch(pattern, way))(catalogue)
    if way in ("older", "shorter"):
        return make(catalogue, None, int(np.ceil(np.median(known))) - 1)
    return make(catalogue, int(np.median(known)) + 1, None)
