"""Telling whether a model still fits the library."""

import secrets

from filmkin_core.store.database import Database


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
