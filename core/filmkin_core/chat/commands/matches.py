"""Commands that show and correct which film an imported row was taken for."""

from typing import TYPE_CHECKING

from filmkin_core.chat import arguments
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.replies import Offer, Offers, Reply
from filmkin_core.text.phrases import count

if TYPE_CHECKING:
    from filmkin_core.sources.matching.doubts import Doubt

_DOUBTS_SHOWN = 20


def matches(context: Context, text: str) -> Reply:
    """Lists the doubtful matches of the user's imports, or with a number and a film settles one."""
    from filmkin_core.sources.matching.doubts import correct_match, doubtful_matches

    doubts = doubtful_matches(context.db, context.shelf.person)
    if text:
        number, title = arguments.split_first(text)
        doubt = next((doubt for doubt in doubts if str(doubt.id) == number), None)
        if doubt is None or not title:
            raise FilmkinError(
                'Give a number from /matches and then the right film or "new", as in /matches 3 heat 1995.'
            )
        row = None if title.casefold() == "new" else arguments.film(context, title)
        correct_match(context.db, context.shelf.person, doubt.id, None if row is None else context.ids([row])[0])
        return Reply(f"{doubt.title} is now {'a film of its own' if row is None else context.label(row)}.")
    if not doubts:
        return Reply("No match is in doubt.")
    blocks = tuple(map(_choices, doubts[:_DOUBTS_SHOWN]))
    return Reply(f"{count(len(doubts), 'film')} to check. Choose what each should be.", blocks=blocks)


def _choices(doubt: "Doubt") -> Offers:
    offers = [
        Offer(f"/matches {doubt.id} #{film.id}", " · ".join(filter(None, [film.label, film.directors.split("|")[0]])))
        for film in filter(None, [doubt.film, *doubt.candidates])
    ]
    return Offers(str(doubt), (*offers, Offer(f"/matches {doubt.id} new", "a film of its own")))
