"""The comparison step of record linkage: how well two descriptions of a film agree.

The rules are deterministic, over titles, years, credits and running times. Similarities are rapidfuzz's, out of 100.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import product

from rapidfuzz import fuzz

from filmkin_core.catalogue import Film
from filmkin_core.sources.parsing.titles import same_wording, short_titles, title_key, title_keys, title_words
from filmkin_core.text.words import words

ALIKE = 80  # the similarity of names, or of titles word by word, that may be one
_NEARLY_SAME = 90  # the similarity of titles letter by letter
YEAR_SLACK = 1  # by which sources often differ, as between a festival and a release
_YEAR_SLACK_SAME_DIRECTOR = 5
_SAME_CUT = 2  # minutes by which running times differ
_SIMILAR_RUNTIME = 10
_SIMILAR_RUNTIME_SAME_CAST = 12
_CAST_OVER_DIRECTOR = 2  # shared actors, who outweigh different directors
_SAME_CAST = 3  # shared actors


class Agreement(IntEnum):
    """How a pair agrees, from best to worst."""

    EXACT = 0
    REWORDED = 1  # an article or a numeral differs
    YEAR_OFF = 2
    NO_YEAR = 3
    RETITLED = 4  # under another title, by the same director


def film_keys(films: Sequence[Film]) -> list[tuple[str, ...]]:
    """The keys of each film's title and original title."""
    originals = iter(title_keys([film.original_title for film in films if film.original_title]))
    return [
        (key, other) if film.original_title and (other := next(originals)) != key else (key,)
        for film, key in zip(films, title_keys([film.title for film in films]), strict=True)
    ]


@lru_cache(maxsize=2**16)
def person_keys(people: str) -> frozenset[str]:
    """A key for each person that survives another order of their names, as in Wong Kar-wai and Kar Wai Wong."""
    return frozenset("".join(sorted("".join(words(name)))) for name in people.split("|") if name)


def same_director(one: Film, other: Film) -> bool | None:
    """None if either has no director. Spellings vary, so a last name in common will do."""
    if not one.directors or not other.directors:
        return None
    if person_keys(one.directors) & person_keys(other.directors):
        return True
    first, second = ([" ".join(sorted(words(name))) for name in film.directors.split("|")] for film in (one, other))
    last_names = [{word for name in film.directors.split("|") for word in words(name)[-1:]} for film in (one, other)]
    return bool(last_names[0] & last_names[1]) or any(
        fuzz.token_set_ratio(a, b) >= ALIKE for a in first for b in second
    )


def _shared_cast(one: Film, other: Film) -> int:
    return len(person_keys(one.cast) & person_keys(other.cast))


def has_other_makers(film: Film, known: Film) -> bool:
    """Whether the directors differ, and the cast does not outweigh that."""
    return same_director(film, known) is False and _shared_cast(film, known) < _CAST_OVER_DIRECTOR


def _runtime_gap(one: Film, other: Film) -> int | None:
    return abs(one.runtime - other.runtime) if one.runtime and other.runtime else None


def runtimes_differ(one: Film, other: Film) -> bool:
    return _beyond(_runtime_gap(one, other), _SIMILAR_RUNTIME)


def _year_gap(one: Film, other: Film) -> int | None:
    return abs(one.year - other.year) if one.year and other.year else None


def _within(gap: int | None, most: int) -> bool:
    """Whether the gap is known, and small."""
    return gap is not None and gap <= most


def _beyond(gap: int | None, most: int) -> bool:
    """Whether the gap is known, and large."""
    return gap is not None and gap > most


def compare_namesakes(film: Film, known: Film) -> Agreement | None:
    """For two films with the same title key. None if they are different films."""
    if has_other_makers(film, known):
        return None
    one_director = same_director(film, known)
    if film.year == known.year:
        return Agreement.EXACT if _worded_alike(film, known) else Agreement.REWORDED
    years, minutes = _year_gap(film, known), _runtime_gap(film, known)
    if years is None:
        if one_director:
            return Agreement.YEAR_OFF
        return None if runtimes_differ(film, known) else Agreement.NO_YEAR
    near = years <= (_YEAR_SLACK_SAME_DIRECTOR if one_director else YEAR_SLACK)
    rereleased = (one_director and _within(minutes, _SAME_CUT)) or _shared_cast(film, known) >= _SAME_CAST
    return Agreement.YEAR_OFF if near or rereleased else None


def _worded_alike(film: Film, known: Film) -> bool:
    pairs = product(filter(None, (film.title, film.original_title)), (known.title, known.original_title))
    return any(one == other or same_wording(one, other) for one, other in pairs)


def is_retitled(film: Film, known: Film, may_be_translated: bool) -> bool:
    """Whether two films by one director, with different title keys, are one."""
    if not _within(_year_gap(film, known), YEAR_SLACK):
        return False
    first, second = title_words(film.title), title_words(known.title)
    numbers, known_numbers = _sequel_numbers(first), _sequel_numbers(second)
    if numbers and known_numbers and numbers != known_numbers:
        return False
    if film.cast and known.cast and not _shared_cast(film, known):
        return False
    if _titles_alike(first, second):
        return _is_variant(film, known, numbered_alike=numbers == known_numbers)
    return may_be_translated and _is_translation(film, known)


def _sequel_numbers(title: Sequence[str]) -> set[str]:
    """Without 1, which the first of a series may carry or not."""
    return {number for word in title for number in re.findall(r"\d+", word)} - {"1"}


def _titles_alike(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether one title's words hold the other's, or they are similar by word or by letter."""
    if set(first) <= set(second) or set(second) <= set(first):
        return True
    return fuzz.ratio(first, second) >= ALIKE or fuzz.ratio("".join(first), "".join(second)) >= _NEARLY_SAME


def _is_variant(film: Film, known: Film, numbered_alike: bool) -> bool:
    """Whether the other facts bear out that two alike titles name one film."""
    same_year, minutes = film.year == known.year, _runtime_gap(film, known)
    if numbered_alike and same_year and _shared_cast(film, known) >= _SAME_CAST:
        return True  # perhaps in another cut
    if runtimes_differ(film, known):
        return False
    subtitled = film.title in short_titles(known.title) or known.title in short_titles(film.title)
    return numbered_alike or (same_year and (subtitled or minutes is not None))


def _is_translation(film: Film, known: Film) -> bool:
    """With nothing in common between the titles, year and running time must agree closely."""
    slack = _SIMILAR_RUNTIME_SAME_CAST if _shared_cast(film, known) >= _SAME_CAST else _SAME_CUT
    return film.year == known.year and _within(_runtime_gap(film, known), slack)


def confirms_local_id(film: Film, known: Film) -> bool:
    """Whether two films with one id are the same film, perhaps corrected. Each data set has its own 1, 2 and 3."""
    if film.title == known.title or set.intersection(*map(set, film_keys([film, known]))):
        return not _beyond(_year_gap(film, known), YEAR_SLACK) or bool(same_director(film, known))
    if film.year != known.year:
        return False
    if film.overview and (film.overview, film.directors) == (known.overview, known.directors):
        return True
    nearly_same = fuzz.ratio(title_key(film.title), title_key(known.title)) >= _NEARLY_SAME
    return nearly_same and is_retitled(film, known, may_be_translated=False)
