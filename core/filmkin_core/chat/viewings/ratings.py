"""How a film's rating follows the reviews that are written, edited and deleted."""

from dataclasses import replace

from filmkin_core.records import DatedRating, Entry, RatingChange, Record
from filmkin_core.text.phrases import today


def rated(record: Record, stars: float) -> Record:
    """Stars given by themselves outlast every review, even one that gave the same stars today."""
    rating = DatedRating(stars, today())
    entries = (
        replace(entry, rating_change=RatingChange(rating, rating)) if _change(record, entry).after == rating else entry
        for entry in record.entries
    )
    return _with_rating(replace(record, entries=tuple(entries)), rating)


def with_review(record: Record, entry: Entry, replaces: Entry | None) -> Record:
    """A review's stars become the film's, unless the film has a later rating."""
    rated_on, is_latest = entry.date or today(), False
    if replaces:
        old = record.entries[place := record.entries.index(replaces)]
        if old.rating == entry.rating:
            edited = replace(entry, rating_change=_change(record, old) if old.rating else None)
            return replace(record, entries=(*record.entries[:place], edited, *record.entries[place + 1 :]))
        is_latest = old.rating == record.rating and all(
            (other.date or "") <= (entry.date or "") for other in record.entries if other is not old
        )
        rated_on, record = today() if is_latest else rated_on, without_review(record, old)
    before = after = record.dated_rating
    if entry.rating and (is_latest or not record.rating or rated_on >= (record.rated_on or "")):
        after = DatedRating(entry.rating, rated_on)
    entry = replace(entry, rating_change=None if after is before else RatingChange(before, after))
    return _with_rating(replace(record, entries=(*record.entries, entry)), after)


def without_review(record: Record, review: Entry) -> Record:
    """Brings back the rating that it replaced, or leaves that to the later review that replaced its own."""
    entries = list(record.entries)
    place = entries.index(review)
    change = _change(record, entries.pop(place))
    for index, later in enumerate(entries[place:], place):
        if later.rating_change and later.rating_change.before == change.after:
            entries[index] = replace(later, rating_change=RatingChange(change.before, later.rating_change.after))
            return replace(record, entries=tuple(entries))
    record = replace(record, entries=tuple(entries))
    return _with_rating(record, change.before) if review.rating and record.dated_rating == change.after else record


def _change(record: Record, entry: Entry) -> RatingChange:
    """An imported entry does not say what it replaced; that is taken to be the stars of the latest other entry."""
    if entry.rating_change:
        return entry.rating_change
    other = next((each for each in reversed(record.entries) if each.rating and each is not entry), Entry())
    own = DatedRating(entry.rating, entry.date)
    return RatingChange(DatedRating(other.rating, other.date) if entry.rating else own, own)


def _with_rating(record: Record, rating: DatedRating) -> Record:
    return replace(record, rating=rating.stars, rated_on=rating.date)
