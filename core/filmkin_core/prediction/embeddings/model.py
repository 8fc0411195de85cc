"""The fitted embeddings of the most-rated films."""

from dataclasses import dataclass

import numpy as np

FANS_PRIOR = 40  # ratings


@dataclass(frozen=True)
class FilmEmbeddings:
    """Row 0 is all zeros, and stands for every film that has too few opinions for a row of its own."""

    row: np.ndarray  # of each film of the catalogue
    audience: np.ndarray  # who sees it
    reviews: np.ndarray  # what is written of it
    fans: np.ndarray  # who likes it: the covariance of its raters' user embeddings with their residuals

    # What it takes to leave one rater out of `fans`.
    fans_scale: float
    raters: np.ndarray  # how many
    mean_residual: np.ndarray
    mean_user_embedding: np.ndarray

    def fans_without(self, rows: np.ndarray, residual: np.ndarray, user_embedding: np.ndarray) -> np.ndarray:
        """The `fans` of some rows, without one user who has the given residual on each."""
        raters = self.raters[rows, None].astype(np.float32)
        centred_residual = (residual - self.mean_residual[rows])[:, None]
        centred_embedding = user_embedding - self.mean_user_embedding[rows]
        theirs = centred_residual * centred_embedding * raters / (raters - 1).clip(1)
        return (self.fans[rows] * (raters + FANS_PRIOR) - self.fans_scale * theirs) / (raters - 1 + FANS_PRIOR)
