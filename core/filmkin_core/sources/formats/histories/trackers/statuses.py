"""What a tracker's status means for a film's record."""

from dataclasses import replace

from filmkin_core.records import Entry, Record
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.tables import heading

_MEANINGS = {
    **dict.fromkeys(("completed", "repeating"), Record(seen=True)),
    **dict.fromkeys(("plantowatch", "planning"), Record(watchlist=True)),
    **dict.fromkeys(("watching", "inprogress", "hold", "onhold", "paused"), Record(watchlist=True)),  # not finished
    **dict.fromkeys(("dropped", "notinteresting"), Record(hidden=True)),
}


def tracked_record(
    status: str, rating: float | None, watched: str | None, note: str = "", listed_on: str | None = None
) -> Record:
    """Only a finished film has a viewing, though any that is rated counts as seen."""
    if (record := _MEANINGS.get(heading(status))) is None:
        raise ValueError(f"its status, {values.shown(status)}, is not understood")
    entry = Entry(date=watched if record.seen else None, rating=rating, text=values.review(note).strip())
    return replace(
        record,
        rating=rating,
        rated_on=entry.date if rating else None,
        seen=record.seen or bool(rating),
        listed_on=listed_on if record.watchlist else None,
        entries=(entry,) if entry.date or entry.text else (),
    )
