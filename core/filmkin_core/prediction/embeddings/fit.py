"""Fits the film embeddings.

Audiences come from PureSVD (Cremonesi, Koren and Turrin, 2010), and reviews from latent semantic analysis.
"""

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.library import Opinions
from filmkin_core.numerics.linalg import normalised, truncated_svd
from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.embeddings.model import FANS_PRIOR, FilmEmbeddings
from filmkin_core.prediction.neighbours.pool import NeighbourPool

EMBEDDED_FILMS = 10_000
REVIEW_EMBEDDED_FILMS = 5000
_DIMENSIONS = 48
_USER_DAMPING = -0.25  # the power of a user's number of films that weighs each of them
_FILM_EMPHASIS = 0.25  # the power of a film's number of viewers that is its column's norm
_TF_SCALE = 10  # a term's frequency is log(1 + this × its sum over a film's reviews)
_IDF_FLOOR = 0.1


def most_rated(opinions: Opinions, films: int, limit: int) -> np.ndarray:
    """Each film's place among those with the most opinions, or -1."""
    counts = np.bincount(opinions.film, minlength=films)
    chosen = highest(counts, min(limit, int(np.count_nonzero(counts))))
    place = np.full(films, -1, np.int16)
    place[chosen] = np.arange(len(chosen))
    return place


def embedding_rows(opinions: Opinions, films: int) -> np.ndarray:
    return most_rated(opinions, films, EMBEDDED_FILMS) + 1


def audience_embeddings(opinions: Opinions, film_row: np.ndarray) -> np.ndarray:
    """For each row, a unit vector that is near those of the films seen by the same people. Rounded as it is stored."""
    row, rows = film_row[opinions.film], film_row.max(initial=0) + 1
    weight = np.bincount(opinions.person)[opinions.person] ** _USER_DAMPING * (row > 0)
    weight *= (np.bincount(row) ** _FILM_EMPHASIS / np.sqrt(np.bincount(row, weight**2) + 1e-9))[row]
    seen = csr_array((weight.astype(np.float32), (opinions.person, row)), shape=(len(opinions.people), rows))
    factors, singular_values = truncated_svd(seen, _DIMENSIONS)
    vectors = normalised(factors * np.sqrt(singular_values))
    vectors[1:] -= vectors[1:].sum(axis=0) / rows
    vectors[0] = 0
    return normalised(vectors).astype(np.float16).astype(np.float32)


def _review_embeddings(film_words: np.ndarray) -> np.ndarray:
    """For each row, a unit vector that is near those of the films described in the same words."""
    tf = np.log1p(_TF_SCALE * film_words)
    tf[0] = 0
    idf = np.log((tf.any(axis=1).sum() + 1) / (np.count_nonzero(tf, axis=0) + 1), dtype=np.float32)
    tf *= idf + _IDF_FLOOR
    tf_idf = normalised(tf)
    factors, singular_values = truncated_svd(tf_idf, _DIMENSIONS + 1)
    # The first factor is what all reviews share.
    return normalised(tf_idf @ factors[:, 1:] / np.sqrt(singular_values[1:] + 1e-9))


def fit_embeddings(
    film_row: np.ndarray, audience: np.ndarray, film_words: np.ndarray, pool: NeighbourPool
) -> FilmEmbeddings:
    """`film_words` is the sum of the bags of words of each film's reviews, for the first rows."""
    reviews = np.pad(_review_embeddings(film_words), [(0, len(audience) - len(film_words)), (0, 0)])

    rated = pool.by_film[film_row[pool.film[pool.by_film]] > 0]
    cells, residual = (film_row[pool.film[rated]], pool.member[rated]), pool.residual[rated].astype(np.float32)
    shape = len(audience), len(pool.people)
    seen, residuals = csr_array((np.ones_like(residual), cells), shape), csr_array((residual, cells), shape)
    raters, total_residual = seen.sum(axis=1), residuals.sum(axis=1)
    mean_user = seen @ pool.embeddings / raters[:, None].clip(1)
    fans = (residuals @ pool.embeddings - total_residual[:, None] * mean_user) / (raters[:, None] + FANS_PRIOR)
    scale = float((raters[:, None] * fans**2).sum() / max(1, len(rated)) + 1e-4) ** -0.5  # to a typical norm of one

    return FilmEmbeddings(
        row=film_row,
        audience=audience.astype(np.float16),
        reviews=reviews.astype(np.float16),
        fans=(fans * scale).astype(np.float16),
        fans_scale=scale,
        raters=raters.astype(np.float16),
        mean_residual=(total_residual / raters.clip(1)).astype(np.float16),
        mean_user_embedding=mean_user.astype(np.float16),
    )
