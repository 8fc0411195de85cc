"""Finding a file's films in the library. A wrong match is worse than none."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.sources.matching.comparison import (
    Fit,
    film_keys,
    look_alikes,
    namesake_fit,
    person_keys,
    resemble,
    retitled,
)
from filmkin_core.sources.parsing.titles import short_titles, title_key, title_keys
from filmkin_core.store.known import Known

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


class Matcher:
    """The library's films, and those that this import has brought so far, whose id is 0."""

    def __init__(self, known: Known) -> None:
        self.films = list(known.films)
        self.kinds = list(known.kinds)
        self.place_of = {film.id: place for place, film in enumerate(self.films)}
        self._known_ids = known.ids

    def add_id(self, place: int, id: Id) -> bool:
        """Whether it is news."""
        if place in (places := self.by_id.setdefault(id, [])):
            return False
        places.append(place)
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
        for index in ("_by_title", "_by_director", "_by_short_title"):
            self.__dict__.pop(index, None)
        return place

    def is_stub(self, place: int) -> bool:
        return self.kinds[place] in ("personal", "typed")

    def match(self, wanted: Sequence[Wanted], personal: bool = False) -> list[Match]:
        """By id, and then the best fits first, so that two films of one file do not become one."""
        matches = [Match(self._by_ids(each)) for each in wanted]
        taken = {match.place for match in matches}
        rest = [n for n, match in enumerate(matches) if match.place is None and self.films]
        keys = dict(zip(rest, film_keys([wanted[n].film for n in rest]), strict=True))
        uses = Counter(key for each in keys.values() for key in each)
        fits = {n: found for n, each in keys.items() if (found := self._fits(wanted[n], each, uses, personal))}
        claims = Counter(found[0] for n, found in fits.items() if wanted[n].ids)
        for n in sorted(fits, key=lambda n: (fits[n][0][0], -(wanted[n].film.votes or 0))):
            shares = not wanted[n].ids
            free = [
                (fit, place)
                for fit, place in fits[n]
                if place not in taken or (shares and fit in (Fit.EXACT, Fit.REWORDED, Fit.NO_YEAR))
            ]
            place = self._best(free)
            sure = place is not None and claims[fits[n][0]] < 2 and self._is_sure(place, fits[n])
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
                    and (id[0] not in ("plain", "movielens") or resemble(wanted.film, self.films[place]))
                ):
                    return place
        return None

    def _other_imdb_id(self, wanted: Wanted, place: int) -> bool:
        return any(scheme == "imdb" and self._imdb.get(place, value) != value for scheme, value in wanted.ids)

    def _fits(self, wanted: Wanted, keys: tuple[str, ...], uses: Counter[str], personal: bool) -> list[tuple[Fit, int]]:
        """The films that it could be, best first."""
        film, found = wanted.film, {}
        for key in keys:
            namesakes = self._by_title.get(key, ())
            for place in namesakes:
                fit = namesake_fit(film, self.films[place])
                # Without a year, only a person is taken to mean the famous one of several.
                clear = uses[key] == len(namesakes) == 1 or (personal and not film.year)
                if fit is not None and (clear or fit != Fit.NO_YEAR):
                    found[place] = fit
        if not found and film.year:
            for credit in product(person_keys(film.directors), range(film.year - 1, film.year + 2)):
                for place in self._by_director.get(credit, ()):
                    translated = self.kinds[place] != "data" or bool(wanted.ids and personal)
                    if not self._other_imdb_id(wanted, place) and retitled(film, self.films[place], translated):
                        found[place] = Fit.RETITLED
            if not found and personal and not film.directors:
                shortened = self._by_short_title.get((keys[0], film.year), ())
                found = dict.fromkeys(shortened, Fit.SHORTENED)
        if not found and not personal and (film.votes or 0) >= _WELL_KNOWN and (shorter := short_titles(film.title)):
            places = (place for key in title_keys(shorter) for place in self._by_title.get(key, ()))
            found = {
                p: Fit.SHORTENED for p in places if self.kinds[p] == "personal" and self.films[p].year == film.year
            }
        fits = [(fit, place) for place, fit in found.items() if not self._other_imdb_id(wanted, place)]
        if not personal:  # a user's bare title must not draw a data set away from a film that is well described
            fits = [each for each in fits if not self.is_stub(each[1])] or fits
        fits.sort(key=lambda each: self.films[each[1]].title != film.title)
        return sorted(fits, key=lambda each: (each[0], self.is_stub(each[1]), -(self.films[each[1]].votes or 0)))

    def _best(self, fits: list[tuple[Fit, int]]) -> int | None:
        """Of equal fits, one must be far better known than the rest."""
        equal = [place for fit, place in fits if fit == fits[0][0]]
        if len(equal) < 2 or self.is_stub(equal[1]):
            return equal[0] if equal else None
        return equal[0] if self._outshines(*equal[:2]) else None

    def _is_sure(self, place: int, fits: list[tuple[Fit, int]]) -> bool:
        (fit, first), *others = fits
        if first != place or fit > (Fit.REWORDED if self.is_stub(place) else Fit.EXACT):
            return False
        return all(self.is_stub(other) or (worse > fit and self._outshines(place, other)) for worse, other in others)

    def _outshines(self, place: int, other: int) -> bool:
        return (self.films[place].votes or 0) > _DOMINANT * max(self.films[other].votes or 0, 100)

    def _suggest(self, wanted: Sequence[Wanted], matches: list[Match], taken: set[int | None]) -> None:
        """Gives the films that were not found their look-alikes, for the user to choose from."""
        lost = {n: wanted[n].film for n, match in enumerate(matches) if match == Match(None)}
        for n, places in look_alikes(lost, self.films, self._by_title).items():
            free = [
                p
                for p in places
                if p not in taken and self.kinds[p] != "personal" and not self._other_imdb_id(wanted[n], p)
            ]
            matches[n] = Match(None, tuple(free[:_CANDIDATES]))

    @cached_property
    def by_id(self) -> dict[Id, list[int]]:
        return _index(((scheme, value), self.place_of[film]) for film, scheme, value in dict.fromkeys(self._known_ids))

    @cached_property
    def _imdb(self) -> dict[int, str]:
        return {self.place_of[film]: value for film, scheme, value in self._known_ids if scheme == "imdb"}

    @cached_property
    def _by_title(self) -> dict[str, list[int]]:
        return _index((key, place) for place, keys in enumerate(film_keys(self.films)) for key in keys)

    @cached_property
    def _by_director(self) -> dict[tuple[str, int | None], list[int]]:
        return _index(
            ((name, film.year), place) for place, film in enumerate(self.films) for name in person_keys(film.directors)
        )

    @cached_property
    def _by_short_title(self) -> dict[tuple[str, int | None], list[int]]:
        return _index(
            ((title_key(short), film.year), place)
            for place, film in enumerate(self.films)
            if (film.votes or 0) >= _WELL_KNOWN or self.kinds[place] == "starter"
            for short in short_titles(film.title)
        )


def _index(pairs: Iterable[tuple]) -> dict:
    index = defaultdict(list)
    for key, place in pairs:
        index[key].append(place)
    return index
