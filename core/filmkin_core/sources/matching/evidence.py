"""What speaks for and against a history's film being one of the library's, and how much each thing weighs.

A pair's score is the sum of its features, each times its weight. As in Fellegi and Sunter's record linkage, it is the
log odds that the two are one film, here against the library lacking the film. docs/matching.md explains the weights.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from math import fsum, log
from typing import NamedTuple

from rapidfuzz import fuzz

from filmkin_core.catalogue import Film
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.comparison import ALIKE, is_retitled, runtimes_differ, same_director
from filmkin_core.sources.matching.title_blocks import TitleBlocks
from filmkin_core.sources.parsing.titles import leading_article, main_titles, own_titles, title_keys, title_words
from filmkin_core.text.words import words

Evidence = dict[str, float]  # the features that a pair has, by their names in WEIGHTS

WEIGHTS = {
    # Titles with one key
    "same title": 5.3,
    "rarity": 0.15,  # times the information in its words
    "namesakes": -1.2,  # times the log of how many films have it
    "other article": -5.8,
    "other spacing": -2.0,
    # Titles with different keys
    "other title": -7.2,
    "shared words": 0.6,  # times their information
    "letters": 2.8,  # times how far their spelling is from unlike to equal
    "digits for letters": 6.0,  # Se7en
    "contained": 1.0,  # one title has every word of the other
    "subtitle dropped": 4.7,  # Borat
    "subtitle added": 2.8,
    "series dropped or added": 2.3,  # Dark Phoenix, for X-Men: Dark Phoenix
    "credit": 4.0,  # the words that one title adds name the film's makers
    "label": 1.0,  # or say what it is: A Knives Out Mystery, The Movie
    "other number": -8.0,
    "sequel or episode": -5.0,  # the history's title adds words, no credit or label, and not in the film's year
    "next in series": -3.0,  # one title is the other with a number after it
    "others' title": -1.6,  # times the log of how many other films have the title as written
    "translated": 1.0,  # the film is not in English, so its title has several renderings
    "alias": -2.4,  # the title was only given as another name
    # Years, by the history's against the library's
    "same year": 1.0,
    "a year later": -2.0,  # a release that followed a festival
    "a year earlier": -3.4,
    "years later": -4.5,
    "years earlier": -6.0,
    "further years": -3.0,  # times the log of half the gap
    "remade abroad": -3.5,  # a recent film, not in English, that followed the history's: remakes keep their titles
    "past the library": -1.7,  # the year is one of which the library lacks most films
    "no year": -3.0,
    "just out": 1.0,  # with no year, but seen in the film's year or the next
    # The prior, times the log of the film's votes over the typical
    "popularity of a namesake": 0.9,  # if titles and years agree
    "popularity": 0.5,  # if not
    "popularity across years": -0.6,  # small films wait years for a release, while famous ones are remade
    "obscurity": 1.2,  # a steeper fall for a film that few know
    # Other facts
    "same director": 6.0,
    "retitled": 12.0,  # by the rules for data sets, which need the director
    "other runtime": -2.0,
    "claimed": -8.0,  # another film of the history fits it better
}
_TYPICAL_VOTES = 5_000  # of a film in a history, and so of one whose votes are not known
_STARTER_VOTES = 100_000
_FEWEST_VOTES = 50  # that a film is taken to have
_OBSCURE_VOTES = 2_000  # and the fewest for one of the library's last year, whose votes had yet to come
_MOST_INFORMATION = 16.0  # in some words, past which more of them say no more
_UNLIKE = 70  # the similarity, letter by letter, of titles that have nothing to do with each other
_RARE = 5.0  # the information in a word that can be a name
_RECENT = 2005  # since when sources have seldom dated a film before its first showing
_LABELS = (": A ", ": An ", " Movie", " Film")
_INNER_DIGIT = re.compile(r"[A-Za-z]\d+[A-Za-z]")
_FIRST_PART = re.compile(r"(?<=\w)(?::| [-–])? (?:Part|Chapter|Vol\.?|Volume) (?:One|I|1)$")
_PARTS = ("part", "chapter", "vol", "episode")


class Title:
    """One name of a film, in the forms by which it is compared."""

    def __init__(self, text: str, words: list[str], is_alias: bool = False) -> None:
        self.text, self.words, self.is_alias = text, words, is_alias
        self.key = "".join(words)

    @cached_property
    def spelt(self) -> str:
        """Its letters as they stand, since the key of Seven is 7."""
        return "".join(words(self.text))

    @cached_property
    def main_keys(self) -> list[str]:
        return title_keys(main_titles(self.text))

    @cached_property
    def own_keys(self) -> list[str]:
        return title_keys(own_titles(self.text))

    @cached_property
    def numbers(self) -> set[str]:
        """Those that could be its place in a series."""
        return {word for word in self.words if word.isdecimal() and len(word) <= 2}


class WrittenFilm(NamedTuple):
    """A film of a history."""

    film: Film
    titles: Sequence[Title]
    first_seen: int | None  # a year
    has_ids: bool


def score(evidence: Evidence) -> float:
    return sum([WEIGHTS[name] * value for name, value in evidence.items()])


def is_exact(evidence: Evidence) -> bool:
    """Whether the titles agree, and the years do not disagree."""
    return "same title" in evidence and ("same year" in evidence or "no year" in evidence)


def compare(index: FilmIndex, written: WrittenFilm, position: int) -> Evidence:
    """By the pair of their titles that agrees best."""
    film, known = written.film, index.films[position]
    pairs = product(written.titles, _known_titles(index.titles, position))
    by_titles = [_title_evidence(index.titles, title, known_title, known, film.year) for title, known_title in pairs]
    evidence = by_titles[0] if len(by_titles) == 1 else max(by_titles, key=score)
    evidence |= _year_evidence(index, written, known)
    if film.directors or film.runtime:
        evidence["same director"] = one_director = bool(same_director(film, known))
        evidence["other runtime"] = runtimes_differ(film, known)
        if "other title" in evidence:  # then the director may as well have made both
            may_be_translated = written.has_ids or index.kinds[position] != "data"
            evidence["same director"] = 0
            evidence["retitled"] = one_director and is_retitled(film, known, may_be_translated)
    return evidence | _prior(index, position, evidence)


def _known_titles(blocks: TitleBlocks, position: int) -> Iterator[Title]:
    """The first part of a series also goes by the series' name."""
    for text, its_words in blocks.titles_of(position):
        yield Title(text, its_words)
        if first_part := _FIRST_PART.search(text):
            name = text[: first_part.start()]
            yield Title(name, title_words(name))


def _prior(index: FilmIndex, position: int, evidence: Evidence) -> Evidence:
    known_by, exact = votes(index, position), is_exact(evidence)
    if (index.films[position].year or 0) >= index.titles.last_year and not (exact and "same year" in evidence):
        known_by = max(known_by, _OBSCURE_VOTES)
    popularity = log(known_by / _TYPICAL_VOTES)
    if exact:
        return {"popularity of a namesake": popularity}
    name = "popularity across years" if "further years" in evidence and popularity > 0 else "popularity"
    return {name: popularity, "obscurity": min(log(known_by / _OBSCURE_VOTES), 0)}


def votes(index: FilmIndex, position: int) -> int:
    """Its own, or those that it is taken to have."""
    if (counted := index.films[position].votes) is not None:
        return max(counted, _FEWEST_VOTES)
    return _STARTER_VOTES if index.kinds[position] == "starter" else _TYPICAL_VOTES


def _year_evidence(index: FilmIndex, written: WrittenFilm, known: Film) -> Evidence:
    if not written.film.year or not known.year:
        just_out = written.first_seen and known.year and written.first_seen - known.year <= 1
        return {"no year": 1, "just out": bool(just_out)}
    late = written.film.year - known.year
    if late == 0:
        return {"same year": 1}
    evidence: Evidence = {
        "remade abroad": late < 0 and known.year >= _RECENT and _is_foreign(known),
        "past the library": written.film.year >= index.titles.last_year,
    }
    if abs(late) == 1:
        return evidence | {"a year later" if late > 0 else "a year earlier": 1}
    return evidence | {"years later" if late > 0 else "years earlier": 1, "further years": log(abs(late) / 2)}


def _is_foreign(film: Film) -> bool:
    return bool(film.languages) and not film.languages.startswith("English")


def _title_evidence(blocks: TitleBlocks, written: Title, known: Title, film: Film, year: int | None) -> Evidence:
    if written.key != known.key:
        return _other_title(blocks, written, known, film, year)
    evidence = {
        "same title": 1,
        "rarity": _information(blocks, known.words),
        "namesakes": log(len(blocks.with_key(known.key)) or 1),
    }
    if written.text != known.text:
        evidence["other article"] = leading_article(written.text) != leading_article(known.text)
        evidence["other spacing"] = written.words != known.words
    return evidence | {"alias": 1} if written.is_alias else evidence


def _other_title(blocks: TitleBlocks, written: Title, known: Title, film: Film, year: int | None) -> Evidence:
    shared, only_written, only_known = _aligned(blocks, written.words, known.words)
    contained, added = not (only_written and only_known), only_written | only_known
    longer = written if only_written else known
    credit = contained and _names_a_maker(blocks, added, film)
    label = contained and bool(added) and any(label in longer.text for label in _LABELS)
    says_more = not (only_known or credit or label) and _information(blocks, only_written) > 0
    return {
        "other title": 1,
        "shared words": _information(blocks, shared),
        "letters": max(fuzz.ratio(written.key, known.key) - _UNLIKE, 0) / (100 - _UNLIKE),
        "digits for letters": bool(_INNER_DIGIT.search(known.text)) and fuzz.ratio(written.spelt, known.spelt) >= ALIKE,
        "contained": contained,
        "subtitle dropped": written.key in known.main_keys,
        "subtitle added": known.key in written.main_keys,
        "series dropped or added": written.key in known.own_keys or known.key in written.own_keys,
        "credit": credit,
        "label": label,
        "sequel or episode": says_more and not (year and year == film.year),
        "other number": bool(written.numbers and known.numbers and not written.numbers & known.numbers),
        "next in series": contained and added.difference(_PARTS) == {longer.words[-1]} <= longer.numbers - {"1"},
        "others' title": log(1 + len(blocks.with_key(written.key))),
        "translated": _is_foreign(film),
        "alias": written.is_alias,
    }


def _aligned(blocks: TitleBlocks, one: Iterable[str], other: Iterable[str]) -> tuple[set[str], set[str], set[str]]:
    """The words of both, of the one alone and of the other alone.

    Two alike words are one if the first is in no title of the library, as a slip or a foreign spelling would be.
    """
    first, second = set(one), set(other)
    shared, only_first, only_second = first & second, first - second, second - first
    for word, alike in product(sorted(filter(blocks.lacks, only_first)), sorted(only_second)):
        if word.isalpha() and fuzz.ratio(word, alike) >= ALIKE:
            shared.add(alike)
            only_first.discard(word)
            only_second.discard(alike)
    return shared, only_first, only_second


def _information(blocks: TitleBlocks, some_words: Iterable[str]) -> float:
    return min(fsum(map(blocks.information, some_words)), _MOST_INFORMATION)


def _names_a_maker(blocks: TitleBlocks, added: Iterable[str], film: Film) -> bool:
    """Folding has made Craven's into cravens."""
    names = words(f"{film.directors} {film.writers} {film.cast}")
    return any(word in names or word[:-1] in names for word in added if blocks.information(word) >= _RARE)
