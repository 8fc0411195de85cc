"""What one person can ask of the recommender, whatever the method."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from filmkin_core.library import LIKED
from filmkin_core.numerics.top_k import highest
from filmkin_core.recommender.answers import Explanation, Kin, Predictions
from filmkin_core.recommender.films import Films
from filmkin_core.recommender.history import Reading
from filmkin_core.recommender.kinship import Votes
from filmkin_core.recommender.lexicon import TOPICS
from filmkin_core.recommender.method import Method
from filmkin_core.recommender.quiz import most_telling

Rows = Sequence[int] | np.ndarray
TASTE_REACH = 0.25  # a film whose relevance is higher by this much stays ahead, whatever the person's taste
_FAVOURITES = 5


class Taste(ABC):
    def __init__(self, films: Films, reading: Reading, method: Method) -> None:
        self._films, self._reading, self._method = films, reading, method

    @abstractmethod
    def predict(self, films: Rows) -> Predictions: ...

    @abstractmethod
    def explain(self, films: Rows) -> list[Explanation]: ...

    @abstractmethod
    def _candidates(self) -> np.ndarray:
        """The films from which "For you" is chosen."""

    @abstractmethod
    def _order(self, films: np.ndarray, limit: int, relevance: np.ndarray | None) -> np.ndarray: ...

    @abstractmethod
    def _similarity(self) -> np.ndarray:
        """To each member of the panel."""

    def rank(
        self, films: Rows | None = None, limit: int = 10, relevance: np.ndarray | None = None, by_stars: bool = False
    ) -> np.ndarray:
        """The best of some films or of the whole library, without those seen or hidden.

        `relevance` runs alongside `films`, from 0 to 1. `by_stars` orders by the prediction alone.
        """
        rows = self._candidates() if films is None else np.asarray(films, np.intp)
        listed = np.flatnonzero(~self._reading.excluded[rows])
        if self._method.name != "default" or self._method.threshold:
            listed = listed[self._method.passes(self.predict(rows[listed]).stars)]
        if not len(listed):
            return rows[listed]
        if by_stars:
            return self._by_score(rows[listed], self.predict(rows[listed]).stars, limit)
        return self._order(rows[listed], limit, None if relevance is None else np.asarray(relevance)[listed])

    def kin(self, limit: int = 10) -> list[Kin]:
        panel, similarity = self._films.panel, self._kin_similarity
        members = [member for member in highest(similarity, limit) if similarity[member] > self._method.alpha]
        return [
            Kin(int(panel.people[each]), float(similarity[each]), self._shared_topics([each]), self._favourites(each))
            for each in members
        ]

    def closeness(self, people: Rows) -> np.ndarray:
        """The similarity to each of the store's ids: at most 1, and 0 where nothing is known."""
        return np.pad(self._kin_similarity, (0, 1))[self._films.panel.members(np.asarray(people, np.int64))]

    def next_question(self, skipped: Rows = ()) -> int | None:
        """The famous film whose rating would tell the most."""
        return most_telling(self._films, self._reading, np.asarray(list(skipped), np.intp))

    @cached_property
    def _kin_similarity(self) -> np.ndarray:
        return self._similarity()

    def _by_score(self, films: np.ndarray, score: np.ndarray, limit: int) -> np.ndarray:
        """Of equal films, the better loved and known come first."""
        crowd = self._films.crowd
        standing = crowd.stars[films] + 0.1 * np.log(crowd.popularity[films])
        return films[np.lexsort((-standing, -score.round(6)))[:limit]]

    def _voters(self, votes: Votes, film: int) -> tuple[np.ndarray, float | None]:
        """The members who are a film's neighbours, closest first, and their weighted mean rating."""
        panel = self._films.panel
        theirs = np.flatnonzero((votes.film == film) & (votes.similarity > 0))
        theirs = theirs[np.argsort(-votes.similarity[theirs], kind="stable")]
        ratings, weights = panel.rating[votes.opinion[theirs]], votes.similarity[theirs]
        rated = ~np.isnan(ratings)
        stars = float(ratings[rated] @ weights[rated] / weights[rated].sum()) if rated.any() else None
        return panel.member[votes.opinion[theirs]], stars

    def _shared_topics(self, members: np.ndarray | list[int]) -> list[str]:
        """Those that both the person and the members dwell on most, against what is usual."""
        panel = self._films.panel
        mine, theirs, usual = self._reading.topics, panel.topics[members].sum(axis=0), panel.usual_topics
        both = np.minimum(mine / max(1, mine.sum()), theirs / max(1, theirs.sum()))
        return [list(TOPICS)[topic] for topic in highest(both / usual**0.75, 3) if both[topic] > usual[topic] / 2]

    def _favourites(self, member: int) -> list[int]:
        panel = self._films.panel
        films, ratings = panel.film[panel.opinions_by(member)], panel.rating[panel.opinions_by(member)]
        loved = (ratings >= LIKED) & ~self._reading.excluded[films]
        return self._by_score(films[loved], ratings[loved], _FAVOURITES).tolist()
