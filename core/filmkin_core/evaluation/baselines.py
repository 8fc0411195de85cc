"""The simple recommenders that any real one must beat.

For stars, the strongest adds a user's and a film's bias to the overall mean, fitted by regularised alternating least
squares. For lists it is trending: likes, fading with their age.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from filmkin_core.errors import FilmkinError
from filmkin_core.evaluation.scoring import LIST_LENGTH, list_quality
from filmkin_core.evaluation.splits import Split, latest_fifth
from filmkin_core.library import HIGHEST_STARS, LIKED, LOWEST_STARS, History
from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.preference import viewing_weight
from filmkin_core.ranking.ease import EaseScores, fit_ease

_PRIOR_RATINGS = 4  # of no bias, that each user and film is taken to have
_ROUNDS = 10
_HALF_LIVES = 30, 180, 1000  # days


class Contender(NamedTuple):
    """What a recommender gives for a split, where it gives it."""

    predicted: pd.Series | None  # the stars for each test rating
    lists: pd.DataFrame | None


def baselines(split: Split) -> dict[str, Contender]:
    test, rated = split.test, split.training.dropna()
    overall = rated["rating"].mean()
    user_bias, film_bias = _biases(rated, overall)
    averages = overall + _looked_up(user_bias, test["person"]) + _looked_up(film_bias, test["film"])
    contenders = {
        "user and film averages": Contender(averages.clip(LOWEST_STARS, HIGHEST_STARS), None),
        "overall mean": Contender(pd.Series(overall, test.index), None),
    }
    if split.is_by_date:
        half_life = _best_half_life(split)
        contenders |= {
            f"trending, {half_life}-day half-life": Contender(None, _trending(split, half_life)),
            "EASE": Contender(None, _ease(split)),
            "most liked": Contender(None, _trending(split, np.inf)),
        }
    return contenders


def _biases(rated: pd.DataFrame, overall: float) -> tuple[pd.Series, pd.Series]:
    """Of each user, and of each film."""

    def shrunken_means(residuals: pd.Series, column: str) -> pd.Series:
        groups = residuals.groupby(rated[column])
        return groups.sum() / (groups.size() + _PRIOR_RATINGS)

    deviations, film_bias = rated["rating"] - overall, pd.Series(dtype=float)
    for _ in range(_ROUNDS):
        user_bias = shrunken_means(deviations - _looked_up(film_bias, rated["film"]), "person")
        film_bias = shrunken_means(deviations - _looked_up(user_bias, rated["person"]), "film")
    return user_bias, film_bias


def _looked_up(bias: pd.Series, keys: pd.Series) -> pd.Series:
    """Whoever or whatever has no ratings has no bias."""
    return keys.map(bias).fillna(0)


def _best_half_life(split: Split) -> int:
    """On an earlier cut of the library, if it has one."""
    with suppress(FilmkinError):
        earlier = latest_fifth(split.library)
        return max(_HALF_LIVES, key=lambda half_life: list_quality(earlier, _trending(earlier, half_life)).ndcg)
    return _HALF_LIVES[0]


def _trending(split: Split, half_life: float) -> pd.DataFrame:
    likes = split.library.opinions.take(split.library.opinions.rating >= LIKED)
    ages = (split.today - likes.day).clip(0)
    scores = np.bincount(likes.film, 0.5 ** (ages / half_life), len(split.library.catalogue))
    return _lists(split, lambda history: scores)


def _ease(split: Split) -> pd.DataFrame:
    films = np.arange(len(split.library.catalogue))
    ease = fit_ease(split.library.opinions, len(films))
    return _lists(split, lambda history: EaseScores(ease, history.film, viewing_weight(history.rating)).of(films))


def _lists(split: Split, scores_for: Callable[[History], np.ndarray]) -> pd.DataFrame:
    """For each tested person, the films of the highest scores that they have not seen."""
    listed = []
    for person, history, _ in split.by_person():
        is_listable = np.ones(len(split.library.catalogue), bool)
        is_listable[history.film] = is_listable[history.hidden] = False
        films = np.flatnonzero(is_listable)
        listed += [(person, film) for film in films[highest(scores_for(history)[films], LIST_LENGTH)].tolist()]
    return pd.DataFrame(listed, columns=["person", "film"], dtype=int)
