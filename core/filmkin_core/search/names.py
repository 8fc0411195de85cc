"""Tells whether words are a name or plain English.

A name wins when its owner's share of the library's fame is above the share of overviews that use its words.
So "Carpenter" is John Carpenter, while "snow" is snow and not an actor.
"""

from dataclasses import dataclass
from functools import cached_property

from filmkin_core.catalogue import Catalogue
from filmkin_core.search.lexicon import FILLERS, GENRES, MOODS, ORIGINS
from filmkin_core.search.moods import Moods
from filmkin_core.search.people import ROLES, People, Person
from filmkin_core.search.titles import Match, Titles

_COMMONPLACE = 4  # this many films tagged with a word make it a subject


@dataclass(frozen=True)
class Names:
    titles: Titles
    people: People
    moods: Moods

    @property
    def catalogue(self) -> Catalogue:
        return self.titles.catalogue

    def share_of_fame(self, film: int) -> float:
        return (float(self.catalogue.fame[film]) + 1) / self._all_fame

    def share_of_overviews(self, phrase: str) -> float:
        return self.moods.overviews_using(phrase) / max(self.moods.overview_count, 1)

    def is_word(self, word: str) -> bool:
        return is_everyday(word) or self.moods.films_using(word) > 0

    def is_subject(self, phrase: str) -> bool:
        """Whether films are commonly asked for, or tagged, by these words."""
        keywords, tagged = self.moods.keywords_holding(phrase), self.catalogue.keywords.films.indices
        return phrase in MOODS or sum(int((tagged == each).sum()) for each in keywords[:8]) >= _COMMONPLACE

    def films_in_passing(self, span: list[str]) -> list[Match]:
        """The films that some words amid a sentence name, if nothing but their title is likely."""
        phrase = " ".join(span)
        if all(map(is_everyday, span)) and not (len(span) > 2 or span[0] == "the"):
            return []
        found = self.titles.whole_matches(phrase)
        if not found or not self.titles.is_known(found[0].film) or self.is_subject(phrase):
            return []
        if all(map(is_everyday, span)):
            return found if found[0].exact and span[-1] not in GENRES and self.titles.is_famous(found[0].film) else []
        return found if self.share_of_fame(found[0].film) > 2 * self.share_of_overviews(phrase) else []

    def people_called(self, span: list[str], role: str | None, surely: bool) -> list[Person]:
        """The people whom the words may name, the best known in the role first."""
        everyday = all(map(is_everyday, span))
        if not surely and (everyday or span[0] in ("a", "the", "in", "no") or span[-1] in ("and", "or", "in", "a")):
            return []
        found = self.people.called(span, self.catalogue)
        if role:
            found.sort(key=lambda person: -person.shares[ROLES.index(role)])
        if not found or surely:
            return found
        phrase, best = " ".join(span), found[0]
        if len(span) > 1 and not best.by_surname:
            return found if best.renown > 1e-6 or self.moods.overviews_using(phrase) < 4 else []
        reviewed = self.moods.films_using(phrase) - self.moods.overviews_using(phrase)
        chatter = reviewed / max(self.moods.overview_count, len(self.catalogue)) / 20
        return found if best.renown > self.share_of_overviews(phrase) + chatter and not self.is_subject(phrase) else []

    @cached_property
    def _all_fame(self) -> float:
        return float(self.catalogue.fame.sum()) + len(self.catalogue)


def is_everyday(word: str) -> bool:
    """Whether the lexicon has a meaning for it."""
    return word in FILLERS or word in GENRES or word in ORIGINS or word in MOODS
