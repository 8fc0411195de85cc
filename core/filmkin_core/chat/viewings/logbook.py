"""/log and /rate, and saving a viewing with a reply that says exactly what was written."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import replace

from filmkin_core.chat import arguments
from filmkin_core.chat.commands.changes import saving, watched
from filmkin_core.chat.context import Context
from filmkin_core.chat.viewings import double_bills
from filmkin_core.chat.viewings.dates import leading_date, past_date
from filmkin_core.chat.viewings.details import Details, cuts, film_and_details, likeliest_cut, read
from filmkin_core.chat.viewings.ratings import is_fresh, rated
from filmkin_core.chat.viewings.rewatches import was_seen_before, with_viewing
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record
from filmkin_core.replies import Offer, Reply
from filmkin_core.text.numbers import NUMBERS
from filmkin_core.text.phrases import format_list, readers, spelt_date, starred
from filmkin_core.text.stars import typed_stars

_LATEST_CHANGES = 10  # among which a viewing counts as just logged, whatever its date
_QUOTED_WORDS = 60  # characters
MEANT_AS_A_DATE = re.compile(
    r"(?:last|next|on) \S+|tomorrow|y[a-z]+d[a-z]*y|[\d/.-]+|(?:on )?(?:the )?\d\d?(?:st|nd|rd|th) (?:of )?\w+",
    re.IGNORECASE,
)
_UNDO = "/undo takes it back."


def log(context: Context, text: str) -> Reply:
    context.require_account()
    if not (several := double_bills.viewings(context, text)):
        return log_film(context, *film_and_details(context, text))
    for _, said in several:
        with_details(Entry(None), said)  # so that a wrong day or rating stops them all
    done = [log_film(context, row, said).message for row, said in several]
    return Reply(done[0], notes=(*done[1:], "/undo takes back one at a time."))


def log_film(context: Context, row: int, said: Details) -> Reply:
    """A film has one viewing a day, so saying it again only adds to that."""
    _refuse_slips(said)
    record = context.record(row)
    is_undated = not said.day and bool(said.vague or "date" in said.cleared)
    if is_undated and not (said.words or said.tags):
        return _seen_some_time(context, row, said)
    day = None if is_undated else past_date(said.day or "today")
    old = next((entry for entry in reversed(record.entries) if entry.date == day and record.seen), None)
    if old is None and is_undated and not said.vague:
        old = just_logged(context, row)
    viewing = with_details(old or Entry(day, rewatch=was_seen_before(record, day)), said)
    if viewing == old:
        context.focus = context.id_of(row)
        return Reply(f"Your diary already has {context.label(row)} {described(viewing)}.")
    if old and old.published and viewing.text != old.text:
        raise FilmkinError("That viewing has a published review, so nothing was saved; /edit adds to it.")
    reply = save_viewing(context, row, "Added to your viewing of {}" if old else "Logged {}", viewing, old)
    if said.words:
        kept = f"Your words are its review: {quoted(said.words)}"
        return replace(reply, notes=(kept, *reply.notes))
    return reply


def quoted(review: str) -> str:
    return f"“{textwrap.shorten(review, _QUOTED_WORDS, placeholder='…')}”"


def _refuse_slips(said: Details) -> None:
    """An unreadable date, or a second date or rating, is a slip and not a review."""
    if not said.day and MEANT_AS_A_DATE.fullmatch(said.words):
        past_date(said.words)
    other = likeliest_cut(said.words)
    if said.day and other.details.day and other.details.plainly_stars and not other.details.words:
        raise FilmkinError(f"That tells of another film too, “{other.title}”, so nothing was saved. Log one at a time.")
    more = read(said.words)
    if not more.words and ((more.plainly_stars and said.stars) or (leading_date(said.words) and said.day)):
        twice = "two dates" if more.day else "two ratings (for a date, write the month by name)"
        raise FilmkinError(f"That gives {twice}, so nothing was saved.")


def _seen_some_time(context: Context, row: int, said: Details) -> Reply:
    before = context.record(row)
    if said.stars is None:
        reply = saving(context, row, "Marked {} as seen", watched)
    elif said.vague:
        reply = _rate_film(context, row, arguments.valid_stars(said.stars))
    else:
        reply = _rate(context, row, arguments.valid_stars(said.stars))
    if context.record(row) == before:
        return reply
    if said.vague:
        note = f"“{said.vague}” names no day, so your diary gets no date."
    else:
        note = "" if before.entries else "To put it in your diary, say when, as in “that was on Friday”."
    return replace(reply, notes=(f"{note} {_UNDO}".strip(), *reply.notes))


def rate(context: Context, text: str) -> Reply:
    """A number at the end is the stars, even in "rocky 4", unless it ends stars in words, as in "4 out of 5"."""
    in_words = [cut for cut in cuts(text) if cut.details == Details(cut.details.stars, plainly_stars=True)]
    *title, last = text.rsplit(maxsplit=1) or [""]
    if in_words:
        title, stars = [in_words[-1].title], arguments.valid_stars(in_words[-1].details.stars)
    elif title and (typed_stars(last) is not None or last.casefold() in NUMBERS):
        stars = arguments.stars(str(NUMBERS.get(last.casefold(), last)))
    else:
        raise FilmkinError("Give a film and then its stars, as in /rate 2 4.5 or /rate heat 1995 4.5.")
    return _rate(context, arguments.film(context, title[0], having=has_fresh_viewing), stars)


def _rate(context: Context, row: int, stars: float) -> Reply:
    """The stars also go to a viewing that was just logged, unless that would publish them."""
    viewing = just_logged(context, row)
    if viewing is None or viewing.published or viewing != context.record(row).entries[-1]:
        return _rate_film(context, row, stars)

    def edit(record: Record) -> Record:
        if viewing not in record.entries:
            return rated(watched(record), stars)
        record = with_viewing(watched(record), replace(viewing, rating=stars), viewing)
        return record if record.rating == stars else rated(record, stars)

    return saving(context, row, f"Rated {{}} {starred(stars)}, with your viewing {when(viewing)}", edit)


def _rate_film(context: Context, row: int, stars: float) -> Reply:
    return saving(context, row, f"Rated {{}} {starred(stars)}", lambda record: rated(watched(record), stars))


def has_viewings(record: Record) -> bool:
    return bool(record.entries)


def has_fresh_viewing(record: Record) -> bool:
    return record.seen and any(map(is_fresh, record.entries))


def just_logged(context: Context, row: int) -> Entry | None:
    """The viewing that the user has lately written, or else one of the last few days."""
    record = context.record(row)
    if not (record.seen and record.entries):
        return None
    written = context.shelf.lately_written(context.id_of(row), _LATEST_CHANGES)
    viewings = [*filter(is_fresh, record.entries), *(entry for entry in written if entry in record.entries)]
    return viewings[-1] if viewings else None


def with_details(viewing: Entry, said: Details) -> Entry:
    return replace(
        viewing,
        date=past_date(said.day) if said.day else viewing.date,
        rating=viewing.rating if said.stars is None else arguments.valid_stars(said.stars),
        text=joined(viewing.text, said.words),
        tags=tuple(dict.fromkeys([*viewing.tags, *said.tags])),
        rewatch=viewing.rewatch if said.rewatch is None else said.rewatch,
    )


def joined(review: str, words: str) -> str:
    """With the words as a further paragraph, unless it has them."""
    return review if words in review else f"{review}\n\n{words}".strip()


def save_viewing(
    context: Context,
    row: int,
    done: str,
    viewing: Entry,
    old: Entry | None,
    prepare: Callable[[], None] | None = None,
) -> Reply:
    """`prepare` runs first in the same transaction, and may refuse the save."""

    def edit(record: Record) -> Record:
        if prepare:
            prepare()
        require(record, old)
        return with_viewing(watched(record), viewing, old)

    before = context.record(row)
    reply = saving(context, row, f"{done} {described(_as_saved(before, viewing, old))}", edit)
    after = context.record(row)
    if after == before:
        return reply
    notes, offers = [], []
    if after.rating != viewing.rating and (viewing.rating or after.rating != before.rating):
        notes.append(f"Your rating of the film is {starred(after.rating)}." if after.rating else "It is now unrated.")
    if viewing.text:
        notes.append(readers(viewing.published))
    if viewing.text and not viewing.published:
        number = [entry.text for entry in after.entries].index(viewing.text) + 1
        offers.append(Offer(f"/publish #{context.id_of(row)} @{number}", "let others read it"))
    return replace(reply, notes=(*notes, _UNDO, *reply.notes), offers=tuple(offers))


def require(record: Record, viewing: Entry | None) -> None:
    if viewing and viewing not in record.entries:
        raise FilmkinError("That viewing has just been changed in another window; look at it, and send that again.")


def _as_saved(record: Record, viewing: Entry, old: Entry | None) -> Entry:
    """A new date may make it the first viewing, or a rewatch."""
    entries = with_viewing(record, viewing, old).entries if old in record.entries else ()
    return next((entry for entry in entries if replace(entry, rewatch=viewing.rewatch) == viewing), viewing)


def when(viewing: Entry) -> str:
    return f"on {spelt_date(viewing.date)}" if viewing.date else "without a date"


def described(viewing: Entry) -> str:
    """All but its text."""
    parts = [
        when(viewing),
        viewing.rating and starred(viewing.rating),
        viewing.rewatch and "a rewatch",
        viewing.tags and f"tagged {format_list([f'“{tag}”' for tag in viewing.tags])}",
    ]
    return ", ".join(str(part) for part in parts if part)
