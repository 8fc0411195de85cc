"""How well each film matches moods and subjects, by its reviews, overview, keywords and title."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.request import Mood
from filmkin_core.retrieval.limits import carrying, columns
from filmkin_core.retrieval.titles import Titles
from filmkin_core.retrieval.usage import Usage, content
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import MOODS

# Evidence is 1 for a film whose reviewers use a term as often as those of the films that it best describes.
_OVERVIEW, _KEYWORD, _TITLE, _GENRE = 0.35, 0.8, 0.2, 0.3
_DOUBT = 25  # reviews that do not use the term, added to every film's
_RARE = 0.06  # a smaller share of reviews than this is never full evidence
_PRESENT = 0.1  # less evidence than this is no match
_FLOOR = 0.02  # what a missing word counts for
_TYPICAL = 20  # the best matches, whose genres show what else fits
_EXEMPLARS = 8  # the films that a term best describes
_GENRE_MOODS = ("funny", "scary", "tense")  # which their genres are evidence of, where nothing is written


class Concept(NamedTuple):
    evidence: np.ndarray  # for every film
    weight: float


class Matches(NamedTuple):
    films: np.ndarray
    score: np.ndarray
    partial: np.ndarray  # whether each film misses some of what was asked


class Matcher:
    """Remembers what it looks up, so make one for each answer."""

    def __init__(self, usage: Usage, titles: Titles) -> None:
        self.usage, self.titles = usage, titles
        self._phrases: dict[str, np.ndarray] = {}
        self._genres: dict[str, np.ndarray] = {}

    def match(self, moods: Sequence[Mood], allowed: np.ndarray) -> Matches:
        """The allowed films that match the wanted moods, and are not marked by the unwanted."""
        catalogue = self.titles.catalogue
        for mood in moods:
            if mood.negated:
                allowed = allowed & (self._presence(mood) < _OVERVIEW)
        wanted = [mood for mood in moods if not mood.negated]
        if wanted:
            concepts = [concept for mood in wanted for concept in self._concepts(mood)]
            films, score, partial = _combined(concepts, allowed, any(mood.text in MOODS for mood in wanted))
            score *= _typicality(catalogue, films, score)
        else:
            films = np.flatnonzero(allowed)
            score, partial = np.ones(len(films), np.float32), np.zeros(len(films), bool)
        for mood in moods:
            _, suited, unsuited = MOODS.get(mood.text, ([], [], []))
            fits, jars = self._in_genres(suited)[films], self._in_genres(unsuited)[films]
            if mood.negated:
                score *= np.where(fits, 0.3, 1) * (1 - self._presence(mood)[films]) ** 2
            else:
                score *= np.where(fits, 1.5, 1) * np.where(jars, 0.5, 1)
        return Matches(films, score, partial)

    def _presence(self, mood: Mood) -> np.ndarray:
        return np.min([concept.evidence for concept in self._concepts(mood)], axis=0)

    def _concepts(self, mood: Mood) -> list[Concept]:
        """What a mood asks for: one thing if the lexicon has it, and else one for each word."""
        typed = mood.text.split()
        sides = mood.genre_before.split()[-1:] + typed[:1], typed[-1:] + mood.genre_after.split()[:1]
        beside = 2 * sum(self._evidence(" ".join(side)) for side in sides if len(side) == 2)
        if mood.text in MOODS:
            phrases, suited, _ = MOODS[mood.text]
            said = np.array([self._evidence(phrase) for phrase in phrases])
            evidence = 0.4 * said.max(axis=0) + 0.6 * said.sum(axis=0) / len(phrases) ** 0.5 + beside
            if phrases[0] in _GENRE_MOODS:
                evidence += _GENRE * self._in_genres(suited)
            return [Concept(evidence, 1)]
        words = content(mood.text)
        linked = sum(self._evidence(f"{a} {b}") for a, b in pairwise(words)) / max(len(words) - 1, 1)
        apart = 0.5 if len(words) > 1 and self.usage.overviews_using(mood.text) > 2 else 1  # a set phrase's words
        return [Concept(apart * self._evidence(word) + linked + beside, self._rarity(word)) for word in words]

    def _evidence(self, phrase: str) -> np.ndarray:
        if phrase not in self._phrases:
            self._phrases[phrase] = self._find_evidence(phrase)
        return self._phrases[phrase]

    def _find_evidence(self, phrase: str) -> np.ndarray:
        """Of a word, or of two in a row."""
        usage, catalogue, (term, *_) = self.usage, self.titles.catalogue, self.usage.terms(phrase) or [-1]
        evidence = np.zeros(len(catalogue), np.float32)
        films, counts = usage.reviews.of_term(term)
        expected = usage.reviewed[films] * np.float32(counts.sum() / max(usage.review_count, 1))
        evidence[films] = (counts - expected).clip(0) / (usage.reviewed[films] + np.float32(_DOUBT))
        titled, described = self.titles.holding(phrase, 50), usage.overviews.of_term(term)[0]
        evidence[titled[~np.isin(titled, described, kind="table")]] /= (
            10  # reviews of Reservoir Dogs are not about dogs
        )
        share = evidence[films]
        evidence[films] = (share / max(np.sort(share)[-_EXEMPLARS:].sum() / _EXEMPLARS, _RARE)).clip(max=1.5)
        evidence[described] += _OVERVIEW
        evidence[titled] += _TITLE
        if len(keywords := usage.keywords_holding(phrase)):
            evidence[carrying(catalogue.keywords, keywords)] += _KEYWORD
        if phrase in GENRES:
            evidence[self._in_genre(phrase)] += _GENRE
        return evidence

    def _rarity(self, word: str) -> float:
        """From 1 for a word that few texts use, down to about a third for "young" or "talk"."""
        usage = self.usage
        overviews = usage.overviews_using(word) / (usage.overview_count + 1)
        return float(
            min(1, 0.1 - np.log(overviews + usage.reviews_using(word) / (usage.review_count + 1) / 2 + 1e-9) / 6)
        )

    def _in_genres(self, genres: Sequence[str]) -> np.ndarray:
        return reduce(np.logical_or, map(self._in_genre, genres), np.zeros(len(self.titles.catalogue), bool))

    def _in_genre(self, genre: str) -> np.ndarray:
        if genre not in self._genres:
            facet = self.titles.catalogue.genres
            self._genres[genre] = carrying(facet, columns(facet, GENRES[genre]))
        return self._genres[genre]


def _combined(concepts: list[Concept], allowed: np.ndarray, familiar: bool) -> Matches:
    """The films that cover enough of the concepts, with the weighted geometric mean of their evidence.

    Loose words that no film covers whole may be nonsense, so more of them must match.
    """
    weights = np.array([concept.weight for concept in concepts], np.float32)
    weights /= weights.sum()
    covered = np.zeros(len(allowed), np.float32)
    for concept, weight in zip(concepts, weights, strict=True):
        covered += weight * (concept.evidence >= _PRESENT)
    whole = covered > 0.999
    films = np.flatnonzero(allowed & (covered >= (0.45 if familiar else 0.6 if whole.any() else 0.8)))
    evidence = np.array([concept.evidence[films] for concept in concepts])
    return Matches(films, np.exp(weights @ np.log(evidence + _FLOOR)) - _FLOOR, ~whole[films])


def _typicality(catalogue: Catalogue, films: np.ndarray, score: np.ndarray) -> np.ndarray:
    """How like the best matches each film is in its genres, which tells a subject from a passing mention."""
    genres = catalogue.genres.films[films]
    sizes = np.sqrt(np.maximum(np.diff(genres.indptr), 1, dtype=np.float32))
    best = score >= np.sort(score)[-_TYPICAL:][:1]
    centre = (score * best / sizes) @ genres
    return 0.05 + genres @ centre / sizes / (np.linalg.norm(centre) + 1e-9)
