"""The state of the library: whether a model still fits it, how recent it is, and whom it credits."""

import secrets

from filmkin_core.store.database import Database
from filmkin_core.text.attribution import attributions
from filmkin_core.text.phrases import date_of, today


def edition(db: Database) -> str:
    return db.value("SELECT edition FROM library")


def renew_edition(db: Database) -> None:
    """Outdates every model. Called in the transaction that brings in a data set, or takes films or people away."""
    with db.write() as connection:
        connection.execute("UPDATE library SET edition = ?", [secrets.token_hex(8)])


def publications(db: Database, apart_from: int | None = None) -> dict[int, int]:
    """How often each account has changed its reviews."""
    return dict(db.rows("SELECT person, published FROM accounts WHERE published AND person IS NOT ?", [apart_from]))


def starter_is_due(db: Database) -> bool:
    return db.value(
        "SELECT wants_starter AND NOT EXISTS (SELECT 1 FROM sources WHERE kind = 'starter' AND done) FROM library"
    )


def has_data_set(db: Database) -> bool:
    """Whether the library is more than the starter and people's histories."""
    return db.value("SELECT EXISTS (SELECT 1 FROM sources WHERE kind = 'data' AND done)")


def note_fetch(db: Database, name: str) -> None:
    db.insert("fetches", [{"name": name, "date": today()}], on_conflict="REPLACE")


def fetch_dates(db: Database) -> dict[str, str]:
    """When each public data set was last fetched."""
    return dict(db.rows("SELECT name, date FROM fetches"))


def rows_brought(db: Database, label: str) -> int:
    """The films, reviews and ratings from the imports of the public data set with this label."""
    return db.value(
        "SELECT coalesce(sum(reviews + (SELECT count(*) FROM film_rows WHERE source = sources.id)), 0)"
        " FROM sources WHERE kind = 'data' AND done AND instr(label, ?)",
        [label],
    )


def films_by_year(db: Database) -> dict[int | None, int]:
    """How many the data sets and the starter have brought."""
    rows = db.rows(
        "SELECT year, count(*) FROM film_rows"
        " WHERE source IN (SELECT id FROM sources WHERE done AND kind IN ('data', 'starter'))"
        " AND (replaced_by IS NULL OR replaced_by NOT IN done_sources) GROUP BY year"
    )
    return dict(rows)


def newest_review(db: Database) -> str | None:
    """The date of the newest written one that a data set has brought."""
    real = "SELECT id FROM sources WHERE kind = 'data'"
    return date_of(db.value(f"SELECT max(day) FROM reviews WHERE text != '' AND source IN ({real})"))


def library_credits(db: Database) -> list[str]:
    """For each public data set that has come in."""
    labels = db.value("SELECT group_concat(label) FROM sources WHERE kind = 'data' AND done")
    return [each.credit for each in attributions(labels or "")]


def film_credits(db: Database, film: int) -> list[str]:
    """For each that has given the film facts or an id, as all do that review it. One source may hold several sets."""
    labels = db.value(
        "SELECT group_concat(label) FROM sources WHERE kind = 'data' AND done"
        " AND id IN (SELECT source FROM film_rows WHERE id = ?1 UNION SELECT source FROM film_id_rows WHERE film = ?1)",
        [film],
    )
    schemes = {scheme for (scheme,) in db.rows("SELECT scheme FROM film_ids WHERE film = ?", [film])}
    return [each.credit for each in attributions(labels or "") if each.scheme in schemes]
