"""The default method: `prediction.predictor` gives the stars, and `ranking.ranker` the order."""

import numpy as np

from filmkin_core.prediction import reasons
from filmkin_core.prediction.predictor import PredictionModel, PredictionTerms, Predictor
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.ranking.ranker import Ranker
from filmkin_core.ranking.signals import COLLABORATIVE, UserSignals
from filmkin_core.recommender.method import Method
from filmkin_core.recommender.taste import WATCHING, WRITING, Explanation, Predictions, Rows, Taste

_VISIBLE_SIGNAL = 0.01  # less is shown as zero
_STRONG_SIGNAL = 0.7  # from which the collaborative signals are a reason by themselves
_CLOSEST_KIN = 5  # whose topics a reason names


class DefaultTaste(Taste):
    def __init__(self, model: PredictionModel, user: UserProfile, method: Method, signals: UserSignals) -> None:
        super().__init__(model.store, user, method)
        self._full_covariance = model.hyperparameters.full_covariance
        self._predictor = Predictor(model, user, method.k, method.alpha)
        self._ranker = Ranker(model.store, user, self._predictor, signals)

    def predict(self, films: Rows) -> Predictions:
        terms = self._predictor.predict(np.asarray(films, np.intp))
        return Predictions(terms.stars, *self._predictor.interval(terms), fallback=np.zeros(len(films), bool))

    def explain(self, films: Rows) -> list[Explanation]:
        terms = self._predictor.predict(np.asarray(films, np.intp))
        scores = self._ranker.score_terms(terms.films, terms.stars)
        return [self._explanation(terms, scores, place) for place in range(len(films))]

    def _explanation(self, terms: PredictionTerms, scores: dict[str, np.ndarray], place: int) -> Explanation:
        members, kin_stars = self._raters(terms.kin_ratings, place)
        evidence = reasons.Evidence(
            film=int(terms.films.rows[place]),
            stars=float(terms.stars[place]),
            consensus=float(terms.consensus[place]),
            scale_use=float(terms.scale_use[place]),
            seen_films=terms.seen_films[place],
            correlation=terms.covariance[place] / self._full_covariance,
            kin=float(terms.kin[place]),
            kin_count=len(members),
            kin_stars=kin_stars,
            topics=self._shared_topics(members[:_CLOSEST_KIN]),
            signal=COLLABORATIVE if scores[COLLABORATIVE][place] > _STRONG_SIGNAL else "",
        )
        signals = [(label, float(each[place])) for label, each in scores.items() if abs(each[place]) >= _VISIBLE_SIGNAL]
        return Explanation(
            film=evidence.film,
            stars=evidence.stars,
            reason=reasons.reason(evidence, self._store, self._user),
            terms=reasons.terms(evidence, self._store, self._user),
            signals=sorted(signals, key=lambda signal: -abs(signal[1])),
            kin=self._store.pool.people[members].tolist(),
            kin_stars=kin_stars,
        )

    def _candidates(self) -> np.ndarray:
        return self._ranker.candidates

    def _order(self, films: np.ndarray, limit: int, relevance: np.ndarray | None) -> np.ndarray:
        return self._ranker.order(films, limit, relevance)

    @property
    def kin_basis(self) -> str:
        return WRITING if self._user.writes else WATCHING

    def _basis(self, member: int) -> str:
        return WRITING if self._predictor.neighbourhood.by_writing(np.array([member]))[0] else WATCHING

    def _similarity(self) -> np.ndarray:
        return self._predictor.neighbourhood.like_mindedness()
