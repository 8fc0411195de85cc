"""Tells whether words are a name or plain English.

A name wins when its owner's share of the library's popularity outweighs the share of texts that use its words.
So "Carpenter" is John Carpenter, while "snow" is snow and not an actor.
"""

from dataclasses import dataclass
from functools import cached_property

from filmkin_core.catalogue import Catalogue
from filmkin_core.request import Filter
from filmkin_core.retrieval.filters import person
from filmkin_core.retrieval.name_index import ROLES, NameIndex, NameMatch
from filmkin_core.retrieval.title_index import TitleIndex
from filmkin_core.retrieval.word_index import WordIndex
from filmkin_core.text.lexicon import EVERYDAY
from filmkin_core.text.words import stem

_TITLE_OVER_PERSON = 8  # a person must be this much better known to take a film's title from it
_DIRECTOR = 6  # times more readily than an actor, a director is meant by a surname
_FULL_NAME, _RARE_NAME = 100, 10  # times more readily by a full name, and always if fewer overviews use it
_SLIP_ONE_IN = 20_000  # reviews may misspell a word in the same way
_OFFERED = 1 / 10  # of the best-known namesake's renown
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
        """Among many reviews, a few uses may all be slips."""
        index, plain = self.word_index, word in EVERYDAY or word.isdigit() or stem([word])[0] in EVERYDAY
        return (
            plain
            or index.overviews_using(word) > 0
            or index.reviews_using(word) > index.review_count / _SLIP_ONE_IN
            or self.is_keyword(word)
        )

    def is_keyword(self, phrase: str) -> bool:
        return max(self.catalogue.keywords.number(each) for each in (phrase, phrase.removesuffix("s"))) >= 0

    def outshone(self, film: int, typed: list[str]) -> bool:
        """Whether a title that is also a name means the person. Directors are asked for by surname most."""
        renown = [max(each.shares[0], each.renown / 5) for each in self.people_called(typed)[:1]]
        return sum(renown) > _TITLE_OVER_PERSON * self.share(film)

    def people_called(self, typed: list[str]) -> list[NameMatch]:
        """Those whom the words are likely to name, the most renowned first."""
        if EVERYDAY.issuperset(typed) or not (found := self.people.called(typed, self.catalogue)):
            return []
        who, phrase = found[0], " ".join(typed)
        overviews = self.word_index.overviews_using(phrase)
        renown = max(who.renown, _DIRECTOR * who.shares[0]) - 0.5 / len(self.catalogue)  # less one small part
        renown *= 1 if who.by_surname else _FULL_NAME
        likely = renown > 2 * overviews / (self.word_index.overview_count + 1) and not self.is_keyword(phrase)
        return found if likely or (not who.by_surname and overviews < _RARE_NAME) else []

    def credits(self, typed: list[str], role: str | None, surely: bool, misspelt: bool) -> list[Filter]:
        """A filter for each person who may be meant, the likeliest first. `surely` says that a name must come."""
        found = self.people.called(typed, self.catalogue) if surely else self.people_called(typed)
        if not found and misspelt and len("".join(typed)) > 6 - surely and EVERYDAY.isdisjoint(typed):
            odd = surely or not all(map(self.word_index.overviews_using, typed))
            found = [each for each in (self.people.near(typed) if odd else ()) if surely or each.renown > _SPELLABLE]
        weights = {
            each.name: each.renown / 100 + each.shares[ROLES.index(role)] if role else each.renown for each in found
        }
        likely = [each for each in found if weights[each.name] >= _OFFERED * max(weights.values())]
        return [_credited(each, role, surely) for each in sorted(likely, key=lambda each: -weights[each.name])]

    @cached_property
    def _all_popularity(self) -> float:
        return float(self.catalogue.popularity.sum()) + len(self.catalogue)


def _credited(who: NameMatch, role: str | None, surely: bool) -> Filter:
    """Unless a role is asked for, a name means the films directed if it is known for that, and else any credit."""
    directed, written, acted = who.shares
    if not surely and not (role and who.shares[ROLES.index(role)] > max(who.shares) / 10):
        role = "directors" if directed >= max(0.8 * acted, 0.5 * written) else None
    return person(who.name, [role] if role else ROLES)
