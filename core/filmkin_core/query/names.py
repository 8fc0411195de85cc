"""Tells whether words are a name or plain English.

A name wins when its owner's share of the library's popularity outweighs the share of texts that use its words.
So "Carpenter" is John Carpenter, while "snow" is snow and not an actor.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.query.cues import JOINS
from filmkin_core.retrieval.filters import credited
from filmkin_core.retrieval.key_index import respelled
from filmkin_core.retrieval.name_index import ROLES, NameIndex, NameMatch
from filmkin_core.retrieval.title_index import TitleIndex, TitleMatch
from filmkin_core.retrieval.word_index import WordIndex
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import COMPARATIVES, FILLERS, MOODS, STOP_WORDS
from filmkin_core.text.origins import ORIGINS
from filmkin_core.text.words import words

_TAGGED = 4  # this many films with a keyword make its words a subject
_TITLE_OVER_PERSON = 8  # a person must be this much better known to take a film's title from it
_CHATTER = 3  # a word that reviews use this much more than overviews do is being dropped as a name
_DIRECTOR = 3  # times more readily than others, a director is meant by a surname
_ALONE = 2  # and a surname that is the whole message, than one amid a sentence
_SPELLABLE = 2e-4  # the renown from which a misspelt surname is recognised
EVERYDAY = [*GENRES, *ORIGINS, *MOODS, *COMPARATIVES, *sorted(FILLERS)]
_EVERYDAY = frozenset(EVERYDAY)


def is_everyday(word: str) -> bool:
    """Whether the lexicon has a meaning for it."""
    return word in _EVERYDAY


@dataclass(frozen=True)
class NameRecogniser:
    titles: TitleIndex
    people: NameIndex
    word_index: WordIndex

    @property
    def catalogue(self) -> Catalogue:
        return self.titles.catalogue

    def share_of_popularity(self, film: int) -> float:
        return (float(self.catalogue.popularity[film]) + 1) / self._all_popularity

    def is_word(self, word: str) -> bool:
        return is_everyday(word) or self.word_index.texts_using(word) > 0

    def is_subject(self, phrase: str) -> bool:
        """Whether films are commonly asked for, or tagged, by these words."""
        return phrase in MOODS or self._tagged[self.word_index.keywords_holding(phrase)].sum() >= _TAGGED

    def outshines(self, person: NameMatch, film: int) -> bool:
        """Whether a name that is also a title means the person. Directors are asked for by surname most."""
        return max(person.shares[0], person.renown / 5) > _TITLE_OVER_PERSON * self.share_of_popularity(film)

    def person_outshines(self, span: list[str], film: int) -> bool:
        return any(self.outshines(person, film) for person in self.people_called(span, surely=False)[:1])

    def films_in_passing(self, span: list[str], next_word: str = "") -> list[TitleMatch]:
        """The films that some words amid a sentence name, if nothing but their title is likely."""
        phrase, plain = " ".join(span), all(map(is_everyday, span))
        if plain and (span[0] != "the" or span[-1] in GENRES):
            return []
        found = self.titles.whole_matches(phrase)
        dated = [match for match in found if match.exact and str(self.catalogue.year[match.film]) == next_word]
        if dated and not self.is_subject(phrase):
            return dated
        if not found or not self.titles.is_known(film := found[0].film) or self.person_outshines(span, film):
            return []
        if plain:
            return found if found[0].exact and self.titles.is_famous(film) else []
        named = len(span) > 1 and words(self.catalogue.titles[film]) == span and span[0] not in ("a", "an")
        likely = self.share_of_popularity(film) * (3 if named else 0.5) > self.word_index.commonness(phrase, [film])
        return found if likely and not self.is_subject(phrase) else []

    def people_called(self, span: list[str], surely: bool, alone: bool = False) -> list[NameMatch]:
        """Those whom the words name, the most renowned first. `alone` says that they are the whole message."""
        if span[-1] in STOP_WORDS or all(map(is_everyday, span)):
            return []
        found = self.people.called(span, self.catalogue)
        return found if not found or surely or self._is_name(" ".join(span), found[0], alone) else []

    def people_misspelt(self, span: list[str], surely: bool) -> list[NameMatch]:
        """Only words that no overview uses are taken for slips, unless a name must come."""
        if len(span) > 3 or len("".join(span)) < 6 - surely or not all(map(str.isalpha, span)):
            return []
        if is_everyday(span[-1]) or span[-1] in JOINS or span[0] in STOP_WORDS - {"will"}:
            return []
        odd = any(not self.word_index.overviews_using(word) and not is_everyday(word) for word in span)
        if not (surely or odd) or (len(span) == 1 and not surely and respelled(span[0], EVERYDAY)):
            return []
        found = self.people.near(span)
        if not found or surely:
            return found
        least = max(_SPELLABLE, 1.5 / len(self.catalogue)) if len(span) == 1 else 0
        return found if found[0].renown > max(least, 20 * self.word_index.commonness(" ".join(span))) else []

    def _is_name(self, phrase: str, person: NameMatch, alone: bool) -> bool:
        commonness = self.word_index.commonness(phrase)
        if not person.by_surname:
            return 100 * person.renown > commonness or self.word_index.texts_using(phrase) < 10
        tags = (self.catalogue.keywords.names[each] for each in self.word_index.keywords_holding(phrase))
        spelt_so = phrase in MOODS or any({phrase, f"{phrase}s", phrase[:-1]} & set(words(tag)) for tag in tags)
        if self.is_subject(phrase) and (spelt_so or not alone):  # Wilder shares only a stem with "wilderness"
            return False
        one_part = 0.5 / len(self.catalogue) if commonness else 0  # more than a single small part is known for
        renown = max(person.renown, _DIRECTOR * person.shares[0]) - one_part
        if phrase.endswith("s") and not person.name.endswith("s"):  # "the Coens" are people, but "birds" are not
            renown /= 20
        overviews = (self.word_index.overviews_using(phrase) + 1) / (self.word_index.overview_count + 1)
        commonness = min(commonness, _CHATTER * overviews)
        if commonness / 10 < renown < commonness:  # reviews of someone's own films use their name
            commonness = self.word_index.commonness(
                phrase, np.flatnonzero(credited(self.catalogue, person.name, ROLES))
            )
        return renown * (_ALONE if alone else 1) > commonness

    @cached_property
    def _all_popularity(self) -> float:
        return float(self.catalogue.popularity.sum()) + len(self.catalogue)

    @cached_property
    def _tagged(self) -> np.ndarray:
        keywords = self.catalogue.keywords
        return np.bincount(keywords.films.indices, minlength=len(keywords.names))
