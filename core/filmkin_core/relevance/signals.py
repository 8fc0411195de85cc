"""The candidates for a request, and the named signals of each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.relevance.likeness import likeness
from filmkin_core.relevance.word_match import WordMatch
from filmkin_core.request import Asker, Request
from filmkin_core.retrieval.filters import carrying, columns
from filmkin_core.retrieval.meaning import Meaning
from filmkin_core.retrieval.word_index import WordIndex
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import MOODS

_PROPOSED = 100  # by each retriever
_MOST_SEEDS = 12
_FEEDBACK = 10
_WISHES = ("genre", "year", "person", "origin")


@dataclass(frozen=True)
class Evidence:
    """Of one request."""

    store: FeatureStore
    word_index: WordIndex
    meaning: Meaning | None
    asker: Asker
    request: Request

    @cached_property
    def words(self) -> WordMatch:
        return WordMatch(self.word_index, self.request.description, len(self.store.catalogue))

    @cached_property
    def seeds(self) -> np.ndarray:
        return np.array((self.request.named + self.request.like)[:_MOST_SEEDS], np.intp)

    def context(self) -> dict[str, float]:
        """What the weights may vary with."""
        return {
            "always": 1,
            "length": float(np.log1p(np.count_nonzero(self.words.weights)) - 2.5) if self.request.description else 0,
            "recalling": self.request.recalling,
            "films named": bool(len(self.seeds)),
            "no description": not self.request.description,
            "no language model": self.meaning is None,
        }

    def candidates(self, allowed: np.ndarray, least: int) -> np.ndarray:
        films = np.flatnonzero(allowed)
        if len(films) <= 4 * _PROPOSED:
            return films
        prior = np.where(allowed, self._log_popularity + self._wished, np.float32(-1e3))
        proposed = [highest(prior, max(least, _PROPOSED))]
        total = 0
        for scores in self._retrievers():
            total = total + scores
            proposed.append(highest(scores + prior * 0.5, _PROPOSED))
        if len(proposed) > 1:
            proposed.append(highest(total + prior, 2 * _PROPOSED))
            proposed.append(highest(total + prior * 0.3, 2 * _PROPOSED))
        labels = self.store.clusters.labels
        proposed += [np.flatnonzero(labels == cluster) for cluster in labels[self.seeds[:3]]]
        films = np.unique(np.concatenate(proposed))
        return films[allowed[films]]

    def _retrievers(self):
        if self.words.weights.any():
            yield 8 * self._word_scores
        if self.meaning and self.request.description:
            yield 12 * self._padded(self.meaning.plots.rough_cosines(self._vector))
        if len(self.seeds):
            if self.meaning:
                yield 8 * self._padded(self.meaning.plots.rough_cosines(self._plots(self.seeds).mean(axis=0)))
            yield 4 * self.store.like_by_opinions(self.seeds)
            yield 8 * self.store.like_by_credits(self.seeds)

    def signals(self, films: np.ndarray) -> dict[str, np.ndarray]:
        store, catalogue, request = self.store, self.store.catalogue, self.request
        features, plots = store.features(films), self._plots(films)
        popularity = self._log_popularity[films] - self._log_popularity.max()
        year = np.where(features.year > 0, features.year, 1990)
        signals = {
            "popularity": popularity / 3,
            "obscurity": (popularity / 6) ** 2,
            "viewers": features.log_popularity / 3,
            "rating": features.bias * 2,
            "recency": -np.sqrt(catalogue.year.max() - year.clip(max=catalogue.year.max())) / 3,
            "age": (catalogue.year.max() - year) / 30,
            "reviewed": self.word_index.reviewed.take(films, mode="clip")
            / (self.word_index.reviewed.take(films, mode="clip") + 25.0),
        }
        for wish in request.wishes:
            kind = wish.kind if wish.kind in _WISHES else "other"
            alike = sum(each.kind == wish.kind for each in request.wishes)
            name = f"wished {kind}"
            signals[name] = signals.get(name, 0) + self._obeyed[wish][films] / np.sqrt(alike)
        if request.description:
            signals |= self.words.signals(films)
            signals["mood's genres"] = self._suited(films)
            first = 8 * self._word_scores[films] + 0.5 * popularity
            if self.meaning:
                cosine = plots @ self._vector
                signals["meaning"] = 5 * cosine
                signals["close meaning"] = 10 * (cosine - cosine.max() + 0.15).clip(0)
                first += 12 * cosine
            best = highest(first, _FEEDBACK)
            weights = np.exp((first[best] - first.max()) / 2)
            weights /= weights.sum()
            for name, each in likeness(features, store.features(films[best]), plots, plots[best]).items():
                each = each.astype(np.float32)
                each[best, np.arange(len(best))] = np.nan
                known = ~np.isnan(each)
                signals[f"feedback {name}"] = np.nan_to_num(each) @ weights / (known @ weights + 1e-6)
        if len(self.seeds):
            for name, each in likeness(features, store.features(self.seeds), plots, self._plots(self.seeds)).items():
                signals[f"like in {name}"] = each.mean(axis=1)
                signals[f"like one in {name}"] = each.max(axis=1) - each.mean(axis=1)
        return signals

    def _suited(self, films: np.ndarray) -> np.ndarray:
        genres, total = self.store.catalogue.genres, np.zeros(len(films))
        for concept, weight in zip(self.words.concepts, self.words.weights, strict=True):
            if concept.kind == "mood":
                for sign, names in zip((1, -1), MOODS[concept.text][1:], strict=True):
                    total += (
                        sign * weight * carrying(genres, columns(genres, [n for g in names for n in GENRES[g]]))[films]
                    )
        return total

    @cached_property
    def _word_scores(self) -> np.ndarray:
        return self.words.scores()

    @cached_property
    def _obeyed(self):
        return {wish: wish.obeyed(self.store.catalogue, self.asker) for wish in self.request.wishes}

    @cached_property
    def _wished(self) -> np.ndarray:
        return sum(self._obeyed.values(), np.float32(0)) * np.float32(2 / np.sqrt(max(len(self._obeyed), 1)))

    @cached_property
    def _log_popularity(self) -> np.ndarray:
        return np.log1p(self.store.catalogue.popularity)

    @cached_property
    def _vector(self) -> np.ndarray:
        assert self.meaning
        return self.meaning.encode(self.request.description)

    def _plots(self, films: np.ndarray) -> np.ndarray:
        return self.meaning.plots.rows(films) if self.meaning else np.zeros((len(films), 1), np.float32)

    def _padded(self, scores: np.ndarray) -> np.ndarray:
        return np.pad(scores, (0, len(self.store.catalogue) - len(scores)))
