"""Commands that change the user's own records. Each says what moved in For you."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from filmkin_core.catalogue import Film
from filmkin_core.chat import arguments
from filmkin_core.chat.context import Context
from filmkin_core.chat.data import undo_import
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Draft, Entry, Record
from filmkin_core.replies import EditorView, Offer, Reply
from filmkin_core.store.database import TYPED
from filmkin_core.store.films import add_film
from filmkin_core.text.phrases import listing, starred, today
from filmkin_core.text.words import printable

_MAX_TITLE = 300


def _saving(context: Context, row: int, done: str, edit: Callable[[Record], Record], drop_draft: bool = False) -> Reply:
    """Makes a change, where `done` says what it is, with {} for the film."""
    before, said = context.picks, done.format(context.label(row))
    if not context.change(said, context.ids([row])[0], edit, drop_draft):
        return Reply(f"Nothing to change for {context.label(row)}.")
    return Reply(f"{said}.", notes=(_what_moved(context, before),))


def _what_moved(context: Context, before: list[int]) -> str:
    titles, after = context.model.catalogue.titles, context.picks
    moves = {row: before.index(row) - place if row in before else None for place, row in enumerate(after)}
    context.moves = dict(zip(context.ids(after), moves.values(), strict=True))
    new = [titles[row] for row, move in moves.items() if move is None]
    shifted = sorted(((move, row) for row, move in moves.items() if move), key=lambda each: -each[0])
    parts = [f"new: {listing(new if len(new) <= 3 else [*new[:2], f'{len(new) - 2} more'])}"] if new else []
    parts += [f"{titles[row]} moved up {move}" for move, row in shifted[:1] if move > 0]
    parts += [f"{titles[row]} moved down {-move}" for move, row in shifted[-1:] if move < 0]
    return f"In For you, {'; '.join(parts).rstrip('.')}." if parts else "For you keeps its order."


def watched(record: Record) -> Record:
    return replace(record, seen=True, watchlist=False, listed_on=None)


def rate(context: Context, text: str) -> Reply:
    *title, last = re.sub(r"\s+stars?$", "", text).rsplit(maxsplit=1) or [""]
    if arguments.parse_stars(last) is None or not title:
        raise FilmkinError("Give a film and then its stars, as in /rate 2 4.5 or /rate heat 1995 4.5.")
    rating = arguments.stars(last)
    return _saving(
        context,
        arguments.film(context, title[0]),
        f"Rated {{}} {starred(rating)}",
        lambda record: replace(watched(record), rating=rating, rated_on=today()),
    )


def marking(done: str, edit: Callable[[Record], Record]) -> Callable[[Context, str], Reply]:
    return lambda context, text: _saving(context, arguments.film(context, text), done, edit)


def _unseen(record: Record) -> Record:
    if record.rating or record.reviews:
        raise FilmkinError("You rated or reviewed that film; /unrate it and /delete the review first.")
    return replace(record, seen=False, liked=False, entries=())


unrate = marking("Removed your stars from {}", lambda record: replace(record, rating=None, rated_on=None))
mark_seen = marking("Marked {} as seen", watched)
unsee = marking("Marked {} as not seen", _unseen)
like = marking("Liked {}", lambda record: replace(watched(record), liked=True))
unlike = marking("Took back your like of {}", lambda record: replace(record, liked=False))
hide = marking("Hid {}", lambda record: replace(record, hidden=True))
unhide = marking("Brought back {}", lambda record: replace(record, hidden=False))
unlist = marking("Took {} off your watchlist", lambda record: replace(record, watchlist=False, listed_on=None))
enlist = marking(
    "Put {} on your watchlist",
    lambda record: replace(record, watchlist=True, listed_on=record.listed_on or today(), hidden=False),
)


def log(context: Context, text: str) -> Reply:
    *title, last = text.rsplit(maxsplit=1) or [""]
    dated = title and re.fullmatch(r"today|yesterday|\d+[-/.]\d+[-/.]\d+", last.casefold())
    day = _checked_date(last) if dated else today()
    return _saving(
        context,
        arguments.film(context, title[0] if dated else text),
        f"Logged a viewing of {{}} on {day}",
        lambda record: replace(watched(record), entries=(*record.entries, Entry(day, rewatch=record.seen))),
    )


def review(context: Context, text: str) -> Reply:
    row, rest = arguments.film_and_rest(context, text)
    record = context.record(row)
    rating, words = _stars_and_words(rest)
    todays = [entry for entry in record.reviews if entry.date == today()]
    if not words and todays:
        return _write(context, row, todays[-1], replace(todays[-1], rating=rating or todays[-1].rating), words)
    shown = rating or (None if words else record.rating)
    return _write(context, row, None, Entry(today(), shown, words, rewatch=bool(record.entries)), words)


def edit(context: Context, text: str) -> Reply:
    row, old, rest = _own_review(context, text)
    rating, words = _stars_and_words(rest)
    return _write(context, row, old, replace(old, rating=rating or old.rating, text=words or old.text), rest)


def _write(context: Context, row: int, old: Entry | None, new: Entry, typed: str) -> Reply:
    """Saves what was typed in the command, or else opens the editor."""
    draft = Draft(context.ids([row])[0], new, old)
    kept = context.shelf.draft(draft.film)
    if typed:
        return save(context, draft)
    how = f"To review {context.label(row)} in one line, add your stars and words: /review #{draft.film} 4.5 Loved it."
    return Reply(how, view=EditorView(context.label(row), kept or draft, restored=kept is not None))


def save(context: Context, draft: Draft, drop_draft: bool = False) -> Reply:
    entry = replace(draft.entry, text=printable(draft.entry.text).strip(), date=_checked_date(draft.entry.date))
    if not entry.text and entry.rating is None:
        raise FilmkinError("Write something or give some stars first.")

    def written(record: Record) -> Record:
        entries = list(record.entries)
        if draft.replaces in entries:
            entries.remove(draft.replaces)
        record = replace(watched(record), entries=(*entries, entry))
        if draft.replaces and draft.replaces.rating == entry.rating:
            return record
        if draft.replaces and draft.replaces.rating == record.rating and record.entries[-1] is entry:
            return replace(record, rating=entry.rating, rated_on=(entry.rating and today()) or None)
        if entry.rating and (not record.rating or (entry.date or today()) >= (record.rated_on or "")):
            return replace(record, rating=entry.rating, rated_on=entry.date or today())
        return record

    row = arguments.film(context, f"#{draft.film}")
    return _saving(context, row, f"Saved your review of {{}}, {starred(entry.rating)}", written, drop_draft)


def delete(context: Context, text: str) -> Reply:
    row, old, rest = _own_review(context, text)
    if rest:
        raise FilmkinError(
            "Give only the film, as in /delete heat 1995, or /delete heat 1995 @1 for your first review."
        )
    record = context.record(row)
    gave_the_stars = old.rating is not None and (old.rating, old.date) == (record.rating, record.rated_on)

    def without(record: Record) -> Record:
        entries = list(record.entries)
        entries.remove(old)
        if gave_the_stars:
            earlier = next((entry for entry in reversed(entries) if entry.rating), Entry())
            record = replace(record, rating=earlier.rating, rated_on=earlier.date)
        return replace(record, entries=tuple(entries))

    reply = _saving(context, row, "Deleted your review of {}" + " and its stars" * gave_the_stars, without)
    return replace(reply, offers=(Offer("/undo"),))


def undo(context: Context, text: str) -> Reply:
    if text.casefold() in ("import", "import yes") or (not text and context.shelf.latest_change()[0] != TYPED):
        return undo_import(context, confirmed=text.casefold().endswith("yes"))
    if text:
        raise FilmkinError("Say /undo for your last change, or /undo import for your last import.")
    before = context.picks
    if (label := context.shelf.undo()) is None:
        return Reply("There is nothing to undo.")
    context.refresh()
    return Reply(f"Undone: {label}.", notes=(_what_moved(context, before),))


def add(context: Context, text: str) -> Reply:
    parts = re.fullmatch(r"(.+?)(?:[\s,]+\(?((?:18|19|20)\d\d)\)?(?:,?\s+by\s+(.+))?)?", " ".join(text.split()))
    if not parts or len(text) > _MAX_TITLE:
        raise FilmkinError(f"Give a title of up to {_MAX_TITLE} characters, as in /add Heat 1995 by Michael Mann.")
    title, year = parts[1].strip('"“”') or parts[1], int(parts[2]) if parts[2] else None
    if year and year > date.today().year + 10:  # Blade Runner 2049
        title, year = f"{title} {year}", None
    found = context.model.search.find(title)
    catalogue = context.model.catalogue
    same = [row for row in found.films if catalogue.titles[row] == catalogue.titles[found.films[0]]]
    if found.exact and (same := [row for row in same if year in (None, catalogue.year[row])]):
        message, row = "The library already has", int(same[0])
    else:
        directors = "|".join(re.split(r"\s*(?:,|\||\band\b)\s*", parts[3] or ""))
        added = add_film(context.shelf.db, Film(0, title, year=year, directors=directors))
        context.refresh()
        message, row = "Added", context.rows([added])[0]
    return Reply(
        f"{message} {context.label(row)}.",
        cluster=context.cluster_line(int(context.model.clusters.labels[row])),
        films=context.numbered(context.lines([row])),
        offers=(Offer("/review 1"), Offer("/rate 1 "), Offer("/watchlist 1")),
    )


def _stars_and_words(text: str) -> tuple[float | None, str]:
    first, rest = arguments.split_first(text)
    if first == "-":  # no stars, though the words may start with a number
        return None, rest
    if arguments.parse_stars(first) is None:
        return None, text
    return arguments.stars(first), re.sub(r"^(?:stars?\b[:.,]?|[-:](?=\s))\s*", "", rest)


def _own_review(context: Context, text: str) -> tuple[int, Entry, str]:
    """The user's latest review of a film, or with @N after the film their Nth."""
    which = re.search(r"\s@(\d{1,3})(?=\s|$)", text)
    if which:
        row, rest = arguments.film(context, text[: which.start()].strip()), text[which.end() :].strip()
    else:
        row, rest = arguments.film_and_rest(context, text)
    reviews = context.shelf.record(context.ids([row])[0]).reviews
    place = int(which[1]) if which else len(reviews)
    if not 0 < place <= len(reviews):
        raise FilmkinError(f"You have no {'such ' * bool(reviews)}review of {context.label(row)}.")
    return row, reviews[place - 1], rest


def _checked_date(text: str | None) -> str | None:
    if text and text.casefold() in ("today", "yesterday"):
        return (date.today() - timedelta(text.casefold() == "yesterday")).isoformat()
    try:
        return date.fromisoformat(text).isoformat() if text else None
    except ValueError:
        raise FilmkinError(f"Write the date as {today()}, not as {text}.") from None
