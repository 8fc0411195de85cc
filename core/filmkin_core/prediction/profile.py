"""A user's history as the recommender reads it, with stars where they were only implied."""

from functools import cached_property, partial

import numpy as np

from filmkin_core.library import LIKED, History
from filmkin_core.numerics.ragged import distinct, joined
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.prediction.neighbours.followed import FollowedPeople
from filmkin_core.prediction.neighbours.pool import NO_MEMBER
from filmkin_core.prediction.neighbours.user_embedding import OpinionFeatures
from filmkin_core.prediction.preference import LOVED_PREFERENCE, preference
from filmkin_core.prediction.review_text.encoder import ReviewEncoder
from filmkin_core.prediction.review_text.lexicon import TOPICS
from filmkin_core.prediction.review_text.sentiment import SentimentModel

_LIKE_STARS = 4.5  # what a like without stars counts as
_MOST_FILMS = 2500  # beyond this, the latest ones with stars are kept


class UserProfile:
    """`rating`, `stars`, `day`, `preference` and `deviation` have an entry for each of the films `seen`."""

    def __init__(
        self, history: History, store: FeatureStore, sentiment: SentimentModel, encoder: ReviewEncoder
    ) -> None:
        self.member = NO_MEMBER if history.person is None else int(store.pool.members(np.array([history.person]))[0])
        self.today = history.today
        self.excluded = np.zeros(len(store.catalogue), bool)  # from lists
        self.excluded[history.film] = self.excluded[history.hidden] = True
        self._store = store
        self.take_stances(history)

        texts = history.words or [np.empty(0, np.int32)] * len(history.film)
        stars = _with_implied_stars(history, texts, sentiment)
        kept = np.sort(np.lexsort((history.day, ~np.isnan(stars)))[-_MOST_FILMS:])

        self.features = partial(store.features, without=self.member)  # of any films, as this user's own are read
        self.seen = self.features(history.film[kept])
        self.rating = history.rating[kept]  # as given, or NaN
        self.stars = stars[kept]  # as given or implied, or NaN
        self.day = history.day[kept]
        self.preference = preference(self.stars)
        self.preference[history.liked[kept]] = LOVED_PREFERENCE
        self.deviation = np.nan_to_num(self.stars - store.consensus.global_mean - self.seen.bias)
        self.word_film, self.word = joined([texts[each] for each in kept])  # each word written, and of which film
        self._understood = ~np.isin(self.seen.rows, history.not_understood)[self.word_film]  # of each word
        self._encoder = encoder

    def take_stances(self, history: History) -> None:
        """Whom the user follows and has muted, on which nothing else here depends."""
        self.followed = FollowedPeople(history.followed, self.excluded, self._store.consensus.stars)
        muted = self._store.pool.members(np.array(history.muted, np.int64))
        self.muted = muted[muted != NO_MEMBER]  # members of the pool

    @cached_property
    def opinions(self) -> OpinionFeatures:
        text, word = distinct(self.word_film[self._understood], self.word[self._understood], len(self._encoder.column))
        reviews = self._encoder.embed(self._encoder.bags(text, word, len(self.seen)))
        return OpinionFeatures(reviews, self.seen.audience, self.preference, self.deviation)

    @property
    def writes(self) -> bool:
        """Whether they have written anything that was understood."""
        return bool(self.opinions.review.any())

    @cached_property
    def topic_counts(self) -> np.ndarray:
        """How many of the user's words fall under each topic."""
        column = self._encoder.column[self.word[self._understood]]
        topic = self._encoder.topic[column[column >= 0]]
        return np.bincount(topic[topic >= 0], minlength=len(TOPICS))


def _with_implied_stars(history: History, texts: list[np.ndarray], sentiment: SentimentModel) -> np.ndarray:
    """An unrated film takes the stars of its review's sentiment, of its like, or halfway between the two."""
    stars = history.rating.astype(np.float32)
    if len(unrated := np.flatnonzero(np.isnan(stars))):
        by_text = sentiment.stars(*joined([texts[each] for each in unrated]), len(unrated))
        by_like = np.fmax(LIKED, np.nan_to_num((by_text + _LIKE_STARS) / 2, nan=_LIKE_STARS))
        stars[unrated] = np.where(history.liked[unrated], by_like, by_text)
    return stars
