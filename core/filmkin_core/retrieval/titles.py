"""Finds films by their titles as people type them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.retrieval.lookup import Keys, Lines, slips_allowed
from filmkin_core.text.lexicon import STOP_WORDS
from filmkin_core.text.titles import ARTICLES, TYPED_TITLES
from filmkin_core.text.words import SUBTITLE_BREAK, words

_FAMOUS, _KNOWN = 600, 12_000  # places in the order of fame
_INSTALMENTS = frozenset({"part", "pt", "chapter", "episode", "vol", "volume"})
_SUBTITLE = re.compile(rf"{SUBTITLE_BREAK}| or:|(?<=\.[A-Z]\.) ")  # people stop typing after "E.T."
_DIGIT_AS_LETTER, _LOOKALIKES = re.compile(r"(?<=[A-Za-z])\d(?=[A-Za-z])"), str.maketrans("013457", "oieasv")  # Se7en
_YEAR = re.compile(r"(.*\S)[\s,(\[]+((?:18|19|20)\d\d)[)\].!?\s]*", re.DOTALL)


class Likeness(IntEnum):
    """How typed words relate to a title, closest first."""

    LITERAL = 0
    SPELLED = 1  # but for accents, spaces and punctuation
    EQUIVALENT = 2  # but for a leading article or a numeral's spelling
    SHORTENED = 3  # without its subtitle, or a "Part" or an inner "the"
    FRAGMENT = 4
    SLIP = 5


# How many times better known a film must be to win with a looser likeness. Each further slip costs 30 times more.
_HANDICAP = (1, 2, 12, 25, 300, 300)
_SLIPPED = {Likeness.SPELLED: 1, Likeness.EQUIVALENT: 3, Likeness.SHORTENED: 25}  # by the key that a slip is near
_ADDED_ARTICLE = 4


class Match(NamedTuple):
    film: int
    likeness: Likeness
    score: float
    dated: bool = False  # the text ended with the film's year
    misdated: bool = False  # or with another year

    @property
    def exact(self) -> bool:
        return self.likeness <= Likeness.EQUIVALENT and not self.misdated


def _short(title_words: list[str]) -> list[str]:
    *inner, last = TYPED_TITLES.normalise(title_words) or [""]
    return [word for word in inner if word not in _INSTALMENTS and word != "the"] + [last] * bool(last)


def _spelled(title: str, title_words: list[str]) -> str:
    return "".join(title_words) or title.strip()


def _keys(title: str) -> dict[str, Likeness]:
    title_words = words(title)
    keys = {}
    if _SUBTITLE.search(title):
        keys["".join(_short(words(_SUBTITLE.split(title)[0])))] = Likeness.SHORTENED
    if not _INSTALMENTS.isdisjoint(title_words) or "the" in title_words[1:]:
        keys["".join(_short(title_words))] = Likeness.SHORTENED
    if _DIGIT_AS_LETTER.search(title):
        keys["".join(title_words).translate(_LOOKALIKES)] = Likeness.EQUIVALENT
    keys["".join(TYPED_TITLES.normalise(title_words))] = Likeness.EQUIVALENT
    keys[_spelled(title, title_words)] = Likeness.SPELLED
    keys.pop("", None)
    return keys


def _index(catalogue: Catalogue, start: int, prominent: np.ndarray) -> Keys:
    entries = (
        (key, film, likeness)
        for titles in (catalogue.titles, catalogue.original_titles)
        for film, title in enumerate(titles[start:], start)
        if title
        for key, likeness in _keys(title).items()
    )
    return Keys.of(entries, prominent)


@dataclass(frozen=True)
class Titles:
    catalogue: Catalogue
    built: int  # how many films `keys` covers
    keys: Keys
    added: Keys  # of the films that came after
    best_known: np.ndarray  # films, in order of fame
    lines: Lines  # their titles

    def is_famous(self, film: int) -> bool:
        return film in self.best_known[: min(_FAMOUS, self.built // 10)]

    def is_known(self, film: int) -> bool:
        return len(self.best_known) < _KNOWN or self.catalogue.fame[film] >= self.catalogue.fame[self.best_known[-1]]

    def find(self, text: str) -> list[Match]:
        """The films that a title, perhaps followed by a year, may mean: the likeliest first."""
        whole = self.matches(text)
        if not (split := _YEAR.fullmatch(text)) or any(match.exact and self.is_known(match.film) for match in whole):
            return whole
        year, years = int(split[2]), self.catalogue.year
        found = self.matches(split[1], thorough=True)
        dated = [match._replace(dated=True) for match in found if years[match.film] == year]
        others = [match._replace(misdated=True) for match in found if years[match.film] != year]
        others.sort(key=lambda match: -match.score * (1000 if abs(years[match.film] - year) == 1 else 1))
        dated.sort(key=lambda match: match.likeness)
        if any(match.exact for match in others) and not any(match.exact for match in dated):
            dated = [match for match in dated if self.is_known(match.film)]
        literal = [match for match in whole if match.exact]
        return _once([*dated, *literal, *(match for match in whole if self.is_known(match.film)), *others, *whole])

    def matches(self, text: str, thorough: bool = False) -> list[Match]:
        """The films with a title like the text, the likeliest first. A known film's own title ends the search."""
        found = self.whole_matches(text)
        if thorough or not any(match.exact and self.is_known(match.film) for match in found):
            slips = self._best_first(list(self._slips(words(text))))
            literal = any(match.likeness == Likeness.LITERAL for match in found)  # then a slip is only a second guess
            found = _once(
                self._best_first([*found, *self._fragments(words(text)), *([] if literal else slips)]) + slips
            )
        return found

    def whole_matches(self, text: str) -> list[Match]:
        """Those that need no scan: neither fragments nor slips."""
        typed = words(text)
        short = _short(typed)
        keys = [
            (_spelled(text, typed), Likeness.SPELLED),
            ("".join(TYPED_TITLES.normalise(typed)), Likeness.EQUIVALENT),
            ("".join(short), Likeness.SHORTENED),
            ("".join(short[:-1] if short[-1:] == ["1"] and "and" not in typed[-2:] else []), Likeness.SHORTENED),
        ]
        found = []
        for index in (self.keys, self.added):
            for key, least in keys:
                for entry in index.equal(key):
                    film, likeness = int(index.owners[entry]), Likeness(max(least, index.kinds[entry]))
                    literal = self.catalogue.titles[film].casefold() == text.strip().casefold()
                    match = self._match(film, Likeness.LITERAL if literal else likeness)
                    found.append(self._doubted(match, typed))
        return self._best_first(found)

    def namesakes(self, found: list[Match]) -> list[int]:
        """The other films that fit the words as well as the first."""
        best, *others = found
        if best.likeness == Likeness.SLIP:
            others = [match for match in self.whole_matches(self.catalogue.titles[best.film]) if match.exact]
        loosest = max(best.likeness, Likeness.EQUIVALENT)
        return [match.film for match in others if match.likeness <= loosest and match.film != best.film]

    def holding(self, phrase: str, limit: int) -> np.ndarray:
        """The best-known films with the phrase somewhere in their title."""
        return self.best_known[self.lines.holding(" ".join(_short(phrase.split())), limit)]

    def starting(self, text: str, limit: int) -> list[int]:
        """The best-known films whose title starts with the text, with or without its article."""
        prefix = "".join(words(text))
        films = np.concatenate([index.owners[_slice(index.starting(prefix))] for index in (self.keys, self.added)])
        return list(dict.fromkeys(films[np.argsort(-self.catalogue.fame[films], kind="stable")[: 4 * limit]].tolist()))

    def nearest(self, text: str) -> list[int]:
        """Known films whose title is loosely like the text."""
        key = "".join(words(text))
        near = [
            self._match(int(self.keys.owners[entry]), Likeness.SLIP, slips)
            for entry, slips in self.keys.near(key, len(key) * 2 // 5)
        ]
        return [match.film for match in self._best_first(near)]

    def _fragments(self, typed: list[str]) -> list[Match]:
        if STOP_WORDS.issuperset(typed):
            return []
        return [self._match(film, Likeness.FRAGMENT) for film in self.holding(" ".join(typed), 8).tolist()]

    def _slips(self, typed: list[str]) -> Iterator[Match]:
        for key in dict.fromkeys(["".join(each) for each in (typed, TYPED_TITLES.normalise(typed), _short(typed))]):
            for index in (self.keys, self.added):
                for entry, slips in index.near(key, slips_allowed(key)):
                    match = self._match(int(index.owners[entry]), Likeness.SLIP, slips)
                    yield self._doubted(match._replace(score=match.score / _SLIPPED[index.kinds[entry]]), typed)

    def _doubted(self, match: Match, typed: list[str]) -> Match:
        """People drop an article far more often than they add one."""
        added = len(typed) > 1 and typed[0] in ARTICLES and words(self.catalogue.titles[match.film])[:1] != typed[:1]
        return match._replace(score=match.score / _ADDED_ARTICLE) if added else match

    def _best_first(self, matches: list[Match]) -> list[Match]:
        """By score, except that the name of a series means the first of its well-known films."""
        matches = _once(sorted(matches, key=lambda match: (-match.score, match.film)))
        if matches and matches[0].likeness in (Likeness.SHORTENED, Likeness.FRAGMENT):
            best = matches[0]
            series = [each for each in matches if each.likeness == best.likeness and each.score > 0.75 * best.score]
            matches = _once([min(series, key=lambda match: self.catalogue.year[match.film], default=best), *matches])
        return matches

    def _match(self, film: int, likeness: Likeness, slips: int = 1) -> Match:
        fame = float(self.catalogue.fame[film]) + 1
        return Match(film, likeness, fame / _HANDICAP[likeness] / 30 ** max(slips - 1, 0))

    def extended(self, catalogue: Catalogue) -> "Titles":
        return replace(self, catalogue=catalogue, added=_index(catalogue, self.built, np.arange(len(catalogue))))

    @classmethod
    def of(cls, catalogue: Catalogue) -> "Titles":
        best_known = np.argsort(-catalogue.fame, kind="stable")[:_KNOWN].astype(np.int32)
        lines = Lines.of(" ".join(_short(words(catalogue.titles[film]))) for film in best_known.tolist())
        keys, added = _index(catalogue, 0, best_known), _index(catalogue, len(catalogue), best_known)
        return cls(catalogue, len(catalogue), keys, added, best_known, lines)


def _slice(entries: range) -> slice:
    return slice(entries.start, entries.stop)


def _once(matches: list[Match]) -> list[Match]:
    first: dict[int, Match] = {}
    for match in matches:
        first.setdefault(match.film, match)
    return list(first.values())
