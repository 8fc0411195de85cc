"""Commands that write reviews, and edit and delete viewings."""

import re
from collections.abc import Callable
from dataclasses import replace

from filmkin_core.chat import arguments, drafts
from filmkin_core.chat.commands.changes import saving
from filmkin_core.chat.context import Context
from filmkin_core.chat.namesakes import RecordTest
from filmkin_core.chat.viewings import details, logbook
from filmkin_core.chat.viewings.dates import past_date
from filmkin_core.chat.viewings.rewatches import without_viewing
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Draft, Entry, Record
from filmkin_core.replies import EditorView, Offer, Reply
from filmkin_core.text.phrases import count, starred, today
from filmkin_core.text.stars import typed_stars
from filmkin_core.text.words import printable

_WRITES_A_REVIEW = re.compile(r"^/(?:review|edit|log) |watched |\b(?:saw|seen) |review.*: ", re.IGNORECASE)
_NTH_VIEWING = re.compile(r"\s@(\d{1,3})(?=\s|$)")
_NAMES_A_FIELD = re.compile(r"(?:date|day|stars?|rating|tags?)\b[:=]?(?: \S+){0,4}", re.IGNORECASE)
_DISTINCTIVE = 20  # characters, from which a text is that review wherever it was typed


def review(context: Context, text: str) -> Reply:
    """Adds to the viewing that is named or was just logged, and otherwise makes one for today."""
    first_line, _, paragraphs = text.partition("\n")
    row, viewing, rest = named_viewing(context, first_line.strip(), having=logbook.has_fresh_viewing)
    record = context.record(row)
    rating, words = _stars_and_words(rest, paragraphs)
    if (said := details.read(rest)).day and not (said.words or paragraphs or viewing):  # a date is no review
        return logbook.log_film(context, row, said)
    if viewing is None:
        viewing = logbook.just_logged(context, row)
        kept, _ = _kept_draft(context, row)
        if kept and not words and kept.replaces != viewing:
            viewing = None if kept.replaces is None or kept.replaces.text else kept.replaces
        elif viewing and viewing.published and words not in viewing.text:  # what others have read stays as it is
            viewing = None
    if viewing is None:
        shown = rating or (None if words else record.rating)
        rewatch = record.seen and any((entry.date or "") < today() for entry in record.entries)  # or they are notes
        return _write(context, row, None, Entry(today(), shown, words, rewatch=rewatch, published=True), words)
    published = viewing.published or not viewing.text
    new = replace(viewing, rating=rating or viewing.rating, text=logbook.joined(viewing.text, words))
    return _write(context, row, viewing, replace(new, published=published), words)


def edit(context: Context, text: str) -> Reply:
    """What follows the film is either details, such as a date, or else stars and a new text."""
    first_line, _, paragraphs = text.partition("\n")
    row, old, rest = _own_viewing(context, _with_title_quoted(context, first_line.strip()))
    said = details.read(rest)
    if said.says_more_than_words and not said.words and not paragraphs:
        return _write(context, row, old, _corrected(old, said), rest)
    rating, words = _stars_and_words(rest, paragraphs)
    is_text = arguments.split_first(rest)[0] == "-"
    if not is_text and (logbook.MEANT_AS_A_DATE.fullmatch(words) or _NAMES_A_FIELD.fullmatch(words)):
        raise FilmkinError(f"Nothing was changed. Instead of “{words}”, write as in 3 March, 4.5 stars or tags: plane.")
    new = replace(old, rating=None if is_text else rating or old.rating, text=words or old.text)
    reply = _write(context, row, old, new, rest or words)
    if old.text not in new.text:
        return replace(reply, notes=(f"{logbook.quoted(words)} takes the place of its earlier text.", *reply.notes))
    return reply


def _with_title_quoted(context: Context, text: str) -> str:
    """Details show where a title ends, as in "heat last friday"."""
    cut = None if _NTH_VIEWING.search(text) else details.exact_cut(context, text)
    return f"{cut.quoted_title} {cut.rest.lstrip(' ,')}".strip() if cut and not cut.details.words else text


def _corrected(viewing: Entry, said: details.Details) -> Entry:
    kept = replace(
        viewing,
        date=None if said.vague or "date" in said.cleared else viewing.date,
        rating=None if "stars" in said.cleared else viewing.rating,
        text="" if "review" in said.cleared else viewing.text,
        tags=() if "tags" in said.cleared else viewing.tags,
    )
    return logbook.with_details(kept, said)


def _write(context: Context, row: int, old: Entry | None, new: Entry, typed: str) -> Reply:
    """Saves what was typed in the command, or else opens the editor."""
    record = context.record(row)
    draft = Draft(context.id_of(row), new, old, known=record.entries)
    if typed:
        return _save(context, draft)
    kept, notice = _kept_draft(context, row)
    if kept and kept.replaces != old:  # a film has one draft, and this one is of another review
        carry_on = f"/review #{draft.film}"
        if kept.replaces in record.entries:
            carry_on = f"/edit #{draft.film} @{record.entries.index(kept.replaces) + 1}"
        if old or kept.replaces in record.entries:
            message = f"Save or discard your other draft about {context.label(row)} first."
            return Reply(message, offers=(Offer(carry_on, "open it"),), error=True)
    how = f"To review {context.label(row)} in one line, add your stars and words: /review #{draft.film} 4.5 Loved it."
    if old and not new.published:
        how = f"To change that viewing in one line, say what changes: /edit #{draft.film} 4.5 last Friday"
    return Reply(how, view=EditorView(context.label(row), kept or draft, kept is not None, notice))


def _kept_draft(context: Context, row: int) -> tuple[Draft | None, str]:
    """The film's stored draft, and what has happened to its review since."""
    if stored := context.shelf.draft(context.id_of(row)):
        return drafts.following_its_review(context.shelf, replace(stored, kept=stored.entry))
    return None, ""


def save_from_editor(context: Context, draft: Draft) -> Reply:
    def take_the_draft() -> None:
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


def _save(context: Context, draft: Draft, prepare: Callable[[], None] | None = None) -> Reply:
    old, day = draft.replaces, draft.entry.date
    entry = replace(draft.entry, text=printable(draft.entry.text).strip(), date=past_date(day) if day else None)
    if not (entry.text or entry.rating or old):
        raise FilmkinError("Write something or give some stars first.")
    row = arguments.film(context, f"#{draft.film}")
    logged = (each for each in context.record(row).entries if each.date == entry.date and not each.text)
    if old is None and (old := next(logged, None)):  # since the editor opened, or on the day that was typed into it
        entry = replace(entry, rating=entry.rating or old.rating, tags=entry.tags or old.tags, rewatch=old.rewatch)
    if not entry.text:
        entry = entry.content
    if entry.text and not (old and old.text == entry.text):
        done = "Saved your review of {}"
    elif old and old.text and not entry.text:
        done = "Removed your review, and kept your viewing of {}"
    else:
        done = "Changed your viewing of {}" if old else "Logged {}"
    reply = logbook.save_viewing(context, row, done, entry, old, prepare)
    return _forgetting(context, old.text, reply) if old and old.text not in entry.text else reply


def delete(context: Context, text: str) -> Reply:
    row, old, rest = _own_viewing(context, text)
    if rest:
        raise FilmkinError(
            "Give only the film, as in /delete heat 1995, or /delete heat 1995 @1 for your first viewing."
        )

    def without(record: Record) -> Record:
        logbook.require(record, old)
        return without_viewing(record, old)

    before = context.record(row)
    after = without(before)
    done = f"Deleted your {'review' if old.text else 'viewing'} of {{}} {logbook.when(old)}"
    if after.rating != before.rating:
        done += f", and brought back your {starred(after.rating)}" if after.rating else ", and its stars"
    offers = [Offer("/undo")]
    if not (after.entries or after.rating):
        offers.append(Offer(f"/unsee #{context.id_of(row)}", "if you have not seen it at all"))
    reply = replace(saving(context, row, done, without), offers=tuple(offers))
    return _forgetting(context, old.text, reply) if old.text else reply


def _forgetting(context: Context, text: str, reply: Reply) -> Reply:
    """Takes a review's text out of the prompt history."""
    wanted = " ".join(text.split())

    def holds_it(prompt: str) -> bool:
        prompt = " ".join(prompt.split())
        wrote_it = _WRITES_A_REVIEW.search(prompt) is not None and _ends_in(prompt, wanted)
        return wrote_it or (len(wanted) >= _DISTINCTIVE and wanted in prompt)

    forgotten = tuple(filter(holds_it, context.shelf.prompts()))
    context.shelf.forget_prompts(forgotten)
    return replace(reply, forgotten_prompts=forgotten)


def _ends_in(prompt: str, text: str) -> bool:
    """But for stars that may follow it."""
    _, found, rest = prompt.rpartition(f" {text}")
    return bool(found) and not details.read(rest).words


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


def named_viewing(context: Context, text: str, having: RecordTest) -> tuple[int, Entry | None, str]:
    """A film, the viewing that @N or the number of a diary row names if either does, and the rest of the text."""
    if which := _NTH_VIEWING.search(text):
        row = arguments.film(context, text[: which.start()].strip(), having=logbook.has_viewings)
        entries = context.record(row).entries
        if not 0 < int(which[1]) <= len(entries):
            have = count(len(entries), "viewing")
            raise FilmkinError(f"You have {have} of {context.label(row)}, so there is no @{which[1]}.")
        return row, entries[int(which[1]) - 1], text[which.end() :].strip()
    row, rest = arguments.film_and_rest(context, text, having)
    if (listed := arguments.listed_viewing(context, text)) is None:
        return row, None, rest
    if (viewing := context.record(row).later_version(listed)) is None:
        raise FilmkinError("That viewing has been moved or deleted since it was listed; look at /diary again.")
    return row, viewing, rest


def _own_viewing(context: Context, text: str) -> tuple[int, Entry, str]:
    """The one that is named, or else the latest."""
    row, viewing, rest = named_viewing(context, text, logbook.has_viewings)
    if not (entries := context.record(row).entries):
        raise FilmkinError(f"You have no review or viewing of {context.label(row)}; /log adds one.")
    return row, viewing or entries[-1], rest
