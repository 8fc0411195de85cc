"""The fitted recommender, which makes a `Taste` from a user's history."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering import Clusters
from filmkin_core.library import History
from filmkin_core.numerics.ragged import joined
from filmkin_core.prediction.gaussian_process.gram import GramCache
from filmkin_core.prediction.predictor import PredictionModel, Predictor
from filmkin_core.ranking.content import Background
from filmkin_core.ranking.model import RankingModel
from filmkin_core.ranking.ranker import Ranker
from filmkin_core.recommender.default import DefaultTaste
from filmkin_core.recommender.method import Method
from filmkin_core.recommender.paper import OpinionsByCluster, PaperTaste
from filmkin_core.recommender.taste import Taste

_DEFAULT = Method()


@dataclass(frozen=True)
class Recommender:
    prediction: PredictionModel
    ranking: RankingModel

    @property
    def consensus(self) -> np.ndarray:
        """Each film's shrunken mean rating, in stars."""
        return self.prediction.store.consensus.stars

    def extended(self, catalogue: Catalogue, clusters: Clusters) -> "Recommender":
        """For the same catalogue with further films."""
        return Recommender(self.prediction.extended(catalogue, clusters), self.ranking.extended(len(catalogue)))

    def implied_stars(self, words: np.ndarray) -> float | None:
        """The stars that a text suggests, if it has any telling word."""
        stars = self.prediction.sentiment.stars(*joined([words]), 1)[0]
        return None if np.isnan(stars) else float(stars)

    def taste(self, history: History, method: Method = _DEFAULT, cache: GramCache | None = None) -> Taste:
        """The history stands in for whatever the build saw of the same person. `cache` is that person's alone."""
        store, user = self.prediction.store, self.prediction.profile(history)
        if method.name != "default":
            return PaperTaste(store, user, method, self._opinions_by_cluster)
        predictor = Predictor(self.prediction, user, method.k, method.alpha, cache)
        return DefaultTaste(store, user, method, predictor, Ranker(self.ranking, self._background, user, predictor))

    @cached_property
    def _background(self) -> Background:
        return Background(self.prediction.store, self.ranking.log_popularity)

    @cached_property
    def _opinions_by_cluster(self) -> OpinionsByCluster:
        return OpinionsByCluster(self.prediction.store)
