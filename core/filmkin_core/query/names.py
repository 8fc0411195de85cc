"""Tells whether words are a name or plain English.

A name wins when its owner's share of the library's popularity outweighs the share of texts that use its words.
So "Carpenter" is John Carpenter, while "snow" is snow and not an actor.
"""

from dataclasses import dataclass
from functools import cached_property

from filmkin_core.catalogue import Catalogue
from filmkin_core.retrieval.name_index import NameIndex, NameMatch
from filmkin_core.retrieval.title_index import TitleIndex
from filmkin_core.retrieval.word_index import WordIndex
from filmkin_core.text.lexicon import EVERYDAY, STOP_WORDS

_TITLE_OVER_PERSON = 8  # a person must be this much better known to take a film's title from it
_FULL_NAME, _DIRECTOR = 100, 6  # times more readily than an actor's surname, these are meant as names
_SPELLABLE = 2e-4  # the renown from which a misspelt name is recognised


@dataclass(frozen=True)
class NameRecogniser:
    titles: TitleIndex
    people: NameIndex
    word_index: WordIndex

    @property
    def catalogue(self) -> Catalogue:
        return self.titles.catalogue

    def share(self, film: int) -> float:
        return (float(self.catalogue.popularity[film]) + 1) / self._all_popularity

    def is_word(self, word: str) -> bool:
        return word in EVERYDAY or word.isdigit() or min(self.word_index.terms(word)) >= 0 or self.is_keyword(word)

    def is_keyword(self, phrase: str) -> bool:
        return max(self.catalogue.keywords.number(each) for each in (phrase, phrase.removesuffix("s"))) >= 0

    def outshone(self, film: int, typed: list[str]) -> bool:
        """Whether a title that is also a name means the person. Directors are asked for by surname most."""
        renown = [max(each.shares[0], each.renown / 5) for each in self.people_called(typed)[:1]]
        return sum(renown) > _TITLE_OVER_PERSON * self.share(film)

    def people_called(self, typed: list[str], surely: bool = False) -> list[NameMatch]:
        """Those whom the words name, the most renowned first. `surely` says that the sentence needs a name."""
        if typed[-1] in STOP_WORDS or EVERYDAY.issuperset(typed):
            return []
        found, phrase = self.people.called(typed, self.catalogue), " ".join(typed)
        if not found or surely:
            return found
        person, commonness = found[0], self.word_index.commonness(phrase)
        if not person.by_surname:
            return found if _FULL_NAME * person.renown > commonness or self.word_index.texts_using(phrase) < 10 else []
        renown = max(person.renown, _DIRECTOR * person.shares[0]) - 0.5 / len(self.catalogue)  # less one small part
        overviews = self.word_index.overviews_using(phrase) / max(self.word_index.overview_count, 1)
        return found if renown > min(commonness, 3 * overviews) and not self.is_keyword(phrase) else []

    def people_misspelt(self, typed: list[str], surely: bool) -> list[NameMatch]:
        """Only words that the library lacks are taken for slips, unless a name must come."""
        if len("".join(typed)) < 6 or not EVERYDAY.isdisjoint(typed) or (not surely and all(map(self.is_word, typed))):
            return []
        return [each for each in self.people.near(typed) if surely or each.renown > _SPELLABLE]

    @cached_property
    def _all_popularity(self) -> float:
        return float(self.catalogue.popularity.sum()) + len(self.catalogue)
