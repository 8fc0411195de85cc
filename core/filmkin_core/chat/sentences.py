"""Everyday sentences that stand for a command: "why 2", "I watched Memento, 4 stars", "hide 3"."""

import re

from filmkin_core.chat import arguments
from filmkin_core.chat.commands import asking
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError

_LONGEST = 300  # characters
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
    rf"(?:open|tell me (?:more )?about) {_FILM}": "/film {film}",
}
_LIKE_THAT = re.compile(r"^((?:\w+ ){0,2}like )(?:it|that|this)(?: one| film| movie)?(?=[,.!?]| but |$)", re.IGNORECASE)
_VIEWINGS = ("/seen", "/rate")  # not recorded on the strength of a question
_MARKS = ("/seen", "/hide")  # their sentences are also said of genres and moods


def plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").rstrip(".!?").split())


def with_film_in_hand(context: Context, text: str) -> str:
    """Names the film in "more like that", once one other than the first of the list has been opened or asked about."""
    if context.focus is None or [context.focus] == context.listed[:1] or not (rows := context.rows([context.focus])):
        return text
    film = context.listed.index(context.focus) + 1 if context.focus in context.listed else context.label(rows[0])
    return _LIKE_THAT.sub(lambda match: f"{match[1]}{film}", text)


def command_for(context: Context, text: str) -> str | None:
    """None unless the sentence names a film exactly, and is not itself a title such as I Saw the Devil."""
    if len(sentence := plain(text)) > _LONGEST:
        return None
    if text in ("?", "help") or sentence == "undo" or (sentence == "why" and context.listed):
        return f"/{sentence or 'help'}"
    place = arguments.spoken_reference(context, sentence) or ""
    if place.isdigit() and 0 < int(place) <= len(context.listed):
        return f"/film {place}"
    for pattern, command in _COMMANDS.items():
        if (match := re.fullmatch(pattern, sentence)) and not context.model.search.find(text).exact:
            if command.startswith(_VIEWINGS) and text.endswith("?"):
                return None
            if command.startswith("/seen") and context.user is None:  # then it only tells of a taste
                return None
            film = arguments.spoken_reference(context, match["film"])
            if film or _is_film(context, match["film"], surely=command.startswith(_MARKS)):
                return command.format_map(match.groupdict() | {"film": film or match["film"]})
    return None


def _is_film(context: Context, text: str, surely: bool) -> bool:
    """`surely` rules out words that are only by chance a title, as in "not interested in war" and "I saw a movie"."""
    try:
        row = arguments.film_to_read(context, text)
    except FilmkinError:
        return False
    if not surely or row in context.rows(context.listed):
        return True
    return row in asking.search(context, text, limit=1).named and (
        " " in text or context.model.search.titles.is_famous(row)
    )
