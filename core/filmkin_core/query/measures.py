"""Reads years, runtimes and star ratings from the start of some folded words."""

import re
from collections.abc import Callable, Sequence
from datetime import date

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.request import Filter
from filmkin_core.retrieval.filters import minutes, stars, years
from filmkin_core.text.lexicon import DECADES
from filmkin_core.text.numbers import NUMBERS

Rules = dict[str, Callable[..., Filter]]  # from a pattern to what makes a filter of its groups

_DECADES = DECADES | {"noughties": 2000}
_NUMBERS = NUMBERS | {"a": 1, "an": 1, "twenty": 20, "thirty": 30, "forty": 40, "eighty": 80, "ninety": 90}
_OLD, _MODERN, _RECENT = 1980, 2000, 5  # recent films are from the library's last few years
_SHORT, _TOO_LONG, _LONG, _ABOUT = 95, 120, 150, 10  # minutes

_YEAR = r"(?:18[89]|19\d|20\d)\d"
_DECADE = rf"(?:19|20)?\d0 ?(?:ie)?s|{'|'.join(_DECADES)}"
_WHEN = rf"((?:the )?(?:(?:early|mid|late) )?(?:{_DECADE}|2[01](?:th|st) century|{_YEAR}))"
_FIGURE = r"\d{1,4}(?:point\d\d?)?"
_NUMBER = rf"(?:{_FIGURE}|{'|'.join(_NUMBERS)})"
_HOURS, _MINUTES = r"(?:hours?|hrs?|h)", r"(?:minutes?|mins?|m)"
_PAST_THE_HOUR = rf"(?: and a half| ?(?:and )?[0-5]\d(?: ?{_MINUTES})?(?= |$))"
_SPACED = rf"(?:{_FIGURE} ?|(?:{'|'.join(_NUMBERS)}) (?![hm]\b))"  # "2h" and "two hours", but not "am"
_LENGTH = rf"(half an hour|{_SPACED}(?:and a half )?{_HOURS}{_PAST_THE_HOUR}?|(?!an? ){_SPACED}{_MINUTES})(?: long)?"
_NOT = r"(?:no|not|nothing)"
_UNDER = r"(?:under|below|less than|shorter than|sub)"
_OVER = r"(?:over|above|more than|longer than|higher than|better than)"
_BEFORE = r"(?:before|pre|prior to|older than|earlier than|under)"
_AFTER = r"(?:after|post|newer than|later than|over)"
_AT_MOST = rf"(?:at most|max|maximum|up to|within|{_NOT} {_OVER}|i (?:only )?have|ive (?:only )?got)"
_AT_LEAST = rf"(?:at least|min|minimum|{_NOT} {_UNDER})"
_OR_MORE = r"(?:onwards?|plus|(?:or|and) (?:later|newer|after|up|more|longer|above|higher|better))"
_OR_LESS = r"(?:(?:or|and) (?:earlier|older|before|less|under|shorter)|max|tops|at most)"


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
    """In minutes. A bare number is hours if it is small."""
    if text == "half an hour":
        return 30
    parts = re.findall(rf"{_FIGURE}|[a-z]+", text.replace("and a half", "30 m"))
    first, *rest = [_number(part) for part in parts if re.fullmatch(_NUMBER, part)]
    in_hours = any(re.fullmatch(_HOURS, part) for part in parts) or (len(parts) == 1 and first < 10)
    return round(first * 60 + sum(rest) if in_hours else first)


def _between_years(start: str, end: str) -> Filter:
    bounds = _period(start) + _period(start[:2] + end if end.isdigit() and len(end) == 2 else end)
    return years(min(bounds), max(bounds))


def _last_years(count: str) -> Filter:
    back = 10 if count == "decade" else _NUMBERS.get(count) or (int(count) if count.isdigit() else 3)
    return years(date.today().year - back, None, inclusive=True)


def _between_lengths(start: str, end: str) -> Filter:
    least, most = sorted(map(_length, (start, end)))
    return minutes(least, most)


def _stars(least: str) -> Filter:
    """A figure above 5 is out of 10, or of 100."""
    figure = _number(least)
    return stars(figure / 20 if figure > 10 else figure / 2 if figure > 5 else figure)


_YEARS: Rules = {
    rf"(?:from |between )?{_WHEN} (?:to|through|until|till) {_WHEN}|between {_WHEN} and {_WHEN}": _between_years,
    rf"(?:from |between )?({_YEAR}) (?:to )?({_YEAR}|\d\d(?! ?{_MINUTES}\b))": _between_years,
    rf"(?:since|{_NOT} {_BEFORE}) {_WHEN}|(?:from )?{_WHEN} {_OR_MORE}": (
        lambda when: years(_period(when)[0], None, inclusive=True)
    ),
    rf"(?:until|up to|{_NOT} {_AFTER}) {_WHEN}|(?:from )?{_WHEN} {_OR_LESS}": (
        lambda when: years(None, _period(when)[1], inclusive=True)
    ),
    rf"(?:from )?{_AFTER} {_WHEN}": lambda when: years(_period(when)[1] + 1, None),
    rf"(?:from )?{_BEFORE} {_WHEN}": lambda when: years(None, _period(when)[0] - 1),
    rf"(?:(?:from|in|of|made in|made during) )?{_WHEN}": lambda when: years(*_period(when)),
    rf"(?:the )?(?:last|past) (?:(\d\d?|{'|'.join(NUMBERS)}|few|couple of) years|(decade))": _last_years,
    r"this century": lambda: years(_MODERN, None, inclusive=True),
    r"(this|last) year": lambda which: years(year := date.today().year - (which == "last"), year),
}
_RUNTIMES: Rules = {
    rf"(?:between |from )?(?:{_LENGTH}|({_NUMBER})) (?:to|and(?! a half| \d\d\b)) {_LENGTH}": _between_lengths,
    rf"(?:between )?(\d{{1,3}}) (?:and )?(\d\d\d? ?{_MINUTES}|\d ?{_HOURS})": _between_lengths,
    rf"{_AT_MOST} {_LENGTH}|{_LENGTH} {_OR_LESS}": lambda most: minutes(None, _length(most), inclusive=True),
    rf"{_AT_LEAST} {_LENGTH}|{_LENGTH} {_OR_MORE}": lambda least: minutes(_length(least), None, inclusive=True),
    rf"{_UNDER} (?:{_LENGTH}|(\d\d\d?))": lambda bound: minutes(None, _length(bound) - 1),
    rf"{_OVER} {_LENGTH}": lambda bound: minutes(_length(bound) + 1, None),
    rf"(?:about |around |roughly )?{_LENGTH}": (
        lambda about: minutes(max(_length(about) - _ABOUT, 1), _length(about) + _ABOUT)
    ),
}
_FROM = rf"(?:(?:{_OVER}|{_AT_LEAST}) )?"
_RATINGS: Rules = {
    rf"{_FROM}(?!an? )({_NUMBER})(?: plus)? (?:stars?|rated|rating|on imdb)(?: {_OR_MORE})?": _stars,
    rf"(?:rated|ratings?|imdb(?: rating| score)?)(?: of)? {_FROM}({_FIGURE})(?: stars?)?(?: {_OR_MORE})?": _stars,
}
# The long patterns are slow to compile, so each group waits for a sign that it is needed.
_SIGNS = [
    (r"\d{4}|\d ?(?:ie)?s\b|ties\b|year|decade|century", _YEARS),
    (r"hour|minute|\d ?[hm]|\bmins?\b|\bhrs?\b|(?:under|below|than|sub) \d\d\d?\b", _RUNTIMES),
    (r"star|rat(?:ed|ing)|imdb", _RATINGS),
]


def _adjectives(catalogue: Catalogue) -> Rules:
    """Words that are filters only where they describe the film, and not its subject: "an old man", "new york"."""

    def recent() -> Filter:
        latest = min(int(catalogue.year.max(initial=0)) or date.max.year, date.today().year)
        return years(latest - _RECENT, None, inclusive=True)

    return {
        r"old school|old|older|oldies?|classics?|vintage": lambda: years(None, _OLD - 1),
        r"new releases?|new|newer|newest|recent|recently|latest": recent,
        r"modern|contemporary": lambda: years(_MODERN, None, inclusive=True),
        r"short|shorter|shortish|quick": lambda: minutes(None, _SHORT - 1),
        r"(?:not|nothing|isnt) (?:too |very |that )?long": lambda: minutes(None, _TOO_LONG - 1),
        r"long|longer|lengthy": lambda: minutes(_LONG + 1, None),
    }


def read(text: str, catalogue: Catalogue, adjectives: bool) -> tuple[Filter, int] | None:
    """The filter that the text starts with, and its number of words."""
    groups = [rules for sign, rules in _SIGNS if re.search(sign, text)] + [_adjectives(catalogue)] * adjectives
    for pattern, make in (rule for rules in groups for rule in rules.items()):
        if found := re.match(f"(?:{pattern})(?= |$)", text, re.ASCII):
            return make(*filter(None, found.groups())), len(found[0].split())
    return None


def compared(catalogue: Catalogue, way: str, films: Sequence[int]) -> Filter:
    """Older, newer, shorter or longer than the middle one of some films. With none, simply old, new, short or long."""
    values, make = (catalogue.year, years) if way in ("older", "newer") else (catalogue.runtime, minutes)
    known = [value for value in values[list(films)] if value]
    if not known:
        return next(make for pattern, make in _adjectives(catalogue).items() if re.fullmatch(pattern, way))()
    if way in ("older", "shorter"):
        return make(None, int(np.ceil(np.median(known))) - 1)
    return make(int(np.median(known)) + 1, None)
