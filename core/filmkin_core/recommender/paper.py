"""`--method paper` and `--method ratings`: the paper's steps 4 to 7, applied to the neighbour pool.

Each film is predicted within its own cluster, so a user has a neighbourhood for each cluster in which they have films.
"""

import numpy as np

from filmkin_core.library import HIGHEST_STARS, LOWEST_STARS, History
from filmkin_core.numerics.ragged import entries, matches, offsets_of
from filmkin_core.paper.step4_user_similarity import WordSets, rating_similarity, review_similarity
from filmkin_core.paper.step5_neighbourhood import neighbourhood
from filmkin_core.paper.step6_prediction import predict, weighted_deviation
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.prediction.neighbours.kin import NeighbourRatings
from filmkin_core.prediction.neighbours.pool import NeighbourPool
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.recommender.method import Method
from filmkin_core.recommender.taste import RATING, WRITING, Explanation, Predictions, Rows, Taste, relevance_in_stars
from filmkin_core.text.phrases import count

_HALF_RANGE = 1.3  # of the 80% range, in standard deviations of the user's ratings
_USUAL_SQUARES, _USUAL_SQUARES_RATINGS = 4, 3  # the prior of that standard deviation


class ClusterOpinions:
    """What the pool's members wrote and rated within one cluster."""

    def __init__(self, pool: NeighbourPool, opinions: np.ndarray) -> None:
        self.members, user = np.unique(pool.member[opinions], return_inverse=True)
        opinion, places = entries(pool.word_offsets, opinions)
        self.word_sets = WordSets(user[opinion], pool.words[places], len(self.members))

        # For each rating.
        rated = ~np.isnan(pool.rating[opinions])
        self.opinion = opinions[rated]
        self.user = user[rated]  # a place in `members`
        self.film, self.rating = pool.film[self.opinion], pool.rating[self.opinion].astype(float)


class OpinionsByCluster(dict[int, ClusterOpinions]):
    """Each is made when first asked for."""

    def __init__(self, store: FeatureStore) -> None:
        self._pool = store.pool
        cluster = store.clusters.labels[store.pool.film]
        self._opinions, self._offsets = np.argsort(cluster, kind="stable"), offsets_of(cluster, len(store.clusters))

    def __missing__(self, cluster: int) -> ClusterOpinions:
        self[cluster] = ClusterOpinions(self._pool, self._opinions[self._offsets[cluster] : self._offsets[cluster + 1]])
        return self[cluster]


class PaperTaste(Taste):
    def __init__(self, store: FeatureStore, user: UserProfile, method: Method, by_cluster: OpinionsByCluster) -> None:
        super().__init__(store, user, method)
        self._by_cluster, self._own_clusters = by_cluster, set(user.seen.cluster.tolist())
        self._by_reviews = method.name == "paper"
        self._similarities: dict[int, np.ndarray] = {}
        self._own_rating = np.full(len(store.catalogue), np.nan)
        self._own_rating[user.seen.rows] = user.rating
        ratings = user.rating[~np.isnan(user.rating)].astype(float)
        self._has_rated = len(ratings) > 0
        self._mean = ratings.mean() if self._has_rated else store.consensus.global_mean
        squares = ((ratings - self._mean) ** 2).sum() + _USUAL_SQUARES
        self._half_range = _HALF_RANGE * np.sqrt(squares / (len(ratings) + _USUAL_SQUARES_RATINGS))

    def take_stances(self, history: History) -> None:
        super().take_stances(history)
        self._similarities.clear()

    def predict(self, films: Rows) -> Predictions:
        ratings = self._neighbour_ratings(np.asarray(films, np.intp))
        stars = predict(self._mean, self._deviations(ratings, len(films)))
        return Predictions(
            stars=stars,
            low=(stars - self._half_range).clip(LOWEST_STARS, HIGHEST_STARS),
            high=(stars + self._half_range).clip(LOWEST_STARS, HIGHEST_STARS),
            fallback=np.bincount(ratings.film, minlength=len(films)) == 0,
        )

    def explain(self, films: Rows) -> list[Explanation]:
        ratings = self._neighbour_ratings(np.asarray(films, np.intp))
        deviations = self._deviations(ratings, len(films))
        predicted = predict(self._mean, deviations).tolist()
        mean = "Your mean rating" if self._has_rated else "The mean of all ratings"
        explanations = []
        for place, (film, deviation, stars) in enumerate(zip(films, deviations.tolist(), predicted, strict=True)):
            members, kin_stars = self._raters(ratings, place)
            terms = [(mean, float(self._mean))]
            reason = f"No neighbour has rated it, so this is {mean.lower()}."
            if len(members):
                who = count(len(members), "neighbour")
                verb = ("write" if self._by_reviews else "rate") + ("s" if len(members) == 1 else "")
                terms.append((f"{who}, against their own means", deviation))
                reason = f"{who} who {verb} like you in this cluster gave it {kin_stars:.1f}."
            if abs(clipped := stars - self._mean - deviation) > 1e-6:
                terms.append(("The end of the scale", float(clipped)))
            signals = [("your predicted stars", stars - self._store.consensus.global_mean)]
            kin = self._store.pool.people[members].tolist()
            closest = next(iter(kin), None)
            explanations.append(Explanation(int(film), stars, reason, terms, signals, kin, kin_stars, person=closest))
        return explanations

    @property
    def kin_basis(self) -> str:
        return WRITING if self._by_reviews else RATING

    def _basis(self, member: int) -> str:
        return self.kin_basis

    def _candidates(self) -> np.ndarray:
        rated_nearby = [self._by_cluster[cluster].film for cluster in self._own_clusters]
        return np.unique(np.concatenate([self._store.popular, *rated_nearby]))

    def _order(self, films: np.ndarray, limit: int, relevance: np.ndarray | None) -> np.ndarray:
        lead = 0 if relevance is None else relevance_in_stars(relevance)
        return self._by_score(films, lead + self.predict(films).stars, limit)

    def _similarity(self) -> np.ndarray:
        """The mean over the clusters in which the user has films."""
        total = np.zeros(len(self._store.pool.people))
        for cluster in self._own_clusters:
            total[self._by_cluster[cluster].members] += self._similarity_within(cluster)
        return total / max(1, len(self._own_clusters))

    def _similarity_within(self, cluster: int) -> np.ndarray:
        """Step 4, to each member who has an opinion there."""
        if cluster not in self._similarities:
            others, user = self._by_cluster[cluster], self._user
            if self._by_reviews:
                keys = self._store.pool.word_key[user.word[user.seen.cluster[user.word_film] == cluster]]
                similarity = review_similarity(np.unique(keys[keys >= 0]), others.word_sets)
            else:
                own = self._own_rating[others.film]
                similarity = rating_similarity(own, others.rating, others.user, len(others.members))
            ruled_out = np.isin(others.members, [user.member, *user.muted])
            self._similarities[cluster] = np.where(ruled_out, 0, similarity)
        return self._similarities[cluster]

    def _neighbour_ratings(self, films: np.ndarray) -> NeighbourRatings:
        """Step 5, in the cluster of each film."""
        pool = self._store.pool
        opinions, similarities = [np.empty(0, int)], [np.empty(0)]
        for cluster in sorted(self._own_clusters.intersection(self._store.clusters.labels[films].tolist())):
            others = self._by_cluster[cluster]
            similarity = neighbourhood(self._similarity_within(cluster), self._method.k, self._method.alpha)[
                others.user
            ]
            opinions.append(others.opinion[similarity > 0])
            similarities.append(similarity[similarity > 0])
        opinion, similarity = np.concatenate(opinions), np.concatenate(similarities)
        by_film = np.argsort(pool.film[opinion], kind="stable")
        film, places = matches(films, pool.film[opinion[by_film]])
        return NeighbourRatings(film, opinion[by_film[places]], similarity[by_film[places]])

    def _deviations(self, ratings: NeighbourRatings, films: int) -> np.ndarray:
        """Step 6: what the neighbours add to the user's mean."""
        pool = self._store.pool
        deviation = pool.rating[ratings.opinion] - pool.mean_rating[pool.member[ratings.opinion]]
        return weighted_deviation(ratings.film, ratings.similarity, deviation, films)
