"""How well each film matches moods and subjects, by its reviews, overview, keywords and title."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from os.path import commonprefix

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from filmkin_core.catalogue import Catalogue
from filmkin_core.search.lexicon import GENRES, MOODS, STOP_WORDS
from filmkin_core.search.limits import carrying, columns
from filmkin_core.search.lookup import Lines, slips_allowed
from filmkin_core.search.postings import Postings, pair
from filmkin_core.search.request import Mood
from filmkin_core.search.titles import Titles
from filmkin_core.text.corpus import Vocabulary
from filmkin_core.text.words import stem

# Evidence is 1 for a film whose reviewers use a term as often as those of the films that it best describes.
_OVERVIEW, _KEYWORD, _TITLE, _GENRE = 0.35, 0.8, 0.25, 0.3
_DOUBT = 25  # reviews that do not use the term, added to every film's
_RARE = 0.07  # a smaller share of reviews than this is never full evidence
_PRESENT = 0.12  # less evidence than this is no match
_FLOOR = 0.02  # what a missing word counts for
_TYPICAL = 20  # the best matches, whose genres and keywords show what else fits


def _content(phrase: str) -> list[str]:
    return [word for word in phrase.split() if word not in STOP_WORDS]


@dataclass(frozen=True)
class Moods:
    vocabulary: Vocabulary
    reviews: Postings
    reviewed: np.ndarray  # how many reviews of each film were counted
    overviews: Postings
    overview_count: int
    keywords: Lines  # the stems of each keyword
    common_words: list[str]  # the commonest first

    def overviews_using(self, phrase: str) -> int:
        """About how many overviews hold the phrase: as many as hold its rarest pair of words."""
        return min((len(self.overviews.of_term(term)[0]) for term in self._links(phrase)), default=0)

    def films_using(self, phrase: str) -> int:
        """The same for overviews, reviews and keywords together."""
        reviewed = min((len(self.reviews.of_term(term)[0]) for term in self._links(phrase)), default=0)
        return reviewed + self.overviews_using(phrase) + len(self.keywords_holding(phrase))

    def keywords_holding(self, phrase: str) -> np.ndarray:
        return self.keywords.holding(" ".join(stem(_content(phrase))), 200)

    def respelled(self, word: str, first_choices: Sequence[str]) -> str | None:
        """The word that an unknown one probably stands for."""
        for choices in (first_choices, self.common_words):
            if found := process.extractOne(word, choices, scorer=OSA.distance, score_cutoff=slips_allowed(word[1:])):
                return str(found[0])
        return None

    def terms(self, moods: Sequence[Mood]) -> list[str]:
        """The letters that each wanted word's spellings start with, the telling phrases first."""
        phrases = [phrase for mood in moods if not mood.avoided for phrase in _phrases(mood)]
        words = [word for mood in moods if not mood.avoided and mood.text not in MOODS for word in _content(mood.text)]
        return list(dict.fromkeys(map(_leading_letters, phrases + words)))

    def match(self, moods: Sequence[Mood], titles: Titles, allowed: np.ndarray) -> tuple[np.ndarray, np.ndarray, bool]:
        """The allowed films that match, how well, and whether the best of them match every word."""
        wanted = [each for mood in moods if not mood.avoided for each in self._concepts(mood, titles)]
        films, score, whole = np.flatnonzero(allowed), np.ones(np.count_nonzero(allowed), np.float32), True
        if wanted:
            films, score, whole = _combined(wanted, allowed)
            score *= _typicality(titles.catalogue, films, score)
        for mood in moods:
            _, suited, unsuited = MOODS.get(mood.text, ([], [], []))
            fits, jars = (_in_genres(titles.catalogue, genres)[films] for genres in (suited, unsuited))
            if mood.avoided:
                shown = np.min([evidence[films] for evidence, _ in self._concepts(mood, titles)], axis=0)
                score *= np.where(fits, 0.3, 1) * (shown < _OVERVIEW) * (1 - shown) ** 2
            else:
                score *= np.where(fits, 1.5, 1) * np.where(jars, 0.5, 1)
        return films[score > 0], score[score > 0], whole

    def _concepts(self, mood: Mood, titles: Titles) -> list[tuple[np.ndarray, float]]:
        """For each thing that a mood asks for: every film's evidence of it, and how much it matters."""
        before, after = mood.genre_before.split()[-1:], mood.genre_after.split()[:1]
        beside = [
            self._evidence(" ".join(words), titles)
            for words in (before + mood.text.split()[:1], mood.text.split()[-1:] + after)
            if len(words) == 2
        ]
        if mood.text in MOODS:
            phrases, suited, _ = MOODS[mood.text]
            said = np.array([self._evidence(phrase, titles) for phrase in _phrases(mood)])
            evidence = said.max(axis=0) * 0.4 + said.sum(axis=0) / len(phrases) ** 0.5 * 0.6
            if suited[:1] in (["comedy"], ["horror"], ["thriller"]) and mood.text in MOODS[phrases[0]][0]:
                evidence += _PRESENT * _in_genres(titles.catalogue, suited[:1])
            return [(sum(beside, evidence), 1)]
        words = _content(mood.text)
        linked = [self._evidence(f"{a} {b}", titles) for a, b in pairwise(words)]
        bonus = sum(beside) + sum(linked) / max(len(linked), 1)
        alone = 0.5 if self.overviews_using(mood.text) > 2 and len(words) > 1 else 1  # words of a set phrase, apart
        return [(alone * self._evidence(word, titles) + bonus, self._rarity(word)) for word in words]

    def _evidence(self, phrase: str, titles: Titles) -> np.ndarray:
        """Of a word, or of two in a row."""
        catalogue = titles.catalogue
        evidence = np.zeros(len(catalogue), np.float32)
        for term in self._links(phrase)[:1]:
            films, counts = self.reviews.of_term(term)
            share = counts / (self.reviewed[films] + np.float32(_DOUBT))
            evidence[films] = share / max(np.partition(share, -5)[-5] if len(share) > 5 else 0, _RARE)
            np.minimum(evidence, 1.5, out=evidence)
            evidence[self.overviews.of_term(term)[0]] += _OVERVIEW
        if len(keywords := self.keywords_holding(phrase)):
            evidence[carrying(catalogue.keywords, keywords)] += _KEYWORD
        if phrase in GENRES:
            evidence[_in_genres(catalogue, [phrase])] += _GENRE
        evidence[titles.holding(phrase, 50)] += _TITLE
        return evidence

    def _rarity(self, word: str) -> float:
        """From 1 for a word that few overviews use, down to about a third for "young" or "life"."""
        return float(min(1, 0.2 + np.log((self.overview_count + 1) / (self.overviews_using(word) + 1)) / 7))

    def _links(self, phrase: str) -> list[int]:
        """A word's term, or the terms of a phrase's pairs. Those of unknown words are negative."""
        numbers = [self.vocabulary.number(each) for each in stem(_content(phrase))]
        pairs = [pair(a, b, len(self.vocabulary)) if min(a, b) >= 0 else -1 for a, b in pairwise(numbers)]
        return pairs or numbers


def _phrases(mood: Mood) -> list[str]:
    return MOODS[mood.text][0] if mood.text in MOODS else [mood.text]


def _leading_letters(phrase: str) -> str:
    """ "twists" gives "twist", and "scary" gives "scary" rather than "scar"."""
    start, _, last = phrase.rpartition(" ")
    shared = commonprefix([last, *stem([last])])
    return f"{start} {shared if len(shared) > 4 or shared == last.removesuffix('s') else last}".strip()


def _in_genres(catalogue: Catalogue, genres: Sequence[str]) -> np.ndarray:
    wanted = columns(catalogue.genres, [name for genre in genres for name in GENRES[genre]])
    return carrying(catalogue.genres, wanted) if wanted else np.zeros(len(catalogue), bool)


def _combined(wanted: list[tuple[np.ndarray, float]], allowed: np.ndarray) -> tuple[np.ndarray, np.ndarray, bool]:
    """The films that cover most of what is wanted, with the weighted geometric mean of their evidence."""
    weights = np.array([weight for _, weight in wanted], np.float32)
    weights /= weights.sum()
    covered = sum(weight * (evidence >= _PRESENT) for (evidence, _), weight in zip(wanted, weights, strict=True))
    covered = covered * allowed
    most = covered.max(initial=0)
    films = np.flatnonzero(covered >= max(0.45, 0.7 * most))
    evidence = np.array([evidence[films] for evidence, _ in wanted])
    return films, np.exp(weights @ np.log(evidence + _FLOOR)) - _FLOOR, bool(most > 0.99)


def _typicality(catalogue: Catalogue, films: np.ndarray, score: np.ndarray) -> np.ndarray:
    """How like the best matches each film is in its genres, which tells a subject from a passing mention."""
    genres = catalogue.genres.films[films]
    sizes = np.sqrt(np.maximum(np.diff(genres.indptr), 1, dtype=np.float32))
    best = score >= np.sort(score)[-_TYPICAL:][:1]
    centre = (score * best / sizes) @ genres
    return 0.15 + genres @ centre / sizes / (np.linalg.norm(centre) + 1e-9)
