"""Reading what other people wrote: imported reviews, and those that accounts have published."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from filmkin_core.store.database import AMONG, Database
from filmkin_core.store.people.lookup import Person

ENTRY_DAY = "CAST(julianday(date) - julianday('1970-01-01') AS INTEGER)"
ENTRY_ORDER = "person, date, film, id"  # not by id alone, which a private change to the record renews


class Byline(NamedTuple):
    """A review without its text, which is slower to read."""

    key: int  # an imported review's id, or an entry's id negated
    person: int
    rating: float | None
    day: int | None
    sample: bool
    film: int


class RatedText(NamedTuple):
    text: str
    rating: float | None
    sample: bool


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
        "SELECT id, person, rating, day, source = ?, film FROM reviews WHERE film = ? AND text != '' AND source != ?",
        [sample_source(db)[0], film, _unreadable_source(db, film)],
    )
    return [*map(Byline._make, imported), *_published(db, "film", film)]


def bylines_of(db: Database, people: Collection[Person]) -> list[Byline]:
    """Each one's oldest first. The index is by film, so imported ones take a pass over it: 7 ms for 100,000 reviews."""
    found = [byline for person in people if person.is_account for byline in _published(db, "person", person.id)]
    if imported := [person.id for person in people if not person.is_account]:
        sql = f"SELECT id, person, rating, day, source = ?, film FROM reviews WHERE person {AMONG} AND text != ''"
        found += map(Byline._make, db.rows(f"{sql} ORDER BY day, id", [sample_source(db)[0], json.dumps(imported)]))
    return found


def _published(db: Database, column: str, value: int) -> list[Byline]:
    sql = f"SELECT -id, person, rating, {ENTRY_DAY}, 0, film FROM published_entries WHERE {column} = ?"
    return list(map(Byline._make, db.rows(f"{sql} ORDER BY {ENTRY_ORDER}", [value])))


def texts(db: Database, keys: Collection[int]) -> dict[int, tuple[str, bool]]:
    """Each review's text, and whether it is marked as a spoiler."""
    rows = db.rows(
        "SELECT id, text, 0 FROM review_rows WHERE id IN (SELECT value FROM json_each(?1)) UNION ALL"
        " SELECT -id, text, spoiler FROM published_entries WHERE id IN (SELECT -value FROM json_each(?1))",
        [json.dumps(list(keys))],
    )
    return {key: (text, bool(spoiler)) for key, text, spoiler in rows}


def favourable(
    db: Database, film: int, words: Sequence[str], stars: float, read: int, limit: int, muted: Collection[int]
) -> list[RatedText]:
    """Reviews that hold any of these letters-and-digits words, among a film's first imported ones of so many stars."""
    among = [film, _unreadable_source(db, film), stars, json.dumps(list(muted)), read]
    rows = db.rows(
        "SELECT text, rating, source = ? FROM (SELECT * FROM reviews WHERE film = ? AND text != '' AND source != ?"
        f" AND coalesce(rating >= ?, 1) AND person NOT {AMONG} LIMIT ?)"
        f" WHERE {' OR '.join('text LIKE ?' for _ in words)} LIMIT ?",
        [sample_source(db)[0], *among, *(f"%{word}%" for word in words), limit],
    )
    return list(map(RatedText._make, rows))
