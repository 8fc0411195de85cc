"""Finding what a corrected file has changed since it was last imported, and carrying that over to a record."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from filmkin_core.records import DatedRating, Entry, Record
from filmkin_core.sources.merging.entries import SAME_OR_REWRITTEN, paired
from filmkin_core.sources.merging.records import is_seen_since

_CORRECTABLE = ("date", "rating", "text", "tags")  # of an entry


@dataclass(frozen=True)
class FileEdits:
    earlier: Record  # what the file used to say
    entries: Mapping[int, Entry]  # by index, those of its entries that have changed, as they are now
    rated: Record | None  # has the rating and date that replace its own
    watched: bool  # whether the film has gone from its watchlist to what has been seen


def is_new_version(earlier: Mapping[int, Record], new: Mapping[int, Record], same_name: bool) -> bool:
    """Whether a file is an earlier one again, and no other part of the history. Both give a record for each film.

    Half of the films must be back with a date or text that they had. Less will do under the same name, with all films.
    """
    whole = same_name and earlier.keys() <= new.keys()

    def traits(record: Record) -> set:
        found: set = {value for entry in record.entries for value in (entry.date, entry.text) if value}
        if whole:
            found |= {value for entry in record.entries for value in (entry.date, (entry.rating, entry.text))}
        return found if record.entries else {()}

    back = sum(bool(traits(earlier[film]) & traits(new[film])) for film in earlier.keys() & new.keys())
    return back > 0 and 2 * back >= min(len(earlier), len(new))


def file_edits(earlier: Record, new: Record, new_version: bool) -> FileEdits:
    """In a `new_version` of a file, an entry that has gone and one that has come are taken to be one."""
    pairs = paired(earlier.entries, new.entries)
    if new_version:
        pairs |= _replacements(earlier, new, pairs)
    revised = {old: _revised(earlier.entries[old], new.entries[index]) for index, old in pairs.items()}
    entries = {old: entry for old, entry in revised.items() if entry != earlier.entries[old]}
    redated = [earlier.entries[old].date for old, entry in entries.items() if entry.date != earlier.entries[old].date]
    rated = new if _corrects_rating(earlier, new, redated, new_version) else None
    return FileEdits(earlier, entries, rated, _was_watched(earlier, new, new_version))


def _was_watched(earlier: Record, new: Record, new_version: bool) -> bool:
    if earlier.seen or new.watchlist or not earlier.watchlist:
        return False
    return new.seen if new_version else is_seen_since(new, earlier.listed_on)


def _replacements(earlier: Record, new: Record, pairs: Mapping[int, int]) -> dict[int, int]:
    """Pairs the entries that are left: those of one date, and then the rest in order of date."""
    gone = sorted(set(range(len(earlier.entries))).difference(pairs.values()))
    come = [index for index in range(len(new.entries)) if index not in pairs]
    by_date = paired([earlier.entries[n] for n in gone], [new.entries[n] for n in come], SAME_OR_REWRITTEN)
    found = {come[index]: gone[old] for index, old in by_date.items()}
    replaced = set(found.values())
    found |= zip([n for n in come if n not in found], [n for n in gone if n not in replaced], strict=False)
    return {index: old for index, old in found.items() if _may_replace(earlier.entries[old], new.entries[index])}


def _may_replace(old: Entry, new: Entry) -> bool:
    """Not if their source tells them apart, or the new one says that it is a further viewing."""
    return not (old.key and new.key) and not (new.rewatch and not old.rewatch and new.date != old.date)


def _revised(old: Entry, new: Entry) -> Entry:
    """A blank replaces nothing, since a file may lack a column."""
    return replace(old, **{name: getattr(new, name) or getattr(old, name) for name in _CORRECTABLE})


def _corrects_rating(earlier: Record, new: Record, redated: Collection[str | None], new_version: bool) -> bool:
    """Other stars on another day are no correction, but a later opinion or an older export."""
    if not earlier.rating or not new.rating or (earlier.rating, earlier.rated_on) == (new.rating, new.rated_on):
        return False
    only_redated = new_version and earlier.rating == new.rating and new.rated_on is not None
    return earlier.rated_on == new.rated_on or earlier.rated_on in redated or only_redated


def edited(record: Record, edits: FileEdits) -> Record:
    """The record with the edits, but for whatever in it is no longer as the file had it."""
    earlier = edits.earlier
    if edits.rated and (record.rating, record.rated_on) == (earlier.rating, earlier.rated_on):
        record = replace(record, rating=edits.rated.rating, rated_on=edits.rated.rated_on)
    if edits.watched and record.listed_on == earlier.listed_on:
        record = replace(record, watchlist=False, listed_on=None)
    if not edits.entries:
        return record
    entries = list(record.entries)
    for index, old in paired(earlier.entries, entries, SAME_OR_REWRITTEN).items():
        if old in edits.entries:
            entries[index] = _edited_entry(entries[index], earlier.entries[old], edits.entries[old])
    return replace(record, entries=tuple(entries))


def _edited_entry(entry: Entry, old: Entry, new: Entry) -> Entry:
    """Text that an import rewrites is private, like any that it brings."""
    untouched = [name for name in _CORRECTABLE if getattr(entry, name) == getattr(old, name)]
    result = replace(entry, **{name: getattr(new, name) for name in untouched})
    if (change := entry.rating_change) and change.after == DatedRating(entry.rating, entry.date):
        result = replace(result, rating_change=change._replace(after=DatedRating(result.rating, result.date)))
    return result if result.text == entry.text else replace(result, published=False)
