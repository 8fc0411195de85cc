"""The trivial recommenders that any real one must beat.

The strongest adds a user's and a film's bias to the overall mean, fitted by regularised alternating least squares.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from filmkin_core.evaluation.scoring import LIST_LENGTH
from filmkin_core.evaluation.splits import Split
from filmkin_core.library import HIGHEST_STARS, LIKED, LOWEST_STARS
from filmkin_core.numerics.ragged import spans

_PRIOR_RATINGS = 4  # of no bias, that each user and film is taken to have
_ROUNDS = 10


class Contender(NamedTuple):
    """What a recommender gives for a split, where it gives it."""

    predicted: pd.Series | None  # the stars for each test rating
    lists: pd.DataFrame | None


def baselines(split: Split) -> dict[str, Contender]:
    test, rated = split.test, split.training.dropna()
    overall = rated["rating"].mean()
    user_bias, film_bias = _biases(rated, overall)
    averages = overall + _looked_up(user_bias, test["person"]) + _looked_up(film_bias, test["film"])
    likes = rated.loc[rated["rating"] >= LIKED, "film"].value_counts()
    return {
        "user and film averages": Contender(
            averages.clip(LOWEST_STARS, HIGHEST_STARS), _same_for_all(split, film_bias)
        ),
        "overall mean": Contender(pd.Series(overall, test.index), None),
        "most liked": Contender(None, _same_for_all(split, likes)),
    }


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


def _same_for_all(split: Split, scores: pd.Series) -> pd.DataFrame:
    """For each tested person, the films of the highest scores that they have not seen."""
    all_scores = scores.reindex(range(len(split.library.catalogue)), fill_value=0)
    best_first = all_scores.sort_values(ascending=False, kind="stable").index
    seen, people = split.training[["person", "film"]], np.unique(split.test["person"])
    films_seen = seen["person"].value_counts().reindex(people, fill_value=0).to_numpy()
    enough = np.minimum(LIST_LENGTH + films_seen, len(best_first))
    owner, place = spans(np.zeros_like(enough), enough)
    candidates = pd.DataFrame({"person": people[owner], "film": best_first[place]})
    unseen = candidates.merge(seen, how="left", indicator=True).query("_merge == 'left_only'")
    return unseen.groupby("person").head(LIST_LENGTH)[["person", "film"]]
