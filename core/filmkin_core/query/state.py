"""A message part read: the words that are left, and the request so far."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from filmkin_core.query import cues
from filmkin_core.query.names import NameRecogniser
from filmkin_core.query.tokens import PAUSE, is_quoted
from filmkin_core.request import Filter, Mood, Request
from filmkin_core.retrieval.name_index import NameMatch


class Cursor:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens, self.place = tokens, 0

    def ahead(self, count: int, skip: int = 0) -> list[str]:
        return self.tokens[self.place + skip : self.place + skip + count]

    def word(self, skip: int = 0) -> str:
        """The next token, or one further on. Past the end there are only pauses."""
        return (self.ahead(1, skip) or [PAUSE])[0]

    def sees(self, cue: re.Pattern[str]) -> re.Match[str] | None:
        return cue.match(" ".join(self.ahead(10)))

    def take(self, cue: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.sees(cue):
            self.place += len(found[0].split())
        return found

    def spans(self, longest: int, shortest: int = 1) -> Iterator[list[str]]:
        """The runs of words that start here, longest first. Quoted words stand alone."""
        ahead = self.ahead(longest)
        for size in range(len(ahead), shortest - 1, -1):
            if PAUSE not in (ahead[0], ahead[size - 1]) and (size == 1 or not any(map(is_quoted, ahead[:size]))):
                yield ahead[:size]

    def among(self, phrases: Container[str]) -> list[str]:
        """The longest of the phrases that starts here."""
        return next((span for span in self.spans(4) if " ".join(span) in phrases), [])

    def ends_clause(self, span: list[str]) -> bool:
        return self.word(len(span)) in cues.JOINS

    def clause(self) -> list[str]:
        """The words up to the next that can follow a name."""
        size = 1
        while self.word(size) not in cues.JOINS:
            size += 1
        return self.ahead(size)


class ParserState(Cursor):
    def __init__(
        self, names: NameRecogniser, tokens: list[str], listed: Sequence[int], compared: Sequence[int]
    ) -> None:
        super().__init__(tokens)
        self.names, self.catalogue = names, names.catalogue
        self.listed = listed  # the films that numbers refer to
        self.compared = compared  # those that "older" is older than
        self.named: list[int] = []
        self.like: list[int] = []
        self.filters: list[Filter] = []
        self.moods: list[Mood] = []
        self.best = False

        self.namesakes: dict[int, list[int]] = {}
        self.other_people: dict[Filter, list[Filter]] = {}
        self.opening: tuple[list[str], int] = [], 0  # the words before the first filter, and the moods among them
        self.people: list[NameMatch] = []
        self.notes: list[str] = []
        self.missing = ""  # a film or person that the library lacks
        self.sought_person = False
        self.unknown: list[str] = []  # words that no film is described by
        self.respelled = 0
        self.comparative = False

        self.negating = False  # after "no"
        self.describing = False  # after "about", where "family" and "french" are subjects, not filters
        self.last: Filter | Mood | None = None
        self.last_end = 0

    @property
    def request(self) -> Request:
        named, like = tuple(dict.fromkeys(self.named)), tuple(dict.fromkeys(self.like))
        return Request(named, like, tuple(dict.fromkeys(self.filters)), tuple(dict.fromkeys(self.moods)), self.best)

    @property
    def between(self) -> list[str]:
        """The words since the last filter or mood."""
        return self.tokens[self.last_end : self.place]

    def add(self, part: Filter | Mood, size: int) -> bool:
        """Takes the next words as a filter or a mood."""
        if isinstance(part, Filter) and not self.filters:
            self.opening = self.tokens[: self.place], len(self.moods)
        last, negated = self.last, self.negating or self._still_negating(part)
        if isinstance(part, Mood):
            genre = last.text if isinstance(last, Filter) and last.kind == "genre" and not self.between else ""
            self.moods.append(part := replace(part, negated=negated, genre_before="" if negated else genre))
        elif not negated and isinstance(last, Filter) and self._is_alternative(last, part):
            part = self.filters[-1] = last.either(part)
        else:
            if isinstance(last, Mood) and part.kind == "genre" and not (self.between or last.negated):
                self.moods[-1] = replace(last, genre_after=part.text)
            self.filters.append(part := part.negation() if negated else part)
        self.place += size
        self.last, self.last_end, self.negating = part, self.place, False
        return True

    def fail(self, kind: str, name: str) -> bool:
        self.notes.append(f'The library has no {kind} called "{name}".')
        self.missing, self.sought_person = name, kind != "film"
        self.place += len(self.clause())
        return True

    def _still_negating(self, part: Filter | Mood) -> bool:
        """A "no" reaches over "or", and over "and" to another of its kind: "no horror, war or sad films"."""
        if not (self.last and self.last.negated):
            return False
        link = [word for word in self.between if word not in cues.PLURALS and word not in ("a", "any", "anything")]
        listing = link == [PAUSE] and "or" in self.ahead(3) and self.last.kind == part.kind
        return link[-1:] == ["or"] or listing or (link == ["and"] and self.last.kind == part.kind != "year")

    def _is_alternative(self, last: Filter, new: Filter) -> bool:
        """After "or", in a list that ends with one, or where no film could be both: "80s and 90s"."""
        if last.negated or last.kind != new.kind:
            return False
        if "or" in self.between or (self.between == [PAUSE] and "or" in self.ahead(3)):
            return True
        open_ended = {"after", "before", "since", "until", "in", "foreign"} & {
            last.text.split()[0],
            new.text.split()[0],
        }
        return last.kind in ("year", "origin") and not open_ended
