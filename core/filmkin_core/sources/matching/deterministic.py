"""Deterministic record linkage, for data sets: rules over titles, years and credits, and a greedy assignment.

Nobody reviews these matches and they change shared facts, so a tie is left unmatched.
"""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.sources.imported import SourceFilm
from filmkin_core.sources.matching.blocking import FAMOUS_SCHEMES, FilmIndex
from filmkin_core.sources.matching.comparison import Agreement, compare_namesakes, film_keys, is_retitled
from filmkin_core.sources.matching.outcome import MOST_CANDIDATES, FilmMatch
from filmkin_core.sources.parsing.titles import main_titles, title_key

_REPEATABLE = (Agreement.EXACT, Agreement.REWORDED, Agreement.NO_YEAR)  # as when a file names one film twice
_DOMINANT = 10  # times the votes of a namesake
_FEWEST_VOTES = 100  # that a namesake is taken to have


class _Candidate(NamedTuple):
    """A film of the index that a file's film could be."""

    agreement: Agreement
    position: int


def link_by_rules(index: FilmIndex, films: Mapping[int, SourceFilm], taken: set[int | None]) -> dict[int, FilmMatch]:
    """The best agreements choose first, and then the best-known films, so that two films do not become one."""
    candidates, matches = _candidates(index, films), {}
    for n in sorted(candidates, key=lambda n: (candidates[n][0].agreement, -(films[n].film.votes or 0))):
        ranked = candidates[n]
        position = _choose(index, [each for each in ranked if _is_free(each, films[n], taken)])
        offered = tuple(each.position for each in ranked[:MOST_CANDIDATES])
        matches[n] = FilmMatch(position, () if position == ranked[0].position and _is_sure(index, ranked) else offered)
        taken.add(position)
    return matches


def _candidates(index: FilmIndex, films: Mapping[int, SourceFilm]) -> dict[int, list[_Candidate]]:
    """What each film could be, best first. A film that could be none is left out."""
    all_keys = film_keys([each.film for each in films.values()])
    key_counts = Counter(key for keys in all_keys for key in keys)
    candidates = {}
    for (n, described), keys in zip(films.items(), all_keys, strict=True):
        found = _namesakes(index, described.film, keys, key_counts) or _retitled(index, described)
        found = found or _subtitled(index, described, keys[0])
        if found and (ranked := _ranked(index, described, found)):
            candidates[n] = ranked
    return candidates


def _namesakes(index: FilmIndex, film: Film, keys: Sequence[str], key_counts: Counter[str]) -> dict[int, Agreement]:
    """Without a year, a title must be unique in the file and the library."""
    found = {}
    for key in keys:
        block = index.titles.with_key(key)
        is_unique = key_counts[key] == len(block) == 1
        for position in block:
            agreement = compare_namesakes(film, index.films[position])
            if agreement is not None and (is_unique or agreement != Agreement.NO_YEAR):
                found[position] = agreement
    return found


def _retitled(index: FilmIndex, described: SourceFilm) -> dict[int, Agreement]:
    """Its director's films under another title. Two data sets are not taken to translate each other's titles."""
    film = described.film
    return {
        position: Agreement.RETITLED
        for position in (index.by_directors(film.directors, film.year) if film.year else ())
        if not index.has_other_imdb_id(position, described.ids)
        and is_retitled(film, index.films[position], may_be_translated=index.kinds[position] != "data")
    }


def _subtitled(index: FilmIndex, described: SourceFilm, key: str) -> dict[int, Agreement]:
    """A famous film that one side knows only by title and year may have or lack its subtitle there."""
    is_famous = any(scheme in FAMOUS_SCHEMES for scheme, _ in described.ids)
    eligible = index.titles.well_known if is_famous else index.famous_without_credits
    if not eligible:
        return {}
    shorter = (each for main in main_titles(described.film.title) for each in index.titles.with_key(title_key(main)))
    return {
        position: Agreement.RETITLED
        for position in (*index.titles.with_main_key(key), *shorter)
        if position in eligible and index.films[position].year == described.film.year
    }


def _ranked(index: FilmIndex, described: SourceFilm, found: Mapping[int, Agreement]) -> list[_Candidate]:
    """A user's bare title must not draw a data set away from a film that is well described."""
    possible = [_Candidate(found[each], each) for each in found if not index.has_other_imdb_id(each, described.ids)]
    well_described = [each for each in possible if not index.is_user_described(each.position)]

    def rank(candidate: _Candidate) -> tuple:
        respelt = index.films[candidate.position].title != described.film.title
        return candidate.agreement, -index.votes(candidate.position), respelt

    return sorted(well_described or possible, key=rank)


def _choose(index: FilmIndex, ranked: Sequence[_Candidate]) -> int | None:
    """Of films that agree equally well, one must be far better known than the rest."""
    if not ranked:
        return None
    best, *rivals = (candidate.position for candidate in ranked if candidate.agreement == ranked[0].agreement)
    return best if not rivals or index.is_user_described(rivals[0]) or _dominates(index, best, rivals[0]) else None


def _is_sure(index: FilmIndex, ranked: Sequence[_Candidate]) -> bool:
    """Whether the first agrees fully, and has no serious rival."""
    best, *rivals = ranked
    if best.agreement > (Agreement.REWORDED if index.is_user_described(best.position) else Agreement.EXACT):
        return False
    serious = [rival for rival in rivals if not index.is_user_described(rival.position)]
    return all(each.agreement > best.agreement and _dominates(index, best.position, each.position) for each in serious)


def _dominates(index: FilmIndex, position: int, other: int) -> bool:
    return index.votes(position) > _DOMINANT * max(index.votes(other), _FEWEST_VOTES)


def _is_free(candidate: _Candidate, described: SourceFilm, taken: Container[int | None]) -> bool:
    """Rows without ids may name one film twice. Rows with ids of their own are different films."""
    return candidate.position not in taken or (not described.ids and candidate.agreement in _REPEATABLE)
