"""The --options in a message, as they are typed or quoted for a shell."""

import re
import shlex
from collections.abc import Collection
from typing import NamedTuple

from filmkin_core.errors import FilmkinError

_WORD = re.compile(r"""(?:[^\s"']*=)?(?:"[^"]*"|'[^']*')+(?=\s|$)|\S+""")
_QUOTED = re.compile(r"""(?:^|(?<==))(?:"[^"]*"|'[^']*')+$""")


class TypedOption(NamedTuple):
    name: str
    value: str  # blank for a flag
    written: str


def split_options(text: str, valued: Collection[str], flags: Collection[str]) -> tuple[str, list[TypedOption]]:
    """The text without its options, and those. After the text, a value runs to the next option and needs no quotes."""
    words = list(_WORD.finditer(text))
    starts = [n for n, word in enumerate(words) if re.match(r"--[a-z][a-z-]*(=|$)", word[0])]

    def span(first: int, end: int) -> str:
        return text[words[first].start() : words[end - 1].end()] if first < end else ""

    rest, options = span(0, starts[0] if starts else len(words)), []
    for start, end in zip(starts, [*starts[1:], len(words)], strict=False):
        name, equals, _ = words[start][0][2:].partition("=")
        if name not in valued and name not in flags:
            known = ", ".join(f"--{each}" for each in (*valued, *flags))
            raise FilmkinError(f"There is no option --{name[:40]}; there are {known}.")
        last = start + 1 if name in flags else end if rest else min(end, start + (1 if equals else 2))
        written = span(start, last)
        value = _QUOTED.sub(lambda found: "".join(shlex.split(found[0])), written[len(name) + 3 :].strip())
        if name in valued and not value:
            raise FilmkinError(f"--{name} needs a value after it.")
        options.append(TypedOption(name, value, written))
        rest = f"{rest} {span(last, end)}".strip()
    return rest, options
