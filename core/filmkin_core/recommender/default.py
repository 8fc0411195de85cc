"""The default method: the consensus, the person's own taste and their kin, listed by what they would watch and like."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from filmkin_core.library import LIKED
from filmkin_core.numerics.top_k import highest
from filmkin_core.recommender import reasons
from filmkin_core.recommender.answers import HIGHEST, LOWEST, Explanation, Predictions
from filmkin_core.recommender.films import Films, Sketch
from filmkin_core.recommender.habits import Appetite
from filmkin_core.recommender.history import Reading
from filmkin_core.recommender.kinship import Kinship, Votes
from filmkin_core.recommender.method import Method
from filmkin_core.recommender.personal import Kernel, Personal
from filmkin_core.recommender.taste import TASTE_REACH, Rows, Taste
from filmkin_core.recommender.variety import repeat_costs

_SHORTLIST = 100  # films that get a full prediction when a list is made
_LIKING = 1.05  # the weight in a list of the log of the chance of liking
_SQUEEZE = 0.3  # the share lost of whatever goes beyond the usual ratings, the consensus and the person's mean
_SCORE_RANGE = 8  # beside relevance: half for scores, and half for what a series costs


class Split(NamedTuple):
    """Predictions, taken apart."""

    consensus: np.ndarray
    level: np.ndarray
    likeness: np.ndarray  # films × own films
    shares: np.ndarray  # likewise, in stars
    kin: np.ndarray
    votes: Votes
    stars: np.ndarray  # the sum, squeezed where it runs towards an end of the scale


def _bounded(score: np.ndarray) -> np.ndarray:
    """In the same order, and nearly as far apart at the top."""
    return _SCORE_RANGE / 2 * np.exp((score - score.max()) / (_SCORE_RANGE / 2))


class DefaultTaste(Taste):
    def __init__(
        self, films: Films, reading: Reading, method: Method, kernel: Kernel, leanings: np.ndarray, appetite: Appetite
    ) -> None:
        super().__init__(films, reading, method)
        self._kernel, self._appetite = kernel, appetite
        self._latest: tuple[Sketch, Split] | None = None
        self._kinship = Kinship(films, reading, method)
        self._leaning = self._kinship.leaning @ leanings
        self._mean = (np.nansum(reading.stars) + 8 * films.crowd.mean) / (np.isfinite(reading.stars).sum() + 8)
        self._personal = Personal(kernel, reading)

    def predict(self, films: Rows) -> Predictions:
        sketch, split = self._studied(films)
        stars, spread = split.stars, self._personal.spread(sketch, split.likeness)
        low, high = ((stars + end * spread).clip(LOWEST, HIGHEST) for end in (self._kernel.low, self._kernel.high))
        return Predictions(stars, low, high, np.zeros(len(stars), bool))

    def explain(self, films: Rows) -> list[Explanation]:
        sketch, split = self._studied(films)
        totals, signals = split.stars, self._signals(sketch, split.stars)
        explanations = []
        for place, film in enumerate(sketch.rows.tolist()):
            members, kin_stars = self._voters(split.votes, place)
            kin = self._films.panel.people[members].tolist()
            lifts = [(label, float(signal[place])) for label, signal in signals.items() if abs(signal[place]) >= 0.01]
            lifts.sort(key=lambda lift: -abs(lift[1]))
            parts = reasons.Parts(
                film=film,
                consensus=float(split.consensus[place]),
                level=float(split.level[place]),
                shares=split.shares[place],
                likeness=split.likeness[place] / self._kernel.likeness.sum(),
                kin=float(split.kin[place]),
                kin_count=len(kin),
                kin_stars=kin_stars,
                topics=self._shared_topics(members[:5]),
                lifts=dict(lifts),
            )
            stars = float(totals[place])
            reason = reasons.reason(parts, self._films, self._reading)
            terms = reasons.terms(parts, stars, self._films, self._reading)
            explanations.append(Explanation(film, stars, reason, terms, lifts, kin, kin_stars))
        return explanations

    def _candidates(self) -> np.ndarray:
        """The most promising of the popular films, and of the others in the clusters of films that were liked."""
        rows, score = self._prospects
        return rows[highest(score, 20 * _SHORTLIST)]

    def _order(self, films: np.ndarray, limit: int, relevance: np.ndarray | None) -> np.ndarray:
        rough = self._rough_scores(films)
        lead = np.zeros(len(films)) if relevance is None else relevance * (_SCORE_RANGE / TASTE_REACH)
        order = highest(lead + (rough if relevance is None else _bounded(rough)), max(limit, _SHORTLIST))
        short = order[:_SHORTLIST]
        sketch, split = self._studied(films[short])
        score = rough[short] - self._liking(self._guess(sketch)) + self._liking(split.stars)
        if relevance is not None:
            score = _bounded(score)
        score -= repeat_costs(self._films.catalogue, sketch, score, lead[short], limit)
        order[:_SHORTLIST] = short[np.argsort(-lead[short] - score, kind="stable")]
        return films[order[:limit]]

    def _similarity(self) -> np.ndarray:
        return self._kinship.like_mindedness()

    def _sketch(self, films: Rows) -> Sketch:
        return self._films.sketch(np.asarray(films, np.intp), self._reading.member)

    def _studied(self, films: Rows) -> tuple[Sketch, Split]:
        """A list is predicted and then explained, so the latest is kept."""
        latest = self._latest
        if latest is None or not np.array_equal(latest[0].rows, films):
            sketch = self._sketch(np.array(films))
            self._latest = latest = sketch, self._split(sketch)
        return latest

    def _level(self, films: Sketch) -> np.ndarray:
        return self._personal.level(films) + self._leaning[0] + self._leaning[1] * films.merit

    def _split(self, films: Sketch) -> Split:
        likeness, votes = self._personal.likeness(films), self._kinship.votes(films)
        kin = self._kinship.shift(votes, len(films))
        consensus = films.merit.astype(float) + self._films.crowd.mean
        level, shares = self._level(films), likeness * self._personal.pull
        total = consensus + level + shares.sum(axis=1) + kin
        over, under = total - consensus.clip(min=max(4.3, self._mean)), consensus.clip(max=min(2.5, self._mean)) - total
        stars = (total - _SQUEEZE * (over.clip(0) - under.clip(0))).clip(LOWEST, HIGHEST)
        return Split(consensus, level, likeness, shares, kin, votes, stars)

    def _guess(self, films: Sketch) -> np.ndarray:
        """Stars from the consensus and the person's level alone, which is quick."""
        return self._films.crowd.mean + films.merit + self._level(films)

    def _liking(self, stars: np.ndarray) -> np.ndarray:
        """From the log of the chance that a rating reaches LIKED."""
        return -_LIKING * np.logaddexp(0, (LIKED - 0.25 - stars) / 0.45)

    def _signals(self, films: Sketch, stars: np.ndarray) -> dict[str, np.ndarray]:
        liking = self._liking(stars) - self._liking(np.array(self._films.crowd.mean))
        return {"your predicted stars": liking, **self._appetite.lifts(films)}

    def _rough(self, films: Sketch) -> np.ndarray:
        return np.sum(list(self._signals(films, self._guess(films)).values()), axis=0)

    def _rough_scores(self, films: np.ndarray) -> np.ndarray:
        scores = self._known_scores[films]
        if len(new := np.flatnonzero(np.isnan(scores))):
            scores[new] = self._rough(self._sketch(films[new]))
        return scores

    @cached_property
    def _known_scores(self) -> np.ndarray:
        scores = np.full(len(self._films.catalogue), np.nan, np.float32)
        scores[self._films.pool.rows] = self._rough(self._films.pool)
        return scores

    @cached_property
    def _prospects(self) -> tuple[np.ndarray, np.ndarray]:
        films, reading = self._films, self._reading
        liked = np.zeros(len(films.clusters), bool)
        liked[reading.own.cluster[reading.liking >= 1]] = True
        mates = np.flatnonzero(liked[films.clusters.labels] & np.isnan(self._known_scores))
        rows = np.concatenate([films.pool.rows, mates[highest(films.crowd.popularity[mates], 3 * _SHORTLIST)]])
        rows = rows[~reading.excluded[rows]]
        return rows, self._rough_scores(rows)
