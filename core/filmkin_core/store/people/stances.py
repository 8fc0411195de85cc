"""Whom an account follows or has muted, which only that account can see. Changes go through `Shelf.change`."""

import json
from collections.abc import Mapping

from filmkin_core.records import Stance
from filmkin_core.store.database import Database

StanceChanges = Mapping[int, Stance | None]  # by person; None is neither


def stances(db: Database, account: int) -> dict[int, Stance]:
    return dict(db.rows("SELECT other, stance FROM stances WHERE person = ? ORDER BY other", [account]))


def save_stances(db: Database, account: int, changes: StanceChanges) -> str | None:
    """Returns the steps, for undoing, if anything changed. Someone who has left the library is passed over."""
    before = stances(db, account) if changes else {}
    steps = [(other, before.get(other), stance) for other, stance in changes.items() if before.get(other) != stance]
    for other, _, stance in steps:
        db.rows("DELETE FROM stances WHERE person = ? AND other = ?", [account, other])
        if stance:
            db.rows("INSERT INTO stances SELECT ?, id, ? FROM people WHERE id = ?", [account, stance, other])
    return json.dumps(steps) if steps else None


def stances_made_by(steps: str | None) -> StanceChanges:
    return {other: after for other, _, after in json.loads(steps or "[]")}


def take_back_stances(db: Database, account: int, steps: str) -> None:
    """Keeps whatever was changed since."""
    now = stances(db, account)
    untouched = {other: before for other, before, after in json.loads(steps) if now.get(other) == after}
    save_stances(db, account, untouched)
