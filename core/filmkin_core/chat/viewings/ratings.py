"""How a film's rating follows the viewings and reviews that are written, edited and deleted."""

from dataclasses import replace
from datetime import date, timedelta

from filmkin_core.records import DatedRating, Entry, RatingChange, Record
from filmkin_core.text.phrases import today

_FRESH = timedelta(7)


def is_fresh(entry: Entry) -> bool:
    """Whether the viewing was so lately that what the user says of the film now is said of it."""
    return (entry.date or "") >= (date.today() - _FRESH).isoformat()


def rated(record: Record, stars: float) -> Record:
    """Stars given by themselves outlast every review, even one that gave the same stars today."""
    rating = DatedRating(stars, today())
    entries = (
        replace(entry, rating_change=RatingChange(rating, rating)) if _change(record, entry).after == rating else entry
        for entry in record.entries
    )
    return _with_rating(replace(record, entries=tuple(entries)), rating)


def with_review(record: Record, entry: Entry, replaces: Entry | None) -> Record:
    """A viewing's stars become the film's, unless the film has a later rating."""
    rated_on, has_new_stars = entry.date or today(), True
    is_latest = is_fresh(entry)
    if replaces:
        old = record.entries[place := record.entries.index(replaces)]
        has_new_stars = old.rating != entry.rating
        if not has_new_stars and old.date == entry.date:
            edited = replace(entry, rating_change=_change(record, old) if old.rating else None)
            return replace(record, entries=(*record.entries[:place], edited, *record.entries[place + 1 :]))
        is_latest |= old.rating == record.rating
        record = without_review(record, old)
    is_latest &= has_new_stars and all((each.date or "") <= rated_on for each in record.entries if each.rating)
    before = after = record.dated_rating
    if entry.rating and (is_latest or not record.rating or rated_on >= (record.rated_on or "")):
        after = DatedRating(entry.rating, rated_on)
    entry = replace(entry, rating_change=None if after is before else RatingChange(before, after))
    return _with_rating(replace(record, entries=(*record.entries, entry)), after)


def without_review(record: Record, review: Entry) -> Record:
    """Brings back the rating that it replaced, or leaves that to the later review that replaced its own.

    A viewing that was logged afterwards, for an earlier day, has its turn if it is later than that rating.
    """
    entries = list(record.entries)
    place = entries.index(review)
    change = _change(record, entries.pop(place))
    for index, later in enumerate(entries[place:], place):
        if later.rating_change and later.rating_change.before == change.after:
            entries[index] = replace(later, rating_change=RatingChange(change.before, later.rating_change.after))
            return replace(record, entries=tuple(entries))
    record = replace(record, entries=tuple(entries))
    if not review.rating or record.dated_rating != change.after:
        return record
    outranked = [DatedRating(each.rating, each.date) for each in entries if each.rating and not each.rating_change]
    return _with_rating(record, max([change.before, *outranked], key=lambda rating: rating.date or ""))


def _change(record: Record, entry: Entry) -> RatingChange:
    """An imported entry does not say what it replaced; that is taken to be the stars of the latest other entry."""
    if entry.rating_change:
        return entry.rating_change
    other = next((each for each in reversed(record.entries) if each.rating and each is not entry), Entry())
    own = DatedRating(entry.rating, entry.date)
    return RatingChange(DatedRating(other.rating, other.date) if entry.rating else own, own)


def _with_rating(record: Record, rating: DatedRating) -> Record:
    return replace(record, rating=rating.stars, rated_on=rating.date)
