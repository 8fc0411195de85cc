"""The migration to format 2, in which nothing is shown to other accounts unless it is published."""

import json
import secrets
from collections import defaultdict
from typing import Any

from sqlite_utils import Database

from filmkin_core.store.matches.from_format_1 import upgrade_matches

_TYPED = 1  # the source of what was typed in Filmkin
_NEW_FACTS = ("age_rating", "studios", "awards")
_VIEWS = {
    "films": (
        'SELECT id, title, original_title, year, genres, directors, writers, "cast", keywords, countries, languages,'
        " runtime, votes, average, overview, age_rating, studios, awards"
        " FROM film_rows WHERE source IN done_sources AND (replaced_by IS NULL OR replaced_by NOT IN done_sources)"
    ),
    # The reviews that other accounts can read.
    "published_entries": "SELECT * FROM entries WHERE published AND text != ''",
    # Films that only someone's history or /add describes. See store/films.py for who can see them.
    "personal_films": (
        "SELECT id, source FROM film_rows WHERE source IN (SELECT id FROM sources WHERE kind = 'personal')"
        " AND (replaced_by IS NULL OR replaced_by NOT IN done_sources)"
    ),
    # An id that a history gave to a film that it did not bring is for that history's account alone.
    "film_ids": (
        "SELECT film, scheme, value, source FROM film_id_rows WHERE source IN done_sources"
        " AND (source NOT IN (SELECT id FROM sources WHERE kind = 'personal')"
        " OR EXISTS (SELECT 1 FROM personal_films WHERE id = film AND personal_films.source = film_id_rows.source))"
    ),
}


def upgrade(db: Database) -> None:
    _extend_schema(db)
    _share_reviewed_films(db)
    _publish_typed_reviews(db)
    _recall_replaced_ratings(db)
    upgrade_matches(db)
    db.execute("UPDATE library SET edition = ?", [secrets.token_hex(8)])  # a model has learnt from what is now private


def _extend_schema(db: Database) -> None:
    db.table("entries").add_column("published", bool, not_null_default=0)
    db.table("entries").add_column("rating_change", str)  # JSON
    db.table("marks").add_column("added", bool, not_null_default=0)
    db.table("accounts").add_column("recovery_hash", str)
    for fact in _NEW_FACTS:
        db.table("film_rows").add_column(fact, str, not_null_default="")
    db.table("film_rows").create_index(["source"])
    db.table("fetches").create({"name": str, "date": str}, pk="name")  # when each public data set last came in
    # A guest lets a host pick films with them. Not sqlite-utils' create, which has no ON DELETE.
    db.execute(
        "CREATE TABLE consents (guest INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,"
        " host INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE, PRIMARY KEY (guest, host))"
    )
    _add_lists(db)
    _add_stances(db)
    for name, sql in _VIEWS.items():
        db.create_view(name, sql, replace=True)


def _add_lists(db: Database) -> None:
    db.execute(
        "CREATE TABLE lists (person INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE, key TEXT NOT NULL,"
        " name TEXT NOT NULL, description TEXT NOT NULL, PRIMARY KEY (person, key))"
    )
    db.execute(
        "CREATE TABLE list_items (person INTEGER NOT NULL, film INTEGER NOT NULL, key TEXT NOT NULL,"
        " position NUMERIC NOT NULL, note TEXT NOT NULL, PRIMARY KEY (person, film, key),"
        " FOREIGN KEY (person, film) REFERENCES marks ON DELETE CASCADE)"
    )
    db.table("list_items").create_index(["person", "key", "position", "film"])
    db.execute(
        "CREATE TABLE list_origins (change INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE, format TEXT NOT NULL,"
        " name TEXT NOT NULL, description TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (change, format, name))"
    )
    db.table("changes").add_column("lists", str)  # JSON: [[key, heading before, heading after], ...]


def _add_stances(db: Database) -> None:
    db.execute(
        "CREATE TABLE stances (person INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,"
        " other INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,"
        " stance TEXT NOT NULL CHECK (stance IN ('followed', 'muted')), PRIMARY KEY (person, other))"
    )
    db.table("changes").add_column("stances", str)  # JSON: [[other, stance before, stance after], ...]


def _share_reviewed_films(db: Database) -> None:
    """In format 1 a data set's reviews could be of a film that only a history described. Such a film is shared."""
    if db.view("personal_films").count:
        db.execute(
            "UPDATE film_rows SET source = ? WHERE (id, source) IN (SELECT id, source FROM personal_films)"
            " AND id IN (SELECT film FROM review_rows)",
            [_TYPED],
        )


def _publish_typed_reviews(db: Database) -> None:
    """Every review was public. Those typed in Filmkin stay so, in the stored records and in all copies of them."""
    records = _FormatOneRecords(db)
    for row in list(db.table("entries").rows_where("text != ''")):
        if records.is_typed(row["person"], row["film"], row):
            db.table("entries").update(row["id"], {"published": True})
    db.execute("UPDATE marks SET added = 1 WHERE film IN (SELECT id FROM personal_films)")
    for row in list(db.table("changes").rows):
        steps = [
            [film, *(records.upgraded(row["person"], film, each) for each in step)]
            for film, *step in json.loads(row["records"])
        ]
        db.table("changes").update(row["id"], {"records": json.dumps(steps)})
    for row in list(db.query("SELECT doubts.*, person FROM doubts JOIN changes ON changes.id = change")):
        upgraded = [records.upgraded(row["person"], row["film"], each) for each in json.loads(row["records"])]
        db.table("doubts").update(row["id"], {"records": json.dumps(upgraded)})
    for row in list(db.table("drafts").rows):
        entry, replaces = json.loads(row["entry"]), row["replaces"] and json.loads(row["replaces"])
        published = {"published": not replaces or records.is_typed(row["person"], row["film"], replaces)}
        db.table("drafts").update(
            (row["person"], row["film"]),
            {"entry": json.dumps(entry | published), "replaces": replaces and json.dumps(replaces | published)},
        )


def _recall_replaced_ratings(db: Database) -> None:
    """Tells each typed review the rating that it replaced, as far back as the changes that can be undone."""
    for row in list(db.table("changes").rows_where("source = ?", [_TYPED], order_by="id")):
        for film, before, after, *_ in json.loads(row["records"]):
            change = [[record["rating"], record["rated_on"]] for record in (before, after)]
            if len(after["entries"]) > len(before["entries"]) and change[0] != change[1]:
                db.execute(
                    "UPDATE entries SET rating_change = ? WHERE id = (SELECT min(id) FROM entries"
                    " WHERE person = ? AND film = ? AND rating = ? AND date = ? AND rating_change IS NULL)",
                    [json.dumps(change), row["person"], film, after["rating"], after["rated_on"]],
                )


class _FormatOneRecords:
    """Tells typed reviews from imported ones.

    An entry's source is not enough, since editing its stars or undoing its deletion made it count as typed. So a
    review counts as imported if an import brought that film a review with its text or of its date.
    """

    def __init__(self, db: Database) -> None:
        self._personal_films = {row["id"] for row in db.view("personal_films").rows}
        self._imported: dict[tuple[int, int], list[dict[str, Any]]] = defaultdict(list)
        for row in db.table("entries").rows_where("text != '' AND source != ?", [_TYPED]):
            self._imported[row["person"], row["film"]].append(row)
        for row in db.table("changes").rows_where("source != ?", [_TYPED]):
            for film, before, after, *offered in json.loads(row["records"]):
                new = [entry for entry in after["entries"] if entry not in before["entries"]]
                brought = offered[0]["entries"] if offered else new
                self._imported[row["person"], film] += [entry for entry in brought if entry["text"]]

    def is_typed(self, person: int, film: int, entry: dict[str, Any]) -> bool:
        imported = self._imported.get((person, film), [])
        return bool(entry["text"]) and not any(
            entry["text"] == each["text"] or entry["date"] == each["date"] for each in imported
        )

    def upgraded(self, person: int, film: int, record: dict[str, Any]) -> dict[str, Any]:
        entries = [entry | {"published": self.is_typed(person, film, entry)} for entry in record["entries"]]
        return record | {"entries": entries, "added": film in self._personal_films and any(record.values())}
