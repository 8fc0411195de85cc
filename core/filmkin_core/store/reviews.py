"""Reading what other people wrote: imported reviews, and those that accounts have published."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from filmkin_core.store.database import Database
from filmkin_core.text.attribution import REVIEW_SITES

ENTRY_DAY = "CAST(julianday(date) - julianday('1970-01-01') AS INTEGER)"
ENTRY_ORDER = "person, date, id"  # not by id alone, which a private change to the record renews


class Byline(NamedTuple):
    """A review without its text, which is slower to read."""

    key: int  # an imported review's id, or an entry's id negated
    person: int
    rating: float | None
    day: int | None
    sample: bool


class RatedText(NamedTuple):
    text: str
    rating: float | None
    sample: bool


@dataclass(frozen=True)
class Person:
    name: str
    sample: bool  # a model-written voice of the starter library
    site: str = ""  # where a public data set's reviewer wrote


def sample_source(db: Database) -> tuple[int, bool]:
    """The starter's source (0 without one), and whether real reviews or ratings have outdone its samples."""
    [(starter, outdone)] = db.rows(
        "SELECT coalesce(max(id * (kind = 'starter')), 0), coalesce(max(kind = 'data' AND reviews), 0)"
        " FROM sources WHERE done"
    )
    return starter, bool(outdone)


def review_count(db: Database) -> tuple[int, bool]:
    """How many reviews and ratings the library rests on, and whether those are the starter's samples."""
    samples, outdone = sample_source(db)
    if samples and not outdone:
        return db.value("SELECT reviews FROM sources WHERE id = ?", [samples]), True
    imported = db.value("SELECT total(reviews) FROM sources WHERE done AND id != ?", [samples])
    return int(imported) + db.value("SELECT count(*) FROM published_entries"), False


def _unreadable_source(db: Database, film: int) -> int:
    """Outdone samples stay readable only on films that have no imported review."""
    samples, outdone = sample_source(db)
    real = "SELECT 1 FROM reviews WHERE film = ? AND text != '' AND source != ? LIMIT 1"
    return samples if outdone and db.rows(real, [film, samples]) else 0


def bylines(db: Database, film: int) -> list[Byline]:
    imported = db.rows(
        "SELECT id, person, rating, day, source = ? FROM reviews WHERE film = ? AND text != '' AND source != ?",
        [sample_source(db)[0], film, _unreadable_source(db, film)],
    )
    sql = f"SELECT -id, person, rating, {ENTRY_DAY}, 0 FROM published_entries WHERE film = ? ORDER BY {ENTRY_ORDER}"
    return list(map(Byline._make, imported + db.rows(sql, [film])))


def texts(db: Database, keys: Collection[int]) -> dict[int, tuple[str, bool]]:
    """Each review's text, and whether it is marked as a spoiler."""
    rows = db.rows(
        "SELECT id, text, 0 FROM review_rows WHERE id IN (SELECT value FROM json_each(?1)) UNION ALL"
        " SELECT -id, text, spoiler FROM published_entries WHERE id IN (SELECT -value FROM json_each(?1))",
        [json.dumps(list(keys))],
    )
    return {key: (text, bool(spoiler)) for key, text, spoiler in rows}


def favourable(db: Database, film: int, words: Sequence[str], stars: float, read: int, limit: int) -> list[RatedText]:
    """Reviews that hold any of these letters-and-digits words, among a film's first imported ones of so many stars."""
    rows = db.rows(
        "SELECT text, rating, source = ? FROM"
        " (SELECT * FROM reviews WHERE film = ? AND text != '' AND source != ? AND coalesce(rating >= ?, 1) LIMIT ?)"
        f" WHERE {' OR '.join('text LIKE ?' for _ in words)} LIMIT ?",
        [sample_source(db)[0], film, _unreadable_source(db, film), stars, read, *(f"%{w}%" for w in words), limit],
    )
    return list(map(RatedText._make, rows))


def people(db: Database, ids: Collection[int]) -> dict[int, Person]:
    rows = db.rows(
        "SELECT people.id, name, kind = 'starter', origin FROM people JOIN sources ON sources.id = source"
        " WHERE people.id IN (SELECT value FROM json_each(?))",
        [json.dumps(list(ids))],
    )
    return {person: Person(name, bool(sample), REVIEW_SITES.get(origin, "")) for person, name, sample, origin in rows}
