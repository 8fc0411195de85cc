"""Reading which films a command about a list means, and where in it they are to go."""

import re
from collections.abc import Collection, Mapping, Sequence

from filmkin_core.chat import arguments
from filmkin_core.chat.commands.named_lists.names import splits
from filmkin_core.chat.context import Context
from filmkin_core.chat.namesakes import RecordTest
from filmkin_core.errors import FilmkinError
from filmkin_core.records import ListItem
from filmkin_core.text.numbers import NUMBERS, ORDINALS, cardinal

_MOST_PARTS = 30  # in a run of titles
_ALL_SHOWN = re.compile(r"(?:all (?:of )?)?(?:these|those)(?: films| movies)?|them all|all of them")
_NUMBER = re.compile(r"#\d{1,9}|\d{1,2}", re.ASCII)
_AND = re.compile(r"(,? (?:and|&) |, ?)", re.IGNORECASE)
_COUNT = rf"\d{{1,6}}|{'|'.join(NUMBERS)}"
_TOWARDS = "(?:(?:back |right |all the way )?(?:up |down )?(?:to|at|in|into|on) )?(?:the )?(?:very )?"
_POSITIONS = (
    "(?P<top>top|start|front|beginning)",
    "(?P<bottom>bottom|end|last|(?<=the )back)",
    f"(?P<direction>up|down|higher|lower)(?: by)?(?: (?P<steps>{_COUNT}|a))?",
    rf"(?:(?:position|place|spot|slot|number|no\.?) ?|#)?(?P<number>{_COUNT})(?:st|nd|rd|th)?",
    f"(?P<ordinal>{'|'.join(ORDINALS)})",
)
_AT_A_POSITION = f"{_TOWARDS}(?:{'|'.join(_POSITIONS)})(?: (?:places?|positions?|spots?))?$"
_BESIDE_A_FILM = r"(?:to )?(?:just |right )?(?:(?P<before>before|above|ahead of)|after|below|under|behind) (?=\S)"
PLACE = re.compile(rf"(?<=\S) {_AT_A_POSITION}|(?<=\S) {_BESIDE_A_FILM}", re.IGNORECASE)


def is_film(context: Context, text: str) -> bool:
    """Whether it is a whole title, or points at a film."""
    return bool(text) and bool(_pointer(context, text) or context.model.search.find(text).exact)


def each_film(context: Context, text: str) -> list[str]:
    """The titles or numbers in "1, 2 and Harold and Maude". Empty unless all are films."""
    if context.listed and _ALL_SHOWN.fullmatch(text):
        return [f"#{film}" for film in context.listed]
    parts, found = _AND.split(text), []
    while 0 < len(parts) <= 2 * _MOST_PARTS:
        ends = (end for end in range(len(parts), 0, -2) if is_film(context, "".join(parts[:end])))
        if not (end := next(ends, 0)):
            return []
        found.append("".join(parts[:end]))
        parts = parts[end + 1 :]
    return found


def film(context: Context, text: str, having: RecordTest | None = None) -> int:
    """The id, found as for any other write."""
    return context.id_of(arguments.film(context, _pointer(context, text) or text, having=having))


def member(context: Context, text: str, items: Mapping[int, ListItem], name: str) -> int:
    """The id of one of a list's films. Namesakes that are not on the list cannot be meant."""
    found = film(context, text, having=lambda record: not set(items.values()).isdisjoint(record.lists))
    if found not in items:
        raise FilmkinError(f"{label(context, found)} is not on “{name}”.")
    return found


def among(context: Context, text: str, films: Collection[int]) -> list[int]:
    """Those of these films that the text can mean."""
    if _pointer(context, text):
        meant = [film(context, text)]
    else:
        matches = [match for match in context.model.search.titles.find(re.sub('["“”]', "", text)) if match.exact]
        meant = context.ids([match.film for match in [each for each in matches if each.dated] or matches])
    return [each for each in map(context.merges.get, meant, meant) if each in films]


def film_and_note(context: Context, text: str, films: Collection[int]) -> tuple[str, str]:
    """The film is the longest start of the text that is on the list."""
    for end in reversed(arguments.word_ends(text)):
        title = text[:end].rstrip(":,- ")
        if title and among(context, title, films):
            return title, re.sub(r"^\s*[-:,](?:\s|$)", "", text[len(title) :]).strip()
    title, _, note = text.partition(": ")
    return title, note


def film_and_place(context: Context, text: str) -> tuple[str, re.Match[str], str] | None:
    """With the other film, where the place is before or after one. Toy Story 2 is not Toy Story at 2."""
    if each_film(context, text):
        return None
    for title, place, other in reversed(list(splits(text, PLACE))):
        if is_film(context, title) and (not other or is_film(context, other)):
            return title, place, other
    return None


def is_bare_number(place: re.Match[str]) -> bool:
    """Then it may as well be a sequel's number, or stars."""
    return place[0].strip() == place["number"]


def index_of(place: re.Match[str], order: Sequence[int], moved: int, other: int | None) -> int:
    """Where a film is to be in the new order."""
    now, last = order.index(moved), len(order) - 1
    if other is not None:
        rest = [each for each in order if each != moved]
        return now if other == moved else rest.index(other) + (0 if place["before"] else 1)
    if place["direction"]:
        steps = cardinal(place["steps"] or "a", a=1)
        return max(now - steps, 0) if place["direction"].casefold() in ("up", "higher") else min(now + steps, last)
    if place["top"] or place["bottom"]:
        return 0 if place["top"] else last
    number = ORDINALS.index(place["ordinal"].casefold()) + 1 if place["ordinal"] else cardinal(place["number"])
    if not 0 < number <= len(order):
        raise FilmkinError(f"There is no place {number}: the list has {len(order):,}.")
    return number - 1


def label(context: Context, film: int) -> str:
    return context.label(context.rows([film])[0])


def _pointer(context: Context, text: str) -> str | None:
    """A number, #id or "that", for a text that is no title."""
    if re.fullmatch(r"#\d+", text):
        return text
    return arguments.spoken_reference(context, text) or (text if _NUMBER.fullmatch(text) else None)
