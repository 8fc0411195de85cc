"""Sentences that change a list: "add Alien to my Halloween list", "move 3 to the top"."""

import re
from collections.abc import Callable, Iterable

from filmkin_core.chat.commands.named_lists import films
from filmkin_core.chat.commands.named_lists.names import splits, unquoted
from filmkin_core.chat.commands.named_lists.spoken import ON, SAYS_LIST, SpokenLists, pattern
from filmkin_core.chat.commands.named_lists.syntax import ListCommand
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError

_LONGEST_SUBJECT = 300  # characters before a note's or a description's text

_VAGUE = pattern(r"(?:something|anything|nothing|some|any|an?|films?|movies?|on)\b")  # starts a wish, not a title
_OFF = pattern(r"(?<=\s)(?:off of|off from|out of|off|from)(?=\s)")
_AS = pattern(r"(?<=\s)(?:to|as|into)(?=\s)")

_ADD = pattern(r"(?:ad+|put|save|stick|pop|throw|chuck|include|append) (.+)")
_TO_WATCHLIST = pattern(r"(.+) (?:to|on|in) (?:my |the )?watch ?list")
_REMOVE = pattern(r"(?:remove|take|delete|drop|cut|cross|strike|scratch|get rid of) (.+)")
_MOVE = pattern(r"(?:move|put|bump|send|shift|push|rank|make) (.+)")
_NEW = pattern(r"(?:(?:make|create|start|begin|add|set up)(?: me)? (?:an? )?(?P<new>new |empty )?|(?P<bare>new ))(.+)")
_WITH = pattern(r"(?<=\s)(?:with|containing|and add)(?=\s)")
_CALLED = pattern(r"list(?: called| named| titled|:) ")
_RENAME = pattern(r"(?:rename|change the name of) (.+)")
_CALL = pattern(r"(?:call|name|rename) (.+? list) (.+)")
_DELETE = pattern(r"(?:delete|remove|drop|scrap|erase|bin|trash|get rid of) (.+)")
_NOTE = pattern(r"(?:(?:add|put|write|leave|make|set|change) (?:a |the |my )?)?note (?:(?:on|to|for|about) )?(.+)")
_NO_NOTE = pattern(r"(?:remove|delete|clear) (?:the |my )?note (?:on|from|for|about) (.+)")
_DESCRIBE = pattern(r"(?:describe|(?:set|change) the description (?:of|for)) (.+)")
_OTHER_WORDINGS = {
    pattern(r"(.+) (?:belongs|goes|(?:should|can|needs to|has to) (?:go|be)) ((?:on|in)(?:to)? .+)"): r"add \1 \2",
    pattern(r"(?:add|put|save) ((?:to|on|in) .+? list)[:,]? (.+)"): r"add \2 \1",
    pattern(r"i (?:don'?t|do not|no longer) (?:want|need) (.+) (?:on|in) (my .*list)"): r"remove \1 from \2",
    pattern(r"(?:start|begin|set up) (?:an?|my) (?!new |empty )(.+ list)"): r"new \1",
    pattern(r"(?:save|keep) (.+) as (?:a |my )?((?:new )?list .+|.+ list)"): r"add \1 to a \2",
    pattern(r"(?:remove|delete) (from .+? list)[:,]? (.+)"): r"remove \2 \1",
}
_TEXT_FOLLOWS = pattern(r":\s|\s(?:-|saying|that says|as|to)\s")


class ChangeReader:
    """Each method gives the command that a sentence stands for, if it is of its kind."""

    def __init__(self, context: Context, lists: SpokenLists) -> None:
        self.context, self.lists = context, lists

    def command(self, sentence: str) -> ListCommand | None:
        for form, usual in _OTHER_WORDINGS.items():
            if said := form.fullmatch(sentence):
                sentence = said.expand(usual)
        readers: dict[re.Pattern[str], Callable[[re.Match[str]], ListCommand | None]] = {
            _ADD: self._add,
            _MOVE: self._move,
            _NO_NOTE: lambda said: self._note(said[1], ""),
            _REMOVE: self._remove,
            _DELETE: self._delete,
            _RENAME: lambda said: self._rename((old, new) for old, _, new in splits(said[1], _AS)),
            _CALL: lambda said: self._rename([(said[1], said[2])]),
            _NEW: self._new,
        }
        found = (read(said) for form, read in readers.items() if (said := form.fullmatch(sentence)))
        return next(filter(None, found), None)

    def writing_text(self, text: str) -> ListCommand | None:
        """A note or a description, whose words are kept as they were typed."""
        if not (said := _NOTE.fullmatch(text) or _DESCRIBE.fullmatch(text)):
            return None
        for mark in reversed(list(_TEXT_FOLLOWS.finditer(said[1], endpos=_LONGEST_SUBJECT))):
            subject, words = said[1][: mark.start()], said[1][mark.end() :].strip()
            if said.re is _NOTE and (command := self._note(subject, words)):
                return command
            if said.re is _DESCRIBE and (spoken := self.lists.own(subject)):
                return ListCommand(spoken.name, "describe", words)
        return None

    def _film_and_list(self, verb: str, text: str, separator: re.Pattern[str]) -> ListCommand | None:
        """Of the ways to read "Back to the Future to my Films to see list", the one with a film and the surest list."""
        ranked: dict[tuple[bool, ...], list[ListCommand]] = {}
        for title, _, rest in splits(text, separator):
            if spoken := self.lists.meant(rest):
                is_film = bool(films.each_film(self.context, title))
                if is_film or (spoken.exists and spoken.owned and not _VAGUE.match(title)):
                    name = spoken.name if verb == "add" else self.lists.holding(spoken, title)
                    ranked.setdefault((is_film, spoken.exists, spoken.owned), []).append(ListCommand(name, verb, title))
        best = ranked[max(ranked)] if ranked else []
        if len(best) > 1:
            raise FilmkinError("Put the title in quotes, to show where it ends.")
        return next(iter(best), None)

    def _add(self, said: re.Match[str]) -> ListCommand | None:
        """With a place, it moves a film that is there already."""
        for rest, spoken in self.lists.within(said[1]):
            parts = films.film_and_place(self.context, rest) if spoken.exists else None
            if parts and not films.is_bare_number(parts[1]):
                is_there = films.among(self.context, parts[0], self.lists.items(self.lists.named(spoken.name)))
                return ListCommand(spoken.name, "move" if is_there else "add", rest)
        if (listed := _TO_WATCHLIST.fullmatch(said[1])) and len(films.each_film(self.context, listed[1])) > 1:
            return ListCommand("watchlist", "add", listed[1])
        return self._film_and_list("add", said[1], ON)

    def _remove(self, said: re.Match[str]) -> ListCommand | None:
        """A bare "remove 3" is of the list on screen, but "delete 3" might be of a review."""
        if command := self._film_and_list("remove", said[1], _OFF):
            return command
        title, name = re.sub(r"(?i) (?:off|out)$", "", said[1]), self.lists.on_screen
        is_removal = title != said[1] or said[0].casefold().startswith(("remove", "drop"))
        if name and is_removal and films.each_film(self.context, title):
            return ListCommand(name, "remove", title)
        return None

    def _move(self, said: re.Match[str]) -> ListCommand | None:
        """Without "move", it needs a list and more than a number: "make it two" and "rank Heat 4" are no moves."""
        says_move = said[0].casefold().startswith("move")
        for rest, spoken in self.lists.within(said[1]):
            if parts := films.film_and_place(self.context, rest):
                title, place, _ = parts
                name = self.lists.holding(spoken, title)
                if says_move or (name and not films.is_bare_number(place)):
                    return ListCommand(name, "move", rest)
        return self._transfer(said[1]) if says_move else None

    def _transfer(self, text: str) -> ListCommand | None:
        for rest, _, phrase in splits(text, ON):
            if (target := self.lists.meant(phrase)) and target.exists:
                for title, spoken in self.lists.within(rest):
                    if films.is_film(self.context, title):
                        return ListCommand(self.lists.holding(spoken, title), "move", f'{title} to "{target.name}"')
        return None

    def _note(self, subject: str, words: str) -> ListCommand | None:
        for title, spoken in self.lists.within(subject):
            if films.is_film(self.context, title) and (name := self.lists.holding(spoken, title)):
                return ListCommand(name, "note", f"{title}: {words}")
        return None

    def _delete(self, said: re.Match[str]) -> ListCommand | None:
        spoken = self.lists.own(said[1])
        return spoken and ListCommand(spoken.name, "delete")

    def _rename(self, readings: Iterable[tuple[str, str]]) -> ListCommand | None:
        for old, new in reversed(list(readings)):
            if (spoken := self.lists.meant(old)) and (spoken.exists or self.lists.own(old)):
                return ListCommand(spoken.name, "rename", f'"{unquoted(new)}"')
        return None

    def _new(self, said: re.Match[str]) -> ListCommand | None:
        """Not "make me a list of heist films", which asks for films."""
        is_new = (said["new"] or said["bare"] or _CALLED.match(said[3])) and SAYS_LIST.search(said[3])
        if not is_new:
            return None
        for phrase, _, titles in splits(said[3], _WITH):
            titles = re.sub(r"(?i) (?:on|in|to) it$", "", titles)
            if films.each_film(self.context, titles) and (spoken := self.lists.meant(phrase.rstrip(","))):
                return ListCommand(spoken.name, "new", titles)
        spoken = self.lists.meant(said[3])
        return spoken and ListCommand(spoken.name, "new")
