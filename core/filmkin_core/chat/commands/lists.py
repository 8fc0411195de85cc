"""Commands that list the user's own films. Given a film, the first three mark it instead."""

from collections.abc import Callable

import numpy as np

from filmkin_core.chat.commands import marking
from filmkin_core.chat.context import Context
from filmkin_core.records import Entry, Record
from filmkin_core.replies import Offer, Reply
from filmkin_core.text.phrases import starred


def _films(context: Context, wanted: Callable[[Record], bool]) -> list[int]:
    """The rows of the wanted records, latest first."""
    context.require_account()
    films = [film for film, record in context.records.items() if wanted(record)]
    return context.rows(sorted(films, key=lambda film: (context.records[film].rated_on or "", film), reverse=True))


def watchlist(context: Context, text: str) -> Reply:
    if text:
        return marking.enlist(context, text)
    if not (rows := _films(context, lambda record: record.watchlist)):
        return Reply("Your watchlist is empty. Add a film with /watchlist and its number or title.")
    best_first = np.argsort(-context.taste.predict(np.array(rows)).stars, kind="stable")
    return context.paged("Your watchlist, by predicted stars", np.array(rows)[best_first])


def seen(context: Context, text: str) -> Reply:
    if text:
        return marking.mark_seen(context, text)
    if not (rows := _films(context, lambda record: record.seen)):
        return Reply("You have marked no film as seen yet.", offers=(Offer("/quiz"), Offer("/import ")))
    return context.paged("Seen, latest first", rows, [context.record(row).rated_on or "" for row in rows])


def hidden(context: Context, text: str) -> Reply:
    if text:
        return marking.hide(context, text)
    if not (rows := _films(context, lambda record: record.hidden)):
        return Reply("Nothing is hidden. /hide a film's number or title if you are not interested in it.")
    return context.paged("Not interested; /unhide brings one back", rows)


def diary(context: Context, text: str) -> Reply:
    rows = _films(context, lambda record: bool(record.entries))
    entries = ((row, entry) for row in rows for entry in reversed(context.record(row).entries))
    events = [(row, entry) for row, entry in entries if (entry.date or "").startswith(text)]
    if not events:
        return Reply(f"Your diary has nothing{f' from {text}' if text else ''}. /review or /log a film to add to it.")
    events.sort(key=lambda event: event[1].date or "", reverse=True)
    summaries = [_summary(entry, context.record(row).seen) for row, entry in events]
    return context.paged("Your diary", [row for row, _ in events], summaries, viewings=[entry for _, entry in events])


def _summary(entry: Entry, seen: bool) -> str:
    text = " ".join(entry.text[:400].split())
    quoted = "(spoilers)" if entry.spoiler else f"“{text[:150]}{'…' * (len(text) > 150)}”"
    when = (entry.date or "undated") if seen else "a note, not seen yet"
    parts = [when, entry.rating and starred(entry.rating), entry.rewatch and "rewatch"]
    parts.append(text and not entry.published and "private")
    return " · ".join(str(part) for part in [*parts, ", ".join(entry.tags), text and quoted] if part)


def drafts(context: Context, text: str) -> Reply:
    if not (rows := context.rows(context.shelf.drafted_films())):
        return Reply("You have no unfinished reviews. /review a film to start one.")
    return context.paged("Unfinished reviews; /review carries on with one", rows)
