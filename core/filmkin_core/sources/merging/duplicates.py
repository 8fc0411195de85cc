"""Finding the films that the library has twice, under two titles, which a data set shows to be one."""

from collections.abc import Sequence

from filmkin_core.catalogue import Film
from filmkin_core.sources.imported import SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.matcher import FilmMatcher
from filmkin_core.sources.matching.outcome import FilmMatch


def films_known_as(index: FilmIndex, films: Sequence[SourceFilm], matches: Sequence[FilmMatch]) -> dict[int, list[int]]:
    """For a film that is several of the library's, by its index, their positions. The first is the one to stay.

    Each title that its match lacks is matched by itself. A film that the data set lists apart is no duplicate.
    """
    tries = [
        (n, SourceFilm(described.film._replace(title=title, original_title="")))
        for n, (described, match) in enumerate(zip(films, matches, strict=True))
        for title in _untried_titles(index, described.film, match)
    ]
    if not tries:
        return {}
    taken, found = {match.position for match in matches}, dict[int, list[int]]()
    for (n, _), match in zip(tries, FilmMatcher(index, personal=False).match([each for _, each in tries]), strict=True):
        if match.position is None or match.candidates or match.position in taken:
            continue
        first = matches[n].position
        positions = found.setdefault(n, [] if first is None else [first])
        if _may_be(index, match.position, films[n], positions):
            positions.append(match.position)
            taken.add(match.position)
    return {n: positions for n, positions in found.items() if len(positions) > 1}


def _titles(film: Film) -> set[str]:
    return {film.title, film.original_title} - {""}


def _untried_titles(index: FilmIndex, film: Film, match: FilmMatch) -> list[str]:
    if not film.year:
        return []
    if match.position is None:
        return sorted(_titles(film)) if match.candidates and film.original_title else []
    return sorted(_titles(film) - _titles(index.films[match.position]))


def _may_be(index: FilmIndex, position: int, described: SourceFilm, others: Sequence[int]) -> bool:
    """Whether nothing tells it from the described film, or from the other films that that one is.

    Two films with one title have been kept apart for a reason.
    """
    film = index.films[position]
    if film.year != described.film.year or index.has_other_imdb_id(position, described.ids):
        return False
    has_imdb_id = [index.has_other_imdb_id(each, [("imdb", "")]) for each in (position, *others)]
    return sum(has_imdb_id) < 2 and not any(_titles(film) & _titles(index.films[each]) for each in others)
