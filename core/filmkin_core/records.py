"""What one person keeps about one film."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple

MAX_REVIEW = 100_000  # characters

Stance = Literal["followed", "muted"]  # what an account has made of another person
MAX_LIST_NAME = 200


class DatedRating(NamedTuple):
    stars: float | None
    date: str | None


class RatingChange(NamedTuple):
    before: DatedRating
    after: DatedRating

    @classmethod
    def from_list(cls, ratings: list | None) -> "RatingChange | None":
        return cls(*map(DatedRating._make, ratings)) if ratings else None


@dataclass(frozen=True)
class Entry:
    """A viewing, a review, or both. Dates are ISO."""

    date: str | None = None
    rating: float | None = None
    text: str = ""
    tags: tuple[str, ...] = ()
    spoiler: bool = False
    rewatch: bool = False
    published: bool = False  # whether other accounts can read its text, with its stars and date
    rating_change: RatingChange | None = field(default=None, compare=False)  # what it did to the film's rating
    key: str = field(default="", compare=False)  # what its source calls it; kept with the import, not on the shelf

    @property
    def content(self) -> "Entry":
        """Equal for the same entry, published or not."""
        return replace(self, published=False) if self.published else self

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Entry":
        change = RatingChange.from_list(values.get("rating_change"))
        return cls(**dict[str, Any](values, tags=tuple(values.get("tags", ())), rating_change=change))

    def joined(self, other: "Entry", start: "Entry") -> "Entry":
        """A three-way merge of two edits of `start`. Where both changed a field this one wins, but no text is lost."""
        untouched = {name: value for name, value in vars(other).items() if vars(self)[name] == vars(start)[name]}
        return replace(self, **dict[str, Any](untouched, text=_joined_text(self.text, other.text, start.text)))


def _joined_text(text: str, other: str, start: str) -> str:
    """The lines that only the other has come last."""
    if other in (start, text):
        return text
    if text == start or other.startswith(text.rstrip()):
        return other
    old_lines, own_lines = set(start.splitlines()), f"\n{text}"
    added = [line for line in other.splitlines() if line not in old_lines and f"\n{line.rstrip()}" not in own_lines]
    return "\n\n".join([text, *added])


Entries = tuple[Entry, ...]


@dataclass(frozen=True)
class ListHeading:
    name: str
    description: str = ""


@dataclass(frozen=True)
class ListItem:
    """A film's place in one of the person's lists, which are private."""

    key: str  # the list's, which outlasts a renaming
    position: float  # orders the list; there may be gaps and ties
    note: str = ""


ListItems = tuple[ListItem, ...]


@dataclass(frozen=True)
class Record:
    rating: float | None = None
    rated_on: str | None = None
    seen: bool = False
    liked: bool = False
    watchlist: bool = False
    listed_on: str | None = None
    hidden: bool = False
    entries: Entries = ()  # oldest first, undated before dated
    added: bool = False  # the person brought the film into the library, and so keeps it whatever else they take back
    lists: ListItems = ()  # in order of key; of two with one key, the later holds

    def __post_init__(self) -> None:
        object.__setattr__(self, "entries", tuple(sorted(self.entries, key=lambda entry: entry.date or "")))
        if len(self.lists) > 1:
            by_key = {item.key: item for item in self.lists}
            object.__setattr__(self, "lists", tuple(by_key[key] for key in sorted(by_key)))

    @property
    def dated_rating(self) -> DatedRating:
        return DatedRating(self.rating, self.rated_on)

    @property
    def last_day(self) -> str | None:
        """When it was last watched or, if the diary does not say, rated."""
        return (self.entries[-1].date if self.entries else None) or self.rated_on

    @property
    def reviews(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.text]

    @property
    def published_reviews(self) -> list[Entry]:
        return [entry for entry in self.reviews if entry.published]

    def later_version(self, viewing: Entry) -> Entry | None:
        """What a viewing that was listed earlier is now: itself, or else the only one of its day."""
        same_day = [entry for entry in self.entries if entry.date == viewing.date]
        return viewing if viewing in same_day else same_day[0] if len(same_day) == 1 else None

    def reverted(self, before: "Record", after: "Record") -> "Record":
        """Takes back the change from `before` to `after`, and keeps whatever was changed since."""
        untouched = [f.name for f in fields(self) if getattr(self, f.name) == getattr(after, f.name)]
        values = {name: getattr(before, name) for name in untouched}
        if "rating" not in values or "rated_on" not in values:  # rated again since
            values |= {"rating": self.rating, "rated_on": self.rated_on}
        values.setdefault("entries", _reverted_entries(self.entries, before.entries, after.entries))
        values.setdefault("lists", _reverted_lists(self.lists, before.lists, after.lists))
        record = replace(self, **values)
        return replace(record, seen=record.seen or (self.seen and bool(record.rating or record.entries)))

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Record":
        entries = tuple(map(Entry.from_dict, values.get("entries", ())))
        lists = tuple(ListItem(**item) for item in values.get("lists", ()))
        return cls(**dict[str, Any](values, entries=entries, lists=lists))


def items_by_list(records: Mapping[int, Record]) -> dict[str, dict[int, ListItem]]:
    """By each list's key, its items by film and in order."""
    lists = defaultdict[str, dict[int, ListItem]](dict)
    items = ((film, item) for film, record in records.items() for item in record.lists)
    for film, item in sorted(items, key=lambda each: (each[1].position, each[0])):
        lists[item.key][film] = item
    return dict(lists)


def changed_films(before: Mapping[int, Record], after: Mapping[int, Record]) -> list[int]:
    """Those whose records are not the very same objects, which is quick to tell of a long history."""
    changed = [film for film, record in after.items() if before.get(film) is not record]
    has_lost_any = len(before) + sum(film not in before for film in changed) > len(after)
    return changed + list(before.keys() - after.keys()) if has_lost_any else changed


def _reverted_entries(now: Entries, before: Entries, after: Entries) -> Entries:
    """Publishing an entry since does not save it from being taken back, nor does that bring back one that is gone."""
    entries, restored = list(now), list((Counter(before) - Counter(after)).elements())
    for made in (Counter(after) - Counter(before)).elements():
        if same := [entry for entry in entries if entry.content == made.content]:
            entries.remove(made if made in same else same[0])
        else:
            restored = [entry for entry in restored if entry.content != made.content]
    return (*entries, *restored)


def _reverted_lists(now: ListItems, before: ListItems, after: ListItems) -> ListItems:
    changed_since = {item.key for item in set(now) ^ set(after)}
    restored = (item for item in before if item.key not in changed_since)
    return (*restored, *(item for item in now if item.key in changed_since))


@dataclass(frozen=True)
class Draft:
    """A review being written."""

    film: int  # the store's id
    entry: Entry
    replaces: Entry | None = None
    # What its editor last saw, to tell what other windows have done since. These are not stored.
    kept: Entry | None = field(default=None, compare=False)  # the entry of the stored draft
    known: Entries | None = field(default=None, compare=False)  # the film's entries


def to_json(value: object) -> str:
    """Compact: the records in it leave out the fields that have their default."""

    def fields_given(each: object) -> dict[str, Any]:
        return {name: given for name, given in vars(each).items() if given or not hasattr(type(each), name)}

    return json.dumps(value, default=fields_given, separators=(",", ":"))
