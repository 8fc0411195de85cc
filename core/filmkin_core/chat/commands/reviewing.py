"""Commands that write, edit and delete reviews."""

import re
from collections.abc import Callable
from dataclasses import replace

from filmkin_core.chat import arguments, drafts
from filmkin_core.chat.commands.changes import saving, watched
from filmkin_core.chat.context import Context
from filmkin_core.chat.viewings.ratings import with_review, without_review
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Draft, Entry, Record
from filmkin_core.replies import EditorView, Offer, Reply
from filmkin_core.text.phrases import readers, starred, today
from filmkin_core.text.stars import typed_stars
from filmkin_core.text.words import printable

_WRITING_COMMANDS = ("/review ", "/edit ")
_DISTINCTIVE = 20  # characters, from which a text is that review wherever it was typed


def review(context: Context, text: str) -> Reply:
    first_line, _, paragraphs = text.partition("\n")
    row, rest = arguments.film_and_rest(context, first_line.strip())
    record = context.record(row)
    rating, words = _stars_and_words(rest, paragraphs)
    todays = [entry for entry in record.reviews if entry.date == today()]
    kept, _ = _kept_draft(context, row)
    if not words and todays and (kept is None or kept.replaces == todays[-1]):
        return _write(context, row, todays[-1], replace(todays[-1], rating=rating or todays[-1].rating), words)
    shown = rating or (None if words else record.rating)
    rewatch = record.seen and bool(record.entries)  # an unseen film's entries are only notes
    return _write(context, row, None, Entry(today(), shown, words, rewatch=rewatch, published=True), words)


def edit(context: Context, text: str) -> Reply:
    first_line, _, paragraphs = text.partition("\n")
    row, old, rest = own_review(context, first_line.strip())
    rating, words = _stars_and_words(rest, paragraphs)
    rating = None if arguments.split_first(rest)[0] == "-" else rating or old.rating
    return _write(context, row, old, replace(old, rating=rating, text=words or old.text), rest or words)


def _write(context: Context, row: int, old: Entry | None, new: Entry, typed: str) -> Reply:
    """Saves what was typed in the command, or else opens the editor."""
    record = context.record(row)
    draft = Draft(context.ids([row])[0], new, old, known=record.entries)
    if typed:
        return _save(context, draft, lambda record: _require(record, old))
    kept, notice = _kept_draft(context, row)
    if kept and kept.replaces != old:  # a film has one draft, and this one is of another review
        carry_on = f"/review #{draft.film}"
        if kept.replaces in record.reviews:
            carry_on = f"/edit #{draft.film} @{record.reviews.index(kept.replaces) + 1}"
        if old or kept.replaces in record.reviews:
            message = f"Save or discard your other draft about {context.label(row)} first."
            return Reply(message, offers=(Offer(carry_on, "open it"),), error=True)
    how = f"To review {context.label(row)} in one line, add your stars and words: /review #{draft.film} 4.5 Loved it."
    return Reply(how, view=EditorView(context.label(row), kept or draft, kept is not None, notice))


def _kept_draft(context: Context, row: int) -> tuple[Draft | None, str]:
    """The film's stored draft, and what has happened to its review since."""
    if stored := context.shelf.draft(context.ids([row])[0]):
        return drafts.following_its_review(context.shelf, replace(stored, kept=stored.entry))
    return None, ""


def save_from_editor(context: Context, draft: Draft) -> Reply:
    def take_the_draft(_: Record) -> None:
        current, notice = drafts.caught_up(context.shelf, draft)
        if notice:
            raise drafts.DraftConflict(current, notice)
        drafts.discard(context.shelf, draft)

    try:
        return _save(context, draft, take_the_draft)
    except drafts.DraftConflict as conflict:
        label = context.label(arguments.film(context, f"#{draft.film}"))
        view = EditorView(label, conflict.draft, restored=False, notice=f"Not saved yet. {conflict}")
        return Reply(view.notice, error=True, view=view)


def _save(context: Context, draft: Draft, prepare: Callable[[Record], None]) -> Reply:
    """`prepare` runs first in the same transaction, and may refuse the stored record."""
    entry = replace(draft.entry, text=printable(draft.entry.text).strip(), date=arguments.past_date(draft.entry.date))
    if not entry.text and entry.rating is None:
        raise FilmkinError("Write something or give some stars first.")
    if not entry.text:
        entry = entry.content

    def written(record: Record) -> Record:
        prepare(record)
        return with_review(watched(record), entry, draft.replaces)

    row = arguments.film(context, f"#{draft.film}")
    reply = saving(context, row, f"Saved your review of {{}}, {starred(entry.rating)}", written)
    if draft.replaces and draft.replaces.text != entry.text:
        reply = _forgetting(context, draft.replaces.text, reply)
    return replace(reply, notes=(*reply.notes, readers(entry.published))) if entry.text else reply


def delete(context: Context, text: str) -> Reply:
    row, old, rest = own_review(context, text)
    if rest:
        raise FilmkinError(
            "Give only the film, as in /delete heat 1995, or /delete heat 1995 @1 for your first review."
        )

    def without(record: Record) -> Record:
        _require(record, old)
        return without_review(record, old)

    before = context.record(row)
    stars, done = without(before).rating, "Deleted your review of {}"
    if stars != before.rating:
        done += f", and brought back your {starred(stars)}" if stars else " and its stars"
    return _forgetting(context, old.text, replace(saving(context, row, done, without), offers=(Offer("/undo"),)))


def _require(record: Record, review: Entry | None) -> None:
    if review and review not in record.entries:
        raise FilmkinError("That review has just been changed in another window; look at it, and send that again.")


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


def _stars_and_words(after_title: str, paragraphs: str) -> tuple[float | None, str]:
    """Only the title's line gives stars, since a pasted review may start with a number."""
    first, rest = arguments.split_first(after_title)
    if first == "-":  # no stars, though the words may start with a number
        stars, words = None, rest
    elif typed_stars(first) is None:
        stars, words = None, after_title
    else:
        stars, words = arguments.stars(first), re.sub(r"^(?:stars?\b[:.,]?|[-:](?=\s|$))\s*", "", rest)
    return stars, f"{words}\n{paragraphs}".strip()


def own_review(context: Context, text: str) -> tuple[int, Entry, str]:
    """The user's latest review of a film, or with @N after the film their Nth."""
    which = re.search(r"\s@(\d{1,3})(?=\s|$)", text)
    if which:
        row, rest = (
            arguments.film(context, text[: which.start()].strip(), having=lambda record: record.reviews),
            text[which.end() :].strip(),
        )
    else:
        row, rest = arguments.film_and_rest(context, text, having=lambda record: record.reviews)
    reviews = context.shelf.record(context.ids([row])[0]).reviews
    place = int(which[1]) if which else len(reviews)
    if not 0 < place <= len(reviews):
        raise FilmkinError(f"You have no {'such ' * bool(reviews)}review of {context.label(row)}.")
    return row, reviews[place - 1], rest
