"""A message as a row of folded words, each of which remembers where it was typed."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from filmkin_core.request import Filter
from filmkin_core.text.lexicon import CHATTER, STOP_WORDS
from filmkin_core.text.words import words

STOP, PAUSE, TAKEN = ".", ",", "_"  # stand for the end of a sentence, of a clause, and for a word that has been read
_TOKEN = re.compile(  # a sign is read as the name of its group
    r"(?P<decimal>\d+\.\d\d?(?!\d))|(?P<word>[^\W_]+(?:['’´][^\W_]+)*)|(?P<stop>[.!?;\n]+)"
    r"|(?P<to>(?<=[\ds]) ?[-–] ?(?=\d))|(?P<pause>[,:()\[\]·–—]| - )|(?P<or>(?<=[a-z])/)|(?P<and>&)"
    r"|(?P<under><=?(?= ?\d))|(?P<over>>=?(?= ?\d))|(?P<plus>\+)"
)
_LOOSE_ENDS = re.compile(r"(?i)^(?:[\W_]|(?:but|and|or)\b)+|(?:[\s,(\[\"“*]|\b(?:but|and|or|like|with)\b){1,9}$")


class Mention(NamedTuple):
    start: int
    stop: int
    value: Filter | int | str  # a filter, a film, or the words of a mood or subject
    explicit: bool = False  # worded as a requirement: "directed by Mann", "under 2 hours"
    namesakes: tuple[Filter | int, ...] = ()

    @property
    def kind(self) -> str:
        return self.value.kind if isinstance(self.value, Filter) else "film" if isinstance(self.value, int) else "words"


class Message:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, list(_TOKEN.finditer(text))
        self.letters = ["".join(words(token[0])) for token in self.tokens]  # empty for punctuation
        self.notes: list[str] = []  # on what it asks for and the library lacks
        self.words: list[str] = []
        for token, letters in zip(self.tokens, self.letters, strict=True):
            read = {"word": letters or PAUSE, "decimal": token[0], "stop": STOP, "pause": PAUSE}
            self.words.append(read.get(kind := str(token.lastgroup), kind))

    def word(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else STOP

    def span(self, start: int = 0, stop: int | None = None) -> str:
        return " ".join(self.words[max(start, 0) : stop])

    def typed(self, start: int, stop: int, margin: int = 0) -> str:
        return self.text[max(self.tokens[start].start() - margin, 0) : self.tokens[stop - 1].end() + margin]

    def is_capital(self, place: int) -> bool:
        return self.word(place) not in (STOP, TAKEN, "i", "im", "ive") and self.tokens[place][0][0].isupper()

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, int, re.Match[str]]]:
        """Where a pattern over the words that are left starts and stops."""
        for found in pattern.finditer(folded := self.span()):
            yield (start := folded.count(" ", 0, found.start())), start + len(found[0].split()), found

    def take(self, start: int, stop: int) -> tuple[int, int]:
        self.words[start:stop] = [TAKEN] * (stop - start)
        return start, stop

    def loose(self) -> list[str]:
        """The words that are neither taken nor chatter. What follows "about" is never chatter."""
        left = [(last, word) for last, word in pairwise([STOP, *self.words]) if word not in (STOP, PAUSE, TAKEN)]
        return [word for last, word in left if word not in (STOP_WORDS if last == "about" else CHATTER)]

    def without(self, cuts: list[tuple[int, int]]) -> str:
        """The text as typed, less some runs of words and any stretch between them that is all chatter."""
        place, pieces = 0, []
        for start, stop in [*sorted(cuts), (len(self.words), 0)] if cuts else ():
            if not CHATTER.issuperset(filter(None, self.letters[place:start])):
                pieces.append(_LOOSE_ENDS.sub("", self.typed(place, start)))
            place = max(place, stop)
        return " ".join(pieces) or self.text
