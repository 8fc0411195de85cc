"""Finds films by their titles as people type them.

Each title has several keys in a KeyIndex. A match scores the film's popularity, over a handicap for its looseness.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.retrieval.key_index import KeyIndex, slips_allowed
from filmkin_core.retrieval.phrase_index import PhraseIndex
from filmkin_core.text.lexicon import STOP_WORDS
from filmkin_core.text.titles import ARTICLES, TYPED_TITLES
from filmkin_core.text.words import SUBTITLE_BREAK, words

_FAMOUS, _KNOWN = 600, 12_000  # places in the order of popularity
_FAMOUS_ONE_IN = 10  # at most, in a small library
_FRAGMENT_FILMS = 8  # the most that part of a title finds
_KEYS_A_FILM = 4  # allowed for, when enough keys are taken to complete a number of titles
_LOOSE_SLIPS = 0.4  # for each letter, in a title that is only suggested
_INSTALMENTS = frozenset({"part", "pt", "chapter", "episode", "vol", "volume"})
_SUBTITLE = re.compile(rf"{SUBTITLE_BREAK}| or:|(?<=\.[A-Z]\.) ")  # people stop typing after "E.T."
_DIGIT_AS_LETTER, _LOOKALIKES = re.compile(r"(?<=[A-Za-z])\d(?=[A-Za-z])"), str.maketrans("013457", "oieasv")  # Se7en
_YEAR = re.compile(r"(.*\S)[\s,(\[]+((?:18|19|20)\d\d)[)\].!?\s]*", re.DOTALL)
_SEVERAL_NUMBERS = re.compile(r"\d+(?:(?:, ?| )(?:and |& )?\d+)+")


class MatchLevel(IntEnum):
    """How typed words relate to a title, closest first."""

    LITERAL = 0
    SPELLED = 1  # but for accents, spaces and punctuation
    EQUIVALENT = 2  # but for a leading article or a numeral's spelling
    SHORTENED = 3  # without its subtitle, or a "Part" or an inner "the"
    FRAGMENT = 4
    SLIP = 5


# How many times better known a film must be to win with a looser match.
_HANDICAP = {
    MatchLevel.LITERAL: 1,
    MatchLevel.SPELLED: 2,
    MatchLevel.EQUIVALENT: 12,
    MatchLevel.SHORTENED: 25,
    MatchLevel.FRAGMENT: 300,
    MatchLevel.SLIP: 300,
}
_FURTHER_SLIP = 30  # times more, for each slip after the first
_SLIPPED = {MatchLevel.SPELLED: 1, MatchLevel.EQUIVALENT: 3, MatchLevel.SHORTENED: 25}  # and by the key that it is near
_ADDED_ARTICLE = 4  # and for an article that the title lacks
_ADJACENT_YEAR = 1000  # the advantage of being one year out, among films of the wrong year
_SAME_SERIES = 0.75  # of the best score, for an earlier film to take its place


class TitleMatch(NamedTuple):
    film: int
    level: MatchLevel
    score: float
    dated: bool = False  # the text ended with the film's year
    misdated: bool = False  # or with another year

    @property
    def exact(self) -> bool:
        return self.level <= MatchLevel.EQUIVALENT and not self.misdated


def _short(title_words: list[str]) -> list[str]:
    *inner, last = TYPED_TITLES.normalise(title_words) or [""]
    return [word for word in inner if word not in _INSTALMENTS and word != "the"] + ([last] if last else [])


def _spelled(title: str, title_words: list[str]) -> str:
    return "".join(title_words) or title.strip()


def _keys(title: str) -> dict[str, MatchLevel]:
    title_words = words(title)
    keys = {}
    if _SUBTITLE.search(title):
        keys["".join(_short(words(_SUBTITLE.split(title)[0])))] = MatchLevel.SHORTENED
    if not _INSTALMENTS.isdisjoint(title_words) or "the" in title_words[1:]:
        keys["".join(_short(title_words))] = MatchLevel.SHORTENED
    if _DIGIT_AS_LETTER.search(title):
        keys["".join(title_words).translate(_LOOKALIKES)] = MatchLevel.EQUIVALENT
    keys["".join(TYPED_TITLES.normalise(title_words))] = MatchLevel.EQUIVALENT
    keys[_spelled(title, title_words)] = MatchLevel.SPELLED
    keys.pop("", None)
    return keys


def _index(catalogue: Catalogue, start: int, prominent: np.ndarray) -> KeyIndex:
    entries = (
        (key, film, level)
        for titles in (catalogue.titles, catalogue.original_titles)
        for film, title in enumerate(titles[start:], start)
        if title
        for key, level in _keys(title).items()
    )
    return KeyIndex.of(entries, prominent)


@dataclass(frozen=True)
class TitleIndex:
    catalogue: Catalogue
    built: int  # how many films `keys` covers
    keys: KeyIndex
    added: KeyIndex  # of the films that came after
    best_known: np.ndarray  # films, in order of popularity
    phrases: PhraseIndex  # their titles

    def share(self, film: int) -> float:
        """Of the whole library's popularity."""
        return (float(self.catalogue.popularity[film]) + 1) / self._all_popularity

    @cached_property
    def _all_popularity(self) -> float:
        return float(self.catalogue.popularity.sum()) + len(self.catalogue)

    def is_famous(self, film: int) -> bool:
        return film in self.best_known[: min(_FAMOUS, self.built // _FAMOUS_ONE_IN)]

    def is_known(self, film: int) -> bool:
        return (
            len(self.best_known) < _KNOWN
            or self.catalogue.popularity[film] >= self.catalogue.popularity[self.best_known[-1]]
        )

    def has(self, text: str) -> bool:
        """Whether `find` can give an exact match, which is far quicker to tell."""
        titles = [text, split[1]] if (split := _YEAR.fullmatch(text)) else [text]
        return any(match.exact for title in titles for match in self.whole_matches(title))

    def find(self, text: str) -> list[TitleMatch]:
        """The films that a title, perhaps followed by a year, may mean: the likeliest first."""
        whole = self.matches(text)
        if not (split := _YEAR.fullmatch(text)) or any(match.exact and self.is_known(match.film) for match in whole):
            return whole
        year, years = int(split[2]), self.catalogue.year
        found = self.matches(split[1], thorough=True)
        dated = [match._replace(dated=True) for match in found if years[match.film] == year]
        others = [match._replace(misdated=True) for match in found if years[match.film] != year]
        others.sort(key=lambda match: -match.score * (_ADJACENT_YEAR if abs(years[match.film] - year) == 1 else 1))
        dated.sort(key=lambda match: match.level)
        if any(match.exact for match in others) and not any(match.exact for match in dated):
            dated = [match for match in dated if self.is_known(match.film)]
        literal = [match for match in whole if match.exact]
        return _once([*dated, *literal, *(match for match in whole if self.is_known(match.film)), *others, *whole])

    def matches(self, text: str, thorough: bool = False) -> list[TitleMatch]:
        """The films with a title like the text, the likeliest first. A known film's own title ends the search."""
        found = self.whole_matches(text)
        if thorough or not any(match.exact and self.is_known(match.film) for match in found):
            slips = self._best_first(list(self._slips(words(text))))
            literal = any(match.level == MatchLevel.LITERAL for match in found)  # then a slip is only a second guess
            found = _once(self._best_first([*found, *self.fragments(words(text)), *([] if literal else slips)]) + slips)
        return found

    def whole_matches(self, text: str) -> list[TitleMatch]:
        """Those that need no scan: neither fragments nor slips."""
        typed = words(text)
        short = _short(typed)
        keys = [
            (_spelled(text, typed), MatchLevel.SPELLED),
            ("".join(TYPED_TITLES.normalise(typed)), MatchLevel.EQUIVALENT),
            ("".join(short), MatchLevel.SHORTENED),
            ("".join(short[:-1] if short[-1:] == ["1"] and "and" not in typed[-2:] else []), MatchLevel.SHORTENED),
        ]
        found = []
        for index in (self.keys, self.added):
            for key, least in keys:
                for entry in index.equal(key):
                    film, level = int(index.owners[entry]), MatchLevel(max(least, index.kinds[entry]))
                    literal = self.catalogue.titles[film].casefold() == text.strip().casefold()
                    match = self._match(film, MatchLevel.LITERAL if literal else level)
                    found.append(self._doubted(match, typed))
        if _SEVERAL_NUMBERS.fullmatch(text):  # "1 and 3" is not the film 13
            found = [match for match in found if len(words(self.catalogue.titles[match.film])) > 1]
        return self._best_first(found)

    def ends(self, typed: list[str], start: int) -> Iterator[int]:
        """Where each title that starts at a place among some folded words stops. Empty words are passed over."""
        run: list[str] = []
        for place in range(start, len(typed)):
            if not typed[place]:
                continue
            run.append(typed[place])
            keys = {"".join(run), "".join(TYPED_TITLES.normalise(run))}
            nearest = [each for key in keys for index in (self.keys, self.added) if (each := index.first(key))]
            if not nearest:
                return
            if not keys.isdisjoint(nearest):
                yield place + 1

    def namesakes(self, found: list[TitleMatch]) -> list[int]:
        """The other films that fit the words as well as the first."""
        best, *others = found
        if best.level == MatchLevel.SLIP:
            others = [match for match in self.whole_matches(self.catalogue.titles[best.film]) if match.exact]
        loosest = max(best.level, MatchLevel.EQUIVALENT)
        return [match.film for match in others if match.level <= loosest and match.film != best.film]

    def holding(self, phrase: str, limit: int) -> np.ndarray:
        """The best-known films with the phrase somewhere in their title."""
        return self.best_known[self.phrases.holding(" ".join(_short(phrase.split())), limit)]

    def starting(self, text: str, limit: int) -> list[int]:
        """The best-known films whose title starts with the text, with or without its article."""
        prefix = "".join(words(text))
        films = np.concatenate([index.owners[_slice(index.starting(prefix))] for index in (self.keys, self.added)])
        return list(
            dict.fromkeys(
                films[np.argsort(-self.catalogue.popularity[films], kind="stable")[: _KEYS_A_FILM * limit]].tolist()
            )
        )

    def nearest(self, text: str) -> list[int]:
        """Known films whose title is loosely like the text."""
        key = "".join(words(text))
        near = [
            self._match(int(self.keys.owners[entry]), MatchLevel.SLIP, slips)
            for entry, slips in self.keys.near(key, int(len(key) * _LOOSE_SLIPS))
        ]
        return [match.film for match in self._best_first(near)]

    def fragments(self, typed: list[str]) -> list[TitleMatch]:
        """The well-known films with the words somewhere in their title, the likeliest first."""
        films = [] if STOP_WORDS.issuperset(typed) else self.holding(" ".join(typed), _FRAGMENT_FILMS).tolist()
        return self._best_first([self._match(film, MatchLevel.FRAGMENT) for film in films])

    def _slips(self, typed: list[str]) -> Iterator[TitleMatch]:
        for key in dict.fromkeys(["".join(each) for each in (typed, TYPED_TITLES.normalise(typed), _short(typed))]):
            for index in (self.keys, self.added):
                for entry, slips in index.near(key, slips_allowed(key)):
                    match = self._match(int(index.owners[entry]), MatchLevel.SLIP, slips)
                    yield self._doubted(match._replace(score=match.score / _SLIPPED[index.kinds[entry]]), typed)

    def _doubted(self, match: TitleMatch, typed: list[str]) -> TitleMatch:
        """People drop an article far more often than they add one."""
        added = len(typed) > 1 and typed[0] in ARTICLES and words(self.catalogue.titles[match.film])[:1] != typed[:1]
        return match._replace(score=match.score / _ADDED_ARTICLE) if added else match

    def _best_first(self, matches: list[TitleMatch]) -> list[TitleMatch]:
        """By score, except that the name of a series means the first of its well-known films."""
        matches = _once(sorted(matches, key=lambda match: (-match.score, match.film)))
        if matches and matches[0].level in (MatchLevel.SHORTENED, MatchLevel.FRAGMENT):
            best = matches[0]
            series = [each for each in matches if each.level == best.level and each.score > _SAME_SERIES * best.score]
            matches = _once([min(series, key=lambda match: self.catalogue.year[match.film], default=best), *matches])
        return matches

    def _match(self, film: int, level: MatchLevel, slips: int = 1) -> TitleMatch:
        popularity = float(self.catalogue.popularity[film]) + 1
        return TitleMatch(film, level, popularity / _HANDICAP[level] / _FURTHER_SLIP ** max(slips - 1, 0))

    def extended(self, catalogue: Catalogue) -> "TitleIndex":
        return replace(self, catalogue=catalogue, added=_index(catalogue, self.built, np.arange(len(catalogue))))

    @classmethod
    def of(cls, catalogue: Catalogue) -> "TitleIndex":
        best_known = np.argsort(-catalogue.popularity, kind="stable")[:_KNOWN].astype(np.int32)
        phrases = PhraseIndex.of(" ".join(_short(words(catalogue.titles[film]))) for film in best_known.tolist())
        keys, added = _index(catalogue, 0, best_known), _index(catalogue, len(catalogue), best_known)
        return cls(catalogue, len(catalogue), keys, added, best_known, phrases)


def _slice(entries: range) -> slice:
    return slice(entries.start, entries.stop)


def _once(matches: list[TitleMatch]) -> list[TitleMatch]:
    first: dict[int, TitleMatch] = {}
    for match in matches:
        first.setdefault(match.film, match)
    return list(first.values())
