"""Keeping the rewatch marks true as viewings are added, moved and deleted."""

from dataclasses import replace

from filmkin_core.chat.viewings.ratings import with_review, without_review
from filmkin_core.records import Entry, Record


def was_seen_before(record: Record, day: str | None) -> bool:
    """A rating from that day or later may be of this very viewing. An unseen film's entries are only notes."""
    if not record.seen or day is None:
        return False
    if record.entries:
        return (record.entries[0].date or "") < day
    return (record.rated_on or "") < day


def with_viewing(record: Record, viewing: Entry, replaces: Entry | None) -> Record:
    """When another viewing becomes the first, the two change places as first viewing and rewatch."""
    if replaces and viewing.date == replaces.date:
        return with_review(record, viewing, replaces)
    return _after_reordering(record, with_review(record, viewing, replaces), viewing, replaces)


def _after_reordering(before: Record, after: Record, viewing: Entry, replaces: Entry | None) -> Record:
    if not before.entries or before.entries[0].rewatch:
        return after
    former = viewing if before.entries[0] == replaces else before.entries[0]
    first = after.entries[0]
    if not first.date or not former.date or first.date == former.date:
        return after
    after = _marked(after, former, rewatch=True)
    return _marked(after, first, rewatch=False) if replaces else after


def without_viewing(record: Record, viewing: Entry) -> Record:
    """The second viewing is no rewatch once the first is gone."""
    after = without_review(record, viewing)
    was_first = viewing == record.entries[0] and not viewing.rewatch
    return _marked(after, after.entries[0], rewatch=False) if was_first and after.entries else after


def _marked(record: Record, viewing: Entry, rewatch: bool) -> Record:
    entries = (replace(entry, rewatch=rewatch) if entry == viewing else entry for entry in record.entries)
    return replace(record, entries=tuple(entries))
