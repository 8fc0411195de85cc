"""Step 8, equation (5): is the MAE of the top predictions lower with neighbours by reviews, or by ratings?

`evaluation.experiment` does the fitting and predicting. Its predictions come here as one table, with the columns
`sample`, `similarity` (one of SIMILARITIES), `person`, `rating`, `predicted` and `fallback`.
"""

from itertools import product

import numpy as np
import pandas as pd

from filmkin_core.library import Opinions

SIMILARITIES = ("reviews", "ratings")
THRESHOLDS = (2, 3)  # the stars that a recommended film must exceed
TOPS = (3, 5, 8, 10)  # the lengths of the lists

# The paper's own size.
SAMPLE_FILMS = 25
REVIEWS_PER_FILM = 10
SAMPLE_CLUSTERS = 3


def compare_similarities(predictions: pd.DataFrame) -> pd.DataFrame:
    """For each threshold and top: the MAE by `reviews` and by `ratings`, their `difference` and its `standard_error`.

    Each figure is a mean over the samples in which both recommended something, or NaN if there are none.
    """
    rows = []
    for threshold, top in product(THRESHOLDS, TOPS):
        mae = mae_at_top(predictions, threshold, top).dropna()
        mae["difference"] = mae["reviews"] - mae["ratings"]
        rows.append({"threshold": threshold, "top": top, **mae.mean(), "standard_error": mae["difference"].sem()})
    return pd.DataFrame(rows)


def mae_at_top(predictions: pd.DataFrame, threshold: float, top: int) -> pd.DataFrame:
    """Samples × similarities: the MAE over each person's highest-predicted test films that pass the threshold."""
    passing = predictions[predictions["predicted"] > threshold]
    highest_first = passing.sort_values("predicted", ascending=False, kind="stable")
    listed = highest_first.groupby(["sample", "similarity", "person"]).head(top)
    return _sample_means(listed, (listed["predicted"] - listed["rating"]).abs())


def fallback_shares(predictions: pd.DataFrame) -> pd.Series:
    """For each similarity, the share of predictions that found no neighbour, as a mean over the samples."""
    return _sample_means(predictions, predictions["fallback"]).mean()


def _sample_means(predictions: pd.DataFrame, values: pd.Series) -> pd.DataFrame:
    means = values.groupby([predictions["sample"], predictions["similarity"]]).mean()
    return means.unstack().reindex(columns=SIMILARITIES)


def draw_sample(opinions: Opinions, random: np.random.Generator) -> np.ndarray | None:
    """The places, ascending, of a sample of the paper's size. None if too few films have enough rated reviews."""
    usable = (opinions.text >= 0) & ~np.isnan(opinions.rating)
    eligible = np.flatnonzero(np.bincount(opinions.film[usable]) >= REVIEWS_PER_FILM)
    if len(eligible) < SAMPLE_FILMS:
        return None
    films = np.sort(random.choice(eligible, SAMPLE_FILMS, replace=False))
    reviews = [np.flatnonzero(usable & (opinions.film == film)) for film in films]
    return np.sort(np.concatenate([random.choice(each, REVIEWS_PER_FILM, replace=False) for each in reviews]))
