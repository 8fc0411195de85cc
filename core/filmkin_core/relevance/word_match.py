"""How well films match the words of a description, in their overviews, tags, titles and reviews.

An overview scores by BM25 (Robertson and Zaragoza, 2009), with each word counted once. Reviews score by the share of a
film's reviewers who use a word, beyond the share of all reviewers who do.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from filmkin_core.numerics.linalg import normalised
from filmkin_core.numerics.ragged import matches
from filmkin_core.relevance.concepts import Concept, concepts
from filmkin_core.retrieval.inverted_index import InvertedIndex, pair
from filmkin_core.retrieval.word_index import WordIndex, content
from filmkin_core.text.corpus import Vocabulary
from filmkin_core.text.words import stem

FIELDS = ("overview", "tags", "title", "reviews")
_FIELD_WEIGHTS = np.array([0.6, 0.8, 0.2, 1], np.float32)  # where they are taken together
_K1, _B = 1.2, 0.75  # BM25's usual constants
_DOUBT = 25  # reviews that do not use the term, added to every film's
_RARE = 0.06  # a smaller share of reviews than this is never full evidence
_TITLE_ECHO = 10  # divides the evidence of reviews that may only repeat a title: Reservoir Dogs is not about dogs
_REVIEWS_TO_AN_OVERVIEW = 2  # in a word's frequency
_RAREST, _COMMONEST = 1e-4, 0.5  # a frequency beyond these makes no further difference
_MOOD_WEIGHT = 5  # as a word in one text in 150
_PAIR_WEIGHT = 0.5  # of a pair's inverse document frequency, as its words count too
_UNKNOWN = -2  # a term that no index holds
_FLOOR = 0.05  # what a missing word counts for, in covering a description


class Postings(NamedTuple):
    of: np.ndarray  # the place of a phrase, or of a concept
    film: np.ndarray
    evidence: np.ndarray  # about 1 for a film that the concept describes


class WordMatch:
    def __init__(self, index: WordIndex, description: str, films: int) -> None:
        self._index, self._films = index, films
        self.concepts = concepts(description)
        self._kinds = np.array([concept.kind for concept in self.concepts], str)
        phrases = _stemmed([phrase for concept in self.concepts for phrase in concept.phrases])
        terms, label_terms = _terms(index.vocabulary, phrases), _terms(index.label_vocabulary, phrases)
        overviews, tags, titles = (
            self._overviews(terms),
            _present(index.tags, label_terms),
            _present(index.titles, label_terms),
        )
        reviews, share_of_reviews = self._reviews(terms, titles, overviews)

        # From phrases to concepts. The synonyms of a mood share its evidence.
        sizes = np.array([len(concept.phrases) for concept in self.concepts], int)
        concept, share = np.repeat(np.arange(len(sizes)), sizes), np.repeat(sizes**-0.5, sizes).astype(np.float32)
        self._fields = [
            Postings(concept[each.of], each.film, each.evidence * share[each.of])
            for each in (overviews, tags, titles, reviews)
        ]

        share_of_films = np.bincount(np.concatenate([overviews.of, tags.of]), minlength=len(phrases)) / max(films, 1)
        frequency = share_of_films + share_of_reviews / _REVIEWS_TO_AN_OVERVIEW
        self.weights = self._weights(frequency[sizes.cumsum() - 1])

    def _weights(self, frequency: np.ndarray) -> np.ndarray:
        """Of the concepts, by inverse document frequency, as a unit vector. One that no film has weighs nothing."""
        weights = -np.log(frequency.clip(_RAREST, _COMMONEST))
        weights[self._kinds == "pair"] *= _PAIR_WEIGHT
        weights[self._kinds == "mood"] = _MOOD_WEIGHT
        found = np.zeros(len(weights), bool)
        for field in self._fields:
            found[field.of] = True
        return normalised(weights * found).astype(np.float32)

    def telling(self, limit: int) -> list[Concept]:
        """The moods, and then the other concepts that weigh most."""
        order = np.lexsort((-self.weights, self._kinds != "mood"))[:limit]
        return [self.concepts[place] for place in order if self.weights[place]]

    @cached_property
    def scores(self) -> np.ndarray:
        """Of every film, with the fields taken together."""
        total = np.zeros(self._films, np.float32)
        for field, weight in zip(self._fields, _FIELD_WEIGHTS, strict=True):
            np.add.at(total, field.film, (weight * self.weights)[field.of] * field.evidence)
        return total

    def evidence(self, films: np.ndarray) -> np.ndarray:
        """Fields × concepts × films."""
        place = np.full(self._films, -1, np.int32)
        place[films] = np.arange(len(films))
        evidence = np.zeros((len(FIELDS), len(self.concepts) * len(films)), np.float32)
        for cells, field in zip(evidence, self._fields, strict=True):
            column = place[field.film]
            kept = np.flatnonzero(column >= 0)
            np.add.at(cells, field.of[kept] * len(films) + column[kept], field.evidence[kept])
        return evidence.reshape(len(FIELDS), len(self.concepts), len(films))

    def signals(self, films: np.ndarray) -> dict[str, np.ndarray]:
        evidence = self.evidence(films)
        signals: dict[str, np.ndarray] = {}
        for kind in ("word", "pair", "mood"):
            by_field = (self.weights * (self._kinds == kind)) @ evidence
            signals |= {f"{kind}s in the {field}": each for field, each in zip(FIELDS, by_field, strict=True)}
        anywhere = np.tensordot(_FIELD_WEIGHTS, evidence, 1).clip(max=1)
        single = self.weights * (self._kinds != "pair")
        signals["all of the words"] = single @ np.log1p(anywhere / _FLOOR) / np.log1p(1 / _FLOOR)
        return signals

    def _overviews(self, terms: np.ndarray) -> Postings:
        phrase, film, _ = self._index.overviews.of_terms(terms)
        length = self._index.overview_lengths[film].astype(np.float32)
        return Postings(phrase, film, (_K1 + 1) / (1 + _K1 * (1 - _B + _B * length)))

    def _reviews(self, terms: np.ndarray, titles: Postings, overviews: Postings) -> tuple[Postings, np.ndarray]:
        """Evidence is 1 for the film that a term best describes. Also, the share of all reviews that use each."""
        phrase, film, uses = self._index.reviews.of_terms(terms)
        usual = np.bincount(phrase, uses, len(terms)) / max(self._index.review_count, 1)
        reviewed = self._index.reviewed[film].astype(np.float32)
        share = (uses - reviewed * usual[phrase]).clip(0) / (reviewed + _DOUBT)
        titled, described = (each.of * self._films + each.film for each in (titles, overviews))
        only_titled = np.delete(titled, matches(titled, described)[0])
        share[matches(only_titled, phrase * self._films + film)[1]] /= _TITLE_ECHO
        best_share = np.full(len(terms), _RARE)
        np.maximum.at(best_share, phrase, share)
        return Postings(phrase, film, np.sqrt(share / best_share[phrase], dtype=np.float32)), usual


def _stemmed(phrases: list[str]) -> list[list[str]]:
    """The stems of each phrase's first two words that are not stop words."""
    split = [content(phrase)[:2] for phrase in phrases]
    distinct = list({word for phrase in split for word in phrase})
    stems = dict(zip(distinct, stem(distinct), strict=True))
    return [[stems[word] for word in phrase] for phrase in split]


def _terms(vocabulary: Vocabulary, phrases: list[list[str]]) -> np.ndarray:
    """The term of each word or pair, or one that no index holds."""
    numbers = {each: vocabulary.number(each) for each in {each for phrase in phrases for each in phrase}}
    first, last = (np.array([numbers[phrase[end]] for phrase in phrases], np.int64) for end in (0, -1))
    terms = np.where([len(phrase) == 2 for phrase in phrases], pair(first, last, len(vocabulary)), first)
    return np.where((first < 0) | (last < 0), _UNKNOWN, terms)


def _present(index: InvertedIndex, terms: np.ndarray) -> Postings:
    phrase, film, _ = index.of_terms(terms)
    return Postings(phrase, film, np.ones(len(film), np.float32))
