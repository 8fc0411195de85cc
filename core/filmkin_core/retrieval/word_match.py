"""How well each film matches moods and subjects, by its reviews, overview, keywords and title.

Each field gives evidence for a term, and terms combine by a geometric mean weighted by inverse document frequency.
The formula is Filmkin's own, not BM25.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.request import Mood
from filmkin_core.retrieval.filters import carrying, columns
from filmkin_core.retrieval.title_index import TitleIndex
from filmkin_core.retrieval.word_index import WordIndex, content
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import MOODS

# Evidence for a term. It is 1 for a film whose reviewers use it as often as those of the films that it best describes.
_EXEMPLARS = 8  # the films that a term best describes
_DOUBT = 25  # reviews that do not use the term, added to every film's
_RARE = 0.06  # a smaller share of reviews than this is never full evidence
_MOST_FROM_REVIEWS = 1.5
_OVERVIEW, _KEYWORD, _TITLE, _GENRE = 0.35, 0.8, 0.2, 0.3  # what each adds
_TITLED_FILMS = 50  # the most whose titles count
_TITLE_ECHO = 10  # divides the evidence of reviews that may only repeat a title: Reservoir Dogs is not about dogs

# Evidence for a mood or a subject.
_BEST_SYNONYM, _ALL_SYNONYMS = 0.4, 0.6
_BESIDE_GENRE = 2  # the weight of a pair such as "dark comedy"
_SET_PHRASE_USES = 2  # a phrase that more overviews than this use is a set phrase
_SET_PHRASE_WORD = 0.5  # the weight of its words when they come apart
_GENRE_MOODS = ("funny", "scary", "tense")  # which their genres are evidence of, where nothing is written
_IDF_OFFSET, _IDF_SCALE = 0.1, 6  # a word's weight is the offset plus its inverse document frequency over the scale
_REVIEWS_TO_AN_OVERVIEW = 2  # in that frequency

# Combining the concepts.
_PRESENT = 0.1  # less evidence than this is no match
_FLOOR = 0.02  # what a missing word counts for
_COVER_WHOLE = 0.999  # shares of the concepts' weight that a film must cover: to match all of the request,
_COVER_FAMILIAR = 0.45  # to be listed when the lexicon has one of the moods,
_COVER_PLAUSIBLE = 0.6  # or else when some film matches all of it,
_COVER_DOUBTFUL = 0.8  # or else

# Factors for a film's genres.
_SUITED, _UNSUITED, _SUITED_TO_UNWANTED = 1.5, 0.5, 0.3
_TYPICAL = 20  # the best matches, whose genres show what else fits
_LEAST_TYPICALITY = 0.05

_TINY = 1e-9  # keeps a logarithm or a quotient finite


class Concept(NamedTuple):
    evidence: np.ndarray  # for every film
    weight: float


class WordMatches(NamedTuple):
    films: np.ndarray
    score: np.ndarray
    partial: np.ndarray  # whether each film misses some of what was asked


class WordMatcher:
    """Remembers what it looks up, so make one for each answer."""

    def __init__(self, word_index: WordIndex, titles: TitleIndex) -> None:
        self.word_index, self.titles = word_index, titles
        self._phrases: dict[str, np.ndarray] = {}
        self._genres: dict[str, np.ndarray] = {}

    def match(self, moods: Sequence[Mood], allowed: np.ndarray) -> WordMatches:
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
                score *= np.where(fits, _SUITED_TO_UNWANTED, 1) * (1 - self._presence(mood)[films]) ** 2
            else:
                score *= np.where(fits, _SUITED, 1) * np.where(jars, _UNSUITED, 1)
        return WordMatches(films, score, partial)

    def _presence(self, mood: Mood) -> np.ndarray:
        return np.min([concept.evidence for concept in self._concepts(mood)], axis=0)

    def _concepts(self, mood: Mood) -> list[Concept]:
        """What a mood asks for: one thing if the lexicon has it, and else one for each word."""
        typed = mood.text.split()
        sides = mood.genre_before.split()[-1:] + typed[:1], typed[-1:] + mood.genre_after.split()[:1]
        beside = _BESIDE_GENRE * sum(self._evidence(" ".join(side)) for side in sides if len(side) == 2)
        if mood.text in MOODS:
            phrases, suited, _ = MOODS[mood.text]
            said = np.array([self._evidence(phrase) for phrase in phrases])
            best, together = said.max(axis=0), said.sum(axis=0)
            evidence = _BEST_SYNONYM * best + _ALL_SYNONYMS * together / len(phrases) ** 0.5 + beside
            if phrases[0] in _GENRE_MOODS:
                evidence += _GENRE * self._in_genres(suited)
            return [Concept(evidence, 1)]
        words = content(mood.text)
        linked = sum(self._evidence(f"{a} {b}") for a, b in pairwise(words)) / max(len(words) - 1, 1)
        set_phrase = len(words) > 1 and self.word_index.overviews_using(mood.text) > _SET_PHRASE_USES
        apart = _SET_PHRASE_WORD if set_phrase else 1
        return [Concept(apart * self._evidence(word) + linked + beside, self._rarity(word)) for word in words]

    def _evidence(self, phrase: str) -> np.ndarray:
        if phrase not in self._phrases:
            self._phrases[phrase] = self._find_evidence(phrase)
        return self._phrases[phrase]

    def _find_evidence(self, phrase: str) -> np.ndarray:
        """Of a word, or of two in a row."""
        word_index, catalogue = self.word_index, self.titles.catalogue
        term, *_ = word_index.terms(phrase) or [-1]
        evidence = np.zeros(len(catalogue), np.float32)
        films, counts = word_index.reviews.of_term(term)
        expected = word_index.reviewed[films] * np.float32(counts.sum() / max(word_index.review_count, 1))
        evidence[films] = (counts - expected).clip(0) / (word_index.reviewed[films] + np.float32(_DOUBT))
        titled, described = self.titles.holding(phrase, _TITLED_FILMS), word_index.overviews.of_term(term)[0]
        evidence[titled[~np.isin(titled, described, kind="table")]] /= _TITLE_ECHO
        share = evidence[films]
        exemplary = max(np.sort(share)[-_EXEMPLARS:].sum() / _EXEMPLARS, _RARE)
        evidence[films] = (share / exemplary).clip(max=_MOST_FROM_REVIEWS)
        evidence[described] += _OVERVIEW
        evidence[titled] += _TITLE
        if len(keywords := word_index.keywords_holding(phrase)):
            evidence[carrying(catalogue.keywords, keywords)] += _KEYWORD
        if phrase in GENRES:
            evidence[self._in_genre(phrase)] += _GENRE
        return evidence

    def _rarity(self, word: str) -> float:
        """From 1 for a word that few texts use, down to about a third for "young" or "talk"."""
        word_index = self.word_index
        overviews = word_index.overviews_using(word) / (word_index.overview_count + 1)
        reviews = word_index.reviews_using(word) / (word_index.review_count + 1)
        frequency = overviews + reviews / _REVIEWS_TO_AN_OVERVIEW + _TINY
        return float(min(1, _IDF_OFFSET - np.log(frequency) / _IDF_SCALE))

    def _in_genres(self, genres: Sequence[str]) -> np.ndarray:
        return reduce(np.logical_or, map(self._in_genre, genres), np.zeros(len(self.titles.catalogue), bool))

    def _in_genre(self, genre: str) -> np.ndarray:
        if genre not in self._genres:
            facet = self.titles.catalogue.genres
            self._genres[genre] = carrying(facet, columns(facet, GENRES[genre]))
        return self._genres[genre]


def _combined(concepts: list[Concept], allowed: np.ndarray, familiar: bool) -> WordMatches:
    """The films that cover enough of the concepts, with the weighted geometric mean of their evidence.

    Loose words that no film covers whole may be nonsense, so more of them must match.
    """
    weights = np.array([concept.weight for concept in concepts], np.float32)
    weights /= weights.sum()
    covered = np.zeros(len(allowed), np.float32)
    for concept, weight in zip(concepts, weights, strict=True):
        covered += weight * (concept.evidence >= _PRESENT)
    whole = covered > _COVER_WHOLE
    enough = _COVER_FAMILIAR if familiar else _COVER_PLAUSIBLE if whole.any() else _COVER_DOUBTFUL
    films = np.flatnonzero(allowed & (covered >= enough))
    evidence = np.array([concept.evidence[films] for concept in concepts])
    return WordMatches(films, np.exp(weights @ np.log(evidence + _FLOOR)) - _FLOOR, ~whole[films])


def _typicality(catalogue: Catalogue, films: np.ndarray, score: np.ndarray) -> np.ndarray:
    """How like the best matches each film is in its genres, which tells a subject from a passing mention."""
    genres = catalogue.genres.films[films]
    sizes = np.sqrt(np.maximum(np.diff(genres.indptr), 1, dtype=np.float32))
    best = score >= np.sort(score)[-_TYPICAL:][:1]
    centre = (score * best / sizes) @ genres
    return _LEAST_TYPICALITY + genres @ centre / sizes / (np.linalg.norm(centre) + _TINY)
