"""Everyday sentences that stand for a command: "why 2", "I watched Memento, 4 stars", "hide 3"."""

import re

from filmkin_core.chat import arguments
from filmkin_core.chat.context import Context
from filmkin_core.chat.viewings import correcting, telling
from filmkin_core.errors import FilmkinError
from filmkin_core.text.words import tidied

_LONGEST = 300  # characters
_FEWEST_WORDS = 4  # of a review after a title and a colon
_FILM = "(?P<film>.+?)"
_COMMANDS = {
    rf"mark {_FILM} as (?:seen|watched)": "/seen {film}",
    rf"(?:add|put|save) {_FILM} (?:to|on|in) (?:my |the )?watch ?list": "/watchlist {film}",
    rf"(?:remove|take) {_FILM} (?:from|off) (?:my |the )?watch ?list": "/unlist {film}",
    rf"(?:hide|not interested in) {_FILM}": "/hide {film}",
    rf"review {_FILM}": "/review {film}",
    rf"reviews (?:of|for) {_FILM}": "/reviews {film}",
    rf"why {_FILM}": "/why {film}",
    rf"(?:open|tell me (?:more )?about) {_FILM}": "/film {film}",
}
_UNDO = re.compile(
    r"(?:(?:oops|no|wait|sorry|actually|never ?mind|please),? )*"
    r"(?:(?P<verb>undo|redo)(?: that| it| (?:my|the) last (?:change|one|thing))?|take (?:that|it) back)(?:,? please)?"
)
_REVIEW = re.compile(r"review |(?:my )?review(?=:)", re.IGNORECASE)
_LIKE_THAT = re.compile(r"^((?:\w+ ){0,2}like )(?:it|that|this)(?: one| film| movie)?(?=[,.!?]| but |$)", re.IGNORECASE)


def plain(text: str) -> str:
    return tidied(text.casefold().rstrip(".!?"))


def with_film_in_hand(context: Context, text: str) -> str:
    """Names the film in "more like that", once one other than the first of the list has been opened or asked about."""
    if context.singled_out is None or not (rows := context.rows([context.singled_out])):
        return text
    film = context.number_of(context.singled_out) or context.label(rows[0])
    return _LIKE_THAT.sub(lambda match: f"{match[1]}{film}", text)


def command_for(context: Context, text: str) -> str | None:
    """None unless the sentence names a film exactly, and is not itself a title such as I Saw the Devil."""
    sentence = plain(text)
    if sentence and not _is_title(context, text):
        correction = correcting.command_for(context, text) if len(sentence) <= _LONGEST else None
        if command := correction or _review(context, text) or telling.command_for(context, text):
            return command
        if undo := _UNDO.fullmatch(sentence):
            return f"/{undo['verb'] or 'undo'}"
    if len(sentence) > _LONGEST:
        return None
    if text in ("?", "help") or sentence == "undo" or (sentence == "why" and context.listed):
        return f"/{sentence or 'help'}"
    place = arguments.spoken_reference(context, sentence) or ""
    if place.isdigit() and 0 < int(place) <= len(context.listed):
        return f"/film {place}"
    for pattern, command in _COMMANDS.items():
        if (match := re.fullmatch(pattern, sentence)) and not _is_title(context, text):
            film = arguments.spoken_reference(context, match["film"])
            if film or _is_film(context, match["film"], surely=command.startswith("/hide")):
                return command.format_map(match.groupdict() | {"film": film or match["film"]})
    return None


def _review(context: Context, text: str) -> str | None:
    """As in "review Fargo: lovely". A title may have a colon of its own, so the longest is taken."""
    if not (context.user and (start := _REVIEW.match(text))) or text.endswith("?"):
        return None
    told = text[start.end() :]
    if _is_film(context, told[:_LONGEST], surely=False):
        return None
    for colon in reversed(list(re.finditer(r":\s+", told[:_LONGEST]))):
        title, words = told[: colon.start()].strip(), told[colon.end() :]
        if film := arguments.spoken_reference(context, title or "it"):
            return f"/review {film} {words}"
        if title and _is_film(context, title, surely=False):
            command = f'/review "{title}" {words}'
            if len(words.split()) < _FEWEST_WORDS or context.model.search.find(told[:_LONGEST]).films:
                raise FilmkinError(
                    f"That may be a subtitle, so nothing was saved. If it is your review, send {command}"
                )
            return command
    return None


def _is_title(context: Context, text: str) -> bool:
    return any(match.exact for match in context.model.search.titles.whole_matches(text[:_LONGEST]))


def _is_film(context: Context, text: str, surely: bool) -> bool:
    try:
        arguments.film_to_read(context, text)
    except FilmkinError:
        return False
    return not surely or arguments.is_surely_a_title(context, text)
