"""The default method: `prediction.predictor` gives the stars, and `ranking.ranker` the order."""

import numpy as np

from filmkin_core.library import History
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.prediction.predictor import PredictionTerms, Predictor
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.ranking.ranker import Ranker
from filmkin_core.recommender.method import Method
from filmkin_core.recommender.reasons.choosing import Grounds, KinVerdict, ReasonChooser
from filmkin_core.recommender.reasons.terms import Evidence, labelled_terms
from filmkin_core.recommender.taste import WATCHING, WRITING, Explanation, Predictions, Rows, Taste

_VISIBLE_SIGNAL = 0.01  # less is shown as zero
_SCORE_A_STAR = 1  # about what a star of the prediction adds to a film's score, where that film is in doubt
_CLOSEST_KIN = 5  # whose topics a reason names


class DefaultTaste(Taste):
    def __init__(
        self, store: FeatureStore, user: UserProfile, method: Method, predictor: Predictor, ranker: Ranker
    ) -> None:
        super().__init__(store, user, method)
        self._predictor, self._ranker = predictor, ranker

    def take_stances(self, history: History) -> None:
        super().take_stances(history)
        self._predictor.renew_kin()

    def predict(self, films: Rows) -> Predictions:
        terms = self._predictor.predict(np.asarray(films, np.intp))
        return Predictions(terms.stars, *self._predictor.interval(terms), fallback=np.zeros(len(films), bool))

    def explain(self, films: Rows) -> list[Explanation]:
        terms = self._predictor.predict(np.asarray(films, np.intp))
        scores = self._ranker.score_terms(terms.films, terms.stars)
        lifts, chooser = self._lifts(terms), ReasonChooser(self._store, self._user, terms.films)
        explanations = []
        for place in range(len(films)):
            signals = {label: float(each[place]) for label, each in scores.items()}
            explanations.append(self._explanation(terms, place, signals, lifts[place], chooser))
        return explanations

    def _lifts(self, terms: PredictionTerms) -> np.ndarray:
        """Films × seen films: what each adds to the score in a list."""
        return _SCORE_A_STAR * terms.seen_films + self._ranker.contributions(terms.films)

    def _explanation(
        self, terms: PredictionTerms, place: int, signals: dict[str, float], lifts: np.ndarray, chooser: ReasonChooser
    ) -> Explanation:
        members, kin_stars = self._raters(terms.kin_ratings, place)
        evidence = Evidence(
            film=int(terms.films.rows[place]),
            stars=float(terms.stars[place]),
            consensus=float(terms.consensus[place]),
            scale_use=float(terms.scale_use[place]),
            seen_films=terms.seen_films[place],
            kin=float(terms.kin[place]),
            kin_count=len(members),
            kin_stars=kin_stars,
            followed=float(terms.followed[place]),
        )
        writers = members[self._predictor.neighbourhood.by_writing(members)]
        verdict = KinVerdict(
            people=len(members),
            added=evidence.kin,
            stars=kin_stars,
            by_writing=2 * len(writers) > len(members),
            topics=self._shared_topics(writers[:_CLOSEST_KIN]),
            closest_fan=self._closest_fan(terms.kin_ratings, place),
        )
        reason = chooser.reason(Grounds(place, lifts, signals, verdict))
        visible = [(label, value) for label, value in signals.items() if abs(value) >= _VISIBLE_SIGNAL]
        return Explanation(
            film=evidence.film,
            stars=evidence.stars,
            reason=reason.sentence,
            terms=labelled_terms(evidence, self._store, self._user),
            signals=sorted(visible, key=lambda signal: -abs(signal[1])),
            kin=self._store.pool.people[members].tolist(),
            kin_stars=kin_stars,
            is_general=reason.is_general,
            person=reason.person,
        )

    def _candidates(self) -> np.ndarray:
        found, favourites = self._ranker.candidates, self._user.followed.favourites
        return np.append(found, np.setdiff1d(favourites, found)) if len(favourites) else found

    def _for_you(self, candidates: np.ndarray, limit: int) -> np.ndarray:
        return self._ranker.for_you(candidates, limit)

    def _order(self, films: np.ndarray, limit: int, relevance: np.ndarray | None) -> np.ndarray:
        return self._ranker.order(films, limit, relevance)

    @property
    def kin_basis(self) -> str:
        return WRITING if self._user.writes else WATCHING

    def _basis(self, member: int) -> str:
        return WRITING if self._predictor.neighbourhood.by_writing(np.array([member]))[0] else WATCHING

    def _similarity(self) -> np.ndarray:
        return self._predictor.neighbourhood.like_mindedness()
