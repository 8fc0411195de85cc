"""Commands that write, edit and delete reviews."""

import re
from dataclasses import replace

from filmkin_core.chat import arguments
from filmkin_core.chat.commands.changes import saving, watched
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Draft, Entry, Record
from filmkin_core.replies import EditorView, Offer, Reply
from filmkin_core.text.phrases import readers, starred, today
from filmkin_core.text.stars import typed_stars
from filmkin_core.text.words import printable

_WRITING_COMMANDS = ("/review ", "/edit ")
_DISTINCTIVE = 20  # characters, from which a text is that review wherever it was typed


def review(context: Context, text: str) -> Reply:
    row, rest = arguments.film_and_rest(context, text)
    record = context.record(row)
    rating, words = _stars_and_words(rest)
    todays = [entry for entry in record.reviews if entry.date == today()]
    kept = context.shelf.draft(context.ids([row])[0])
    if not words and todays and (kept is None or kept.replaces == todays[-1]):
        return _write(context, row, todays[-1], replace(todays[-1], rating=rating or todays[-1].rating), words)
    shown = rating or (None if words else record.rating)
    return _write(context, row, None, Entry(today(), shown, words, rewatch=bool(record.entries), published=True), words)


def edit(context: Context, text: str) -> Reply:
    row, old, rest = own_review(context, text)
    rating, words = _stars_and_words(rest)
    rating = None if arguments.split_first(rest)[0] == "-" else rating or old.rating
    return _write(context, row, old, replace(old, rating=rating, text=words or old.text), rest)


def _write(context: Context, row: int, old: Entry | None, new: Entry, typed: str) -> Reply:
    """Saves what was typed in the command, or else opens the editor."""
    draft = Draft(context.ids([row])[0], new, old)
    if typed:
        return save(context, draft)
    if (kept := context.shelf.draft(draft.film)) and kept.replaces != old:
        reviews = context.record(row).reviews
        if kept.replaces in reviews or old:  # a film has one draft, and this one is of another review
            carry_on = (
                f"/edit #{draft.film} @{reviews.index(kept.replaces) + 1}"
                if kept.replaces in reviews
                else f"/review #{draft.film}"
            )
            message = f"Save or discard your other draft about {context.label(row)} first."
            return Reply(message, offers=(Offer(carry_on, "open it"),), error=True)
        kept = replace(kept, replaces=None)  # the review that it was to replace is gone
    how = f"To review {context.label(row)} in one line, add your stars and words: /review #{draft.film} 4.5 Loved it."
    return Reply(how, view=EditorView(context.label(row), kept or draft, restored=kept is not None))


def save(context: Context, draft: Draft, drop_draft: bool = False) -> Reply:
    entry = replace(draft.entry, text=printable(draft.entry.text).strip(), date=arguments.past_date(draft.entry.date))
    if not entry.text and entry.rating is None:
        raise FilmkinError("Write something or give some stars first.")
    if not entry.text:
        entry = entry.content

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
    reply = saving(context, row, f"Saved your review of {{}}, {starred(entry.rating)}", written, drop_draft)
    if draft.replaces and draft.replaces.text != entry.text:
        reply = _forgetting(context, draft.replaces.text, reply)
    return replace(reply, notes=(*reply.notes, readers(entry.published))) if entry.text else reply


def delete(context: Context, text: str) -> Reply:
    row, old, rest = own_review(context, text)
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

    reply = saving(context, row, "Deleted your review of {}" + " and its stars" * gave_the_stars, without)
    return _forgetting(context, old.text, replace(reply, offers=(Offer("/undo"),)))


def _forgetting(context: Context, text: str, reply: Reply) -> Reply:
    """Takes a review's text out of the prompt history."""
    wanted = " ".join(text.split())

    def holds_it(prompt: str) -> bool:
        prompt = " ".join(prompt.split())
        wrote_it = prompt.casefold().startswith(_WRITING_COMMANDS) and prompt.endswith(f" {wanted}")
        return wrote_it or (len(wanted) >= _DISTINCTIVE and wanted in prompt)

    forgotten = tuple(filter(holds_it, context.shelf.prompts()))
    context.shelf.forget_prompts(forgotten)
    return replace(reply, forgotten_prompts=forgotten)


def _stars_and_words(text: str) -> tuple[float | None, str]:
    first, rest = arguments.split_first(text)
    if first == "-":  # no stars, though the words may start with a number
        return None, rest
    if typed_stars(first) is None:
        return None, text
    return arguments.stars(first), re.sub(r"^(?:stars?\b[:.,]?|[-:](?=\s))\s*", "", rest)


def own_review(context: Context, text: str) -> tuple[int, Entry, str]:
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
