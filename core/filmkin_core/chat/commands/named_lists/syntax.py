"""Reading and completing what follows /list."""

import re
from collections.abc import Collection
from typing import NamedTuple

from filmkin_core.chat.arguments import COMPLETIONS, completed_films
from filmkin_core.chat.commands.named_lists import films
from filmkin_core.chat.commands.named_lists.names import UserLists, splits
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.records import MAX_LIST_NAME
from filmkin_core.replies import Offer
from filmkin_core.text.words import name_key

VERBS = {
    "add": ("FILM", "put a film last, making the list if need be"),
    "remove": ("FILM", "take a film off"),
    "move": ("FILM to PLACE", "top, bottom, a number, up, down, or before or after a film"),
    "note": ("FILM [TEXT]", "set a film's note, or remove it"),
    "describe": ("[TEXT]", "set the list's description, or remove it"),
    "rename": ("NAME", "give the list another name"),
    "delete": ("", "delete the whole list"),
    "new": ("[FILM]", "make the list, though another has a similar name"),
}
_ANY_VERB = "|".join(VERBS)
_VERB = re.compile(rf"(?<=\s)(?:{_ANY_VERB})(?=\s|$)", re.IGNORECASE)
_QUOTED = re.compile(rf"""["“](.+?)["”](?:\s+({_ANY_VERB})(?:\s+(.*))?)?""", re.IGNORECASE | re.DOTALL)


class ListCommand(NamedTuple):
    name: str
    verb: str = ""  # none shows the list
    argument: str = ""

    @property
    def text(self) -> str:
        needs_quotes = _VERB.search(self.name) or self.name.startswith(('"', "“"))
        return " ".join(filter(None, ["/list", f'"{self.name}"' if needs_quotes else self.name, *self[1:]]))


def parsed(context: Context, lists: UserLists, text: str) -> ListCommand:
    """The longest name that a list has. A new name ends at the verb after which the rest makes sense."""
    if (quoted := _QUOTED.fullmatch(text)) and all(each.name != text for each in lists.headings.values()):
        return ListCommand(quoted[1], (quoted[2] or "").casefold(), quoted[3] or "")
    readings = _readings(text)
    for reading in [ListCommand(text), *reversed(readings)]:
        if lists.find(reading.name) is not None:
            return reading
    likely = [each for each in readings if each.verb in ("add", "new") and films.each_film(context, each.argument)]
    if len(likely) > 1:
        raise FilmkinError("Put the list's name in quotes, to show where it ends.")
    bare_new = [each for each in readings if each[1:] == ("new", "")]
    return next(iter(likely + bare_new + readings), ListCommand(text))


def _readings(text: str) -> list[ListCommand]:
    found = (ListCommand(name, verb[0].casefold(), rest) for name, verb, rest in splits(text, _VERB))
    return [each for each in found if len(each.name) <= MAX_LIST_NAME]


def complete(context: Context, text: str) -> list[Offer]:
    """A list's name, then a verb, and then a film."""
    if context.user is None:
        return []
    lists, typed = UserLists(context), text.lstrip('"“')
    names = [each.name for each in lists.headings.values()]
    starting = [name for name in names if name.casefold().startswith(typed.casefold())]
    holding = [name for name in names if f" {name_key(typed)}" in f" {name_key(name)}" and typed == typed.rstrip()]
    if found := list(dict.fromkeys(starting + holding)):
        return [Offer(ListCommand(name).text) for name in found[:COMPLETIONS]]
    for name, verb, title in reversed(_readings(text)):
        if verb in ("add", "remove", "move", "note") and not re.fullmatch(r"#?\d{0,3}( .*)?", title):
            key = lists.find(name)
            among = None if verb == "add" or key is None else lists.items(key)
            ending = " " if verb in ("move", "note") else ""
            return [Offer(f"/list {name} {verb} {each}{ending}") for each in _titles(context, title, among)]
    name, _, start = text.rpartition(" ")
    if lists.find(name) is None:
        return []
    verbs = [verb for verb in VERBS if verb.startswith(start.casefold()) and verb != "new"]
    return [Offer(f"/list {name} {verb}{' ' if VERBS[verb][0] else ''}", arguments=VERBS[verb][0]) for verb in verbs]


def _titles(context: Context, start: str, among: Collection[int] | None) -> list[str]:
    if among is None:
        return completed_films(context, start)
    labels = map(context.label, context.rows(list(among)))
    return [label for label in labels if f" {name_key(start)}" in f" {name_key(label)}"][:COMPLETIONS]
