"""Running a recommender on a split, and measuring what it gives.

Predictions are the split's test table with the further columns `predicted`, `low`, `high` and `fallback`. Lists are a
table of `person` and `film`, with each person's best first. They are scored by nDCG (Järvelin and Kekäläinen 2002).
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from filmkin_core.evaluation.splits import Split
from filmkin_core.library import LIKED
from filmkin_core.progress import Progress, silent
from filmkin_core.recommender import Method, Recommender

LIST_LENGTH = 10

_DISCOUNTS = 1 / np.log2(np.arange(LIST_LENGTH) + 2)  # for each place in a list


class RatingErrors(NamedTuple):
    rmse: float = np.nan
    mae: float = np.nan


class ListQuality(NamedTuple):
    ndcg: float = np.nan  # of the held-out films that were liked, averaged over the people who liked one
    liked: float = np.nan  # the share liked among the listed films that the person went on to rate
    coverage: float = np.nan  # the share of the films that is in some list
    overlap: float = np.nan  # the share of one person's list that is in another's, on average


def predict_and_list(
    recommender: Recommender, split: Split, method: Method, with_lists: bool = True, progress: Progress = silent
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A prediction for each test rating, and "For you" for each person who has one."""
    films, done = split.test["film"].to_numpy(), 0
    stars, low, high = np.empty((3, len(films)))
    fallback = np.empty(len(films), bool)
    listed: list[tuple[int, int]] = []
    for person, history, places in split.by_person():
        progress("Predicting", done / len(films))
        taste = recommender.taste(history, method)
        theirs = taste.predict(films[places])
        stars[places], fallback[places] = theirs.stars, theirs.fallback
        low[places], high[places] = theirs.low, theirs.high
        if with_lists:
            listed += [(person, film) for film in taste.rank(limit=LIST_LENGTH).tolist()]
        done += len(places)
    predictions = split.test.assign(predicted=stars, low=low, high=high, fallback=fallback)
    return predictions, pd.DataFrame(listed, columns=["person", "film"], dtype=int)


def rating_errors(split: Split, predicted: pd.Series | np.ndarray) -> RatingErrors:
    errors = split.test["rating"] - predicted
    return RatingErrors(rmse=errors.pow(2).mean(skipna=False) ** 0.5, mae=errors.abs().mean(skipna=False))


def share_in_range(predictions: pd.DataFrame) -> float:
    """The share of ratings within their predicted range."""
    return predictions["rating"].between(predictions["low"], predictions["high"]).mean()


def list_quality(split: Split, lists: pd.DataFrame) -> ListQuality:
    test = split.test.assign(liked=split.test["rating"] >= LIKED)
    discounted = lists.assign(discount=_DISCOUNTS[lists.groupby("person").cumcount()])
    rated = discounted.merge(test.drop_duplicates(["person", "film"], keep="last"), on=["person", "film"])
    likes = test.loc[test["liked"], "person"].value_counts()
    dcg = rated[rated["liked"]].groupby("person")["discount"].sum().reindex(likes.index, fill_value=0)
    ideal_dcg = _DISCOUNTS.cumsum()[likes.clip(upper=LIST_LENGTH) - 1]
    return ListQuality(
        ndcg=(dcg / ideal_dcg).mean(),
        liked=rated["liked"].mean(),
        coverage=lists["film"].nunique() / (len(split.library.catalogue) - len(split.unknown_films)),
        overlap=overlap(lists),
    )


def overlap(lists: pd.DataFrame) -> float:
    listings, people = lists["film"].value_counts(), lists["person"].nunique()
    return (listings * (listings - 1)).sum() / (len(lists) * (people - 1)) if people > 1 else np.nan
