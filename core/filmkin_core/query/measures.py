"""Patterns for years, runtimes and star ratings, each with what makes a filter of its groups."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from statistics import median_low

from filmkin_core.catalogue import Catalogue
from filmkin_core.request import Filter
from filmkin_core.retrieval.filters import minutes, stars, years
from filmkin_core.text.lexicon import DECADES
from filmkin_core.text.numbers import NUMBERS

Rules = dict[str, Callable[..., Filter | str]]
_OLD, _MODERN, _RECENT, _NOW = 1980, 2000, 5, date.today().year  # recent films are from the library's last few years
_SHORT, _TOO_LONG, _LONG, _ABOUT = 95, 120, 150, 10  # minutes
_NUMBERS = NUMBERS | {"a": 1, "an": 1, "twenty": 20, "thirty": 30, "forty": 40, "ninety": 90, "few": 3}
_NUMBER = rf"(?:\d{{1,3}}(?:\.\d\d?)?|{'|'.join(_NUMBERS)})"
_WHEN = rf"((?:the )?(?:(?:early|mid|late) )?(?:(?:19|20)?\d0 ?s|{'|'.join(DECADES)}|(?:18[89]|19\d|20\d)\d))"
_SPAN = rf"(?:from )?{_WHEN} (?:to|until) (?:{_WHEN}|(\d\d))|between {_WHEN} and {_WHEN}"
_HOURS, _MINUTES = r"(?:hours?|hrs?|(?<![a-z])h)", r"(?:minutes?|mins?|(?<![a-z ])m)"
_PAST_THE_HOUR = rf"(?: and a half| ?(?:and )?[0-5]\d(?: ?{_MINUTES})?)"
_LENGTH = rf"({_NUMBER} ?(?:(?:and a half )?{_HOURS}{_PAST_THE_HOUR}?|(?<!a ){_MINUTES}))(?: long)?"
UNDER = "(?:under|below|before|pre|(?:less|shorter|older|earlier) than)"
OVER = "(?:over|above|after|post|(?:more|longer|newer|later|higher) than)"
AT_MOST = f"(?:at most|max|maximum|up to|until|(?:no|not|nothing) {OVER}|i (?:only )?have)"
AT_LEAST = f"(?:at least|minimum|since|(?:no|not|nothing) {UNDER})"
OR_MORE = r"(?:onwards?|plus|(?:or|and) (?:later|newer|after|up|more|longer|above|higher|better)(?! \d| the))"
OR_LESS = r"(?:(?:or|and) (?:earlier|older|before|less|under|shorter)(?! \d| the)|max|tops|at most)"
_FIGURE = rf"(?:(?:{OVER}|{AT_LEAST}) )?(?!an? )({_NUMBER})(?: 10| plus)?"
_STARS = f"(?:{_FIGURE} (?:stars|on imdb)|(?:rated|rating|imdb) {_FIGURE}(?: stars)?)(?: {OR_MORE})?"
BOUND = re.compile(rf"\b(?:from|made|released|between|my|{UNDER}|{OVER}|{AT_MOST}|{AT_LEAST}|or|and|plus|max)\b")


def _number(text: str) -> float:
    return _NUMBERS.get(text) or float(text)


def _period(text: str) -> tuple[int, int]:
    """Its first and last year. A bare "20s" is the 1920s, and "00s" and "10s" are this century's."""
    start = int(re.sub(r"\D", "", text) or DECADES[text.split()[-1]])
    start += 0 if start > 100 else 2000 if start < (20 if text.endswith("s") else 30) else 1900
    low, high = (0, 4) if "early" in text else (3, 6) if "mid" in text else (5, 9) if "late" in text else (0, 9)
    return (start + low, start + high) if text.endswith("s") else (start, start)


def _length(text: str) -> int:
    """In minutes. A bare number is hours if it is small."""
    parts = re.findall(r"[\d.]+|[a-z]+", text.replace("and a half", "30"))
    first, *rest = [_number(part) for part in parts if re.fullmatch(_NUMBER, part)]
    in_hours = any(re.fullmatch(_HOURS, part) for part in parts) or (len(parts) == 1 and first < 10)
    return round(first * 60 + sum(rest) if in_hours else first)


def _bounds(value: str, ends: Callable[[str], tuple[int, int]], make: Callable[..., Filter]) -> Rules:
    """The ways to bound a year or a length. `ends` gives the least and the most that a value stands for."""
    return {
        f"{AT_LEAST} {value}|(?:from )?{value} {OR_MORE}": lambda text: make(ends(text)[0], None, inclusive=True),
        f"{AT_MOST} {value}|(?:from )?{value} {OR_LESS}": lambda text: make(None, ends(text)[1], inclusive=True),
        f"(?:from )?{OVER} {value}": lambda text: make(ends(text)[1] + 1, None),
        f"(?:from )?{UNDER} {value}": lambda text: make(None, ends(text)[0] - 1),
    }


WHEN_SEEN: Rules = {  # which is the latest that a half-remembered film can be
    f"(?:saw|watched|watching) (?:it|this)(?: [a-z]+){{0,7}}? {_WHEN}": lambda when: years(None, _period(when)[1]),
    rf"({_NUMBER})(?: to \d+| plus| or so)? years ago": lambda ago: years(None, _NOW - int(_number(ago))),
}
MEASURES: dict[str, Rules] = {  # the patterns are slow, so each group waits for a sign that it is needed
    r"\d{4}|0 ?s\b|ties\b|year": {
        f"(?:set|takes? place|took place) (?:in|during) {_WHEN}": str,  # a setting says nothing of the film's year
        r"(?:his|her|their|my|our) ((?:early |mid |late )?\d0 ?s(?: (?:or|to) \d0 ?s)?)": lambda age: f"aged {age}",
        _SPAN: lambda start, end: years(min(_period(start) + _period(end)), max(_period(start) + _period(end))),
        **_bounds(_WHEN, _period, years),
        f"(?:(?:from|made in|released in|in|of) )?{_WHEN}": lambda when: years(*_period(when)),
        "(?:from|of) (this|last) year": lambda which: years(*[_NOW - (which == "last")] * 2),
        f"(?:from )?(?:the )?(?:last|past) ({_NUMBER}) years": lambda span: years(_NOW - int(_number(span)), None),
    },
    r"hour|\bmin|\d ?[hm]|\bhr": {
        f"(?:between )?({_NUMBER}) (?:to|and) {_LENGTH}": lambda least, most: minutes(_length(least), _length(most)),
        **_bounds(_LENGTH, lambda text: (_length(text), _length(text)), minutes),
        f"(?:about |around )?{_LENGTH}": lambda text: minutes(max(_length(text) - _ABOUT, 1), _length(text) + _ABOUT),
    },
    "stars|rat[ei]|imdb": {_STARS: lambda least: stars(_number(least) / (2 if _number(least) > 5 else 1))},  # 7 of 10
}


def adjectives(catalogue: Catalogue, films: Sequence[int]) -> Rules:
    """A comparative is measured against the middle one of some films. With none, "older" is simply old."""
    recent = min(int(catalogue.year.max(initial=0)) or _NOW, _NOW) - _RECENT
    year = median_low([int(year) for year in catalogue.year[list(films)] if year] or [0])
    length = median_low([int(length) for length in catalogue.runtime[list(films)] if length] or [0])
    return {
        "modern|contemporary|(?:not|nothing) too old": lambda: years(_MODERN, None, inclusive=True),
        "(?:not|nothing) (?:too |very |that )?long": lambda: minutes(None, _TOO_LONG - 1),
        "older|earlier|too (?:new|recent)": lambda: years(None, (year or _OLD) - 1),
        "newer|more recent|too old": lambda: years(year + 1 if year else recent, None),
        "shorter|too long": lambda: minutes(None, (length or _SHORT) - 1),
        "(?<!no )longer|too short": lambda: minutes((length or _LONG) + 1, None),
        "old school|old|classics?|vintage": lambda: years(None, _OLD - 1),
        "(?<!something )new(?: releases?)?|newest|recent|latest": lambda: years(recent, None, inclusive=True),
        "short|quick": lambda: minutes(None, _SHORT - 1),
        "long|lengthy": lambda: minutes(_LONG + 1, None),
    }
