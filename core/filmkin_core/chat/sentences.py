"""Everyday sentences that stand for a command: "why 2", "I watched Memento, 4 stars", "who directed Heat?"."""

import re

from filmkin_core.chat import arguments
from filmkin_core.chat.commands import asking
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.text.numbers import ORDINALS

_PLACE = re.compile(rf"\bthe ({'|'.join(ORDINALS)})(?: one| film| movie)?$|^(?:number|no\.?|#) ?(\d\d?)$")
_FILM = "(?P<film>.+?)"
_SAW = "(?:i'?ve |i have |i )?(?:just |already )?(?:seen|saw|watched)"
_WHEN = "(?: (?:last night|today|tonight|yesterday|already|again))?"
_STARS = r"(?P<stars>[0-5](?:[.,]5|½)?(?= stars?)|[\d.]+/(?:5|10))(?: stars?)?"
_BARE_STARS = r"(?P<stars>[\d.,/½]+)(?: stars?)?"
_COMMANDS = {
    rf"{_SAW} {_FILM}{_WHEN}[,:;.]?(?: -| and)?(?: gave it)? {_STARS}": "/rate {film} {stars}",
    rf"(?:rate|(?:i'd |i )?(?:give|gave)) (?!me |us ){_FILM}(?: a)? {_BARE_STARS}": "/rate {film} {stars}",
    rf"{_SAW} {_FILM}{_WHEN}": "/seen {film}",
    rf"(?:add|put|save) {_FILM} (?:to|on|in) (?:my |the )?watch ?list": "/watchlist {film}",
    rf"(?:remove|take) {_FILM} (?:from|off) (?:my |the )?watch ?list": "/unlist {film}",
    rf"(?:hide|not interested in) {_FILM}": "/hide {film}",
    rf"review {_FILM}": "/review {film}",
    rf"reviews (?:of|for) {_FILM}": "/reviews {film}",
    rf"why {_FILM}": "/why {film}",
    rf"(?:open|tell me (?:more )?about|who (?:directed|wrote|made|is in|stars in)|how long is) {_FILM}": "/film {film}",
    rf"(?:is|what is|what's) {_FILM} (?:any good|good|worth (?:it|watching|seeing)|about)": "/film {film}",
}
_MARKS = ("/seen", "/hide")  # their sentences are also said of genres and moods


def plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").rstrip(".!?").split())


def command_for(context: Context, text: str) -> str | None:
    """None unless the sentence names a film exactly, and is not itself a title such as I Saw the Devil."""
    sentence = plain(text)
    if text in ("?", "help") or sentence == "undo" or (sentence == "why" and context.listed):
        return f"/{sentence or 'help'}"
    if (place := _place(sentence)).isdigit() and place.isascii() and 0 < int(place[:4]) <= len(context.listed):
        return f"/film {place}"
    for pattern, command in _COMMANDS.items():
        if (match := re.fullmatch(pattern, sentence[:300])) and not context.model.search.find(text).exact:
            film = "that" if match["film"] in ("it", "that one", "this one") else _place(match["film"])
            if _is_film(context, film, surely=command.startswith(_MARKS)):
                return command.format_map(match.groupdict() | {"film": film})
    return None


def _place(text: str) -> str:
    """ "the second one" as "2". The Third Man is left alone."""
    if match := _PLACE.fullmatch(text):
        return match[2] or str(ORDINALS.index(match[1]) + 1)
    return text


def _is_film(context: Context, text: str, surely: bool) -> bool:
    """`surely` rules out a lone word that is only by chance a title, as in "not interested in war"."""
    try:
        row = arguments.film(context, text)
    except FilmkinError:
        return bool(context.listed) and text.isdigit()  # a number past the list, which the command will point out
    if not surely or text == "that" or row in context.rows(context.listed):
        return True
    return row in asking.search(context, text, limit=1).named and (
        " " in text or context.model.search.titles.is_famous(row)
    )
