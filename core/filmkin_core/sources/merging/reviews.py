"""Merging a data set's reviews and ratings into the library, so that nobody and nothing is doubled."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from filmkin_core.errors import FilmkinError
from filmkin_core.library import NO_DAY
from filmkin_core.sources.datasets import Batch, Reviews, find
from filmkin_core.sources.matching.matcher import Matcher
from filmkin_core.sources.parsing.values import shown
from filmkin_core.sources.report import Tally
from filmkin_core.store.staging import Staging

_CHUNK = 20_000


class _Rows(NamedTuple):
    id: np.ndarray  # the store's, for rows that it has
    person: np.ndarray  # a place in the data set's names, or -1
    film: np.ndarray
    rating: np.ndarray  # hundredths of a star, or 0
    day: np.ndarray
    text: np.ndarray
    digest: np.ndarray  # of the text, or 0

    def only(self, which: np.ndarray) -> "_Rows":
        return _Rows(*(column[which] for column in self))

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


def _joined(parts: list[tuple]) -> _Rows:
    return _Rows(*(parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))))


def _digests(text: np.ndarray) -> np.ndarray:
    return np.fromiter(map(hash, text), np.int64, len(text))  # the empty text's is 0


def bring_reviews(batch: Batch, own: dict[str, int], matcher: Matcher, staging: Staging, tally: Tally) -> None:
    """Empties the batch's reviews into the staging."""
    if not batch.reviews:
        return
    folder = str(batch.reviews[0].table.file.path.parent)
    names: dict[str, int] = {}
    new = _joined([_placed(reviews, names, batch, own, matcher) for reviews in batch.reviews])
    batch.reviews.clear()
    new = _without_repeats(new, tally)
    if not len(new.film):
        return
    origin, old = _origin(batch, folder, names, new, staging, tally)
    place = _earlier(new, old)
    # Sets that share their reviewers only fill each other's gaps.
    updated = _edits(new, old, place, corrects=not batch.origin)
    added, replaced = new.only(place < 0) if len(old.film) else new, updated.id
    unchanged = len(new.film) - len(added.film) - len(replaced)
    del old, new
    listed = list(names)
    writers = np.union1d(np.flatnonzero(np.bincount(added.person)), updated.person)
    people = np.zeros(len(names), np.int64)
    people[writers] = staging.add_people(origin, [listed[each] for each in writers])
    staging.replace_reviews(replaced.tolist())
    for rows in (updated, added):
        staging.add_reviews(_tuples(rows, people), len(rows.film))
    tally.counts.update(
        {"reviews added": len(added.film), "reviews updated": len(replaced), "reviews unchanged": unchanged}
    )


def _without_repeats(rows: _Rows, tally: Tally) -> _Rows:
    """Of rows that are one review, the last rated one stays."""
    identities = rows.identities()
    ordered = np.sort(identities)
    repeated = np.flatnonzero(find(identities, ordered[1:][ordered[1:] == ordered[:-1]]) >= 0)
    if not len(repeated):
        return rows
    best_first = repeated[np.argsort(rows.rating[repeated] > 0, kind="stable")[::-1]]
    kept = np.ones(len(identities), bool)
    kept[repeated] = False
    kept[best_first[np.unique(identities[best_first], return_index=True)[1]]] = True
    tally.notes.append(f"Rows that repeat another's review or rating count once: {len(kept) - kept.sum():,}.")
    return rows.only(kept)


def _edits(new: _Rows, old: _Rows, place: np.ndarray, corrects: bool) -> _Rows:
    """The stored rows that change, as they will be. A blank replaces nothing."""
    again = np.flatnonzero(place >= 0)

    def replaces(name: str, blank: int) -> np.ndarray:
        after, before = getattr(new, name)[again], getattr(old, name)[place[again]]
        return (after != before) & (after != blank) & (corrects | (before == blank))

    masks = {"rating": replaces("rating", 0), "day": replaces("day", NO_DAY), "text": replaces("digest", 0)}
    changed = masks["rating"] | masks["day"] | masks["text"]
    after, before = new.only(again[changed]), old.only(place[again[changed]])
    for name, mask in masks.items():
        getattr(before, name)[mask[changed]] = getattr(after, name)[mask[changed]]
    return before


def _placed(reviews: Reviews, names: dict[str, int], batch: Batch, own: dict[str, int], matcher: Matcher) -> _Rows:
    """With the library's films, and with names numbered across the data set."""

    def film(id: str) -> int:
        places = [own[id]] if id in own else matcher.by_id.get(("imdb", id))
        if not places and not (own and id.isdecimal()):  # each set numbers its own films
            schemes = ("plain", "starter", "movielens", "rotten-tomatoes") if batch.leads else (batch.scheme,)
            places = next(filter(None, (matcher.by_id.get((scheme, id)) for scheme in schemes)), None)
        if places and len(places) > 1:
            raise FilmkinError(
                f"The id {shown(id)} in {reviews.table.file.name} names several films of the library;"
                " import the file together with its movies file."
            )
        return matcher.films[places[0]].id if places else 0

    films = np.array(list(map(film, reviews.films)), np.int32)[reviews.film]
    if len(films) and not films.any():
        raise FilmkinError(
            f"The library has none of the films in {reviews.table.file.name}; import it together with its movies file."
        )
    for row in np.flatnonzero(films == 0):
        reviews.table.leave_out(int(reviews.line[row]), f"no film has the id {shown(reviews.films[reviews.film[row]])}")
    people = np.array([names.setdefault(name, len(names)) for name in reviews.people], np.int32)[reviews.person]
    rows = _Rows(reviews.line, people, films, reviews.rating, reviews.day, reviews.text, _digests(reviews.text))
    return rows if films.all() else rows.only(films != 0)


def _origin(
    batch: Batch, folder: str, names: dict[str, int], new: _Rows, staging: Staging, tally: Tally
) -> tuple[str, _Rows]:
    """Whose reviewers these are, with what the library has from them. A data set is known again by its rows."""
    if batch.origin:
        return batch.origin, _stored(batch.origin, names, staging)
    counts, continued = tally.counts, None
    known_films = counts["films added"] <= counts["films updated"] + counts["films unchanged"]
    for origin in staging.origins_of(list(names)):
        old = _stored(origin, names, staging)
        half = min(len(old.film), len(new.film)) / 2
        if origin.partition(" ")[2] == folder:  # the same file, perhaps edited
            same = find(new.keys(), old.keys()) >= 0
            # Strangers who merely share names or numbers would also share a film here and there.
            if known_films and not same.any() and 2 * len(staging.people(origin).keys() & names) >= len(names):
                continued = continued or (origin, old)
        else:
            same = find(*(rows.keys(rows.identities(), rows.rating) for rows in (new, old))) >= 0
        if same.sum() >= half > 0:
            return origin, old
    if continued:
        tally.notes.append("The rows were taken as more from the reviewers of the set that came from the same folder.")
    return continued or (staging.new_origin(folder), new.only(np.empty(0, int)))


def _stored(origin: str, names: dict[str, int], staging: Staging) -> _Rows:
    place = {person: names.get(name, -1) for name, person in staging.people(origin).items()}
    types = (np.int32, np.int32, np.int32, np.int16, np.int32, object)
    parts: list[tuple] = [tuple(np.empty(0, each) for each in (*types, np.int64))]
    for rows in staging.reviews_from(origin):
        columns: list = list(zip(*rows, strict=True))
        columns[1] = list(map(place.__getitem__, columns[1]))
        parts.append((*map(np.array, columns, types), _digests(columns[-1])))
    return _joined(parts)


def _earlier(new: _Rows, old: _Rows) -> np.ndarray:
    """The stored row that each new one is, or is an edit of, or -1."""
    place = find(new.identities(), old.identities()) if len(old.film) else np.full(len(new.film), -1, np.int32)
    unclaimed = np.ones(len(old.film), bool)
    unclaimed[place[place >= 0]] = False
    if unclaimed.any():
        free, rest = np.flatnonzero(unclaimed), np.flatnonzero(place < 0)
        found = find(new.only(rest).keys(new.day[rest]), old.only(free).keys(old.day[free]))
        found, firsts = np.unique(found, return_index=True)
        place[rest[firsts[found >= 0]]] = free[found[found >= 0]]
    return place


def _tuples(rows: _Rows, people: np.ndarray) -> Iterator[tuple]:
    for start in range(0, len(rows.film), _CHUNK):
        _, person, film, rating, day, text, _ = (column[start : start + _CHUNK] for column in rows)
        yield from zip(*(each.tolist() for each in (people[person], film, rating, day, text)), strict=True)
