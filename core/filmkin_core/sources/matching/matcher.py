"""Deterministic record linkage of a file's films: by id, else by blocking, comparison and a greedy assignment.

A wrong match is worse than none, so a pair that is only likely is marked as doubtful, and a tie is left unmatched.
"""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.records import Record
from filmkin_core.sources.imported import SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex, is_well_known
from filmkin_core.sources.matching.comparison import (
    Agreement,
    compare_namesakes,
    confirms_local_id,
    film_keys,
    is_retitled,
)
from filmkin_core.sources.parsing.titles import short_titles, title_keys

_LOCAL_SCHEMES = ("plain", "movielens")  # in which each data set numbers its own films
_REPEATABLE = (Agreement.EXACT, Agreement.REWORDED, Agreement.NO_YEAR)  # as when a file names one film twice
_DOMINANT = 10  # times the votes of a namesake
_FEWEST_VOTES = 100  # that a namesake is taken to have
_MOST_CANDIDATES = 5  # that a doubtful match offers


class FilmMatch(NamedTuple):
    position: int | None  # in the index; None if the film is new
    candidates: tuple[int, ...] = ()  # given only where there is doubt


class _Candidate(NamedTuple):
    """A film of the index that a file's film could be."""

    agreement: Agreement
    position: int


class FilmMatcher:
    def __init__(self, index: FilmIndex, personal: bool) -> None:
        """A `personal` history is matched more loosely than a data set, since its owner can correct the matches."""
        self.index = index
        self.personal = personal

    def match(self, films: Sequence[SourceFilm], records: Sequence[Record] = ()) -> list[FilmMatch]:
        """A history gives each film's record too, since a film is not seen before it comes out."""
        self._latest_years = [_year_first_seen(record) for record in records] or [None] * len(films)
        matches = [FilmMatch(self._by_id(each)) for each in films]
        unmatched = {n: films[n] for n, match in enumerate(matches) if match.position is None and self.index.films}
        taken = {match.position for match in matches}
        for n, match in self._assign(films, self._candidates(unmatched), taken).items():
            matches[n] = match
        return self._with_suggestions(films, matches) if self.personal else matches

    def _by_id(self, described: SourceFilm) -> int | None:
        """An IMDb id is tried first, and is taken at its word."""
        for scheme, value in sorted(described.ids, key=lambda id: id[0] != "imdb"):
            for position in self.index.by_id.get((scheme, value), ()):
                if scheme == "imdb":
                    return position
                if self.index.has_other_imdb_id(position, described.ids):
                    continue
                if scheme not in _LOCAL_SCHEMES or confirms_local_id(described.film, self.index.films[position]):
                    return position
        return None

    # Blocking and comparison

    def _candidates(self, films: Mapping[int, SourceFilm]) -> dict[int, list[_Candidate]]:
        """What each film could be, best first. A film that could be none is left out."""
        all_keys = film_keys([each.film for each in films.values()])
        key_counts = Counter(key for keys in all_keys for key in keys)
        candidates = {}
        for (n, described), keys in zip(films.items(), all_keys, strict=True):
            found = (
                self._namesakes(described.film, keys, key_counts)
                or self._retitled(described)
                or self._shortened(described.film, keys[0])
            )
            if not described.film.year and (latest := self._latest_years[n]):
                found = {each: found[each] for each in found if (self.index.films[each].year or 0) <= latest}
            if found and (ranked := self._ranked(described, found)):
                candidates[n] = ranked
        return candidates

    def _namesakes(self, film: Film, keys: Sequence[str], key_counts: Counter[str]) -> dict[int, Agreement]:
        """Without a year, a title must be unique in the file and the library. Only a person may mean the famous one."""
        found = {}
        for key in keys:
            block = self.index.with_title(key)
            needs_no_year = key_counts[key] == len(block) == 1 or (self.personal and not film.year)
            for position in block:
                agreement = compare_namesakes(film, self.index.films[position])
                if agreement is not None and (needs_no_year or agreement != Agreement.NO_YEAR):
                    found[position] = agreement
        return found

    def _retitled(self, described: SourceFilm) -> dict[int, Agreement]:
        """Its director's films under another title. Two data sets are not taken to translate each other's titles."""
        film, index, found = described.film, self.index, {}
        for position in index.by_directors(film.directors, film.year) if film.year else ():
            may_be_translated = index.kinds[position] != "data" or bool(described.ids and self.personal)
            if index.has_other_imdb_id(position, described.ids):
                continue
            if is_retitled(film, index.films[position], may_be_translated):
                found[position] = Agreement.RETITLED
        return found

    def _shortened(self, film: Film, key: str) -> dict[int, Agreement]:
        """A person may leave out a well-known film's subtitle, whether their history or the data set comes first."""
        index, positions = self.index, []
        if self.personal and film.year and not film.directors:
            positions = index.with_short_title(key, film.year)
        elif not self.personal and is_well_known(film) and (shorter := short_titles(film.title)):
            block = (each for short in title_keys(shorter) for each in index.with_title(short))
            positions = [
                each for each in block if index.kinds[each] == "personal" and index.films[each].year == film.year
            ]
        return dict.fromkeys(positions, Agreement.SHORTENED)

    def _ranked(self, described: SourceFilm, found: Mapping[int, Agreement]) -> list[_Candidate]:
        index = self.index
        candidates = [
            _Candidate(found[each], each) for each in found if not index.has_other_imdb_id(each, described.ids)
        ]
        if not self.personal:  # a user's bare title must not draw a data set away from a film that is well described
            candidates = [
                candidate for candidate in candidates if not index.is_user_described(candidate.position)
            ] or candidates

        def rank(candidate: _Candidate) -> tuple:
            respelt = index.films[candidate.position].title != described.film.title
            return (
                candidate.agreement,
                index.is_user_described(candidate.position),
                -index.votes(candidate.position),
                respelt,
            )

        return sorted(candidates, key=rank)

    # Decision

    def _assign(
        self, films: Sequence[SourceFilm], candidates: Mapping[int, list[_Candidate]], taken: set[int | None]
    ) -> dict[int, FilmMatch]:
        """The best agreements choose first, and then the best-known films, so that two films do not become one."""
        claims = Counter(ranked[0] for n, ranked in candidates.items() if films[n].ids)
        matches = {}
        for n in sorted(candidates, key=lambda n: (candidates[n][0].agreement, -(films[n].film.votes or 0))):
            ranked = candidates[n]
            position = self._choose([candidate for candidate in ranked if _is_free(candidate, films[n], taken)])
            contested = claims[ranked[0]] > 1
            if position is not None and not contested and self._is_sure(position, ranked):
                matches[n] = FilmMatch(position)
            else:
                matches[n] = FilmMatch(position, tuple(candidate.position for candidate in ranked[:_MOST_CANDIDATES]))
            taken.add(position)
        return matches

    def _choose(self, ranked: Sequence[_Candidate]) -> int | None:
        """Of films that agree equally well, one must be far better known than the rest."""
        if not ranked:
            return None
        best, *rivals = (candidate.position for candidate in ranked if candidate.agreement == ranked[0].agreement)
        if not rivals or self.index.is_user_described(rivals[0]) or self._dominates(best, rivals[0]):
            return best
        return None

    def _is_sure(self, position: int, ranked: Sequence[_Candidate]) -> bool:
        """Whether it is the first choice, agrees fully, and has no serious rival."""
        best, *rivals = ranked
        needed = Agreement.REWORDED if self.index.is_user_described(position) else Agreement.EXACT
        if best.position != position or best.agreement > needed:
            return False
        serious = [rival for rival in rivals if not self.index.is_user_described(rival.position)]
        return all(rival.agreement > best.agreement and self._dominates(position, rival.position) for rival in serious)

    def _dominates(self, position: int, other: int) -> bool:
        return self.index.votes(position) > _DOMINANT * max(self.index.votes(other), _FEWEST_VOTES)

    def _with_suggestions(self, films: Sequence[SourceFilm], matches: list[FilmMatch]) -> list[FilmMatch]:
        """Gives the films that were not found their look-alikes, for the user to choose from."""
        index, taken = self.index, {match.position for match in matches}
        not_found = {n: films[n].film for n, match in enumerate(matches) if match == FilmMatch(None)}
        for n, positions in index.look_alikes(not_found).items():
            free = (each for each in positions if each not in taken and index.kinds[each] != "personal")
            possible = [each for each in free if not index.has_other_imdb_id(each, films[n].ids)]
            matches[n] = FilmMatch(None, tuple(possible[:_MOST_CANDIDATES]))
        return matches


def _is_free(candidate: _Candidate, described: SourceFilm, taken: Container[int | None]) -> bool:
    """Rows without ids may name one film twice. Rows with ids of their own are different films."""
    return candidate.position not in taken or (not described.ids and candidate.agreement in _REPEATABLE)


def _year_first_seen(record: Record) -> int | None:
    dates = filter(None, (record.rated_on, *(entry.date for entry in record.entries)))
    return min((int(date[:4]) for date in dates), default=None)
