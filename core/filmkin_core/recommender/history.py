"""A person's history, read: stars where they were only implied, and the voice of each review."""

from functools import cached_property

import numpy as np

from filmkin_core.library import History
from filmkin_core.numerics.ragged import distinct, joined
from filmkin_core.recommender.films import Films
from filmkin_core.recommender.lexicon import TOPICS
from filmkin_core.recommender.outlook import liking
from filmkin_core.recommender.writing import Tone, Voices

_LIKE_STARS = 4.5
_MOST_FILMS = 2500  # beyond this, the latest ones with stars shape a taste


class Reading:
    """Arrays run alongside `own.rows`."""

    def __init__(self, history: History, films: Films, tone: Tone, voices: Voices) -> None:
        self.member = -1 if history.person is None else int(films.panel.members(np.array([history.person]))[0])
        self.excluded = np.zeros(len(films.catalogue), bool)
        self.excluded[history.film] = self.excluded[history.hidden] = True

        texts = history.words or [np.empty(0, np.int32)] * len(history.film)
        stars = history.rating.astype(np.float32)
        if len(unrated := np.flatnonzero(np.isnan(stars))):
            implied = tone.stars(*joined([texts[each] for each in unrated]), len(unrated))
            liked = np.fmax(_LIKE_STARS - 0.5, np.nan_to_num((implied + _LIKE_STARS) / 2, nan=_LIKE_STARS))
            stars[unrated] = np.where(history.liked[unrated], liked, implied)
        kept = np.sort(np.lexsort((history.day, ~np.isnan(stars)))[-_MOST_FILMS:])

        self.own = films.sketch(history.film[kept], self.member)
        self.rating, self.stars, self.day = history.rating[kept], stars[kept], history.day[kept]
        self.liking = np.maximum(liking(self.stars), np.where(history.liked[kept], 1.15, -1), dtype=np.float32)
        self.deviation = np.nan_to_num(self.stars - films.crowd.mean - self.own.merit)
        self.text, self.word = joined([texts[each] for each in kept])
        self._voices = voices

    @cached_property
    def voice(self) -> np.ndarray:
        pairs = distinct(self.text, self.word, len(self._voices.column))
        return self._voices.of(self._voices.features(*pairs, len(self.own)))

    @cached_property
    def topics(self) -> np.ndarray:
        """How many of the person's words fall under each topic."""
        column = self._voices.column[self.word]
        return np.bincount(self._voices.topic[column[column >= 0]] + 1, minlength=len(TOPICS) + 1)[1:]
