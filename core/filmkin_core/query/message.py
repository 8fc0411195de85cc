"""A message as a row of folded words, each of which remembers where it was typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from filmkin_core.request import Filter
from filmkin_core.text.words import words

STOP, PAUSE, TAKEN = ".", ",", "_"  # stand for the end of a sentence, of a clause, and for a word that has been read
BREAKS = (STOP, PAUSE)
_TOKEN = re.compile(
    r"(?P<decimal>\d+\.\d\d?(?!\d))|(?P<word>[^\W_]+(?:['’´][^\W_]+)*)|(?P<stop>[.!?;\n]+)"
    r"|(?P<to>(?<=[\ds]) ?[-–] ?(?=\d))|(?P<pause>[,:()\[\]·–—]| - )|(?P<or>(?<=[a-z])/)|(?P<and>&)"
    r"|(?P<under><=?(?= ?\d))|(?P<over>>=?(?= ?\d))|(?P<plus>\+)"
)
_REACH = 12  # words to either side that may bear on a mention


@dataclass
class Mention:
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
        self.words = [_word(token, letters) for token, letters in zip(self.tokens, self.letters, strict=True)]
        self.length = sum(map(bool, self.letters))

    def word(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else STOP

    def typed(self, start: int, stop: int) -> str:
        return self.text[self.tokens[start].start() : self.tokens[stop - 1].end()]

    def take(self, start: int, stop: int) -> None:
        self.words[start:stop] = [TAKEN] * (stop - start)

    def before(self, place: int, ends: tuple[str, ...] = BREAKS) -> str:
        """The words that lead up to a place, from the start of its clause."""
        start = place
        while place - start < _REACH and self.word(start - 1) not in ends:
            start -= 1
        return " ".join(self.words[start:place])

    def after(self, place: int) -> str:
        """The words from a place to the end of its sentence."""
        return " ".join(self.words[place : place + _REACH]).partition(f" {STOP}")[0].lstrip(STOP)

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, int, re.Match[str]]]:
        """Where a pattern over the words that are left starts and stops."""
        folded = " ".join(self.words)
        for found in pattern.finditer(folded):
            start = folded.count(" ", 0, found.start())
            yield start, start + len(found[0].split()), found


def _word(token: re.Match[str], letters: str) -> str:
    """A sign stands for the word that names its group in the pattern."""
    kind = str(token.lastgroup)
    return {"word": letters or PAUSE, "decimal": token[0], "stop": STOP, "pause": PAUSE}.get(kind, kind)
