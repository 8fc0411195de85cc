"""The lists that the user's own records make: the diary, the films seen, the watchlist and the hidden films."""

from functools import partial

import numpy as np

from filmkin_core.chat.context import Context
from filmkin_core.chat.history.listing import Listing
from filmkin_core.replies import FilmLine, viewing_summary

WATCHLIST = "Your watchlist, by predicted stars"


def diary(context: Context) -> Listing:
    viewings = context.tables.viewings
    entries = viewings["entry"]
    return Listing(
        "Your diary",
        viewings["film"],
        lambda place, line: viewing_summary(entries[place], line.record.seen),
        entries,
        is_diary=True,
        renewed=partial(diary, context),
    )


def _marked(context: Context, mark: str) -> np.ndarray:
    films = context.tables.films
    return films["film"][films[mark]]


def seen(context: Context) -> Listing:
    return Listing("Films you have seen", _marked(context, "seen"), _last_seen, renewed=partial(seen, context))


def _last_seen(place: int, line: FilmLine) -> str:
    record = line.record
    times = f"logged {len(record.entries)} times" if len(record.entries) > 1 else ""
    return " · ".join(filter(None, [record.last_day, times]))


def watchlist(context: Context) -> Listing:
    rows = context.by_prediction(np.sort(_marked(context, "watchlist"))[::-1])
    return Listing(WATCHLIST, rows, renewed=partial(watchlist, context))


def hidden(context: Context) -> Listing:
    title = "Not interested; /unhide brings one back"
    return Listing(title, _marked(context, "hidden"), renewed=partial(hidden, context))
