"""What two films have in common that a film lover would accept as a likeness."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Facet
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.ranking.variety import series_name
from filmkin_core.recommender.reasons.themes import distinct_names, is_kind, is_theme
from filmkin_core.text.phrases import listing

_SERIES_CREDITS = 2  # that two films share, besides the start of a title
# Cosines of two films' genres, and of their keywords.
_GENRES_FOR_PEOPLE, _GENRES_FOR_THEMES = 0.25, 0.5
_KEYWORDS_FOR_THEMES = 0.3
_NARROW_SHARE, _NARROW_FILMS = 0.003, 12  # a keyword is narrow if no more of the library than either has it
_NAMED = 2  # people or keywords


class LinkKind(NamedTuple):
    strength: float  # how convincing it is
    wording: str
    reminder: str = ""  # for when a list has named the seen film already


_SERIES = LinkKind(8, "you {verb} {film}, from the same series")
_DIRECTOR = LinkKind(4, "you {verb} {film}, also by {shared}", "more from {shared}")
_WRITER = LinkKind(2, "you {verb} {film}, also written by {shared}")
_LEAD = LinkKind(2, "you {verb} {film}, also starring {shared}", "more with {shared}")
_THEMES = LinkKind(2, "you {verb} {film} (in common: {shared})")
_THEME = _THEMES._replace(strength=1)


class Link(NamedTuple):
    kind: LinkKind
    shared: str = ""


class _Traits(NamedTuple):
    """A film's columns in each facet."""

    directors: frozenset[int]
    writers: frozenset[int]
    cast: frozenset[int]
    genres: frozenset[int]
    keywords: frozenset[int]


class Linker:
    def __init__(self, store: FeatureStore) -> None:
        self._store, self._catalogue = store, store.catalogue
        self._traits = cache(self._read_traits)

    def links(self, film: int, seen: int) -> Iterator[Link]:
        """Every way in which a film is like a seen one."""
        catalogue, one, other = self._catalogue, self._traits(film), self._traits(seen)
        if self._are_one_series(film, seen):
            yield Link(_SERIES)
        directors = one.directors & other.directors
        if directors and 2 * len(directors) >= max(len(one.directors), len(other.directors)):  # not one of many
            yield Link(_DIRECTOR, _names(catalogue.directors, directors, film))
            return
        genres = _cosine(one.genres, other.genres, self._store.genre_idf)
        if genres >= _GENRES_FOR_PEOPLE:
            # Of several writers, the later ones may only have polished the script or created a character.
            if writers := one.writers & other.writers & set(catalogue.writers.first[[film, seen]].tolist()):
                yield Link(_WRITER, _names(catalogue.writers, writers, film))
            if (lead := catalogue.cast.first[film]) >= 0 and lead == catalogue.cast.first[seen]:
                yield Link(_LEAD, catalogue.cast.names[lead])
        if genres >= _GENRES_FOR_THEMES and (themes := self._telling_themes(one.keywords, other.keywords)):
            yield Link(_THEMES if len(themes) > 1 else _THEME, ", ".join(themes).lower())

    def _are_one_series(self, film: int, seen: int) -> bool:
        """A remake has the same title, and is no sequel."""
        titles, one, other = self._catalogue.titles, self._traits(film), self._traits(seen)
        made_by = len(one.directors & other.directors) + len(one.cast & other.cast)
        if not made_by or titles[film] == titles[seen]:
            return False
        shorter, longer = sorted((series_name(titles[film]), series_name(titles[seen])), key=len)
        credits = made_by + len(one.writers & other.writers)
        return longer == shorter or (longer.startswith(f"{shorter} ") and credits >= _SERIES_CREDITS)

    def _telling_themes(self, one: frozenset[int], other: frozenset[int]) -> list[str]:
        """The shared keywords, if they are much of both films, and are several or else narrow."""
        idf, keywords = self._store.keyword_idf, self._catalogue.keywords
        if _cosine(one, other, idf) < _KEYWORDS_FOR_THEMES:
            return []
        shared = [column for column in sorted(one & other) if is_theme(self._store, column)]
        shared.sort(key=lambda column: keywords.sizes[column])
        themes = distinct_names([keywords.names[column] for column in shared])[:_NAMED]
        return themes if len(themes) > 1 or (shared and self._is_narrow_kind(shared[0])) else []

    def _is_narrow_kind(self, keyword: int) -> bool:
        most = max(_NARROW_FILMS, _NARROW_SHARE * len(self._catalogue))
        return self._catalogue.keywords.sizes[keyword] <= most and is_kind(self._store, keyword)

    def _read_traits(self, film: int) -> _Traits:
        return _Traits(*(frozenset(getattr(self._catalogue, each).of_film(film).tolist()) for each in _Traits._fields))


def _cosine(one: frozenset[int], other: frozenset[int], weights: np.ndarray) -> float:
    if one.isdisjoint(other):
        return 0
    both, first, second = (sum(weights[column] ** 2 for column in each) for each in (one & other, one, other))
    return both / np.sqrt(first * second)


def _names(facet: Facet, columns: frozenset[int], film: int) -> str:
    """The first-listed leads."""
    ordered = sorted(columns, key=lambda column: (column != facet.first[film], column))
    return listing([facet.names[column] for column in ordered[:_NAMED]])
