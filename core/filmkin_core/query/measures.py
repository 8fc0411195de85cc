"""Patterns for years, runtimes and star ratings, each with what makes a filter of its groups."""

import re
from collections.abc import Callable, Sequence
from datetime import date

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.request import Filter
from filmkin_core.retrieval.filters import minutes, stars, years
from filmkin_core.text.lexicon import DECADES
from filmkin_core.text.numbers import NUMBERS

Rules = dict[str, Callable[..., Filter]]

_NUMBERS = NUMBERS | {"a": 1, "an": 1, "twenty": 20, "thirty": 30, "forty": 40, "ninety": 90, "few": 3}
_OLD, _MODERN, _RECENT = 1980, 2000, 5  # recent films are from the library's last few years
_SHORT, _TOO_LONG, _LONG, _ABOUT = 95, 120, 150, 10  # minutes

_YEAR = r"(?:18[89]|19\d|20\d)\d"
_WHEN = rf"((?:the )?(?:(?:early|mid|late) )?(?:(?:19|20)?\d0 ?s|{'|'.join(DECADES)}|{_YEAR}))"
_NUMBER = rf"(?:\d{{1,3}}(?:\.\d\d?)?|{'|'.join(_NUMBERS)})"
_HOURS, _MINUTES = r"(?:hours?|hrs?|(?<![a-z])h)", r"(?:minutes?|mins?|(?<![a-z ])m)"
_PAST_THE_HOUR = rf"(?: and a half| ?(?:and )?[0-5]\d(?: ?{_MINUTES})?)"
_LENGTH = rf"({_NUMBER} ?(?:(?:and a half )?{_HOURS}{_PAST_THE_HOUR}?|(?<!a ){_MINUTES}))(?: long)?"
_UNDER = r"(?:under|below|before|pre|(?:less|shorter|older|earlier) than)"
_OVER = r"(?:over|above|after|post|(?:more|longer|newer|later|higher) than)"
_AT_MOST = rf"(?:at most|max|maximum|up to|until|(?:no|not|nothing) {_OVER}|i (?:only )?have)"
_AT_LEAST = rf"(?:at least|minimum|since|(?:no|not|nothing) {_UNDER})"
_OR_MORE = r"(?:onwards?|plus|(?:or|and) (?:later|newer|after|up|more|longer|above|higher|better)(?! \d| the))"
_OR_LESS = r"(?:(?:or|and) (?:earlier|older|before|less|under|shorter)(?! \d| the)|max|tops|at most)"


def _number(text: str) -> float:
    return _NUMBERS.get(text) or float(text)


def _period(text: str) -> tuple[int, int]:
    """Its first and last year. A bare "20s" is the 1920s, and "00s" and "10s" are this century's."""
    digits = re.search(r"\d+", text)
    start = int(digits[0]) if digits else DECADES[text.split()[-1]]
    if not text.endswith("s"):
        return start, start
    start += 0 if start > 100 else 2000 if start < 20 else 1900
    low, high = (0, 4) if "early" in text else (3, 6) if "mid" in text else (5, 9) if "late" in text else (0, 9)
    return start + low, start + high


def _length(text: str) -> int:
    """In minutes. A bare number is hours if it is small."""
    parts = re.findall(r"[\d.]+|[a-z]+", text.replace("and a half", "30"))
    first, *rest = [_number(part) for part in parts if re.fullmatch(_NUMBER, part)]
    in_hours = any(re.fullmatch(_HOURS, part) for part in parts) or (len(parts) == 1 and first < 10)
    return round(first * 60 + sum(rest) if in_hours else first)


def _between_years(start: str, end: str) -> Filter:
    bounds = _period(start) + _period(start[-4:-2] + end if end.isdigit() and len(end) == 2 else end)
    return years(min(bounds), max(bounds))


def _stars(least: str) -> Filter:
    """A figure above 5 is out of 10, or of 100."""
    figure = _number(least)
    return stars(figure / 20 if figure > 10 else figure / 2 if figure > 5 else figure)


def _ago(count: str) -> int:
    return date.today().year - round(_number(count))


_YEARS: Rules = {
    rf"(?:from |between )?{_WHEN} (?:to|through|until) {_WHEN}|between {_WHEN} and {_WHEN}": _between_years,
    rf"(?:from )?({_YEAR}) to (\d\d)": _between_years,
    rf"{_AT_LEAST} {_WHEN}|(?:from )?{_WHEN} {_OR_MORE}": lambda when: years(_period(when)[0], None, inclusive=True),
    rf"{_AT_MOST} {_WHEN}|(?:from )?{_WHEN} {_OR_LESS}": lambda when: years(None, _period(when)[1], inclusive=True),
    rf"(?:from )?{_OVER} {_WHEN}": lambda when: years(_period(when)[1] + 1, None),
    rf"(?:from )?{_UNDER} {_WHEN}": lambda when: years(None, _period(when)[0] - 1),
    rf"(?:(?:from|made in|released in|in|of|around) )?{_WHEN}": lambda when: years(*_period(when)),
    rf"(?:from )?(?:the )?(?:last|past) ({_NUMBER}) years": lambda count: years(_ago(count), None, inclusive=True),
    r"from (this|last) year": lambda which: years(year := date.today().year - (which == "last"), year),
}
_RUNTIMES: Rules = {
    rf"(?:between )?({_NUMBER}) (?:to|and) {_LENGTH}": lambda least, most: minutes(_length(least), _length(most)),
    rf"{_AT_MOST} {_LENGTH}|{_LENGTH} {_OR_LESS}": lambda most: minutes(None, _length(most), inclusive=True),
    rf"{_AT_LEAST} {_LENGTH}|{_LENGTH} {_OR_MORE}": lambda least: minutes(_length(least), None, inclusive=True),
    rf"{_UNDER} {_LENGTH}": lambda bound: minutes(None, _length(bound) - 1),
    rf"{_OVER} {_LENGTH}": lambda bound: minutes(_length(bound) + 1, None),
    rf"(?:about |around )?{_LENGTH}": lambda about: minutes(max(_length(about) - _ABOUT, 1), _length(about) + _ABOUT),
}
_FROM = rf"(?:(?:{_OVER}|{_AT_LEAST}) )?(?!an? )({_NUMBER})(?: 10)?"
_RATINGS: Rules = {
    rf"{_FROM}(?: plus)? (?:stars?|on imdb)(?: {_OR_MORE})?": _stars,
    rf"(?:rated|rating|imdb)(?: of)? {_FROM}(?: stars?)?(?: {_OR_MORE})?": _stars,
}
# The long patterns are slow to compile and to run, so each group waits for a sign that it is needed.
MEASURES = {r"\d{4}|0 ?s\b|ties\b|year": _YEARS, r"hour|\bmin|\d ?[hm]|\bhr": _RUNTIMES, "star|rat[ei]|imdb": _RATINGS}
BOUND = re.compile(rf"\b(?:from|made|released|between|{_UNDER}|{_OVER}|{_AT_MOST}|{_AT_LEAST}|{_OR_MORE}|{_OR_LESS})\b")


def adjectives(catalogue: Catalogue, films: Sequence[int]) -> Rules:
    """A comparative is measured against the middle one of some films. With none, "older" is simply old."""

    def middle(values: np.ndarray, otherwise: int) -> float:
        known = [value for value in values[list(films)] if value]
        return float(np.median(known)) if known else otherwise

    def recent() -> int:
        return min(int(catalogue.year.max(initial=0)) or date.max.year, date.today().year) - _RECENT

    return {
        "older|earlier|too (?:new|recent)": lambda: years(None, int(np.ceil(middle(catalogue.year, _OLD))) - 1),
        "newer|^later|more recent|too old": lambda: years(int(middle(catalogue.year, recent() - 1)) + 1, None),
        "(?:not|nothing) (?:too |very |that )?long": lambda: minutes(None, _TOO_LONG - 1),
        "shorter|too long": lambda: minutes(None, int(np.ceil(middle(catalogue.runtime, _SHORT))) - 1),
        "(?<!no )longer|too short": lambda: minutes(int(middle(catalogue.runtime, _LONG)) + 1, None),
        "old school|old|classics?|vintage": lambda: years(None, _OLD - 1),
        "(?<!something )new(?: releases?)?|newest|recent|latest": lambda: years(recent(), None, inclusive=True),
        "modern|contemporary": lambda: years(_MODERN, None, inclusive=True),
        "short|quick": lambda: minutes(None, _SHORT - 1),
        "long|lengthy": lambda: minutes(_LONG + 1, None),
    }
