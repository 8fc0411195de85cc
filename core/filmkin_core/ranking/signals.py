"""The named signals that a user will watch a film and like it, and the context that their weights vary with.

More of any is better. Each reads only what is known at the moment of asking.
"""

import numpy as np

from filmkin_core.library import LIKED
from filmkin_core.prediction.features import FilmFeatures
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.ranking.content import Background, ContentProfile, Timeline
from filmkin_core.ranking.ease import EaseScores
from filmkin_core.ranking.linear import ALWAYS
from filmkin_core.ranking.model import RankingModel

# What `/why` shows the signals as. Those with one label are added up.
STARS, POPULARITY, ACCLAIM = "your predicted stars", "how well known it is", "how acclaimed it is"
TRENDING, PASSED_OVER, NEW, YEARS = "liked lately", "much seen lately, but not by you", "new", "your years"
COLLABORATIVE, REVIEWS = "seen by people who like your films", "written about like your films"
GENRES, THEMES, PEOPLE = "your genres", "your themes", "people from your films"
CLUSTER, LANGUAGES = "in a cluster with your films", "your languages"
FOLLOWED = "a favourite of someone you follow"

LIKING = "chance of liking"
COMMON_SIGNALS = {  # which say much the same for everyone
    LIKING: STARS,
    "popular": POPULARITY,
    "often reviewed": POPULARITY,
    "well rated": ACCLAIM,
    "liked this month": TRENDING,
    "liked this year": TRENDING,
    "not passed over": PASSED_OVER,
    "just out": YEARS,
    "not old": YEARS,
    "new and not yet famous": POPULARITY,
    "age lift": YEARS,
}
SIGNALS = COMMON_SIGNALS | {
    "popularity lift": POPULARITY,
    "acclaim lift": ACCLAIM,
    "language lift": LANGUAGES,
    "genres lift": GENRES,
    "keywords lift": THEMES,
    "cluster lift": CLUSTER,
    "people lift": PEOPLE,
    "ease": COLLABORATIVE,
    "reviews": REVIEWS,
}

_LIKING_MIDPOINT, _LIKING_SCALE = LIKED - 0.25, 0.45  # stars; the chance of liking is a logistic curve
_LATER_YEARS = 3  # a film from so many years after the latest viewing counts like one from a year before it
_UNKNOWN_AGE = 20  # years
_NEW_RELEASE = 1.3  # years from the middle of its own, within which a film was seen while new
_PRIOR_FILMS = 3  # typical ones, added to a user's own
_USUAL_NEW_SHARE = 0.1
_MIDDLING_HISTORY = 100  # films
_REVIEWS_SCALE = 5  # brings that signal to the spread of the others


class UserSignals:
    def __init__(self, model: RankingModel, background: Background, user: UserProfile) -> None:
        self._model, self._user, self._timeline = model, user, Timeline.of(user)
        self._content = ContentProfile(background, user, self._timeline)
        self._ease = EaseScores(model.ease, user.seen.rows, user.preference)
        strength = abs(user.preference)
        reviewed = strength[~np.isnan(model.viewings[user.seen.rows])].sum()
        self.reviewed_share = float(reviewed / (strength.sum() + _PRIOR_FILMS))  # of their films, in this library
        self._review_weights = _REVIEWS_SCALE * user.preference / (reviewed + _PRIOR_FILMS)
        self._reviews = self._review_weights @ user.seen.reviews

    def context(self) -> dict[str, float]:
        """Each feature is roughly centred, and bounded so that nobody gets weights far from those that were fitted."""
        _, age, recency, days = self._timeline
        new_share = (recency @ (age < _NEW_RELEASE) + _PRIOR_FILMS * _USUAL_NEW_SHARE) / (recency.sum() + _PRIOR_FILMS)
        return {
            ALWAYS: 1,
            "long history": (len(age) - _MIDDLING_HISTORY) / (len(age) + _MIDDLING_HISTORY),
            "reviewed here": self.reviewed_share - 0.5,
            "follows new releases": float(2 * new_share - 0.5),
            "logs day by day": float(np.log(max(1, days)) / 3 - 0.5),
            "library up to date": self._model.seen_this_year.liveliness(self._user.today) - 0.5,
        }

    def of(self, films: FilmFeatures, stars: np.ndarray) -> dict[str, np.ndarray]:
        """Each of SIGNALS, given the stars that are predicted."""
        model, rows, today = self._model, films.rows, self._user.today
        age = np.where(films.year > 0, self._timeline.latest - (films.year + 0.5), _UNKNOWN_AGE)
        years_apart = np.maximum(age, -age / _LATER_YEARS)
        return {
            LIKING: liking(stars),
            "popular": model.log_popularity[rows],
            "often reviewed": np.nan_to_num(model.viewings[rows]),
            "well rated": 2 * films.bias,
            "liked this month": model.liked_this_month.of(rows, today),
            "liked this year": model.liked_this_year.of(rows, today),
            "not passed over": -model.seen_this_year.of(rows, today),
            "just out": np.exp(-years_apart),
            "new and not yet famous": -np.exp(-years_apart) * model.log_popularity[rows],
            "not old": -np.log1p(years_apart) / 2,
            **{f"{facet} lift": lift for facet, lift in self._content.log_lifts(films).items()},
            "ease": self._ease.of(rows),
            "reviews": films.reviews @ self._reviews,
        }

    def slopes(self, films: FilmFeatures) -> dict[str, np.ndarray]:
        """For the signals that single films move, films × seen films: about how much each adds."""
        return {
            **{f"{facet} lift": slopes for facet, slopes in self._content.slopes(films).items()},
            "ease": self._ease.slopes(films.rows),
            "reviews": films.reviews @ self._user.seen.reviews.T * self._review_weights,
        }


def liking(stars: np.ndarray) -> np.ndarray:
    """The log of the chance that a rating reaches LIKED."""
    return -np.logaddexp(0, (_LIKING_MIDPOINT - stars) / _LIKING_SCALE)
