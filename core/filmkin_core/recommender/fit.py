"""Fits a recommender to a library."""

from dataclasses import replace

from filmkin_core.clustering import Clusters
from filmkin_core.library import Library, current_day
from filmkin_core.prediction.fit import fit_prediction
from filmkin_core.ranking.fit import fit_ranking
from filmkin_core.recommender.fitted import Recommender


def fit_recommender(library: Library, clusters: Clusters, today: int | None = None) -> Recommender:
    prediction, viewings = fit_prediction(library, clusters)
    ranking = fit_ranking(prediction, replace(library, opinions=viewings), current_day() if today is None else today)
    return Recommender(prediction, ranking)
