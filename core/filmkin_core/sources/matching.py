"""Finding a file's films in the library. A wrong match is worse than none."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from filmkin_core.catalogue import Film
from filmkin_core.sources.titles import main_title, same_wording, title_key, title_words
from filmkin_core.store.known import Known
from filmkin_core.text.words import words

Id = tuple[str, str]  # a scheme and a value
_DOMINANT = 10  # times the votes of a namesake
_WELL_KNOWN = 10_000  # votes
_CANDIDATES = 5


class Wanted(NamedTuple):
    """A film as a file describes it."""

    film: Film
    ids: tuple[Id, ...] = ()


class Match(NamedTuple):
    place: int | None  # in the matcher's films
    candidates: tuple[int, ...] = ()  # given only where there is doubt


class _Fit(IntEnum):
    EXACT = 0
    REWORDED = 1  # an article or a numeral differs
    YEAR_OFF = 2
    NO_YEAR = 3
    RETITLED = 4  # under another title, by the same director
    SHORTENED = 5  # without its subtitle


class Matcher:
    """The library's films, and those that this import has brought so far, whose id is 0."""

    def __init__(self, known: Known) -> None:
        self.films = list(known.films)
        self.kinds = list(known.kinds)
        self.place_of = {film.id: place for place, film in enumerate(self.films)}
        self.by_id: defaultdict[Id, list[int]] = defaultdict(list)
        self._imdb: dict[int, str] = {}
        for film, scheme, value in known.ids:
            self.add_id(self.place_of[film], (scheme, value))

    def add_id(self, place: int, id: Id) -> bool:
        """Whether it is news."""
        if place in self.by_id[id]:
            return False
        self.by_id[id].append(place)
        if id[0] == "imdb":
            self._imdb[place] = id[1]
        return True

    def put(self, place: int | None, film: Film, kind: str) -> int:
        """Replaces the film at a place, or adds one."""
        if place is None:
            place = len(self.films)
            self.films.append(film)
            self.kinds.append(kind)
        self.films[place], self.kinds[place] = film, kind
        for index in ("_by_title", "_by_director", "_by_main_title"):
            self.__dict__.pop(index, None)
        return place

    def is_stub(self, place: int) -> bool:
        return self.kinds[place] in ("personal", "typed")

    def match(self, wanted: Sequence[Wanted], personal: bool = False) -> list[Match]:
        """By id, and then the best fits first, so that two films of one file do not become one."""
        matches = [Match(self._by_ids(each)) for each in wanted]
        taken = {match.place for match in matches}
        keys = {n: _keys(wanted[n].film) for n, match in enumerate(matches) if match.place is None and self.films}
        uses = Counter(key for each in keys.values() for key in each)
        fits = {n: found for n, each in keys.items() if (found := self._fits(wanted[n], each, uses, personal))}
        for n in sorted(fits, key=lambda n: (fits[n][0][0], -(wanted[n].film.votes or 0))):
            shares = not wanted[n].ids
            free = [
                (fit, place)
                for fit, place in fits[n]
                if place not in taken or (shares and fit in (_Fit.EXACT, _Fit.REWORDED, _Fit.NO_YEAR))
            ]
            place = self._best(free)
            sure = bool(free) and free[0][0] == _Fit.EXACT and sum(not self.is_stub(p) for _, p in fits[n][1:]) == 0
            sure |= len(fits[n]) == 1 and place is not None and self.is_stub(place) and free[0][0] < _Fit.YEAR_OFF
            matches[n] = Match(place, () if sure else tuple(place for _, place in fits[n][:_CANDIDATES]))
            taken.add(place)
        if personal:
            self._suggest(wanted, matches, taken)
        return matches

    def _by_ids(self, wanted: Wanted) -> int | None:
        for id in sorted(wanted.ids, key=lambda id: id[0] != "imdb"):
            for place in self.by_id.get(id, ()):
                if id[0] == "imdb" or (
                    not self._other_imdb_id(wanted, place)
                    and (id[0] not in ("plain", "movielens") or _resemble(wanted.film, self.films[place]))
                ):
                    return place
        return None

    def _other_imdb_id(self, wanted: Wanted, place: int) -> bool:
        return place in self._imdb and any(id[0] == "imdb" and id[1] != self._imdb[place] for id in wanted.ids)

    def _fits(self, wanted: Wanted, keys: set[str], uses: Counter[str], personal: bool) -> list[tuple[_Fit, int]]:
        """The films that it could be, best first."""
        film, found = wanted.film, {}
        for key in keys:
            namesakes = self._by_title.get(key, ())
            for place in namesakes:
                fit = _namesake_fit(film, self.films[place])
                # Without a year, only a person is taken to mean the famous one of several.
                clear = uses[key] == len(namesakes) == 1 or (personal and not film.year)
                if fit is not None and (clear or fit != _Fit.NO_YEAR):
                    found[place] = fit
        if not found and film.year:
            for director in _people(film.directors):
                for place in self._by_director.get(director, ()):
                    if _retitled(film, self.films[place], self.kinds[place] != "data" or bool(wanted.ids and personal)):
                        found[place] = _Fit.RETITLED
            if not found and personal and not film.directors:
                shortened = self._by_main_title.get((title_key(film.title), film.year), ())
                found = dict.fromkeys(shortened, _Fit.SHORTENED)
        fits = [(fit, place) for place, fit in found.items() if not self._other_imdb_id(wanted, place)]
        return sorted(fits, key=lambda each: (each[0], self.is_stub(each[1]), -(self.films[each[1]].votes or 0)))

    def _best(self, fits: list[tuple[_Fit, int]]) -> int | None:
        """Of equal fits, one must be far better known than the rest."""
        equal = [place for fit, place in fits if fit == fits[0][0]]
        if len(equal) < 2 or self.is_stub(equal[1]):
            return equal[0] if equal else None
        first, second = (self.films[place].votes or 0 for place in equal[:2])
        return equal[0] if first > _DOMINANT * max(second, 100) else None

    def _suggest(self, wanted: Sequence[Wanted], matches: list[Match], taken: set[int | None]) -> None:
        """Gives the films that were not found the look-alikes of about their year, for the user to choose from."""
        lost, by_year = defaultdict(list), defaultdict(list)
        for n, match in enumerate(matches):
            if match == Match(None):
                lost[wanted[n].film.year].append(n)
        for key, places in self._by_title.items() if lost else ():
            for place in places:
                if place not in taken and self.kinds[place] != "personal":
                    by_year[self.films[place].year].append((key, place))
        for year, numbers in lost.items():
            near = [each for y in ((year - 1, year, year + 1) if year else by_year) for each in by_year.get(y, ())]
            for start in range(0, len(numbers), 256):
                part = numbers[start : start + 256]
                keys = [title_key(wanted[n].film.title) for n in part]
                alike = process.cdist(keys, [key for key, _ in near], scorer=fuzz.ratio, score_cutoff=85, dtype="uint8")
                for row, column in zip(*alike.nonzero(), strict=True):
                    n, place = part[row], near[column][1]
                    if not self._other_imdb_id(wanted[n], place) and place not in matches[n].candidates:
                        matches[n] = Match(None, (*matches[n].candidates, place)[:_CANDIDATES])

    @cached_property
    def _by_title(self) -> dict[str, list[int]]:
        return _index((key, place) for place, film in enumerate(self.films) for key in _keys(film))

    @cached_property
    def _by_director(self) -> dict[str, list[int]]:
        return _index((name, place) for place, film in enumerate(self.films) for name in _people(film.directors))

    @cached_property
    def _by_main_title(self) -> dict[tuple[str, int | None], list[int]]:
        return _index(
            ((title_key(main), film.year), place)
            for place, film in enumerate(self.films)
            if ((film.votes or 0) >= _WELL_KNOWN or self.kinds[place] == "starter")
            and (main := main_title(film.title)) != film.title
        )


def _index(pairs: Iterable[tuple]) -> dict:
    index = defaultdict(list)
    for key, place in pairs:
        index[key].append(place)
    return index


def _keys(film: Film) -> set[str]:
    return {title_key(film.title), title_key(film.original_title)} if film.original_title else {title_key(film.title)}


@lru_cache(maxsize=2**16)
def _people(people: str) -> frozenset[str]:
    """A key for each person that survives another order of their names, as in Wong Kar-wai and Kar Wai Wong."""
    return frozenset("".join(sorted("".join(words(name)))) for name in people.split("|") if name)


def _same_director(one: Film, other: Film) -> bool | None:
    """None if either has no director. Spellings vary, so one long name in common will do."""
    if not one.directors or not other.directors:
        return None
    if _people(one.directors) & _people(other.directors):
        return True
    first, second = ([" ".join(sorted(words(name))) for name in film.directors.split("|")] for film in (one, other))
    last_names = [{word for name in film.directors.split("|") for word in words(name)[-1:]} for film in (one, other)]
    return bool(last_names[0] & last_names[1]) or any(fuzz.token_set_ratio(a, b) >= 80 for a in first for b in second)


def _shared_cast(one: Film, other: Film) -> int:
    return len(_people(one.cast) & _people(other.cast))


def _namesake_fit(film: Film, known: Film) -> _Fit | None:
    director = _same_director(film, known)
    if director is False and _shared_cast(film, known) < 2:
        return None
    if film.year == known.year:
        titles = [(a, b) for a in (film.title, film.original_title) for b in (known.title, known.original_title) if a]
        return _Fit.EXACT if any(a == b or same_wording(a, b) for a, b in titles) else _Fit.REWORDED
    minutes = abs(film.runtime - known.runtime) if film.runtime and known.runtime else None
    if not film.year or not known.year:
        return _Fit.YEAR_OFF if director else _Fit.NO_YEAR if (minutes or 0) <= 10 else None
    near = abs(film.year - known.year) <= (5 if director else 1)
    rereleased = (director and minutes is not None and minutes <= 2) or _shared_cast(film, known) > 2
    return _Fit.YEAR_OFF if near or rereleased else None


def _retitled(film: Film, known: Film, translated: bool) -> bool:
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
        return (digits[0] == digits[1] or (film.year == known.year and gap is not None)) and (gap or 0) <= 10
    return translated and film.year == known.year and gap is not None and gap <= 2


def _resemble(film: Film, known: Film) -> bool:
    """Whether a film with the same plain id is the same film, perhaps corrected: each set has its own 1, 2 and 3."""
    if _keys(film) & _keys(known):
        near = not film.year or not known.year or abs(film.year - known.year) <= 1
        return near or bool(_same_director(film, known))
    alike = fuzz.ratio(title_key(film.title), title_key(known.title)) >= 90
    same_rest = bool(film.overview) and (film.overview, film.directors) == (known.overview, known.directors)
    return film.year == known.year and (same_rest or (alike and _retitled(film, known, False)))
