"""Finding one of the user's lists by its name."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property

from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.records import MAX_LIST_NAME, ListHeading, ListItem
from filmkin_core.store.lists import headings
from filmkin_core.store.lists.origins import origins
from filmkin_core.text.phrases import unused_name
from filmkin_core.text.words import name_key

_NEAR = 0.8  # the similarity from which a name may be a slip for another
_WATCHLIST = ("watchlist", "watch", "to watch")


class NoSuchList(FilmkinError):
    def __init__(self, message: str, near: list[str]) -> None:
        super().__init__(message)
        self.near = near  # the names of the lists that may have been meant


class UserLists:
    """An account's lists, as they are during one message."""

    def __init__(self, context: Context) -> None:
        self._db, self._person = context.db, context.account.id

    @cached_property
    def headings(self) -> dict[str, ListHeading]:
        """By key, in order of name."""
        return headings.headings(self._db, self._person)

    def name(self, key: str) -> str:
        return self.headings[key].name

    def items(self, key: str) -> dict[int, ListItem]:
        return headings.items(self._db, self._person, key)

    def sizes(self) -> dict[str, int]:
        return dict.fromkeys(self.headings, 0) | headings.sizes(self._db, self._person)

    def find(self, name: str) -> str | None:
        """The key of the one list with this name, whatever its case and punctuation."""
        for spelling in (str, str.casefold, name_key, _bare):
            if keys := [key for key, each in self.headings.items() if spelling(each.name) == spelling(name)]:
                return keys[0] if len(keys) == 1 else None
        return None

    def near(self, name: str) -> list[str]:
        """The names that this is a part of, or a slip for."""
        return [each.name for each in self.headings.values() if _is_near(_bare(name), _bare(each.name))]

    def named(self, name: str, exact: bool = True) -> str:
        """The key. Commands that write ask for the exact name, and for others the only near one will do."""
        if (key := self.find(name)) is not None:
            return key
        near = self.near(name)
        if len(near) == 1 and not exact and len(name.split()) <= len(near[0].split()):  # more words may be a bad verb
            return self.named(near[0])
        hint = "; did you mean one of these?" if near else "; /lists shows yours." if self.headings else " yet."
        raise NoSuchList(f"You have no list called “{name[:80]}”{hint}", near)

    def is_watchlist(self, name: str) -> bool:
        return _bare(name) in _WATCHLIST and self.find(name) is None

    def free_name(self, text: str, of: str | None = None) -> str:
        """The text as a name for a new list, or for the list with the key `of`."""
        name = " ".join(text.split())
        if not 0 < len(name) <= MAX_LIST_NAME:
            raise FilmkinError(f"A list's name needs 1 to {MAX_LIST_NAME} characters.")
        for key, each in self.headings.items():
            if key != of and each.name.casefold() == name.casefold():
                raise FilmkinError(f"You already have a list called “{each.name}”.")
        if self.is_watchlist(name):
            raise FilmkinError("That is what your watchlist is called; choose another name.")
        return name

    def free_key(self, name: str) -> str:
        return unused_name(name, {*self.headings, *(each.key for each in origins(self._db, self._person))})


def unquoted(text: str) -> str:
    found = re.fullmatch(r"""["“](.+)["”]|['‘](.+)['’]""", text)
    return found[1] or found[2] if found else text


def splits(text: str, separator: re.Pattern[str]) -> Iterator[tuple[str, re.Match[str], str]]:
    """Every way to cut a text in two, as a name or a title may hold the separator too."""
    return ((text[: found.start()].strip(), found, text[found.end() :].strip()) for found in separator.finditer(text))


def _bare(name: str) -> str:
    """So that "my bucket list" is the list called "Bucket", "Bucket list" or "My bucket list"."""
    return name_key(name).removeprefix("my ").removeprefix("the ").removesuffix(" list")


def _is_near(typed: str, name: str) -> bool:
    """Best of 2024 is no slip for Best of 2025."""
    if f" {typed} " in f" {name} ":
        return True
    if re.findall(r"\d+", typed) != re.findall(r"\d+", name):
        return False
    is_slip = sorted(typed) == sorted(name) or SequenceMatcher(None, typed, name).ratio() >= _NEAR
    return is_slip or name.startswith(typed) or f" {name} " in f" {typed} "
