"""Reading a cell or a name that says whether films were seen. A word that is not known says nothing."""

import re
from typing import Literal

from filmkin_core.sources.parsing import values
from filmkin_core.text.words import fold

Status = Literal["seen", "watchlist"]

_SEEN = r"(re ?)?(watched|seen|viewed)|completed?|finished|done"
_UNSEEN = (
    r"watch ?list(ed)?|wish ?list|backlog|queued?|planned|planning|pending|to ?do|watch (later|next)|up next"
    r"|((want|plan|need|have|yet) )?to ?(watch|see)|want( to)?|un(watched|seen)|not (yet|started)"
    r"|(not|never|havent|have not) (yet )?(watched|seen)"
)
_SAID = re.compile(rf"\b(?:(?P<watchlist>{_UNSEEN})|(?P<seen>{_SEEN}))\b")
_FILLERS = re.compile(r"\b(i|ive|my|already|it|films?|movies?)\b|(?<=seen) yet|(?<=watched) yet")


def status_of(cell: str) -> Status | None:
    """From `yes`, `✗`, `Watched` or `Want to watch`. None for a blank, and for anything else."""
    if (flag := values.read_or_none(values.flag, cell)) is not None:
        return "seen" if flag else "watchlist"
    return status_in_words(cell)


def status_in_words(cell: str) -> Status | None:
    """Not from a yes or a no, which may be a title."""
    return _status(_SAID.fullmatch(" ".join(_FILLERS.sub("", fold(cell)).split())))


def status_named(name: str) -> Status | None:
    """What the name of a file, a sheet or a section says of its films. Its last word on that holds."""
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", name))
    *_, last = None, *_SAID.finditer(re.sub(r"(?<=\w)(watchlist|towatch|tosee)", r" \1", spaced))
    return _status(last)


def _status(said: re.Match[str] | None) -> Status | None:
    if said is None:
        return None
    return "watchlist" if said["watchlist"] else "seen"
