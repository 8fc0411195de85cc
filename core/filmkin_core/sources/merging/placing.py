"""Choosing the film for each of an account's rows: a shared film, that of another of its rows, or a personal film."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.sources.imported import TWIN, HistoryItem, SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.matcher import FilmMatcher
from filmkin_core.store import imports
from filmkin_core.store.database import Database
from filmkin_core.store.films import add_personal_films
from filmkin_core.store.matches.rows import MatchedRow
from filmkin_core.text.words import fold

_GLOBAL_SCHEMES = ("imdb", "tmdb")


class Placement(NamedTuple):
    """A match, in the store's ids."""

    film: int | None  # None for a film that is new
    candidates: tuple[int, ...] = ()  # none unless it is doubtful

    @property
    def is_sure(self) -> bool:
        return self.film is not None and not self.candidates

    def following(self, merges: Mapping[int, int]) -> "Placement":
        """With each film that the account has merged into another as that other."""
        if not merges:
            return self
        film = self.film and merges.get(self.film, self.film)
        candidates = tuple(dict.fromkeys(merges.get(each, each) for each in self.candidates))
        return Placement(film, candidates)


def placements(index: FilmIndex, items: Sequence[HistoryItem]) -> list[Placement]:
    """What the matcher makes of the rows of one file."""
    matches = FilmMatcher(index, personal=True).match([each for each, _ in items], [record for _, record in items])
    return [
        Placement(
            None if match.position is None else index.films[match.position].id,
            tuple(index.films[each].id for each in match.candidates),
        )
        for match in matches
    ]


def described_by(row: MatchedRow) -> SourceFilm:
    return SourceFilm(row.written, row.ids)


def identity(described: SourceFilm) -> tuple:
    """What makes lines of two files the same row. Facts such as votes may change between exports."""
    return described.film.title, described.film.year, described.film.directors, frozenset(described.ids)


class RowAliases:
    """Finds the rows that name the same film as another: by an id, or by title and year where nothing disagrees."""

    def __init__(self, rows: Iterable[MatchedRow]) -> None:
        self._rows = defaultdict(list)
        for row in rows:
            for name in _names(described_by(row)):
                self._rows[name].append(row)

    def rows(self, described: SourceFilm) -> list[MatchedRow]:
        if not self._rows:
            return []
        named = dict.fromkeys(row for name in _names(described) for row in self._rows.get(name, ()))
        return [row for row in named if not _disagree(described, described_by(row))]

    def film(self, described: SourceFilm) -> int | None:
        """The film of those rows, if they agree on one."""
        films = {row.film for row in self.rows(described)}
        return films.pop() if len(films) == 1 else None


def _names(described: SourceFilm) -> Iterator[tuple]:
    film = described.film
    yield from (id for id in described.ids if id[0] in _GLOBAL_SCHEMES)
    if not any(scheme == TWIN for scheme, _ in described.ids):
        yield from ((fold(title) or title, film.year) for title in (film.title, film.original_title) if title)


def _disagree(one: SourceFilm, other: SourceFilm) -> bool:
    ids = dict(one.ids)
    agreements = [ids[scheme] == value for scheme, value in other.ids if scheme in ids]
    if agreements:
        return not all(agreements)
    directors = [fold(each.film.directors) for each in (one, other)]
    return all(directors) and directors[0] != directors[1]


def chosen_or_sure(described: SourceFilm, shared: Placement, settled: RowAliases) -> int | None:
    """The film that the user chose for a row like this one, or the shared film that it surely is. An id goes first."""
    sure = shared.film if shared.is_sure else None
    return (sure if described.ids else None) or settled.film(described) or sure


def add_own_films(db: Database, person: int, described: Sequence[SourceFilm], source: int) -> list[Film]:
    """Stores personal films, with their ids."""
    films = add_personal_films(db, [each.film for each in described], source, person)
    ids = [
        imports.FilmIdRow(film.id, *id, source) for film, each in zip(films, described, strict=True) for id in each.ids
    ]
    imports.add_ids(db, ids)
    return films
