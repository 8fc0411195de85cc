"""Kin: user-based nearest neighbours (Resnick and others, 1994) on the residuals of the consensus.

Similarity is the cosine of user embeddings. Choosing and averaging the neighbours are the paper's steps 5 and 6.
"""

from typing import NamedTuple

import numpy as np

from filmkin_core.numerics.linalg import group_indicator, normalised
from filmkin_core.paper.step5_neighbourhood import neighbourhood
from filmkin_core.paper.step6_prediction import weighted_deviation
from filmkin_core.prediction.features import FilmFeatures
from filmkin_core.prediction.neighbours.pool import NO_MEMBER, QUANTISATION, NeighbourPool
from filmkin_core.prediction.neighbours.user_embedding import UserEmbedding
from filmkin_core.prediction.profile import UserProfile

_IN_CLUSTER = 0.15  # the share of a similarity that comes of what both wrote in the film's cluster
_ELSEWHERE = 0.5  # in that share, the weight of all that the user wrote, beside 1 for what they wrote there
_SHRINKAGE = 4  # in similarity
_SHRINKAGE_A_FILM = 0.05  # as the user's own films come to tell what their kin would


class NeighbourRatings(NamedTuple):
    """An entry for each neighbour's rating of some films."""

    film: np.ndarray  # its place among those films
    opinion: np.ndarray  # in the pool
    similarity: np.ndarray


class Neighbourhood:
    """One user's kin. `k` and `alpha` are those of the paper's step 5."""

    def __init__(self, pool: NeighbourPool, user: UserProfile, k: int | None, alpha: float) -> None:
        self._pool, self._user = pool, user
        self._embedding = UserEmbedding.of(user.opinions, group_indicator(np.zeros(len(user.seen), int), 1))
        self._k, self._alpha = k, alpha
        self.choose()

    def choose(self) -> None:
        """Chooses the neighbours, among those whom the user has not muted."""
        self._similarity = self._cosines(self._embedding, ruled_out=-1)
        self._is_neighbour = neighbourhood(self._similarity, self._k, self._alpha) > 0

    def like_mindedness(self) -> np.ndarray:
        """The similarity to each member, as it is shown."""
        return self._cosines(self._embedding.taste_only(), ruled_out=0)

    def by_writing(self, members: np.ndarray) -> np.ndarray:
        """Whether each one's similarity rests on what both wrote, and not only on what they watch."""
        writing = self._pool.quantised_embeddings[members, : self._embedding.writing.shape[1]]
        return (np.count_nonzero(writing, axis=1) > 0) & self._user.writes

    def ratings(self, films: FilmFeatures) -> NeighbourRatings:
        film, opinion = self._pool.ratings_of(films.rows)
        member = self._pool.member[opinion]
        chosen = np.flatnonzero(self._is_neighbour[member])
        film, opinion, overall = film[chosen], opinion[chosen], self._similarity[member[chosen]]
        theirs, mine = self._pool.cluster_embedding.take(opinion, axis=0), self._cluster_embeddings(films)
        in_cluster = np.einsum("ij,ij->i", theirs, mine.take(film, axis=0))
        return NeighbourRatings(film, opinion, ((1 - _IN_CLUSTER) * overall + _IN_CLUSTER * in_cluster).clip(0))

    def term(self, ratings: NeighbourRatings, films: int) -> np.ndarray:
        """The stars that kin add to the prediction of each film."""
        shrinkage = _SHRINKAGE + _SHRINKAGE_A_FILM * len(self._user.seen)
        residual = self._pool.residual[ratings.opinion]
        return weighted_deviation(ratings.film, ratings.similarity, residual, films, shrinkage)

    def _cosines(self, embedding: UserEmbedding, ruled_out: float) -> np.ndarray:
        """The user and those whom they have muted get `ruled_out`."""
        cosines = (self._pool.embeddings @ embedding.vectors()[0]).clip(-1, 1)
        cosines[self._user.muted] = ruled_out
        if self._user.member != NO_MEMBER:
            cosines[self._user.member] = ruled_out
        return cosines

    def _cluster_embeddings(self, films: FilmFeatures) -> np.ndarray:
        """What the user wrote in each film's cluster, scaled so that its product with the pool's is a cosine."""
        reviews = self._user.opinions.review[:, : self._pool.cluster_embedding.shape[1]]
        same_cluster = (films.cluster[:, None] == self._user.seen.cluster).astype(np.float32)
        there, everywhere = normalised(same_cluster @ reviews), normalised(reviews.sum(axis=0))
        return normalised(there + _ELSEWHERE * everywhere) / QUANTISATION
