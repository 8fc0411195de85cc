"""Finding the films that the library has twice, which a data set shows to be one by its titles or its credits."""

from collections.abc import Sequence

from filmkin_core.catalogue import Film
from filmkin_core.sources.imported import SourceFilm
from filmkin_core.sources.matching.blocking import WELL_KNOWN, FilmIndex
from filmkin_core.sources.matching.comparison import same_director
from filmkin_core.sources.matching.matcher import FilmMatcher
from filmkin_core.sources.matching.outcome import FilmMatch


def films_known_as(index: FilmIndex, films: Sequence[SourceFilm], matches: Sequence[FilmMatch]) -> dict[int, list[int]]:
    """For a film that is several of the library's, by its index, their positions. The first is the one to stay.

    A film that the data set lists apart is no duplicate.
    """
    found = _by_other_titles(index, films, matches)
    taken = {match.position for match in matches}.union(*found.values())
    for n, (position, duplicate) in _by_new_credits(index, films, matches, taken).items():
        if duplicate not in taken:
            found.setdefault(n, [position]).append(duplicate)
            taken.add(duplicate)
    return found


def _by_new_credits(
    index: FilmIndex, films: Sequence[SourceFilm], matches: Sequence[FilmMatch], taken: set[int | None]
) -> dict[int, tuple[int, int]]:
    """A film that had no credits may, once it has them, turn out to be one that has no IMDb id.

    So MovieLens' Star Wars: Episode IV becomes the starter's Star Wars. Two films of one source stay apart.
    """
    credited = [
        (n, match.position)
        for n, match in enumerate(matches)
        if match.position is not None and films[n].film.directors and not index.films[match.position].directors
    ]
    if not credited:
        return {}
    schemes = index.schemes()
    others = [each for each, known_by in schemes.items() if each not in taken and "imdb" not in known_by]
    again = FilmMatcher(index.part(others), personal=False).match([films[n] for n, _ in credited])
    pairs = {}
    for (n, own), match in zip(credited, again, strict=True):
        if match.position is not None:
            other = others[match.position]
            if _is_borne_out(index, films[n].film, other) and set(schemes[other]).isdisjoint(schemes.get(own, ())):
                pairs[n] = own, other
    return pairs


def _is_borne_out(index: FilmIndex, film: Film, other: int) -> bool:
    """By their director or, where the other has only its fame, by this one's."""
    if other in index.famous_without_credits:
        return (film.votes or 0) >= WELL_KNOWN
    return bool(same_director(film, index.films[other]))


def _by_other_titles(
    index: FilmIndex, films: Sequence[SourceFilm], matches: Sequence[FilmMatch]
) -> dict[int, list[int]]:
    """Each title that a film's match lacks is matched by itself."""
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
