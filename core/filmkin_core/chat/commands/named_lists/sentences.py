"""Everyday sentences about lists: "add Alien to my Halloween list", "move 3 to the top", "what lists do I have"."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from filmkin_core.chat.commands.named_lists import films, running, seeding, showing
from filmkin_core.chat.commands.named_lists.names import UserLists, splits, unquoted
from filmkin_core.chat.commands.named_lists.syntax import ListCommand
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.replies import Offer, Reply

_LONGEST = 300  # characters, but for a note's or a description's text


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.DOTALL)


_OPENING = _pattern(
    r"(?:(?:hi|hey|ok|okay|oh|so|and|also|now|then|actually|just|please|pls|plz|(?:can|could|would|will) (?:you|u)"
    r"|let'?s|i(?:'?d| would) like to|i want to|i wanna|go ahead and)\b[ ,.!]+)*"
)
_CLOSING = _pattern(r"(?:[ ,]+(?:please|pls|plz|thanks|thank you|for me|too|as well|again|now|any ?more))*[ .!?]*$")

# What names a list. Without the word "list", only a name that a list has.
_THIS_LIST = _pattern(r"(?:this|that|the|my|a) list|here")
_NO_NAMED_LIST = _pattern(r"(?:my |the )?(?:watchlist|diary)")
_OWNER = r"(?:(?P<owner>my|our|a new)|the|a)"
_LIST_CALLED = _pattern(rf"(?:{_OWNER} )?list(?: called| named| titled| of| for|:)? (?P<name>.+)")
_NAMED_LIST = _pattern(rf"(?:{_OWNER} )?(?P<name>.+?) (?:list|lsit|lst)")

_VAGUE = _pattern(r"(?:something|anything|nothing|some|any|an?|films?|movies?|on)\b")  # starts a wish, not a title
_ON = _pattern(r"(?<=\s)(?:on ?to|in ?to|to|on|in)(?=\s)")
_OFF = _pattern(r"(?<=\s)(?:off of|off from|out of|off|from)(?=\s)")
_WITHIN = _pattern(r"(?<=\s)(?:of|on|in|from)(?=\s)")
_AS = _pattern(r"(?<=\s)(?:to|as|into)(?=\s)")

_LISTS = r"(?:all (?:of )?)?(?:my |the )?lists"
_LOOK = r"(?:show(?: me)?|open(?: up)?|view|see|display|list|(?:bring|pull) up|go to|(?:let me|can i) see|give me)"
_OVERVIEW = _pattern(
    rf"(?:{_LOOK} |what are )?{_LISTS}|do i have any lists"
    r"|(?:what|which|how many) lists (?:do i have|have i(?: got| made)?|did i make|are there)"
)
_LISTS_OF_FILM = _pattern(r"(?:what|which)(?: of my)? lists? (?:is (?P<on>.+) (?:on|in)|(?:have|has|contains?) (.+))")
_SHOW = _pattern(
    rf"(?P<verb>(?:{_LOOK}|(?:{_LOOK} )?what(?:'?s| is| films are| movies are| do i have) (?:on|in)) )?(.+)"
)
_ADD = _pattern(r"(?:ad+|put|save|stick|pop|throw|chuck|include|append) (.+)")
_REMOVE = _pattern(r"(?:remove|take|delete|drop|cut|cross|strike|scratch|get rid of) (.+)")
_MOVE = _pattern(r"(?:move|put|bump|send|shift|push|rank|make) (.+)")
_NEW = _pattern(r"(?:(?:make|create|start|begin|add|set up)(?: me)? (?:an? )?(?P<new>new |empty )?|(?P<bare>new ))(.+)")
_CALLED = _pattern(r"list(?: called| named| titled|:) ")
_RENAME = _pattern(r"(?:rename|change the name of) (.+)")
_CALL = _pattern(r"(?:call|name|rename) (.+? list) (.+)")
_DELETE = _pattern(r"(?:delete|remove|drop|scrap|erase|bin|trash|get rid of) (.+)")
_NOTE = _pattern(r"(?:(?:add|put|write|leave|make|set|change) (?:a |the |my )?)?note (?:(?:on|to|for|about) )?(.+)")
_NO_NOTE = _pattern(r"(?:remove|delete|clear) (?:the |my )?note (?:on|from|for|about) (.+)")
_DESCRIBE = _pattern(r"(?:describe|(?:set|change) the description (?:of|for)) (.+)")
_OTHER_WORDINGS = {
    _pattern(r"(.+) (?:belongs|goes|(?:should|can|needs to|has to) (?:go|be)) ((?:on|in)(?:to)? .+)"): r"add \1 \2",
    _pattern(r"(?:add|put|save) ((?:to|on|in) .+? list)[:,]? (.+)"): r"add \2 \1",
    _pattern(r"i (?:don'?t|do not|no longer) (?:want|need) (.+) (?:on|in) (my .*list)"): r"remove \1 from \2",
    _pattern(r"(?:remove|delete) (from .+? list)[:,]? (.+)"): r"remove \2 \1",
}
_TEXT_FOLLOWS = _pattern(r":\s|\s(?:-|saying|that says|as|to)\s")


class SpokenList(NamedTuple):
    name: str  # empty for "this list"
    exists: bool
    owned: bool  # said with "my"


def answer(context: Context, text: str) -> Reply | None:
    """None unless the whole message is about one of the user's lists, and is not itself a title."""
    if context.user is None:
        return None
    text = _OPENING.sub("", text.replace("’", "'"), count=1)
    reader = _SentenceReader(context)
    command = reader.writing_text(text)
    if command is None and len(text) <= _LONGEST:
        sentence = _CLOSING.sub("", " ".join(text.split()), count=1)
        if _OVERVIEW.fullmatch(sentence):
            return showing.overview(context, "")
        if (asked := _LISTS_OF_FILM.fullmatch(sentence)) and films.is_film(context, asked["on"] or asked[2]):
            return showing.overview(context, asked["on"] or asked[2])
        command = reader.command(sentence) or reader.showing(sentence)
    if command is None:
        return seeding.answer(context, reader.lists, text)
    if context.model.search.find(text).exact:
        return None
    return running.run(context, command) if command.name else _which_list(reader.lists, command)


def _which_list(lists: UserLists, command: ListCommand) -> Reply:
    names = [each.name for each in lists.headings.values()]
    reply = running.which_list("Which list? Say its name, as in “my Halloween list”.", command, names)
    if command.verb != "add":
        return reply
    return replace(reply, offers=(Offer(f"/watchlist {command.argument}"), *reply.offers))


class _SentenceReader:
    """Each method gives the command that a sentence stands for, if it is of its kind."""

    def __init__(self, context: Context) -> None:
        self.context, self.lists = context, UserLists(context)

    def command(self, sentence: str) -> ListCommand | None:
        for pattern, usual in _OTHER_WORDINGS.items():
            if said := pattern.fullmatch(sentence):
                sentence = said.expand(usual)
        readers: dict[re.Pattern[str], Callable[[re.Match[str]], ListCommand | None]] = {
            _MOVE: self._move,
            _ADD: lambda said: self._film_and_list("add", said[1], _ON),
            _NO_NOTE: lambda said: self._note(said[1], ""),
            _REMOVE: self._remove,
            _DELETE: self._delete,
            _RENAME: lambda said: self._rename((old, new) for old, _, new in splits(said[1], _AS)),
            _CALL: lambda said: self._rename([(said[1], said[2])]),
            _NEW: self._new,
        }
        found = (read(said) for pattern, read in readers.items() if (said := pattern.fullmatch(sentence)))
        return next(filter(None, found), None)

    def showing(self, sentence: str) -> ListCommand | None:
        """A list may be called Halloween or Westerns, which alone ask for something else."""
        said = _SHOW.fullmatch(sentence)
        if not (said and re.search(r"(?i)\blist\b|^my ", said[2]) and (spoken := self._list(said[2]))):
            return None
        if self.context.model.search.find(said[2]).exact and not (spoken.exists and spoken.owned):
            return None
        is_sought = spoken.owned and (said["verb"] or self.lists.near(spoken.name)) and _NAMED_LIST.fullmatch(said[2])
        return ListCommand(spoken.name) if spoken.exists or is_sought or not spoken.name else None

    def writing_text(self, text: str) -> ListCommand | None:
        """A note or a description, whose words are kept as they were typed."""
        if not (said := _NOTE.fullmatch(text) or _DESCRIBE.fullmatch(text)):
            return None
        for mark in reversed(list(_TEXT_FOLLOWS.finditer(said[1], endpos=_LONGEST))):
            subject, words = said[1][: mark.start()], said[1][mark.end() :].strip()
            if said.re is _NOTE and (command := self._note(subject, words)):
                return command
            if said.re is _DESCRIBE and (spoken := self._own_list(subject)):
                return ListCommand(spoken.name, "describe", words)
        return None

    def _film_and_list(self, verb: str, text: str, separator: re.Pattern[str]) -> ListCommand | None:
        """Of the ways to read "Back to the Future to my Films to see list", the one with a film and the surest list."""
        ranked: dict[tuple[bool, ...], list[ListCommand]] = {}
        for title, _, rest in splits(text, separator):
            if spoken := self._list(rest):
                is_film = bool(films.each_film(self.context, title))
                if is_film or (spoken.exists and spoken.owned and not _VAGUE.match(title)):
                    name = spoken.name if verb == "add" else self._holding(spoken, title)
                    ranked.setdefault((is_film, spoken.exists, spoken.owned), []).append(ListCommand(name, verb, title))
        best = ranked[max(ranked)] if ranked else []
        if len(best) > 1:
            raise FilmkinError("Put the title in quotes, to show where it ends.")
        return next(iter(best), None)

    def _remove(self, said: re.Match[str]) -> ListCommand | None:
        """ "Remove 3" is of the list on screen. "Delete 3" might be of a review."""
        if command := self._film_and_list("remove", said[1], _OFF):
            return command
        title, name = re.sub(r"(?i) (?:off|out)$", "", said[1]), self._open_list()
        is_removal = title != said[1] or said[0].casefold().startswith(("remove", "drop"))
        return (
            ListCommand(name, "remove", title) if name and is_removal and films.each_film(self.context, title) else None
        )

    def _move(self, said: re.Match[str]) -> ListCommand | None:
        """Without "move", it needs a list and more than a number: "make it two" and "rank Heat 4" are no moves."""
        says_move = said[0].casefold().startswith("move")
        for rest, spoken in self._within(said[1]):
            if parts := films.film_and_place(self.context, rest):
                title, place, _ = parts
                name = self._holding(spoken, title)
                if says_move or (name and place[0].strip() != place["number"]):
                    return ListCommand(name, "move", rest)
        return self._transfer(said[1]) if says_move else None

    def _transfer(self, text: str) -> ListCommand | None:
        for rest, _, phrase in splits(text, _ON):
            if (target := self._list(phrase)) and target.exists:
                for title, spoken in self._within(rest):
                    if films.is_film(self.context, title):
                        return ListCommand(self._holding(spoken, title), "move", f'{title} to "{target.name}"')
        return None

    def _note(self, subject: str, words: str) -> ListCommand | None:
        for title, spoken in self._within(subject):
            if films.is_film(self.context, title) and (name := self._holding(spoken, title)):
                return ListCommand(name, "note", f"{title}: {words}")
        return None

    def _delete(self, said: re.Match[str]) -> ListCommand | None:
        spoken = self._own_list(said[1])
        return spoken and ListCommand(spoken.name, "delete")

    def _rename(self, readings: Iterable[tuple[str, str]]) -> ListCommand | None:
        for old, new in reversed(list(readings)):
            if (spoken := self._list(old)) and (spoken.exists or self._own_list(old)):
                return ListCommand(spoken.name, "rename", f'"{unquoted(new)}"')
        return None

    def _new(self, said: re.Match[str]) -> ListCommand | None:
        """ "Make me a list of heist films" asks for films."""
        spoken = self._list(said[3]) if said["new"] or said["bare"] or _CALLED.match(said[3]) else None
        return (
            ListCommand(spoken.name, "new") if spoken and spoken.name and re.search(r"(?i)\blist\b", said[3]) else None
        )

    def _within(self, text: str) -> Iterator[tuple[str, SpokenList]]:
        """The text less "on my … list", with that list; and then all of it, with none."""
        for rest, _, phrase in splits(text, _WITHIN):
            if spoken := self._list(phrase):
                yield rest, spoken
        yield text, SpokenList("", exists=False, owned=False)

    def _list(self, phrase: str) -> SpokenList | None:
        if _NO_NAMED_LIST.fullmatch(phrase):
            return None
        if _THIS_LIST.fullmatch(phrase):
            name = "" if phrase.casefold() == "a list" else self._open_list()
            return SpokenList(name, bool(name), owned=False)
        said = [each for pattern in (_NAMED_LIST, _LIST_CALLED) if (each := pattern.fullmatch(phrase))]
        names, owned = [unquoted(each["name"]) for each in said], any(each["owner"] for each in said)
        for name in [*names, phrase]:
            if (key := self.lists.find(name)) is not None:
                return SpokenList(self.lists.name(key), exists=True, owned=owned)
        return SpokenList(names[0], exists=False, owned=owned) if names else None

    def _own_list(self, phrase: str) -> SpokenList | None:
        """One that is called a list, and that the user has or calls theirs."""
        spoken = self._list(phrase) if re.search(r"(?i)\blist\b", phrase) else None
        return spoken if spoken and (spoken.exists or spoken.owned or not spoken.name) else None

    def _open_list(self) -> str:
        key = self.context.open_list
        return self.lists.name(key) if key in self.lists.headings else ""

    def _holding(self, spoken: SpokenList, title: str) -> str:
        """The list that was named, or else the one on screen, or else the only one that has the film."""
        if name := spoken.name or self._open_list():
            return name
        keys = [key for key in self.lists.headings if films.is_among(self.context, title, self.lists.items(key))]
        return self.lists.name(keys[0]) if len(keys) == 1 else ""
