"""Fits a recommender to a library."""

from filmkin_core.clustering import Clusters
from filmkin_core.library import Library
from filmkin_core.prediction.fit import fit_prediction
from filmkin_core.ranking.ease import fit_ease
from filmkin_core.ranking.signals import RankingModel
from filmkin_core.ranking.timing import count_viewings
from filmkin_core.recommender.fitted import Recommender


def fit_recommender(library: Library, clusters: Clusters) -> Recommender:
    prediction, sample = fit_prediction(library, clusters)
    ranking = RankingModel(
        ease=fit_ease(sample.opinions, sample.stars, len(library.catalogue)),
        viewings=count_viewings(sample.opinions, prediction.store.embeddings.row),
    )
    return Recommender(prediction, ranking)
