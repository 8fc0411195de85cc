"""Film features: everything by which prediction and ranking compare films."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from filmkin_core.catalogue import Catalogue, Facet
from filmkin_core.clustering import Clusters
from filmkin_core.numerics.sparse_rows import SparseRows
from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.consensus.model import VARIANCE_PRIOR, Consensus
from filmkin_core.prediction.embeddings.model import FilmEmbeddings
from filmkin_core.prediction.neighbours.pool import NO_MEMBER, NeighbourPool

POPULAR_FILMS = 6000  # that lists and the quiz start from
_GENRES = 48  # the commonest ones are compared
_DIRECTORS_NORM, _WRITERS_NORM, _CAST_NORM = 0.6, 0.5, 0.6  # together about 1


@dataclass(frozen=True)
class FilmFeatures:
    """Of some films, a row each."""

    rows: np.ndarray  # in the catalogue
    bias: np.ndarray  # the film's mean rating by the consensus, less the global mean
    uncertainty: np.ndarray  # of that mean: one over the number of ratings behind it
    relative_variance: np.ndarray  # of its ratings
    log_popularity: np.ndarray  # zero for a typical viewing
    year: np.ndarray
    language: np.ndarray  # the main one, or -1
    cluster: np.ndarray
    genres: np.ndarray
    keywords: SparseRows
    people: SparseRows
    audience: np.ndarray  # the three embeddings
    reviews: np.ndarray
    fans: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)


@dataclass(frozen=True)
class FeatureStore:
    """What the features of any film are made from."""

    catalogue: Catalogue
    clusters: Clusters
    consensus: Consensus
    embeddings: FilmEmbeddings
    pool: NeighbourPool

    def extended(self, catalogue: Catalogue, clusters: Clusters) -> "FeatureStore":
        """For the same catalogue with further films."""
        added = (0, len(catalogue) - len(self.catalogue))
        return FeatureStore(
            catalogue,
            clusters,
            self.consensus.extended(catalogue),
            replace(self.embeddings, row=np.pad(self.embeddings.row, added)),
            replace(self.pool, film_offsets=np.pad(self.pool.film_offsets, added, "edge")),
        )

    def features(self, rows: np.ndarray, without: int = NO_MEMBER) -> FilmFeatures:
        """As they would be had one member of the pool never rated the films, so that nobody predicts themselves."""
        catalogue, consensus, pool = self.catalogue, self.consensus, self.pool
        stars, count, variance = consensus.stars[rows], consensus.count[rows], consensus.relative_variance[rows]
        embedding_row = self.embeddings.row[rows]
        audience, reviews, fans = (each[embedding_row] for each in self.widened_embeddings)

        rated, opinion = pool.ratings_among(without, rows)
        if len(rated):
            residual = pool.residual[opinion].astype(np.float32)
            stars[rated] -= pool.influence[opinion]
            count[rated] = (count[rated] - 1).clip(0)
            their_variance = residual**2 / pool.residual_variance
            variance[rated] += (variance[rated] - their_variance) / (count[rated] + VARIANCE_PRIOR)
            fans[rated] = self.embeddings.fans_without(embedding_row[rated], residual, pool.embeddings[without])

        return FilmFeatures(
            rows=rows,
            bias=stars - np.float32(consensus.global_mean),
            uncertainty=(1 / (count + consensus.prior_weight)).astype(np.float32),
            relative_variance=variance,
            log_popularity=np.log(consensus.viewing_share[rows]) - self._typical_log_share,
            year=catalogue.year[rows],
            language=catalogue.languages.first[rows],
            cluster=self.clusters.labels[rows],
            genres=SparseRows.of(catalogue.genres.films, rows, self.genre_idf).toarray()[:, self._common_genres],
            keywords=SparseRows.of(catalogue.keywords.films, rows, self.keyword_idf),
            people=SparseRows.of(catalogue.directors.films, rows, norm=_DIRECTORS_NORM)
            .hstack(SparseRows.of(catalogue.writers.films, rows, norm=_WRITERS_NORM))
            .hstack(SparseRows.of(catalogue.cast.films, rows, norm=_CAST_NORM)),
            audience=audience,
            reviews=reviews,
            fans=fans,
        )

    @cached_property
    def popular(self) -> np.ndarray:
        """The rows of the most popular films, from the top down."""
        return highest(self.consensus.viewing_share, POPULAR_FILMS)

    @cached_property
    def widened_embeddings(self) -> list[np.ndarray]:
        stored = self.embeddings
        return [each.astype(np.float32) for each in (stored.audience, stored.reviews, stored.fans)]

    @cached_property
    def _typical_log_share(self) -> np.float32:
        return np.float32(self.consensus.viewing_share @ np.log(self.consensus.viewing_share))

    @cached_property
    def genre_idf(self) -> np.ndarray:
        return idf_weights(self.catalogue.genres)

    @cached_property
    def _common_genres(self) -> np.ndarray:
        return np.argsort(self.genre_idf, kind="stable")[:_GENRES]

    @cached_property
    def keyword_idf(self) -> np.ndarray:
        return idf_weights(self.catalogue.keywords)

    @cached_property
    def genre_shares(self) -> np.ndarray:
        """Of everyone's viewings."""
        return self.consensus.viewing_share @ self.catalogue.genres.films

    @cached_property
    def keyword_shares(self) -> np.ndarray:
        return self.consensus.viewing_share @ self.catalogue.keywords.films

    @cached_property
    def keyword_coherence(self) -> np.ndarray:
        """The mean cosine between the genres of two films that have each keyword."""
        keywords = self.catalogue.keywords
        tagged = np.flatnonzero(keywords.first >= 0)
        genres = SparseRows.of(self.catalogue.genres.films, tagged, self.genre_idf).toarray()
        sums, films = keywords.films[tagged].T @ genres, keywords.sizes
        return ((sums**2).sum(axis=1) - films) / (films * (films - 1)).clip(1)


def idf_weights(facet: Facet) -> np.ndarray:
    """The root of each name's inverse document frequency, so that a dot product counts it once."""
    return np.sqrt(np.log((len(facet.first) + 2) / (facet.sizes + 1)))
