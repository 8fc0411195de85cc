"""Reads a message from left to right into a request. At each word, the first rule that fits takes its turn."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from filmkin_core.search import cues, limits
from filmkin_core.search.lexicon import FILLERS, GENRES, MOODS, ORIGINS, STOP_WORDS
from filmkin_core.search.measures import read_measure
from filmkin_core.search.names import Names, is_everyday
from filmkin_core.search.people import ROLES, Person
from filmkin_core.search.request import Limit, Mood, Request
from filmkin_core.search.titles import Likeness, Match
from filmkin_core.search.tokens import PAUSE, is_quoted, tokens, untokenised
from filmkin_core.text.words import words

_LONGEST_TITLE, _LONGEST_NAME = 12, 4
_SPELLINGS = [word for word in [*GENRES, *ORIGINS, *MOODS, *sorted(FILLERS), "watchlist"] if " " not in word]


class Parser:
    def __init__(self, names: Names, text: str, listed: Sequence[int]) -> None:
        self.names, self.catalogue, self.listed = names, names.catalogue, listed
        self.tokens, self.place = tokens(text), 0
        self.named: list[int] = []
        self.like: list[int] = []
        self.limits: list[Limit] = []
        self.moods: list[Mood] = []
        self.best = False
        self.notes: list[str] = []
        self.failed = False  # it asks for a film or a person that is not there
        self.unknown: list[str] = []  # words that no film is described by
        self.respelled = False
        self.namesakes: dict[int, list[int]] = {}
        self.people: dict[Limit, Person] = {}
        self.other_people: dict[Limit, list[Limit]] = {}
        self.negating = self.either = self.describing = False
        self.last: Limit | Mood | None = None
        self.last_end = 0
        rules = (
            self._likeness, self._title, self._full_name, self._phrase, self._measure, self._credit, self._place,
            self._set_phrase, self._category, self._cue, self._surname, self._filler, self._word,
        )  # fmt: skip
        while self.place < len(self.tokens):
            next(rule for rule in rules if rule())

    @property
    def request(self) -> Request:
        parts = (self.named, self.like, self.limits, self.moods)
        return Request(*(tuple(dict.fromkeys(each)) for each in parts), self.best)  # type: ignore[arg-type, call-arg]

    def _ahead(self, count: int = 1, skip: int = 0) -> list[str]:
        return self.tokens[self.place + skip : self.place + skip + count]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(" ".join(self._ahead(10))):
            self.place += found[0].count(" ") + 1
        return found

    def _spans(self, longest: int, shortest: int = 1) -> Iterator[list[str]]:
        """The runs of words that start here, longest first."""
        ahead = self._ahead(longest)
        for size in range(len(ahead), shortest - 1, -1):
            if PAUSE not in (ahead[0], ahead[size - 1]) and (size == 1 or not any(map(is_quoted, ahead[:size]))):
                yield ahead[:size]

    def _ends_clause(self, span: list[str]) -> bool:
        return all(word in cues.JOINS for word in self._ahead(skip=len(span)))

    def _among(self, phrases: Container[str]) -> list[str]:
        return next((span for span in self._spans(4) if " ".join(span) in phrases), [])

    def _add(self, part: Limit | Mood, size: int) -> bool:
        last, adjacent = self.last, self.last_end == self.place
        self.place += size
        if isinstance(part, Mood):
            genre = last.text if adjacent and isinstance(last, Limit) and last.kind == "genre" else ""
            part = replace(part, avoided=self.negating, genre_before="" if self.negating else genre)
            self.moods.append(part)
        elif not self.negating and isinstance(last, Limit) and self._is_alternative(last, part):
            part = self.limits[-1] = last.either(part)
        else:
            if adjacent and isinstance(last, Mood) and part.kind == "genre" and not last.avoided:
                self.moods[-1] = replace(last, genre_after=part.text)
            self.limits.append(part := part.negation() if self.negating else part)
        self.last, self.last_end, self.either = part, self.place, False
        self.negating &= (
            any(word in ("or", "nor", "and") for word in self._ahead()) and self._ahead(2) not in cues.TURNS
        )
        return True

    def _is_alternative(self, last: Limit, new: Limit) -> bool:
        """After "or", or where no film could be both: "80s and 90s", "French and Italian"."""
        if last.negated or last.kind != new.kind:
            return False
        open_ended = {"after", "before", "in"} & {last.text.split()[0], new.text.split()[0]}
        return self.either or (last.kind in ("year", "origin") and not open_ended)

    # Films

    def _likeness(self) -> bool:
        start = self.place
        if not (cue := self._take(cues.LIKENESS)):
            return False
        unlike = self.negating or bool(cue["unlike"])
        self.negating = unlike
        if not self._film(self.like):
            if self._take(cues.NOT_A_NAME) or self._among(GENRES | MOODS | ORIGINS) or self._person(None, surely=False):
                return True
            span = next((span for span in reversed([*self._spans(_LONGEST_TITLE)]) if self._ends_clause(span)), [])
            if (
                cue["surely"]
                and start
                and not all(map(self.names.is_word, span))
                or (cue["surely"] and not start and span)
            ):
                return self._missing("film", span)
            return True
        while self._ahead() and self._ahead()[0] in cues.LISTING:
            before = self.place
            self.place += 1
            self._take(cues.ALSO)
            if self._among(GENRES | MOODS | ORIGINS) and self._ends_clause(self._among(GENRES | MOODS | ORIGINS)):
                self.place = before
                break
            if not self._film(self.like, cautious=True):
                self.place = before
                break
        self.negating = False
        return True

    def _film(self, into: list[int], cautious: bool = False) -> bool:
        """Takes the title, or the number in the last list, that starts here."""
        if self._listed(into):
            return True
        for span in self._spans(_LONGEST_TITLE):
            whole, text = self._ends_clause(span) or is_quoted(span[0]), untokenised(span)
            if not cautious and len(span) < 3 and (" ".join(span) in GENRES or span[-1] in ("movies", "films")):
                continue
            found = self.names.titles.find(text) if whole else self.names.titles.whole_matches(text)
            if found and self._is_title(span, found[0], whole, cautious):
                return self._add_film(into, found, len(span))
        return False

    def _is_title(self, span: list[str], match: Match, whole: bool, cautious: bool) -> bool:
        known, phrase = self.names.titles.is_known(match.film), " ".join(span)
        if is_quoted(span[0]) or match.dated:
            return True
        if people := self.names.people_called(span, None, surely=False):
            return known and match.exact and 8 * self.names.share_of_fame(match.film) > people[0].renown
        if match.likeness <= Likeness.SHORTENED:
            plain = all(map(is_everyday, span))
            return known and (whole or not plain) if cautious or not whole else known or not plain
        if span[-1] in cues.JOINS or cues.JOINS.intersection(span[1:]) and self._starts_with_title(span):
            return False
        return not all(map(self.names.is_word, span)) or (known and self._is_distinctive(phrase, match))

    def _starts_with_title(self, span: list[str]) -> bool:
        heads = (" ".join(span[:size]) for size in range(1, len(span)) if span[size] in ("and", "or", "but", PAUSE))
        return any(self.names.titles.is_known(m.film) for head in heads for m in self.names.titles.whole_matches(head))

    def _is_distinctive(self, phrase: str, match: Match) -> bool:
        if all(map(is_everyday, phrase.split())) or (match.likeness == Likeness.SLIP and len(phrase) < 8):
            return False
        return 4 * self.names.share_of_fame(match.film) > self.names.share_of_overviews(phrase)

    def _listed(self, into: list[int]) -> bool:
        start = self.place
        if not (found := self._take(cues.LISTED)):
            return False
        number = cues.list_number(found[0], len(self.listed))
        if 0 < number <= len(self.listed) and self._ends_clause([]):
            return self._add_film(into, [Match(self.listed[number - 1], Likeness.LITERAL, 1)], 0)
        if (
            self._ends_clause([])
            and number < 100
            and not any(
                self.names.titles.is_known(match.film) and match.likeness <= Likeness.SPELLED and not self.listed
                for match in self.names.titles.whole_matches(found[0])
            )
        ):
            self.notes.append(
                f"The last list has no film {number}." if self.listed else "There is no list to refer to."
            )
            self.failed = True
            return True
        self.place = start
        return False

    def _title(self) -> bool:
        if is_quoted(self.tokens[self.place]):
            text = untokenised(self._ahead())
            found = self.names.titles.find(text)
            if found and (found[0].exact or not all(map(self.names.is_word, words(text))) or len(self.tokens) == 1):
                return self._add_film(self.named, found, 1)
            self.tokens[self.place : self.place + 1] = words(text)
            return True
        for span in () if self.describing else self._spans(_LONGEST_TITLE):
            if cues.PLURALS.isdisjoint(self._ahead(skip=len(span))) and (found := self.names.films_in_passing(span)):
                people = self.names.people_called(span, None, surely=False)
                if not people or 8 * self.names.share_of_fame(found[0].film) > people[0].renown:
                    return self._add_film(self.named, found, len(span))
        return False

    def _add_film(self, into: list[int], found: list[Match], size: int) -> bool:
        year = "".join(self._ahead(skip=size))
        self.place += size
        if dated := [match for match in found if str(self.catalogue.year[match.film]) == year]:
            found, self.place = dated, self.place + 1
        film = found[0].film
        if self.negating:
            title = self.catalogue.titles[film]
            family = [film, *self.names.titles.holding(" ".join(words(title)), 20)] if len(title) > 6 else [film]
            return self._add(limits.films(title, Request(like=(film,)).text(self.catalogue), family), 0)
        into.append(film)
        self.namesakes[film] = (
            []
            if found[0].dated or dated
            else [match.film for match in found[1:] if match.likeness <= max(found[0].likeness, Likeness.SHORTENED)]
        )
        self.last = None
        return True

    def _missing(self, kind: str, span: list[str]) -> bool:
        self.notes.append(f'The library has no {kind} called "{untokenised(span)}".')
        self.unknown.append(untokenised(span))
        self.failed, self.place = True, self.place + len(span)
        return True

    # People

    def _full_name(self) -> bool:
        return self._person(None, surely=False, shortest=2)

    def _surname(self) -> bool:
        return not self.describing and self._person(None, surely=False)

    def _credit(self) -> bool:
        start = self.place
        if not (cue := self._take(cues.CREDIT)):
            return False
        role, surely = cues.ROLES[cue[0]]
        if not self._person(role, surely):
            if surely and self._ahead() and not is_everyday(self._ahead()[0]):
                return self._missing(
                    "one",
                    next(
                        s
                        for s in [*reversed([*self._spans(3)]), self._ahead()]
                        if self._ends_clause(s) or len(s) == 1 and len(self._ahead(4)) == 4
                    ),
                )
            self.place = start
            return False
        while self._ahead() and self._ahead()[0] in ("and", "or", PAUSE):
            start, self.either = self.place, self._ahead() == ["or"]
            self.place += 1
            if not self._person(role, surely=False):
                self.place = start
                break
        return True

    def _person(self, role: str | None, surely: bool, shortest: int = 1) -> bool:
        spans = [span for span in self._spans(_LONGEST_NAME, shortest) if PAUSE not in span]
        for span in spans:
            found = self.names.people_called(words(untokenised(span)), role, surely and not is_everyday(span[-1]))
            if not found and len(span) < 4 and self._may_be_misspelt(span, surely):
                found = self.names.people.near(span)
                self.respelled |= bool(found)
            if found:
                choices = [self._credited(person, role) for person in found[:4] if person.renown > found[0].renown / 20]
                self._add(choices[0], len(span))
                self.people[self.limits[-1]] = found[0]
                if self.limits[-1] == choices[0]:
                    acting = (
                        [self._credited(found[0], "cast")]
                        if not role and found[0].shares[2] > found[0].renown / 3 and choices[0].label != found[0].name
                        else []
                    )
                    self.other_people[choices[0]] = acting + choices[1:]
                self._take(cues.FAMILY)
                return True
        return False

    def _may_be_misspelt(self, span: list[str], surely: bool) -> bool:
        if span[0] in FILLERS or span[-1] in FILLERS or any(word in GENRES or not word.isalpha() for word in span):
            return False
        if len(span) == 1:
            return (
                len(span[0]) > 5 - surely
                and not self.names.is_word(span[0])
                and (surely or not self._respelling(span[0]))
            )
        rare = any(self.names.moods.films_using(word) < 3 and not is_everyday(word) for word in span)
        return surely or rare

    def _credited(self, person: Person, role: str | None) -> Limit:
        """A bare name means the films directed, if directing is what the person is known for."""
        directed, written, acted = person.shares
        if (
            role is None
            or (role == "directors" and not directed and self.tokens[self.place - 2 : self.place - 1] != ["directed"])
            or (role == "cast" and directed > 10 * acted)
        ):
            role = "directors" if directed >= max(0.8 * acted, 0.5 * written) else None
        return limits.person(self.catalogue, person.name, [role] if role else ROLES)

    # Limits

    def _phrase(self) -> bool:
        if self._take(cues.IDLE):
            return True
        if self._take(cues.BEST):
            self.best = True
            return True
        for pattern, make in cues.LIMITS:
            if found := pattern.match(" ".join(self._ahead(6))):
                return all(self._add(limit, 0) for limit in make(self.catalogue)) and self._skip(
                    found[0].count(" ") + 1
                )
        if found := self._take(cues.UNKNOWABLE):
            self.notes.append(
                f'The library does not know {cues.FACTS[found.lastgroup or ""]}, so "{found[0]}" is left out.'
            )
            self.negating = False
        return bool(found)

    def _skip(self, size: int) -> bool:
        self.place = self.last_end = self.place + size
        return True

    def _measure(self) -> bool:
        ahead = self._ahead(10)
        if self.describing and ahead[0] not in cues.DATING:
            return False
        following = self._ahead(skip=1)
        attributive = (
            bool(following)
            and following[0] not in FILLERS
            and not self._is_category(following[0])
            and self.names.moods.overviews_using(" ".join(ahead[:2])) > 2
        )
        found = read_measure(" ".join(ahead), self.catalogue, adjectives=not attributive or ahead[1] == "school")
        return bool(found) and self._add(*found)  # type: ignore[misc]

    def _is_category(self, word: str) -> bool:
        return word in GENRES or word in ORIGINS

    def _place(self) -> bool:
        """ "in french", "french language", "from japan"."""
        start, catalogue = self.place, self.catalogue
        spoken = self._ahead() == ["in"] and not self.describing
        made = not spoken and self._take(cues.MADE_IN)
        self.place += spoken
        for span in self._spans(3):
            name, after = " ".join(span), self._ahead(skip=len(span))
            tongue = after in (["language"], ["speaking"])
            if (spoken or tongue) and (
                name in cues.LANGUAGES or (catalogue.languages.number(name) >= 0 and name != "none")
            ):
                if tongue or self._ends_clause(span) or after[0] in FILLERS or after[0] in GENRES:
                    return self._add(limits.language(catalogue, name), len(span) + tongue)
            if made and (name in cues.COUNTRIES or catalogue.countries.number(name) >= 0):
                return self._add(limits.origin(catalogue, cues.COUNTRIES.get(name, name)), len(span))
        self.place = start
        return False

    def _set_phrase(self) -> bool:
        """Words that mean something else together: "cold war", "deep sea"."""
        pair = self._ahead(2)
        if (
            len(self._among(MOODS | GENRES | ORIGINS)) > 1
            or len(pair) < 2
            or not FILLERS.isdisjoint(pair)
            or PAUSE in pair
        ):
            return False
        first, second = pair
        noun = (
            second in cues.NOUNS
            and first not in GENRES
            and first not in MOODS
            and (
                first not in ORIGINS
                or second == "war"
                and self._ahead(skip=2) not in (["film"], ["films"], ["movies"], ["movie"])
            )
        )
        if noun or ((first in MOODS or first in cues.NOUNS) and not is_everyday(second)):
            if self.names.moods.overviews_using(" ".join(pair)) > 2:
                return self._add_words(2)
        return False

    def _category(self) -> bool:
        for span in self._spans(4):
            phrase = " ".join(span)
            if phrase in MOODS or (phrase := phrase.removesuffix("s")) in MOODS:
                return self._add(Mood(phrase), len(span))
            phrase = " ".join(span)
            if self.describing:
                continue
            if phrase in ORIGINS:
                return self._add(limits.origin(self.catalogue, phrase), len(span))
            if phrase in GENRES or (phrase not in FILLERS and self.catalogue.genres.number(phrase) >= 0):
                return self._add(limits.genre(self.catalogue, phrase), len(span))
        return False

    # The rest

    def _cue(self) -> bool:
        if self._take(cues.NEGATION):
            self.negating = True
            self.describing = False
        elif self._take(cues.DESCRIBING):
            self.describing = True
        elif self._ahead() == ["or"]:
            self.either, self.place = True, self.place + 1
        elif self._ahead()[0] in (PAUSE, "but"):
            self.negating = self.describing = False
            self.place += 1
        else:
            return False
        return True

    def _filler(self) -> bool:
        idle = self._ahead()[0] in FILLERS
        self.place += idle
        return idle

    def _respelling(self, word: str) -> str | None:
        return self.names.moods.respelled(word, _SPELLINGS) if word.isalpha() else None

    def _word(self) -> bool:
        word = self.tokens[self.place]
        if self.names.moods.films_using(word) < 2 and not is_everyday(word):
            meant = self._respelling(word)
            if meant and meant != word and (is_everyday(meant) or not self.names.is_word(word)):
                self.tokens[self.place], self.respelled = meant, True
                return True
            if not self.names.is_word(word):
                self.unknown.append(word)
                self.negating = False
                return self._skip(1)
        return self._add_words(1)

    def _add_words(self, size: int) -> bool:
        """Words go on with the mood before them, directly or across a stop word that they are used with."""
        last, between = self.last, self.tokens[self.last_end : self.place]
        if isinstance(last, Mood) and last.text not in MOODS and STOP_WORDS.issuperset(between) and len(between) < 2:
            used_together = self.names.moods.films_using(f"{last.text.split()[-1]} {self.tokens[self.place]}") > 1
            if not between or (
                used_together and between[0] not in ("or", "but", "with", "about") and not self.negating
            ):
                self.last = self.moods[-1] = replace(last, text=" ".join([last.text, *between, *self._ahead(size)]))
                return self._skip(size)
        return self._add(Mood(" ".join(self._ahead(size))), size)
