"""Sentences that correct the diary, such as "actually that was on Thursday", as the command that they stand for."""

import re
from collections.abc import Callable
from dataclasses import replace

from filmkin_core.chat import arguments
from filmkin_core.chat.context import Context
from filmkin_core.chat.history.own_lists import WATCHLIST
from filmkin_core.chat.viewings import details, logbook
from filmkin_core.chat.viewings.dates import past_date
from filmkin_core.chat.viewings.details import Details
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record
from filmkin_core.store.database import TYPED
from filmkin_core.text.genres import GENRES
from filmkin_core.text.numbers import ORDINALS
from filmkin_core.text.phrases import count, format_list, spelt_date
from filmkin_core.text.words import fold, tidied

_SORRY = r"(?:(?:actually|no|nope|oops|whoops|sorry|wait|hmm|oh|correction|my bad)[,.:!]* )"
_PLEASE = f"{_SORRY}*(?:(?:please|can you|could you) )*"
_FILM = "(?P<film>.+)"
_NEW = "(?P<new>.+)"
_CHANGE = "(?:change|update|set|correct|fix|move|bump|raise|lower|drop)"
_DELETE = "(?:delete|remove|erase|drop|clear|get rid of)"
_MY = "(?:(?:my|the) )?"
_WHICH = f"(?:(?P<which>last|latest|most recent|{'|'.join(ORDINALS)}) )?"
_VIEWING = "(?P<what>viewing|watch|rewatch|log|log entry|diary entry|entry|review)"
_RATING = "(?:rating|score|stars)"
_OF = "(?:of|for|on|from)"
_WRONG = re.compile(r",? (?:not|instead of|rather than) (?P<wrong>.+)$|,? (?:actually|instead)$", re.IGNORECASE)

Parts = dict[str, str]


def command_for(context: Context, text: str) -> str | None:
    sentence = tidied(text.rstrip(".!"))
    if context.user is None or (sentence.endswith("?") and not re.match("(?:can|could) you", sentence, re.IGNORECASE)):
        return None
    for wording, command in _WORDINGS.items():
        found = re.fullmatch(wording, sentence.rstrip("?"), re.IGNORECASE)
        if found and (message := command(context, found.groupdict(""))):
            return message
    return None


def _that_viewing(context: Context, parts: Parts) -> str | None:
    """Of the film that was changed last, so long as the talk has not moved on."""
    new = _without_the_wrong(parts["new"])
    said = details.read(new)
    if said.words or said.tags or not said.says_more_than_words or (row := _last_changed(context)) is None:
        return None
    if viewing := logbook.just_logged(context, row):
        return _naming("edit", context, row, viewing, new)
    film, record = context.id_of(row), context.record(row)
    if said.day and record.seen:
        stars = f"{record.rating:g} stars, " if record.rating and said.stars is None else ""
        return f"/log #{film} {'' if record.entries else 'first time, '}{stars}{new}"
    return f"/rate #{film} {said.stars:g}" if said.stars is not None and record.seen else None


def _stars_alone(context: Context, parts: Parts) -> str | None:
    """Just after a viewing without stars, "4 stars" are its own. Otherwise they are a filter."""
    if not details.may_hold_stars(parts["new"]):
        return None
    said = details.read(parts["new"])
    if said != Details(said.stars, plainly_stars=True) or not (logged := _logged_in_hand(context)):
        return None
    return None if logged.rating else _that_viewing(context, parts)


def _logged_in_hand(context: Context) -> Entry | None:
    """The viewing that this conversation has just written, with no list of it since."""
    row = None if context.focus in (None, *context.listed) else _last_changed(context)
    return None if row is None else logbook.just_logged(context, row)


def _wrong_film(context: Context, parts: Parts) -> None:
    if _logged_in_hand(context) and (not parts["film"] or details.exact_cut(context, parts["film"])):
        raise FilmkinError("Nothing was changed. /undo takes that viewing back; then log the right film.")


def _on_screen(context: Context, parts: Parts) -> str | None:
    """A row of the diary or the watchlist, by its number or its title."""
    verb, shown = parts["verb"].casefold(), context.listing
    film = arguments.spoken_reference(context, parts["film"]) or parts["film"]
    if shown and shown.is_diary and (number := _row_number(context, film)):
        return f"/{'edit' if verb == 'edit' else 'delete'} {number}"
    if shown and shown.title == WATCHLIST and verb != "edit" and (number := _row_number(context, film)):
        return f"/unlist {number}"
    if verb != "remove" and arguments.is_reference(film):
        raise FilmkinError(f"Say what to {verb}, as in “{verb} my last viewing of Heat”, or send /undo.")
    return None


def _row_number(context: Context, film: str) -> str | None:
    if film.isdecimal() and arguments.is_reference(film):
        return film
    found = context.model.search.find(film)
    rows = list(found.films) if found.exact and fold(film) not in GENRES else []
    numbers = [str(number) for number, row in enumerate(context.rows(context.listed), 1) if row in rows]
    if len(numbers) > 1:
        raise FilmkinError(f"That is on rows {format_list(numbers)}; give one of those numbers.")
    return next(iter(numbers), None)


def _last_changed(context: Context) -> int | None:
    source, films = context.shelf.latest_change()
    is_in_hand = source == TYPED and len(films) == 1 and context.focus in (None, *films)
    return next(iter(context.rows(films)), None) if is_in_hand else None


def _without_the_wrong(new: str) -> str:
    """As in "on Thursday, not Friday". "Not a rewatch" is a detail of its own."""
    if found := _WRONG.search(new):
        wrong = details.read(found["wrong"] or "")
        return new if wrong.words or wrong.rewatch else new[: found.start()]
    return new


def _retold(context: Context, parts: Parts) -> str | None:
    told = _without_the_wrong(parts["told"])
    cut = details.exact_cut(context, re.sub(r"^it\b", "that", told) if context.focus else told)
    is_correction = bool(parts["sorry"]) or told != parts["told"]
    if not (is_correction and cut and cut.details.says_more_than_words) or cut.details.words:
        return None
    row = arguments.film(context, cut.title, having=logbook.has_viewings)
    wrong = details.read(parts["told"][len(told) :].lstrip(", ").removeprefix("not ")).day
    on_that_day = (entry for entry in context.record(row).entries if wrong and entry.date == past_date(wrong))
    viewing = next(on_that_day, None) or logbook.just_logged(context, row)
    return _naming("edit", context, row, viewing, cut.rest.lstrip(" ,")) if viewing else f"/log {told}"


def _new_rating(context: Context, parts: Parts) -> str | None:
    """It corrects the viewing that the rating came from, if there is one."""
    said = details.read(parts["new"])
    if said.stars is None or said != Details(said.stars, said.plainly_stars):
        return None
    if (row := _film(context, parts["film"], lambda record: record.rating or record.entries)) is None:
        return None
    record = context.record(row)
    if _row_viewing(context, parts["film"]):
        return _on_viewing("edit", context, parts, f"{said.stars:g} stars")
    if record.rating and record.entries and record.entries[-1].rating == record.rating:
        return _naming("edit", context, row, record.entries[-1], f"{said.stars:g} stars")
    return f"/rate #{context.id_of(row)} {said.stars:g}"


def _new_detail(context: Context, parts: Parts) -> str | None:
    """A bare number is not taken for stars here, as "move Heat to 2" is said of lists."""
    said = details.read(parts["new"])
    if said.words or not (said.day or said.plainly_stars or said.rewatch is not None):
        return None
    if not parts.get("what") and said == Details(said.stars, plainly_stars=True):
        return _new_rating(context, parts)
    return _on_viewing("edit", context, parts, parts["new"])


def _new_tags(context: Context, parts: Parts) -> str | None:
    return _on_viewing("edit", context, parts, f"tags: {parts['new']}")


def _edit(context: Context, parts: Parts) -> str | None:
    return _on_viewing("edit", context, parts)


def _unpublish(context: Context, parts: Parts) -> str | None:
    return _on_viewing("unpublish", context, parts)


def _delete(context: Context, parts: Parts) -> str | None:
    """Deleting a review by that name leaves the viewing and its stars."""
    if parts.get("what", "").casefold() == "review":
        return _on_viewing("edit", context, parts, "no review")
    return _on_viewing("delete", context, parts)


def _delete_that(context: Context, parts: Parts) -> str | None:
    if (row := _last_changed(context)) is None or (viewing := logbook.just_logged(context, row)) is None:
        raise FilmkinError("Say which film, as in “delete my last viewing of Heat”.")
    if parts["what"].casefold() == "review":
        return _naming("edit", context, row, viewing, "no review")
    return _naming("delete", context, row, viewing)


def _unrate(context: Context, parts: Parts) -> str | None:
    row = _film(context, parts["film"], lambda record: record.rating)
    return None if row is None else f"/unrate #{context.id_of(row)}"


def _on_viewing(command: str, context: Context, parts: Parts, rest: str = "") -> str | None:
    """The film may be followed by the day of the viewing."""
    cut = details.exact_cut(context, arguments.spoken_reference(context, parts["film"]) or parts["film"])
    if cut is None or replace(cut.details, day="") != Details():
        return None
    if _row_viewing(context, cut.title) and not (cut.details.day or parts.get("day") or parts.get("which")):
        return f"/{command} {cut.title} {rest}".strip()
    row = arguments.film(context, cut.title, having=logbook.has_viewings)
    record, day = context.record(row), cut.details.day or parts.get("day")
    noun = "review" if parts.get("what", "").casefold() == "review" else "viewing"
    viewings = record.reviews if noun == "review" else list(record.entries)
    if day:
        viewings = [entry for entry in viewings if entry.date == past_date(day)]
    which = parts.get("which", "").casefold()
    place = ORDINALS.index(which) if which in ORDINALS else len(viewings) - 1
    if not 0 <= place < len(viewings):
        on_that_day = f" on {spelt_date(past_date(day))}" if day else ""
        have = f"only {count(len(viewings), noun)}" if viewings else f"no {noun}"
        raise FilmkinError(f"You have {have} of {context.label(row)}{on_that_day}.")
    return _naming(command, context, row, viewings[place], rest)


def _row_viewing(context: Context, film: str) -> Entry | None:
    number = arguments.spoken_reference(context, film) or ""
    return arguments.listed_viewing(context, number)


def _film(context: Context, text: str, having: Callable[[Record], object]) -> int | None:
    cut = details.exact_cut(context, arguments.spoken_reference(context, text) or text)
    return arguments.film(context, cut.title, having=having) if cut and not cut.rest.strip() else None


def _naming(command: str, context: Context, row: int, viewing: Entry, rest: str = "") -> str:
    return f"/{command} #{context.id_of(row)} @{context.record(row).entries.index(viewing) + 1} {rest}".strip()


_ITS_VIEWING = f"{_MY}{_WHICH}{_VIEWING} {_OF} {_FILM}", f"{_MY}{_WHICH}{_FILM} {_VIEWING}"
_ITS_RATING = f"{_MY}{_RATING} {_OF} {_FILM}", f"{_MY}(?P<film>.+?)(?:'s)? {_RATING}"
_WORDINGS: dict[str, Callable[[Context, Parts], str | None]] = {
    f"{_SORRY}*(?:(?:that|it) (?:was|should be)(?: actually)?|i meant|make (?:that|it)) {_NEW}": _that_viewing,
    f"{_SORRY}*{_CHANGE} (?:that|it|the date|the {_RATING}) to {_NEW}": _that_viewing,
    f"{_SORRY}*(?:that|it) wasn'?t a re-?watch": lambda context, _: _that_viewing(context, {"new": "not a rewatch"}),
    f"{_SORRY}+{_NEW}": _that_viewing,
    f"(?P<sorry>{_SORRY}*)(?:i |we )?(?:actually )?(?:watched|saw) (?P<told>.+)": _retold,
    **{f"{_PLEASE}{_CHANGE} {each}(?: from [\\d.]+(?: stars)?)? to {_NEW}": _new_rating for each in _ITS_RATING},
    **{f"{_PLEASE}{_CHANGE} (?:the date {_OF} )?{each} to {_NEW}": _new_detail for each in _ITS_VIEWING},
    f"{_PLEASE}{_CHANGE} (?:the date (?:{_OF}|i watched|i saw) )?(?P<film>.+?)(?: up| down)? to {_NEW}": _new_detail,
    f"{_PLEASE}mark {_FILM} as {_NEW}": _new_detail,
    f"{_SORRY}*{_FILM} (?:should be|was actually) {_NEW}": _new_detail,
    f"{_PLEASE}tag (?P<film>.+?) (?:as|with) {_NEW}": _new_tags,
    f"{_PLEASE}tag (?P<film>it|that) {_NEW}": _new_tags,
    f"{_PLEASE}{_DELETE} (?:that|this|my last|the last) {_VIEWING}": _delete_that,
    **{f"{_PLEASE}{_DELETE} {each}": _delete for each in _ITS_VIEWING},
    f"{_PLEASE}{_DELETE} (?P<day>\\w+day|last night)'?s {_VIEWING} {_OF} {_FILM}": _delete,
    f"{_PLEASE}(?:{_DELETE}|take) {_FILM} (?:from|off|out of) {_MY}diary": _delete,
    f"{_SORRY}*i (?:didn'?t|did not|never) (?:watch|see|watched|saw) (?P<film>.+?)[,.]? {_DELETE} (?:it|that)": _delete,
    f"{_PLEASE}unlog {_FILM}": _delete,
    f"{_SORRY}*i logged {_FILM} by (?:mistake|accident)": _delete,
    **{f"{_PLEASE}make {each} private": _unpublish for each in _ITS_VIEWING},
    **{f"{_PLEASE}{_DELETE} {each}": _unrate for each in _ITS_RATING},
    **{f"{_PLEASE}(?:edit|change|fix) {each}": _edit for each in _ITS_VIEWING},
    f"{_PLEASE}(?P<verb>delete|remove|edit) (?:row |entry )?{_FILM}": _on_screen,
    f"{_SORRY}*(?:(?:that'?s |that was )?(?:the )?wrong (?:film|movie|one)|i meant {_FILM})": _wrong_film,
    _NEW: _stars_alone,
}
