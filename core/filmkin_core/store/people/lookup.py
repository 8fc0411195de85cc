"""Reviewers and accounts. A name is one person only within its origin, so several may share it."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from filmkin_core.store.database import AMONG, Database
from filmkin_core.text.attribution import REVIEW_SITES

RATER = "rater"


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    origin: str  # empty for an account; for plain tables, a random word and their folder
    sample: bool  # a model-written voice of the starter library

    @property
    def is_account(self) -> bool:
        return not self.origin

    @property
    def is_from_plain_tables(self) -> bool:
        return " " in self.origin

    @property
    def site(self) -> str:
        """Where a public data set's reviewer wrote."""
        return REVIEW_SITES.get(self.origin, "")

    @property
    def shown_name(self) -> str:
        """A number alone would read as a count, or as a place in a list."""
        return f"{RATER} {self.name}" if self.name.isdecimal() and not self.is_account else self.name

    @property
    def label(self) -> str:
        return f"{self.name} (sample)" if self.sample else self.shown_name


def people(db: Database, ids: Collection[int]) -> dict[int, Person]:
    return {person.id: person for person in _people(db, f"people.id {AMONG}", json.dumps(list(ids)))}


def people_called(db: Database, name: str) -> list[Person]:
    """Whatever the case of its letters from A to Z."""
    return _people(db, "name = ? COLLATE NOCASE", name)


def _people(db: Database, condition: str, value: str) -> list[Person]:
    rows = db.rows(
        "SELECT people.id, name, origin, kind = 'starter' FROM people CROSS JOIN sources ON sources.id = source"
        f" WHERE done AND {condition} ORDER BY people.id",
        [value],
    )
    return [Person(person, name, origin, bool(sample)) for person, name, origin, sample in rows]
