"""One account's own rows. Every change to them goes through here, and can be undone."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from filmkin_core.errors import FilmkinError
from filmkin_core.records import MAX_REVIEW, Draft, Entry, ListItem, RatingChange, Record, to_json
from filmkin_core.store.database import AMONG, TYPED, Database
from filmkin_core.store.lists import headings
from filmkin_core.store.matches.steps import take_back
from filmkin_core.store.people.stances import StanceChanges, save_stances, stances_made_by, take_back_stances

_KEPT_CHANGES = 50
_KEPT_PROMPTS = 500
_BLANK = Record()


class Shelf:
    def __init__(self, db: Database, person: int) -> None:
        self.db = db
        self.person = person

    def revision(self) -> int:
        """Grows with every change, in whichever process it is made."""
        revision = self.db.value("SELECT revision FROM accounts WHERE person = ?", [self.person])
        if revision is None:
            raise FilmkinError("This account has been deleted.")
        return revision

    def record(self, film: int) -> Record:
        return self.records([film]).get(film, Record())

    def records(self, films: Collection[int] | None = None) -> dict[int, Record]:
        """The records of these films, or of all."""
        where, parameters = "WHERE person = ?", list[Any]([self.person])
        if films is not None:
            where += f" AND film {AMONG}"
            parameters.append(json.dumps(list(films)))
        entries, lists = defaultdict(list), defaultdict(list)
        with self.db.snapshot():
            for row in self.db.named_rows(f"SELECT * FROM entries {where} ORDER BY id", parameters):
                entries[row["film"]].append(_entry(row))
            for row in self.db.named_rows(f"SELECT * FROM list_items {where}", parameters):
                lists[row["film"]].append(ListItem(row["key"], row["position"], row["note"]))
            marks = self.db.named_rows(f"SELECT * FROM marks {where}", parameters)
        return {row["film"]: _record(row, entries[row["film"]], lists[row["film"]]) for row in marks}

    def change(
        self,
        label: str,
        films: Collection[int],
        edit: Callable[[int, Record], Record],
        source: int = TYPED,
        correction: str | None = None,
        lists: headings.HeadingChanges | None = None,
        stances: StanceChanges | None = None,
    ) -> dict[int, Record]:
        """Applies `edit` to each film's record as one step to undo. Returns the records that changed.

        /matches and /merge pass a `correction`: what else undoing the step must restore. `lists` are made,
        renamed, described or deleted in the same step, and `stances` are taken or dropped.
        """
        with self.db.write():
            self.revision()
            list_steps = headings.save(self.db, self.person, lists or {})
            stance_steps = save_stances(self.db, self.person, stances or {})
            beside = {"correction": correction, "lists": list_steps, "stances": stance_steps}
            changed = self._apply(films, edit, source, always_counts=any(beside.values()))
            if changed or any(beside.values()):
                records = to_json([[film, *step] for film, step in changed.items()])
                row = {"person": self.person, "label": label, "source": source, "records": records}
                self.db.insert("changes", [row | beside])
                self._keep_latest("changes", _KEPT_CHANGES, f"AND source = {TYPED}")
        return {film: after for film, (_, after) in changed.items()}

    def rewrite(self, records: Mapping[int, Record]) -> None:
        """Saves records that have moved along with their undo steps, so it is no step itself."""
        with self.db.write():
            self._apply(records, lambda film, _: records[film], TYPED, always_counts=True)

    def undo(self, source: int | None = None) -> str | None:
        """Takes back the latest change, or the latest from one source. Returns its label."""
        with self.db.write() as connection:
            latest = connection.execute(
                "SELECT id, source, label, records, correction, lists, stances FROM changes"
                " WHERE person = ? AND source = coalesce(?, source) ORDER BY id DESC",
                [self.person, source],
            ).fetchone()
            if latest is None:
                return None
            change, origin, label, records, correction, list_steps, stance_steps = latest
            steps = {film: [Record.from_dict(each) for each in step] for film, *step in json.loads(records)}
            self._apply(steps, lambda film, now: now.reverted(*steps[film]), origin, always_counts=True)
            connection.execute("DELETE FROM changes WHERE id = ?", [change])
            if list_steps:
                headings.take_back(self.db, self.person, list_steps)
            if stance_steps:
                take_back_stances(self.db, self.person, stance_steps)
            if correction:
                take_back(self.db, self.person, correction)
        return label

    def latest_change_id(self) -> int:
        return self.db.value("SELECT max(id) FROM changes WHERE person = ?", [self.person])

    def latest_is_correction(self) -> bool:
        return bool(self.db.value("SELECT correction IS NOT NULL FROM changes WHERE id = ?", [self.latest_change_id()]))

    def latest_change(self) -> tuple[int, list[int]]:
        """The source and the films of what `undo` would take back."""
        sql = "SELECT source, records FROM changes WHERE person = ? ORDER BY id DESC LIMIT 1"
        source, records = next(iter(self.db.rows(sql, [self.person])), (TYPED, "[]"))
        return source, [film for film, *_ in json.loads(records)]

    def latest_lists(self) -> headings.HeadingChanges:
        """The headings that `undo` would change, as they are now."""
        return headings.changed_by(self.db, self.person, self.latest_change_id())

    def lately_written(self, film: int, changes: int) -> list[Entry]:
        """The entries of a film that the latest few changes have made or altered, the latest last."""
        latest = "SELECT id, source, records FROM changes WHERE person = ? ORDER BY id DESC LIMIT ?"
        sql = f"SELECT records FROM ({latest}) WHERE source = {TYPED} AND records LIKE ? ORDER BY id"
        written = []
        for (records,) in self.db.rows(sql, [self.person, changes, f"[[{film},%"]):
            before, after = map(Record.from_dict, json.loads(records)[0][1:3])
            written += [entry for entry in after.entries if entry not in before.entries]
        return written

    def latest_stances(self) -> StanceChanges:
        """Those that `undo` would change, as that step left them."""
        return stances_made_by(self.db.value("SELECT stances FROM changes WHERE id = ?", [self.latest_change_id()]))

    def imported_reviews(self) -> tuple[str, dict[int, list[Entry]]]:
        """The label of the latest import that still has reviews here, and those reviews by film."""
        latest = "SELECT max(source) FROM entries WHERE person = ?1 AND text != '' AND source != ?2"
        rows = self.db.named_rows(
            "SELECT entries.*, label FROM entries JOIN sources ON sources.id = source"
            f" WHERE person = ?1 AND text != '' AND source = ({latest})",
            [self.person, TYPED],
        )
        reviews = defaultdict(list)
        for row in rows:
            reviews[row["film"]].append(_entry(row))
        return rows[0]["label"] if rows else "", reviews

    def typed_entries(self, film: int) -> list[Entry]:
        sql = f"SELECT * FROM entries WHERE person = ? AND film = ? AND source = {TYPED}"
        return list(map(_entry, self.db.named_rows(sql, [self.person, film])))

    def draft(self, film: int) -> Draft | None:
        sql = "SELECT entry, replaces FROM drafts WHERE person = ? AND film = ?"
        for entry, replaces in self.db.rows(sql, [self.person, film]):
            return Draft(film, Entry.from_dict(json.loads(entry)), replaces and Entry.from_dict(json.loads(replaces)))
        return None

    def drafted_films(self) -> list[int]:
        return [film for (film,) in self.db.rows("SELECT film FROM drafts WHERE person = ?", [self.person])]

    def keep_draft(self, draft: Draft) -> None:
        entry, replaces = (each and json.dumps(asdict(each)) for each in (draft.entry, draft.replaces))
        row = {"person": self.person, "film": draft.film, "entry": entry, "replaces": replaces}
        with self.db.write():
            self.revision()
            self._require([draft.film])
            self.db.insert("drafts", [row], on_conflict="REPLACE")

    def drop_draft(self, film: int) -> None:
        with self.db.write() as connection:
            connection.execute("DELETE FROM drafts WHERE person = ? AND film = ?", [self.person, film])

    def prompts(self) -> list[str]:
        """What was typed in the chat, oldest first."""
        return [
            text for (text,) in self.db.rows("SELECT text FROM prompts WHERE person = ? ORDER BY id", [self.person])
        ]

    def keep_prompt(self, text: str) -> None:
        with self.db.write(durable=False):
            self.revision()
            self.db.insert("prompts", [{"person": self.person, "text": text}])
            self._keep_latest("prompts", _KEPT_PROMPTS)

    def forget_prompts(self, texts: Collection[str]) -> None:
        with self.db.write() as connection:
            sql = f"DELETE FROM prompts WHERE person = ? AND text {AMONG}"
            connection.execute(sql, [self.person, json.dumps(list(texts))])

    def theme(self) -> str | None:
        return self.db.value("SELECT theme FROM accounts WHERE person = ?", [self.person])

    def keep_theme(self, theme: str) -> None:
        with self.db.write() as connection:
            connection.execute("UPDATE accounts SET theme = ? WHERE person = ?", [theme, self.person])

    def _apply(
        self, films: Collection[int], edit: Callable[[int, Record], Record], source: int, always_counts: bool
    ) -> dict[int, tuple[Record, Record]]:
        """`always_counts` raises the revision even if no record changes, as the account's matches may have."""
        self.revision()
        records = self.records(films)
        pairs = {film: (before := records.get(film, _BLANK), edit(film, before)) for film in films}
        changed = {film: pair for film, pair in pairs.items() if _differ(*pair)}
        self._write(changed, source)
        published = any(_public(before) != _public(after) for before, after in changed.values())
        self.db.rows(
            "UPDATE accounts SET revision = revision + ?, published = published + ? WHERE person = ?",
            [bool(changed) or always_counts, published, self.person],
        )
        return changed

    def _write(self, changed: Mapping[int, tuple[Record, Record]], source: int) -> None:
        """Replaces the films' rows. An entry that was already there, or comes from another film, keeps its source."""
        sources = {film: self._entry_sources(film, before) for film, (before, _) in changed.items()}
        moved = {
            (entry.date, entry.text): origin
            for film, (_, after) in changed.items()
            for entry, origin in sources[film].items()
            if len(after.entries) < len(sources[film])
        }
        marks, entries, list_items = [], [], []
        for film, (_, after) in changed.items():
            key = {"person": self.person, "film": film}
            if after != _BLANK:
                marks.append(key | _mark_row(after) | {"source": source})
            list_items += [key | vars(item) for item in after.lists]
            for entry in after.entries:
                origin = sources[film].get(entry.content) or moved.get((entry.date, entry.text), source)
                entries.append(key | _entry_row(entry) | {"source": origin})
        self._require([mark["film"] for mark in marks])
        if any(len(entry.text) > MAX_REVIEW for _, after in changed.values() for entry in after.entries):
            raise FilmkinError(f"A review can hold at most {MAX_REVIEW:,} characters.")
        # A mark takes its entries and list items with it.
        self.db.rows(f"DELETE FROM marks WHERE person = ? AND film {AMONG}", [self.person, json.dumps(list(changed))])
        self.db.insert("marks", marks)
        self.db.insert("entries", entries)
        self.db.insert("list_items", list_items)

    def _entry_sources(self, film: int, stored: Record) -> dict[Entry, int]:
        if not stored.entries:
            return {}
        sql = "SELECT source FROM entries WHERE person = ? AND film = ? ORDER BY date, id"
        rows = self.db.rows(sql, [self.person, film])
        return {entry.content: source for entry, (source,) in zip(stored.entries, rows, strict=True)}

    def _require(self, films: Sequence[int]) -> None:
        if self.db.value(f"SELECT count(*) FROM film_keys WHERE id {AMONG}", [json.dumps(films)]) < len(films):
            raise FilmkinError("That film has left the library, with the import that brought it; /add it again.")

    def _keep_latest(self, table: str, count: int, condition: str = "") -> None:
        latest_first = f"SELECT id FROM {table} WHERE person = ? {condition} ORDER BY id DESC"
        self.db.rows(f"DELETE FROM {table} WHERE id IN ({latest_first} LIMIT -1 OFFSET ?)", [self.person, count])


def _differ(before: Record, after: Record) -> bool:
    pairs = zip(before.entries, after.entries, strict=True)
    return before != after or any(old.rating_change != new.rating_change for old, new in pairs)


def _public(record: Record) -> list[tuple]:
    """What others can see of it."""
    return [(entry.date, entry.rating, entry.text, entry.spoiler) for entry in record.published_reviews]


# A field of Record or Entry is stored once it has a column, and a line in its two functions below.


def _record(mark: Mapping[str, Any], entries: Sequence[Entry], lists: Sequence[ListItem]) -> Record:
    return Record(
        rating=mark["rating"],
        rated_on=mark["rated_on"],
        seen=bool(mark["seen"]),
        liked=bool(mark["liked"]),
        watchlist=bool(mark["watchlist"]),
        listed_on=mark["listed_on"],
        hidden=bool(mark["hidden"]),
        added=bool(mark["added"]),
        entries=tuple(entries),
        lists=tuple(lists),
    )


def _mark_row(record: Record) -> dict[str, Any]:
    return {
        "rating": record.rating,
        "rated_on": record.rated_on,
        "seen": record.seen,
        "liked": record.liked,
        "watchlist": record.watchlist,
        "listed_on": record.listed_on,
        "hidden": record.hidden,
        "added": record.added,
    }


def _entry(row: Mapping[str, Any]) -> Entry:
    return Entry(
        date=row["date"],
        rating=row["rating"],
        text=row["text"],
        tags=tuple(json.loads(row["tags"])),
        spoiler=bool(row["spoiler"]),
        rewatch=bool(row["rewatch"]),
        published=bool(row["published"]),
        rating_change=row["rating_change"] and RatingChange.from_list(json.loads(row["rating_change"])),
    )


def _entry_row(entry: Entry) -> dict[str, Any]:
    return {
        "date": entry.date,
        "rating": entry.rating,
        "text": entry.text,
        "tags": json.dumps(entry.tags),
        "spoiler": entry.spoiler,
        "rewatch": entry.rewatch,
        "published": entry.published,
        "rating_change": entry.rating_change and json.dumps(entry.rating_change),
    }
