"""What two films have in common that a film lover would accept as a likeness."""

from collections.abc import Iterator
from typing import NamedTuple

from filmkin_core.catalogue import Facet
from filmkin_core.prediction.features import FeatureStore, FilmFeatures
from filmkin_core.ranking.variety import series_name
from filmkin_core.recommender.reasons.themes import distinct_names, is_kind, is_theme
from filmkin_core.text.phrases import format_list

_SERIES_CREDITS = 2  # that two films share, if one's title only starts with the other's
# Cosines of two films' genres, and of their keywords.
_GENRES_FOR_PEOPLE, _GENRES_FOR_THEMES = 0.25, 0.5
_KEYWORDS_FOR_THEMES = 0.3
_NARROW_SHARE, _NARROW_FILMS = 0.003, 12  # a keyword is narrow if no more of the library than either has it
_NAMED = 2  # people or keywords


class LinkKind(NamedTuple):
    strength: float  # how convincing it is
    wording: str
    reminder: str = ""  # for when a list has named the seen film already


_SERIES = LinkKind(8, "you {verb} {film}, from the same series", "more of a series that you know")
_DIRECTOR = LinkKind(4, "you {verb} {film}, also by {shared}", "more from {shared}")
_DIRECTOR_ELSEWHERE = _DIRECTOR._replace(strength=1)  # in quite another genre
_WRITER = LinkKind(2, "you {verb} {film}, also written by {shared}", "more from {shared}")
_LEAD = LinkKind(2, "you {verb} {film}, also starring {shared}", "more with {shared}")
_THEMES = LinkKind(2, "you {verb} {film} (in common: {shared})")
_THEME = _THEMES._replace(strength=1)


class Link(NamedTuple):
    kind: LinkKind
    shared: str


class Linker:
    """Between the films of a list and the seen ones."""

    def __init__(self, store: FeatureStore, films: FilmFeatures, seen: FilmFeatures) -> None:
        self._store, self._catalogue = store, store.catalogue
        self._rows, self._seen_rows = films.rows, seen.rows
        self._genres = films.genres @ seen.genres.T
        self._share_people = films.people.inner(seen.people) > 0
        keywords = films.keywords.inner(seen.keywords)
        self._share_themes = (keywords >= _KEYWORDS_FOR_THEMES) & (self._genres >= _GENRES_FOR_THEMES)

    def links(self, place: int, seen_place: int) -> Iterator[Link]:
        """Every way in which one of the films is like one of the seen."""
        film, seen = int(self._rows[place]), int(self._seen_rows[seen_place])
        if self._share_people[place, seen_place]:
            yield from self._by_people(film, seen, self._genres[place, seen_place] >= _GENRES_FOR_PEOPLE)
        if self._share_themes[place, seen_place] and (themes := self._telling_themes(film, seen)):
            yield Link(_THEMES if len(themes) > 1 else _THEME, ", ".join(themes).lower())

    def _by_people(self, film: int, seen: int, near_in_genre: bool) -> Iterator[Link]:
        directors, writers, cast = self._catalogue.directors, self._catalogue.writers, self._catalogue.cast
        if self._are_one_series(film, seen):
            yield Link(_SERIES, series_name(self._catalogue.titles[seen]))
        if shared := _main_directors(directors, film, seen):
            yield Link(_DIRECTOR if near_in_genre else _DIRECTOR_ELSEWHERE, _names(directors, shared, film))
        elif near_in_genre:
            # Of several writers, the later ones may only have polished the script or created a character.
            if shared := _shared(writers, film, seen) & {writers.first[film], writers.first[seen]}:
                yield Link(_WRITER, _names(writers, shared, film))
            if (lead := cast.first[film]) >= 0 and lead == cast.first[seen]:
                yield Link(_LEAD, cast.names[lead])

    def _are_one_series(self, film: int, seen: int) -> bool:
        """A remake has the same title or only the writer, and is no sequel."""
        catalogue, titles = self._catalogue, self._catalogue.titles
        shorter, longer = sorted((series_name(titles[film]), series_name(titles[seen])), key=len)
        if titles[film] == titles[seen] or not f"{longer} ".startswith(f"{shorter} "):
            return False
        makers = len(_shared(catalogue.directors, film, seen)) + len(_shared(catalogue.cast, film, seen))
        credits = makers + len(_shared(catalogue.writers, film, seen))
        return makers > 0 and (longer == shorter or credits >= _SERIES_CREDITS)

    def _telling_themes(self, film: int, seen: int) -> list[str]:
        """The rarest shared keywords, if there are several or else a narrow one."""
        keywords = self._catalogue.keywords
        shared = [column for column in _shared(keywords, film, seen) if is_theme(self._store, column)]
        shared.sort(key=lambda column: (keywords.sizes[column], column))
        themes = distinct_names([keywords.names[column] for column in shared])[:_NAMED]
        return themes if len(themes) > 1 or (shared and self._is_narrow_kind(shared[0])) else []

    def _is_narrow_kind(self, keyword: int) -> bool:
        most = max(_NARROW_FILMS, _NARROW_SHARE * len(self._catalogue))
        return self._catalogue.keywords.sizes[keyword] <= most and is_kind(self._store, keyword)


def _shared(facet: Facet, film: int, seen: int) -> set[int]:
    return set(facet.of_film(film).tolist()) & set(facet.of_film(seen).tolist())


def _main_directors(directors: Facet, film: int, seen: int) -> set[int]:
    """Those of both films, unless they are guests: listed late, among many."""
    shared = _shared(directors, film, seen)
    are_half = 2 * len(shared) >= max(len(directors.of_film(film)), len(directors.of_film(seen)))
    return shared if are_half or directors.first[film] == directors.first[seen] else set()


def _names(facet: Facet, columns: set[int], film: int) -> str:
    """The first-listed leads."""
    ordered = sorted(columns, key=lambda column: (column != facet.first[film], column))
    return format_list([facet.names[column] for column in ordered[:_NAMED]])
