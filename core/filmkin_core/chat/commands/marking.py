"""Commands that flag or add a film."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from filmkin_core.catalogue import Film
from filmkin_core.chat import arguments
from filmkin_core.chat.commands.changes import saving, watched
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Record
from filmkin_core.replies import Offer, Reply
from filmkin_core.store.films import add_personal_films
from filmkin_core.store.imports import personal_source
from filmkin_core.text.phrases import count, format_list, today

_MAX_TITLE = 300


def _marking(done: str, edit: Callable[[Record], Record]) -> Callable[[Context, str], Reply]:
    return lambda context, text: saving(context, arguments.film(context, text), done, edit)


def _unmarking(done: str, edit: Callable[[Record], Record]) -> Callable[[Context, str], Reply]:
    """Of namesakes, only one that has the mark can be meant."""

    def run(context: Context, text: str) -> Reply:
        return saving(context, arguments.film(context, text, having=lambda record: edit(record) != record), done, edit)

    return run


def unsee(context: Context, text: str) -> Reply:
    record = context.record(row := arguments.film(context, text, having=lambda record: record.seen))
    if record.rating or record.reviews:
        raise FilmkinError("You rated or reviewed that film; /unrate it and /delete the review first.")
    gone = format_list(
        [count(len(record.entries), "viewing") if record.entries else "", "your like" if record.liked else ""]
    )
    done = f"Marked {{}} as not seen, which removes {gone}" if gone else "Marked {} as not seen"
    return saving(context, row, done, lambda record: replace(record, seen=False, liked=False, entries=()))


unrate = _unmarking("Removed your stars from {}", lambda record: replace(record, rating=None, rated_on=None))
mark_seen = _marking("Marked {} as seen", watched)
like = _marking("Liked {}", lambda record: replace(watched(record), liked=True))
unlike = _unmarking("Took back your like of {}", lambda record: replace(record, liked=False))
hide = _marking("Hid {}", lambda record: replace(record, hidden=True))
unhide = _unmarking("Brought back {}", lambda record: replace(record, hidden=False))
unlist = _unmarking("Took {} off your watchlist", lambda record: replace(record, watchlist=False, listed_on=None))
enlist = _marking(
    "Put {} on your watchlist",
    lambda record: replace(record, watchlist=True, listed_on=record.listed_on or today(), hidden=False),
)


def add(context: Context, text: str) -> Reply:
    parts = re.fullmatch(r"(.+?)(?:[\s,]+\(?((?:18|19|20)\d\d)\)?(?:,?\s+by\s+(.+))?)?", " ".join(text.split()))
    if not parts or len(text) > _MAX_TITLE:
        raise FilmkinError(f"Give a title of up to {_MAX_TITLE} characters, as in /add Heat 1995 by Michael Mann.")
    title, year = parts[1].strip('"“”') or parts[1], int(parts[2]) if parts[2] else None
    if year and year > date.today().year + 10:  # Blade Runner 2049
        title, year = f"{title} {year}", None
    if (whole := context.model.search.find(text)).exact:  # Wonder Woman 1984, or a title with its year
        title, year = context.model.catalogue.titles[whole.films[0]], int(context.model.catalogue.year[whole.films[0]])
    found = context.model.search.find(title)
    catalogue = context.model.catalogue
    same = [row for row in found.films if catalogue.titles[row] == catalogue.titles[found.films[0]]]
    if found.exact and (same := [row for row in same if year in (None, catalogue.year[row])]):
        message, row = "The library already has", int(same[0])
    else:
        directors = "|".join(re.split(r"\s*(?:,|\||\band\b)\s*", parts[3] or ""))
        film = Film(0, title, year=year, directors=directors)
        with context.db.write():
            source = personal_source(context.db, "added by hand")
            added = add_personal_films(context.db, [film], source, context.account.id)[0].id
            context.shelf.change(f"Added {film.label}", [added], lambda _, record: replace(record, added=True))
        context.refresh()
        message, row = "Added", context.rows([added])[0]
    return Reply(
        f"{message} {context.label(row)}.",
        cluster=context.cluster_line(int(context.model.clusters.labels[row])),
        films=context.numbered(context.lines([row])),
        offers=(Offer("/review 1"), Offer("/rate 1 "), Offer("/watchlist 1")),
    )
