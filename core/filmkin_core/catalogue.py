"""The library's films as arrays. Outside the store, a film is its row here."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from filmkin_core.text.phrases import film_label
from filmkin_core.text.words import fold

FACETS = ("genres", "directors", "writers", "cast", "keywords", "countries", "languages", "studios", "awards")


class Film(NamedTuple):
    """One film's facts as stored. Lists are joined by |."""

    id: int
    title: str
    original_title: str = ""
    year: int | None = None
    genres: str = ""
    directors: str = ""
    writers: str = ""
    cast: str = ""
    keywords: str = ""
    countries: str = ""
    languages: str = ""
    runtime: int | None = None
    votes: int | None = None
    average: float | None = None
    overview: str = ""
    age_rating: str = ""  # such as PG-13
    studios: str = ""
    awards: str = ""  # such as Won 2 Oscars|81 wins|88 nominations

    @property
    def label(self) -> str:
        return film_label(self.title, self.year)


@dataclass(frozen=True)
class Facet:
    """One kind of list, such as the cast: which films carry which names."""

    names: Sequence[str]  # one spelling of each, sorted by their folded form but for the last `added`
    films: csr_array  # films × names, all ones
    first: np.ndarray  # the column of each film's first-listed name, such as its main language, or -1
    added: int = 0  # names that came with films after the build

    def number(self, name: str) -> int:
        """The column of a name, however it is accented or capitalised, or -1."""
        key, built = fold(name), len(self.names) - self.added
        place = bisect_left(self.names, key, hi=built, key=fold)
        return place if place < built and fold(self.names[place]) == key else self._added_columns.get(key, -1)

    @cached_property
    def _added_columns(self) -> dict[str, int]:
        return {fold(self.names[column]): column for column in range(len(self.names) - self.added, len(self.names))}

    @cached_property
    def sizes(self) -> np.ndarray:
        """How many films carry each name."""
        return np.bincount(self.films.indices, minlength=len(self.names))

    def of_film(self, film: int) -> np.ndarray:
        """The columns that a film carries."""
        return self.films.indices[self.films.indptr[film] : self.films.indptr[film + 1]]

    def extended(self, lists: Sequence[str]) -> "Facet":
        """With more films, and with further columns for the names that no earlier film carries."""
        split = [each.split("|") if each else [] for each in lists]
        columns = {name: self.number(name) for name in dict.fromkeys(name for names in split for name in names)}
        new_names: dict[str, tuple[int, str]] = {}
        for name in [name for name, column in columns.items() if column < 0]:
            columns[name], _ = new_names.setdefault(fold(name), (len(self.names) + len(new_names), name))
        names = [*self.names, *(name for _, name in new_names.values())] if new_names else self.names
        more = Facet._of_columns(names, [[columns[name] for name in each] for each in split])
        earlier = csr_array((self.films.data, self.films.indices, self.films.indptr), (len(self.first), len(names)))
        films = vstack([earlier, more.films], format="csr")
        return Facet(names, films, np.append(self.first, more.first), self.added + len(new_names))

    @classmethod
    def of(cls, lists: Sequence[str]) -> "Facet":
        split = [each.split("|") if each else [] for each in lists]
        keys = {name: fold(name) for name in dict.fromkeys(name for names in split for name in names)}
        spelling = {key: name for name, key in reversed(keys.items())}
        columns = {key: column for column, key in enumerate(sorted(spelling))}
        rows = [[columns[keys[name]] for name in names] for names in split]
        return cls._of_columns([spelling[key] for key in columns], rows)

    @classmethod
    def _of_columns(cls, names: Sequence[str], rows: list[list[int]]) -> "Facet":
        columns = np.array([column for row in rows for column in row], np.int32)
        offsets = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        films = csr_array((np.ones(len(columns), np.float32), columns, offsets), shape=(len(rows), len(names)))
        films.sum_duplicates()
        films.data[:] = 1
        return cls(names, films, np.array([row[0] if row else -1 for row in rows], np.int32))


@dataclass(frozen=True)
class Catalogue:
    ids: np.ndarray  # the store's
    titles: list[str]
    original_titles: list[str]
    year: np.ndarray  # 0 where unknown, as are runtime and votes
    runtime: np.ndarray
    votes: np.ndarray
    average: np.ndarray  # the crowd's stars, or NaN
    popularity: np.ndarray  # how well known: votes, or else the number of reviews on the same scale
    genres: Facet
    directors: Facet
    writers: Facet
    cast: Facet
    keywords: Facet
    countries: Facet
    languages: Facet
    studios: Facet
    awards: Facet
    age_rating: Facet  # at most one for each film

    def __len__(self) -> int:
        return len(self.ids)

    def rows(self, ids: Sequence[int] | np.ndarray) -> np.ndarray:
        """The row of each store id, or -1."""
        order, ascending = self._by_id
        places = np.searchsorted(ascending, ids)
        return order[np.where(places < np.searchsorted(ascending, ids, "right"), places, -1)]

    @cached_property
    def _by_id(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows in order of id and then -1, and the ids in that order."""
        order = np.argsort(self.ids, kind="stable")
        return np.append(order, -1), self.ids[order]

    def label(self, film: int) -> str:
        return film_label(self.titles[film], int(self.year[film]))

    def extended(self, films: Sequence[Film]) -> "Catalogue":
        """With the films added since this was built, as further rows."""
        added, joined = Catalogue.of(films), dict[str, Any]()
        for field in fields(self):
            old, new = getattr(self, field.name), getattr(added, field.name)
            if isinstance(old, Facet):
                joined[field.name] = old.extended([getattr(film, field.name) for film in films])
            else:
                joined[field.name] = old + new if isinstance(old, list) else np.concatenate([old, new])
        return Catalogue(**joined)

    @classmethod
    def of(cls, films: Sequence[Film], reviews: np.ndarray | None = None) -> "Catalogue":
        """From films in order of id, and the number of reviews that each has."""
        votes = np.array([film.votes or 0 for film in films], np.int64)
        reviews = np.zeros(len(films)) if reviews is None else reviews
        both = (votes > 0) & (reviews > 0)
        votes_per_review = np.median(votes[both] / reviews[both]) if both.any() else 1
        return cls(
            ids=np.array([film.id for film in films], np.int64),
            titles=[film.title for film in films],
            original_titles=[film.original_title for film in films],
            year=np.array([film.year or 0 for film in films], np.int32),
            runtime=np.array([film.runtime or 0 for film in films], np.int32),
            votes=votes,
            average=np.array([film.average for film in films], np.float32),
            popularity=np.where(votes > 0, votes, reviews * votes_per_review).astype(np.float32),
            **{name: Facet.of([getattr(film, name) for film in films]) for name in (*FACETS, "age_rating")},
        )
