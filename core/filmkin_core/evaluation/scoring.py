"""Running a recommender on a split, and measuring what it gives."""

from typing import NamedTuple

import numpy as np

from filmkin_core.evaluation.splits import Split
from filmkin_core.library import LIKED
from filmkin_core.progress import Progress, silent
from filmkin_core.recommender import Method, Predictions, Recommender

LIST_LENGTH = 10
Lists = dict[int, np.ndarray]  # each person's films, best first


class Errors(NamedTuple):
    rmse: float
    mae: float


class ListQuality(NamedTuple):
    ndcg: float  # of the held-out films that were liked, averaged over the people who liked one
    liked: float  # the share liked among the listed films that the person went on to rate
    coverage: float  # the share of the catalogue that is in some list


def answers(
    recommender: Recommender, split: Split, method: Method, lists: bool = True, progress: Progress = silent
) -> tuple[Predictions, Lists]:
    """A prediction for each test rating, and "For you" for each person who has one."""
    size, listed, done = len(split.rating), {}, 0
    predictions = Predictions(np.empty(size), np.empty(size), np.empty(size), np.empty(size, bool))
    for person, history, places in split.by_person():
        progress("Predicting", done / size)
        taste = recommender.taste(history, method)
        for column, values in zip(predictions, taste.predict(split.film[places]), strict=True):
            column[places] = values
        if lists:
            listed[person] = taste.rank(limit=LIST_LENGTH)
        done += len(places)
    return predictions, listed


def mean(values: np.ndarray | list[float]) -> float:
    """NaN if there are none."""
    return float(np.mean(values)) if len(values) else np.nan


def errors(split: Split, stars: np.ndarray) -> Errors:
    return Errors(mean((stars - split.rating) ** 2) ** 0.5, mean(abs(stars - split.rating)))


def inside(split: Split, predictions: Predictions) -> float:
    """The share of ratings within their predicted range."""
    return mean((predictions.low <= split.rating) & (split.rating <= predictions.high))


def list_quality(split: Split, lists: Lists) -> ListQuality:
    ratings = dict(zip(zip(split.person.tolist(), split.film.tolist(), strict=True), split.rating, strict=True))
    likes = np.bincount(split.person, split.rating >= LIKED).astype(int)
    discount = 1 / np.log2(np.arange(LIST_LENGTH) + 2)
    gains, liked = [], []
    for person, films in lists.items():
        given = np.array([ratings.get((person, film), np.nan) for film in films.tolist()])
        liked += list(given[~np.isnan(given)] >= LIKED)
        if likes[person]:
            gains.append((given >= LIKED) @ discount[: len(given)] / discount[: likes[person]].sum())
    shown = {film for films in lists.values() for film in films.tolist()}
    return ListQuality(mean(gains), mean(liked), len(shown) / len(split.library.catalogue))
