"""What one person keeps about one film."""

from collections import Counter
from dataclasses import dataclass, field, fields, replace
from typing import Any

MAX_REVIEW = 100_000  # characters


@dataclass(frozen=True)
class Entry:
    """A viewing, a review, or both. Dates are ISO."""

    date: str | None = None
    rating: float | None = None
    text: str = ""
    tags: tuple[str, ...] = ()
    spoiler: bool = False
    rewatch: bool = False

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Entry":
        return replace(cls(**values), tags=tuple(values["tags"]))


@dataclass(frozen=True)
class Record:
    rating: float | None = None
    rated_on: str | None = None
    seen: bool = False
    liked: bool = False
    watchlist: bool = False
    listed_on: str | None = None
    hidden: bool = False
    entries: tuple[Entry, ...] = field(default=())  # oldest first, undated before dated

    def __post_init__(self) -> None:
        object.__setattr__(self, "entries", tuple(sorted(self.entries, key=lambda entry: entry.date or "")))

    @property
    def reviews(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.text]

    def reverted(self, before: "Record", after: "Record") -> "Record":
        """Takes back the change from `before` to `after`, and keeps whatever was changed since."""
        untouched = [f.name for f in fields(self) if getattr(self, f.name) == getattr(after, f.name)]
        values = {name: getattr(before, name) for name in untouched}
        if "rating" not in values or "rated_on" not in values:  # rated again since
            values |= {"rating": self.rating, "rated_on": self.rated_on}
        old, new = Counter(before.entries), Counter(after.entries)
        values.setdefault("entries", tuple((Counter(self.entries) - (new - old) + (old - new)).elements()))
        record = replace(self, **values)
        return replace(record, seen=record.seen or (self.seen and bool(record.rating or record.entries)))

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Record":
        return cls(**dict[str, Any](values, entries=tuple(map(Entry.from_dict, values["entries"]))))


@dataclass(frozen=True)
class Draft:
    """A review being written."""

    film: int  # the store's id
    entry: Entry
    replaces: Entry | None = None
