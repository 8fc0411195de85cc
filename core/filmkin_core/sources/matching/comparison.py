"""Whether two descriptions are of one film."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain

from rapidfuzz import fuzz, process

from filmkin_core.catalogue import Film
from filmkin_core.sources.parsing.titles import same_wording, short_titles, title_key, title_keys, title_words
from filmkin_core.text.words import words


class Fit(IntEnum):
    EXACT = 0
    REWORDED = 1  # an article or a numeral differs
    YEAR_OFF = 2
    NO_YEAR = 3
    RETITLED = 4  # under another title, by the same director
    SHORTENED = 5  # without its subtitle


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


def _same_director(one: Film, other: Film) -> bool | None:
    """None if either has no director. Spellings vary, so one long name in common will do."""
    if not one.directors or not other.directors:
        return None
    if person_keys(one.directors) & person_keys(other.directors):
        return True
    first, second = ([" ".join(sorted(words(name))) for name in film.directors.split("|")] for film in (one, other))
    last_names = [{word for name in film.directors.split("|") for word in words(name)[-1:]} for film in (one, other)]
    return bool(last_names[0] & last_names[1]) or any(fuzz.token_set_ratio(a, b) >= 80 for a in first for b in second)


def _shared_cast(one: Film, other: Film) -> int:
    return len(person_keys(one.cast) & person_keys(other.cast))


def namesake_fit(film: Film, known: Film) -> Fit | None:
    director = _same_director(film, known)
    if director is False and _shared_cast(film, known) < 2:
        return None
    if film.year == known.year:
        titles = [(a, b) for a in (film.title, film.original_title) for b in (known.title, known.original_title) if a]
        return Fit.EXACT if any(a == b or same_wording(a, b) for a, b in titles) else Fit.REWORDED
    minutes = abs(film.runtime - known.runtime) if film.runtime and known.runtime else None
    if not film.year or not known.year:
        return Fit.YEAR_OFF if director else Fit.NO_YEAR if (minutes or 0) <= 10 else None
    near = abs(film.year - known.year) <= (5 if director else 1)
    rereleased = (director and minutes is not None and minutes <= 2) or _shared_cast(film, known) > 2
    return Fit.YEAR_OFF if near or rereleased else None


def retitled(film: Film, known: Film, translated: bool) -> bool:
    """Whether two films by one director are one. With `translated`, the titles need have nothing in common."""
    if not film.year or not known.year or abs(film.year - known.year) > 1:
        return False
    gap = abs(film.runtime - known.runtime) if film.runtime and known.runtime else None
    first, second = title_words(film.title), title_words(known.title)
    digits = [{number for word in each for number in re.findall(r"\d+", word)} - {"1"} for each in (first, second)]
    if digits[0] and digits[1] and digits[0] != digits[1]:
        return False
    if film.cast and known.cast and not _shared_cast(film, known):
        return False
    alike = set(first) <= set(second) or set(second) <= set(first) or fuzz.ratio(first, second) >= 80
    if alike or fuzz.ratio("".join(first), "".join(second)) >= 90:
        if digits[0] == digits[1] and film.year == known.year and _shared_cast(film, known) > 2:
            return True  # in another cut
        subtitled = film.title in short_titles(known.title) or known.title in short_titles(film.title)
        numbered_alike = digits[0] == digits[1] or (film.year == known.year and (subtitled or gap is not None))
        return numbered_alike and (gap or 0) <= 10
    return (
        translated
        and film.year == known.year
        and gap is not None
        and gap <= (12 if _shared_cast(film, known) > 2 else 2)
    )


def resemble(film: Film, known: Film) -> bool:
    """Whether a film with the same plain id is the same film, perhaps corrected: each set has its own 1, 2 and 3."""
    if film.title == known.title or set.intersection(*map(set, film_keys([film, known]))):
        near = not film.year or not known.year or abs(film.year - known.year) <= 1
        return near or bool(_same_director(film, known))
    alike = fuzz.ratio(title_key(film.title), title_key(known.title)) >= 90
    same_rest = bool(film.overview) and (film.overview, film.directors) == (known.overview, known.directors)
    return film.year == known.year and (same_rest or (alike and retitled(film, known, False)))


def look_alikes(
    lost: Mapping[int, Film], films: Sequence[Film], by_title: Mapping[str, list[int]]
) -> dict[int, list[int]]:
    """The places of films of about the same year whose titles are nearly these, or are a part of them."""
    found: dict[int, dict[int, None]] = defaultdict(dict)
    numbers, by_year = defaultdict(list), defaultdict(list)
    for n, film in lost.items():
        numbers[film.year].append(n)
        parts = dict.fromkeys([*short_titles(film.title), film.title.partition("'s ")[2]], 1) | {film.title: 3}
        for key, gap in zip(title_keys(list(parts)), parts.values(), strict=True) if film.year else ():
            for place in by_title.get(key, ()):
                if abs((films[place].year or 0) - (film.year or 0)) <= gap:
                    found[n][place] = None
    for key, places in by_title.items() if lost else ():
        for place in places:
            by_year[films[place].year].append(key)
    for year, listed in numbers.items():
        years = {year - 1, year, year + 1} if year else set(by_year)
        choices = list(chain.from_iterable(by_year.get(each, ()) for each in sorted(years, key=str)))
        keys = zip(listed, title_keys([lost[n].title for n in listed]), strict=True)
        # Also as spelt, since the key of Seven is 7, which is nothing like Se7en.
        spellings = list(dict.fromkeys([*keys, *((n, "".join(words(lost[n].title))) for n in listed)]))
        for start in range(0, len(spellings), 256):
            numbered, texts = zip(*spellings[start : start + 256], strict=True)
            alike = process.cdist(texts, choices, scorer=fuzz.ratio, score_cutoff=79.9, dtype="uint8")
            for row, column in zip(*alike.nonzero(), strict=True):
                found[numbered[row]] |= {p: None for p in by_title[choices[column]] if films[p].year in years}
    return {n: list(places) for n, places in found.items()}
