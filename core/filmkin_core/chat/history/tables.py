"""A person's records as two tables, so that a question about ten thousand films is a few array operations."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import cached_property

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.records import Record, changed_films
from filmkin_core.text.words import fold

_DAY = "datetime64[D]"  # NaT where unknown, which is neither before nor after any day
_SHARED = [
    ("film", np.int32),  # a row of the catalogue
    ("seen", bool),
    ("liked", bool),
    ("watchlist", bool),
    ("hidden", bool),
    ("rated_on", _DAY),
    ("listed_on", _DAY),
    ("times", np.int32),  # that the film is in the diary
    ("stars", np.float32),  # a viewing's own, or else the film's, or NaN
    ("day", _DAY),  # of the viewing; of a film, when it was last watched or rated
]
_FILM = np.dtype(_SHARED)
_VIEWING = np.dtype([*_SHARED, ("rewatch", bool), ("reviewed", bool), ("tagged", bool), ("entry", object)])


class RecordTables:
    """`films` has a row for each record and `viewings` one for each entry. Both are in order of day, latest first."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._records: dict[int, Record] = {}
        self._folded: dict[str, str] = {}
        self._folded_titles: dict[int, str] = {}
        self.films, self.viewings = np.empty(0, _FILM), np.empty(0, _VIEWING)

    def update(self, records: Mapping[int, Record]) -> None:
        """Reads only the records that have changed."""
        if not (changed := changed_films(self._records, records)):
            return
        rows = self._catalogue.rows(changed)
        kept = [
            (row, records[film])
            for film, row in zip(changed, rows.tolist(), strict=True)
            if row >= 0 and film in records
        ]
        films = np.array([_film(row, record) for row, record in kept], _FILM)
        viewings = np.array([viewing for row, record in kept for viewing in _viewings(row, record)], _VIEWING)
        self.films, self.viewings = _replaced(self.films, rows, films), _replaced(self.viewings, rows, viewings)
        self._records = dict(records)
        for derived in ("tags", "reviews", "_titles"):
            vars(self).pop(derived, None)

    @property
    def first_year(self) -> int:
        """Of the earliest dated viewing, or else this one."""
        days = self.viewings["day"]
        first = days[~np.isnat(days)].min(initial=np.datetime64("today"))
        return date.fromisoformat(str(first)).year

    @cached_property
    def tags(self) -> dict[str, list[int]]:
        """The places in `viewings` of each tag, in lower case."""
        places: dict[str, list[int]] = {}
        tagged = np.flatnonzero(self.viewings["tagged"])
        for place, entry in zip(tagged.tolist(), self.viewings["entry"][tagged], strict=True):
            for tag in entry.tags:
                places.setdefault(tag.casefold(), []).append(place)
        return places

    @cached_property
    def reviews(self) -> dict[int, str]:
        """By place in `viewings`, each review folded, and with a space at either end."""
        reviewed = np.flatnonzero(self.viewings["reviewed"])
        texts = [entry.text for entry in self.viewings["entry"][reviewed]]
        self._folded = {text: self._folded.get(text) or f" {fold(text)} " for text in texts}
        return dict(zip(reviewed.tolist(), map(self._folded.__getitem__, texts), strict=True))

    def titled(self, phrase: str) -> list[int]:
        """The seen films that have these words in their title, latest first."""
        wanted = f" {fold(phrase)} "
        return [film for film, title in self._titles.items() if wanted in title] if wanted.strip() else []

    @cached_property
    def _titles(self) -> dict[int, str]:
        known, titles = self._folded_titles, self._catalogue.titles
        seen = self.films["film"][self.films["seen"]].tolist()
        self._folded_titles = {film: known.get(film) or f" {fold(titles[film])} " for film in seen}
        return self._folded_titles


def _marks(row: int, record: Record) -> tuple:
    flags = record.seen, record.liked, record.watchlist, record.hidden
    return row, *flags, record.rated_on, record.listed_on, len(record.entries)


def _film(row: int, record: Record) -> tuple:
    return *_marks(row, record), record.rating, record.last_day


def _viewings(row: int, record: Record) -> Iterator[tuple]:
    for place, entry in reversed(list(enumerate(record.entries))):
        flags = entry.rewatch or place > 0, bool(entry.text), bool(entry.tags)
        yield *_marks(row, record), entry.rating or record.rating, entry.date, *flags, entry


def _replaced(table: np.ndarray, rows: np.ndarray, new: np.ndarray) -> np.ndarray:
    """With `new` in place of all that it held about some films. The undated come last."""
    joined = np.concatenate([table, new])
    kept = np.flatnonzero(np.append(~np.isin(table["film"], rows), np.ones(len(new), bool)))
    keys = (joined[name][kept].astype(np.int64) for name in ("film", "rated_on", "day"))  # NaT is the least number
    return joined.take(kept[np.lexsort([~key for key in keys])])
