"""Tells a name from plain English: its owner's share of popularity must outweigh the share of texts that use it."""

from typing import NamedTuple

from filmkin_core.catalogue import Catalogue
from filmkin_core.request import Filter
from filmkin_core.retrieval.filters import person
from filmkin_core.retrieval.name_index import NameIndex, NameMatch
from filmkin_core.retrieval.title_index import TitleIndex
from filmkin_core.retrieval.word_index import WordIndex
from filmkin_core.text.lexicon import EVERYDAY
from filmkin_core.text.words import stem

_TITLE_OVER_PERSON = 8  # a person must be this much better known to take a film's title from it
_DIRECTOR, _FULL_NAME = 6, 100  # times more readily than an actor's surname, these are meant as names
_RARE_NAME, _SHORT_NAME = 10, 6  # overviews that may use a full name, and letters too few to tell a slip by
_SLIP_ONE_IN = 20_000  # reviews may misspell a word in the same way
_SPELLABLE, _OFFERED = 2e-4, 0.1  # the renown from which a misspelt name counts, and a namesake's part of the first's


class NameRecogniser(NamedTuple):
    titles: TitleIndex
    people: NameIndex
    word_index: WordIndex

    @property
    def catalogue(self) -> Catalogue:
        return self.titles.catalogue

    def is_word(self, word: str) -> bool:
        index = self.word_index
        used = index.overviews_using(word) > 0 or index.reviews_using(word) * _SLIP_ONE_IN > index.review_count
        return used or word.isdigit() or not EVERYDAY.isdisjoint([word, *stem([word])]) or self.is_keyword(word)

    def is_keyword(self, phrase: str) -> bool:
        return max(self.catalogue.keywords.number(each) for each in (phrase, phrase.removesuffix("s"))) >= 0

    def outshone(self, film: int, typed: list[str]) -> bool:
        """Whether a title that is also a name means the person. Directors are asked for by surname most."""
        renown = [max(each.shares[0], each.renown / 5) for each in self.people_called(typed)[:1]]
        return sum(renown) > _TITLE_OVER_PERSON * self.titles.share(film)

    def people_called(self, typed: list[str]) -> list[NameMatch]:
        """Those whom the words are likely to name: "Carpenter" is John Carpenter, while "snow" is snow."""
        if EVERYDAY.issuperset(typed) or not (found := self.people.called(typed, self.catalogue)):
            return []
        who, overviews = found[0], self.word_index.overviews_using(phrase := " ".join(typed))
        renown = max(who.renown, _DIRECTOR * who.shares[0]) * (1 if who.by_surname else _FULL_NAME)
        likely = renown > (2 * overviews + 0.5) / len(self.catalogue) and not self.is_keyword(phrase)
        return found if likely or (not who.by_surname and overviews < _RARE_NAME) else []

    def credits(self, typed: list[str], role: str | None, surely: bool, misspelt: bool) -> list[Filter]:
        """A filter for each person who may be meant, the likeliest first. `surely` says that a name must come."""
        found = self.people.called(typed, self.catalogue) if surely else self.people_called(typed)
        odd = misspelt and not found and (surely or not all(map(self.word_index.overviews_using, typed)))
        if odd and EVERYDAY.isdisjoint(typed) and (surely or len("".join(typed)) > _SHORT_NAME):
            found = [each for each in self.people.near(typed) if surely or each.renown > _SPELLABLE]
        found.sort(key=lambda each: -each.renown_as(role))
        likely = [each for each in found if each.renown_as(role) >= _OFFERED * found[0].renown_as(role)]
        return [person(each.name, [role] if role and surely else each.roles(role)) for each in likely]
