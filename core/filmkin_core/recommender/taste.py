"""What one user can ask of the recommender, whatever the method.

Films are rows of the catalogue, and people are the store's ids.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from filmkin_core.library import HIGHEST_STARS, LIKED, History, PersonRatings
from filmkin_core.numerics.top_k import highest
from filmkin_core.paper.step7_recommendation import above_threshold, highest_first
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.prediction.gaussian_process.active_learning import most_informative
from filmkin_core.prediction.neighbours.followed import favourites
from filmkin_core.prediction.neighbours.kin import NeighbourRatings
from filmkin_core.prediction.neighbours.pool import NO_MEMBER
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.prediction.review_text.lexicon import TOPICS
from filmkin_core.ranking.ranker import TASTE_REACH
from filmkin_core.recommender.method import Method

Rows = Sequence[int] | np.ndarray

# What the similarity between two people can rest on.
WRITING, WATCHING, RATING = "what you write", "what you watch", "how you rate"

_SHARED_TOPICS = 3
_TOPIC_RARITY_POWER = 0.75  # how much more a shared topic counts for being rare
_TIE_POPULARITY = 0.1  # the stars that a unit of log popularity is worth between films of equal score


class Predictions(NamedTuple):
    stars: np.ndarray
    low: np.ndarray  # four ratings in five fall between low and high
    high: np.ndarray
    fallback: np.ndarray  # the paper's formula found no neighbour, and gave the user's mean


@dataclass(frozen=True)
class Explanation:
    film: int
    stars: float
    reason: str  # what spoke for it; empty if nothing personal did
    terms: list[tuple[str, float]]  # in stars; they add up to `stars`
    signals: list[tuple[str, float]]  # what lifts or lowers the film in a list, against a typical one; largest first
    kin: list[int]  # the neighbours who rated it, closest first
    kin_stars: float | None  # their mean rating, weighted by closeness
    is_general: bool = False  # the reason says nothing of the film itself
    person: int | None = None  # whom the reason rests on most, if it rests on people


class Kin(NamedTuple):
    person: int
    similarity: float
    topics: list[str]  # what you both write about
    basis: str  # what the similarity rests on

    @property
    def in_common(self) -> str:
        return ", ".join(self.topics) or f"by {self.basis}"


def relevance_in_stars(relevance: np.ndarray) -> np.ndarray:
    """What to add to predicted stars, so that relevance outweighs them as it does the ranker's scores."""
    return relevance * (HIGHEST_STARS / TASTE_REACH)


class Taste(ABC):
    def __init__(self, store: FeatureStore, user: UserProfile, method: Method) -> None:
        self._store, self._user, self._method = store, user, method
        self._known_similarity: np.ndarray | None = None

    @abstractmethod
    def predict(self, films: Rows) -> Predictions: ...

    @abstractmethod
    def explain(self, films: Rows) -> list[Explanation]:
        """Of the films as one list, in which reasons do not repeat."""

    @abstractmethod
    def _candidates(self) -> np.ndarray:
        """The films from which "For you" is chosen."""

    @abstractmethod
    def _order(self, films: np.ndarray, limit: int, relevance: np.ndarray | None) -> np.ndarray: ...

    @abstractmethod
    def _similarity(self) -> np.ndarray:
        """To each member of the neighbour pool."""

    @abstractmethod
    def _basis(self, member: int) -> str:
        """What the similarity to one member rests on."""

    @property
    @abstractmethod
    def kin_basis(self) -> str:
        """What the similarity to a typical reviewer rests on."""

    def rank(
        self, films: Rows | None = None, limit: int = 10, relevance: np.ndarray | None = None, by_stars: bool = False
    ) -> np.ndarray:
        """The best of some films or of the whole library, without those seen or hidden.

        `relevance` runs alongside `films`, from 0 to 1. `by_stars` orders by the prediction alone.
        """
        rows = self._candidates() if films is None else np.asarray(films, np.intp)
        listed = np.flatnonzero(~self._user.excluded[rows])
        if threshold := self._method.least_stars:
            listed = listed[above_threshold(self.predict(rows[listed]).stars, threshold)]
        if not len(listed):
            return rows[listed]
        if by_stars:
            return self._by_score(rows[listed], self.predict(rows[listed]).stars, limit)
        if films is None:
            return self._for_you(rows[listed], limit)
        return self._order(rows[listed], limit, None if relevance is None else np.asarray(relevance)[listed])

    def take_stances(self, history: History) -> None:
        """Catches up with whom the user follows and has muted, and keeps all that was fitted to their own films."""
        self._user.take_stances(history)
        self._known_similarity = None

    def kin(self, limit: int = 10) -> list[Kin]:
        similarity = self._kin_similarity
        return [self._kin(member) for member in highest(similarity, limit) if similarity[member] > self._method.alpha]

    @property
    def writes(self) -> bool:
        """Whether the user has written anything that was understood."""
        return self._user.writes

    def kinship(self, person: int) -> Kin | None:
        """With anyone, however distant. None if the last build learnt nothing of how they write or what they watch."""
        [member] = self._store.pool.members(np.array([person]))
        return None if member == NO_MEMBER else self._kin(member)

    def favourites(self, theirs: PersonRatings) -> np.ndarray:
        """The places of someone's favourites among their films, best first, without those seen or hidden."""
        return favourites(theirs, self._user.excluded, self._store.consensus.stars)

    def topics_in_common(self, theirs: np.ndarray) -> list[str]:
        """Given how many of someone's words fall under each topic: those that both dwell on most.

        Both must do so at least half as much as is usual.
        """
        mine, usual = self._user.topic_counts, self._store.pool.topic_shares
        both = np.minimum(mine / max(1, mine.sum()), theirs / max(1, theirs.sum()))
        leading = highest(both / usual**_TOPIC_RARITY_POWER, _SHARED_TOPICS)
        return [list(TOPICS)[topic] for topic in leading if both[topic] > usual[topic] / 2]

    def closeness(self, people: Rows) -> np.ndarray:
        """The similarity to each of the store's ids: at most 1, and 0 where nothing is known."""
        return np.pad(self._kin_similarity, (0, 1))[self._store.pool.members(np.asarray(people, np.int64))]

    def next_question(self, skipped: Rows = ()) -> int | None:
        """The famous film whose rating would tell the most."""
        return most_informative(self._store, self._user, np.asarray(list(skipped), np.intp))

    @property
    def _kin_similarity(self) -> np.ndarray:
        if self._known_similarity is None:
            self._known_similarity = self._similarity()
        return self._known_similarity

    def _kin(self, member: int) -> Kin:
        return Kin(
            person=int(self._store.pool.people[member]),
            similarity=float(self._kin_similarity[member]),
            topics=self._shared_topics([member]),
            basis=self._basis(member),
        )

    def _for_you(self, candidates: np.ndarray, limit: int) -> np.ndarray:
        return self._order(candidates, limit, None)

    def _by_score(self, films: np.ndarray, score: np.ndarray, limit: int) -> np.ndarray:
        """Of equal films, the better loved and known come first."""
        consensus = self._store.consensus
        tie_break = consensus.stars[films] + _TIE_POPULARITY * np.log(consensus.viewing_share[films])
        return highest_first(films, score, tie_break)[:limit]

    def _raters(self, ratings: NeighbourRatings, place: int) -> tuple[np.ndarray, float | None]:
        """The members who are the neighbours for one of the films, closest first, and their weighted mean rating."""
        pool = self._store.pool
        theirs = np.flatnonzero((ratings.film == place) & (ratings.similarity > 0))
        theirs = theirs[np.argsort(-ratings.similarity[theirs], kind="stable")]
        stars, weights = pool.rating[ratings.opinion[theirs]], ratings.similarity[theirs]
        rated = ~np.isnan(stars)
        mean = float(stars[rated] @ weights[rated] / weights[rated].sum()) if rated.any() else None
        return pool.member[ratings.opinion[theirs]], mean

    def _closest_fan(self, ratings: NeighbourRatings, place: int) -> int | None:
        """The closest of the neighbours who liked one of the films."""
        pool = self._store.pool
        theirs = np.flatnonzero(ratings.film == place)
        if not len(fans := theirs[pool.rating[ratings.opinion[theirs]] >= LIKED]):
            return None
        return int(pool.people[pool.member[ratings.opinion[fans[ratings.similarity[fans].argmax()]]]])

    def _shared_topics(self, members: np.ndarray | list[int]) -> list[str]:
        return self.topics_in_common(self._store.pool.topic_counts[members].sum(axis=0))
