"""Which list a phrase means: "my Halloween list", "a new list called Noir", "this list"."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from filmkin_core.chat.commands.named_lists import films
from filmkin_core.chat.commands.named_lists.names import UserLists, splits, unquoted
from filmkin_core.chat.context import Context

pattern = partial(re.compile, flags=re.IGNORECASE | re.DOTALL)

ON = pattern(r"(?<=\s)(?:on ?to|in ?to|to|on|in)(?=\s)")
SAYS_LIST = pattern(r"\blist\b")
_WITHIN = pattern(r"(?<=\s)(?:of|on|in|from)(?=\s)")
_THIS_LIST = pattern(r"(?:this|that|the|my) list|here")
_SOME_LIST = pattern(r"(?:a |a new |another |one of my )?lists?")
_NO_NAMED_LIST = pattern(r"(?:my |the )?(?:watchlist|diary)")
_OWNER = r"(?:(?:(?P<owner>my|our|a new)|the|a) )?"
_LIST_CALLED = pattern(rf"""{_OWNER}list(?: called| named| titled| of| for|:|(?= ["“])) (?P<name>.+)""")
NAMED_LIST = pattern(rf"{_OWNER}(?P<name>.+?) (?:list|lsit|lst)")


class SpokenList(NamedTuple):
    name: str = ""  # empty if the phrase does not say which
    exists: bool = False
    owned: bool = False  # said with "my"


class SpokenLists(UserLists):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context

    @property
    def on_screen(self) -> str:
        """Its name, if there is one."""
        key = self._context.open_list
        return self.name(key) if key in self.headings else ""

    def meant(self, phrase: str) -> SpokenList | None:
        """Without the word "list", only a name that a list has will do."""
        if _NO_NAMED_LIST.fullmatch(phrase):
            return None
        if _THIS_LIST.fullmatch(phrase):
            return SpokenList(self.on_screen, exists=bool(self.on_screen))
        if _SOME_LIST.fullmatch(phrase):
            return SpokenList()
        said = [each for form in (NAMED_LIST, _LIST_CALLED) if (each := form.fullmatch(phrase))]
        names, owned = [unquoted(each["name"]) for each in said], any(each["owner"] for each in said)
        for name in [*names, phrase]:
            if (key := self.find(name)) is not None:
                return SpokenList(self.name(key), exists=True, owned=owned)
        is_one_name = names and " list " not in names[0].casefold()  # as "noir list and Jaws to my sea" is not
        return SpokenList(names[0], owned=owned) if is_one_name else None

    def own(self, phrase: str) -> SpokenList | None:
        """One that is called a list, and that the user has or calls theirs."""
        spoken = self.meant(phrase) if SAYS_LIST.search(phrase) else None
        return spoken if spoken and (spoken.exists or spoken.owned or not spoken.name) else None

    def key_of(self, phrase: str) -> str | None:
        """Of a list that the phrase names, and that the user has."""
        spoken = None if _THIS_LIST.fullmatch(phrase) else self.own(phrase)
        return self.find(spoken.name) if spoken and spoken.exists else None

    def within(self, text: str) -> Iterator[tuple[str, SpokenList]]:
        """The text less "on my … list", with that list; and then all of it, with none."""
        for rest, _, phrase in splits(text, _WITHIN):
            if spoken := self.meant(phrase):
                yield rest, spoken
        yield text, SpokenList()

    def holding(self, spoken: SpokenList, title: str) -> str:
        """The name of the list that was meant, or else the one on screen, or else the only one that has the film."""
        if name := spoken.name or self.on_screen:
            return name
        keys = [key for key in self.headings if films.among(self._context, title, self.items(key))]
        return self.name(keys[0]) if len(keys) == 1 else ""
