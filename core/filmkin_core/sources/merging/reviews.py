"""Merging a data set's reviews and ratings into the library, so that nobody and nothing is doubled."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from filmkin_core.errors import FilmkinError
from filmkin_core.library import NO_DAY
from filmkin_core.sources.imported import ImportedDataSet, ReviewColumns
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.merging.joins import positions_in
from filmkin_core.sources.parsing.values import shown
from filmkin_core.sources.report import ReportBuilder
from filmkin_core.store.staging import Staging
from filmkin_core.text.stars import VERDICTS

_CHUNK = 20_000
_VERDICTS = [round(1000 * stars) for stars in VERDICTS.values()]


class _ReviewRows(NamedTuple):
    id: np.ndarray  # the store's, for rows that it has
    person: np.ndarray  # an index into the data set's names, or -1
    film: np.ndarray
    rating: np.ndarray  # thousandths of a star, or 0
    day: np.ndarray
    text: np.ndarray
    digest: np.ndarray  # of the text, or 0

    def only(self, which: np.ndarray | slice) -> "_ReviewRows":
        return _ReviewRows(*(column[which] for column in self))

    def keys(self, *columns: np.ndarray) -> np.ndarray:
        """A 64-bit hash of the person, the film and these columns."""
        key = self.person.astype(np.int64) << 32 | self.film
        for column in columns:
            key *= 0x5851F42D4C957F2D
            key ^= key >> 29 & (2**35 - 1)
            key += column
        return key

    def identities(self) -> np.ndarray:
        """A review is told by its text, and a bare rating by its day."""
        return self.keys(np.where(self.digest, self.digest, self.day))


def _joined(parts: list[tuple]) -> _ReviewRows:
    return _ReviewRows(*(parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))))


def _digests(text: np.ndarray) -> np.ndarray:
    return np.fromiter(map(hash, text), np.int64, len(text))  # the empty text's is 0


def merge_reviews(
    data_set: ImportedDataSet, by_own_id: dict[str, int], index: FilmIndex, staging: Staging, report: ReportBuilder
) -> None:
    """Empties the data set's reviews into the staging."""
    if not data_set.reviews:
        return
    folder = str(data_set.reviews[0].table.file.path.parent)
    names: dict[str, int] = {}
    new = _joined([_with_library_films(reviews, names, data_set, by_own_id, index) for reviews in data_set.reviews])
    data_set.reviews.clear()
    new = _without_repeats(new, report)
    if not len(new.film):
        return
    origin, old = _origin(data_set, folder, names, new, staging, report)
    position = _earlier(new, old)
    # Sets that share their reviewers only fill each other's gaps.
    updated = _edits(new, old, position, corrects=not data_set.origin)
    added, replaced = new.only(position < 0) if len(old.film) else new, updated.id
    unchanged = len(new.film) - len(added.film) - len(replaced)
    del old, new
    listed = list(names)
    writers = np.union1d(np.flatnonzero(np.bincount(added.person)), updated.person)
    people = np.zeros(len(names), np.int64)
    people[writers] = staging.add_people(origin, [listed[each] for each in writers])
    staging.replace_reviews(replaced.tolist())
    for rows in (updated, added):
        staging.add_reviews(_tuples(rows, people), len(rows.film))
    report.counts.update(
        {"reviews added": len(added.film), "reviews updated": len(replaced), "reviews unchanged": unchanged}
    )


def _without_repeats(rows: _ReviewRows, report: ReportBuilder) -> _ReviewRows:
    """Of rows that are one review, the last scored one stays, or else the last with a verdict."""
    identities = rows.identities()
    ordered = np.sort(identities)
    repeated = np.flatnonzero(positions_in(identities, ordered[1:][ordered[1:] == ordered[:-1]]) >= 0)
    if not len(repeated):
        return rows
    ratings = rows.rating[repeated]
    best_first = repeated[np.lexsort((~np.isin(ratings, _VERDICTS), ratings > 0))[::-1]]
    kept = np.ones(len(identities), bool)
    kept[repeated] = False
    kept[best_first[np.unique(identities[best_first], return_index=True)[1]]] = True
    report.notes.append(f"Rows that repeat another's review or rating count once: {len(kept) - kept.sum():,}.")
    return rows.only(kept)


def _edits(new: _ReviewRows, old: _ReviewRows, position: np.ndarray, corrects: bool) -> _ReviewRows:
    """The stored rows that change, as they will be. A blank replaces nothing, and a score replaces a verdict."""
    again = np.flatnonzero(position >= 0)

    def replaces(name: str, blank: int, stand_ins: Sequence[int] = ()) -> np.ndarray:
        after, before = getattr(new, name)[again], getattr(old, name)[position[again]]
        gives_way = (before == blank) | (np.isin(before, stand_ins) & ~np.isin(after, stand_ins))
        return (after != before) & (after != blank) & (corrects | gives_way)

    masks = {"rating": replaces("rating", 0, _VERDICTS), "day": replaces("day", NO_DAY), "text": replaces("digest", 0)}
    changed = masks["rating"] | masks["day"] | masks["text"]
    after, before = new.only(again[changed]), old.only(position[again[changed]])
    for name, mask in masks.items():
        getattr(before, name)[mask[changed]] = getattr(after, name)[mask[changed]]
    return before


def _with_library_films(
    reviews: ReviewColumns,
    names: dict[str, int],
    data_set: ImportedDataSet,
    by_own_id: dict[str, int],
    index: FilmIndex,
) -> _ReviewRows:
    """With the library's films, and with names numbered across the data set."""

    def film(id: str) -> int:
        positions = [by_own_id[id]] if id in by_own_id else index.by_id.get(("imdb", id))
        if not positions and not (by_own_id and id.isdecimal()):  # each set numbers its own films
            schemes = (
                ("plain", "starter", "movielens", "rotten-tomatoes") if data_set.authoritative else (data_set.scheme,)
            )
            positions = next(filter(None, (index.by_id.get((scheme, id)) for scheme in schemes)), None)
        if positions and len(positions) > 1:
            raise FilmkinError(
                f"The id {shown(id)} in {reviews.table.file.name} names several films of the library;"
                " import the file together with its movies file."
            )
        return index.films[positions[0]].id if positions else 0

    films = np.array(list(map(film, reviews.films)), np.int32)[reviews.film]
    if len(films) and not films.any():
        raise FilmkinError(
            f"The library has none of the films in {reviews.table.file.name}; import it together with its movies file."
        )
    for row in np.flatnonzero(films == 0):
        reviews.table.leave_out(int(reviews.line[row]), f"no film has the id {shown(reviews.films[reviews.film[row]])}")
    people = np.array([names.setdefault(name, len(names)) for name in reviews.people], np.int32)[reviews.person]
    rows = _ReviewRows(reviews.line, people, films, reviews.rating, reviews.day, reviews.text, _digests(reviews.text))
    return rows if films.all() else rows.only(films != 0)


def _origin(
    data_set: ImportedDataSet,
    folder: str,
    names: dict[str, int],
    new: _ReviewRows,
    staging: Staging,
    report: ReportBuilder,
) -> tuple[str, _ReviewRows]:
    """Whose reviewers these are, with what the library has from them. A data set is known again by its rows."""
    if data_set.origin:
        return data_set.origin, _stored(data_set.origin, names, staging)
    counts, continued = report.counts, None
    known_films = counts["films added"] <= counts["films updated"] + counts["films unchanged"]
    for origin in staging.origins_of(list(names)):
        old = _stored(origin, names, staging)
        half = min(len(old.film), len(new.film)) / 2
        if origin.partition(" ")[2] == folder:  # the same file, perhaps edited
            same = positions_in(new.keys(), old.keys()) >= 0
            # Strangers who merely share names or numbers would also share a film here and there.
            if known_films and not same.any() and 2 * len(staging.people(origin).keys() & names) >= len(names):
                continued = continued or (origin, old)
        else:
            same = positions_in(*(rows.keys(rows.identities(), rows.rating) for rows in (new, old))) >= 0
        if same.sum() >= half > 0:
            return origin, old
    if continued:
        report.notes.append("The rows were taken as more from the reviewers of the set that came from the same folder.")
    return continued or (staging.new_origin(folder), new.only(np.empty(0, int)))


def _stored(origin: str, names: dict[str, int], staging: Staging) -> _ReviewRows:
    position = {person: names.get(name, -1) for name, person in staging.people(origin).items()}
    types = (np.int32, np.int32, np.int32, np.int16, np.int32, object)
    parts: list[tuple] = [tuple(np.empty(0, each) for each in (*types, np.int64))]
    for rows in staging.reviews_from(origin):
        columns: list = list(zip(*rows, strict=True))
        columns[1] = list(map(position.__getitem__, columns[1]))
        parts.append((*map(np.array, columns, types), _digests(columns[-1])))
    return _joined(parts)


def _earlier(new: _ReviewRows, old: _ReviewRows) -> np.ndarray:
    """The stored row that each new one is, or is an edit of, or -1."""
    position = (
        positions_in(new.identities(), old.identities()) if len(old.film) else np.full(len(new.film), -1, np.int32)
    )
    unclaimed = np.ones(len(old.film), bool)
    unclaimed[position[position >= 0]] = False
    if unclaimed.any():
        free, rest = np.flatnonzero(unclaimed), np.flatnonzero(position < 0)
        found = positions_in(new.only(rest).keys(new.day[rest]), old.only(free).keys(old.day[free]))
        found, firsts = np.unique(found, return_index=True)
        position[rest[firsts[found >= 0]]] = free[found[found >= 0]]
    return position


def _tuples(rows: _ReviewRows, people: np.ndarray) -> Iterator[tuple]:
    for start in range(0, len(rows.film), _CHUNK):
        part = rows.only(slice(start, start + _CHUNK))
        columns = (people[part.person], part.film, part.rating, part.day, part.text)
        yield from zip(*(column.tolist() for column in columns), strict=True)
