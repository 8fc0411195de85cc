"""Gaussian process regression (Rasmussen and Williams, 2006) on one user's deviations from the consensus.

One round of reweighting, as under a Student-t likelihood, makes a rating that is at odds with the rest count for less.
"""

import numpy as np

from filmkin_core.numerics.linalg import conjugate_gradients
from filmkin_core.prediction.features import FilmFeatures
from filmkin_core.prediction.gaussian_process.gram import GramCache
from filmkin_core.prediction.gaussian_process.kernels import Hyperparameters, basis
from filmkin_core.prediction.profile import UserProfile

SCALE_PRIOR = 8  # ratings that it takes for a user's own variance to count for half
_IMPLIED_NOISE = 0.4  # the further variance of stars that were read from a review or a like
_UNRATED_NOISE = 1000  # and of a bare viewing, which so tells nothing
_DEGREES_OF_FREEDOM = 12
_USUAL_SQUARED_ERROR = 0.5  # in units of the noise; a rating with this error keeps its weight
_EARLY_NOISE, _EARLY_RATINGS = 4, 3  # with n ratings, each has 1 + 4 / (n + 3) times the noise
_ROUGH_TOLERANCE, _TOLERANCE = 3e-2, 1e-3  # of the first solution, which only finds outliers, and of the second


class GaussianProcess:
    """A film's posterior mean is `linear_term` plus the sum, over the seen films, of `covariance` × `dual_weights`."""

    def __init__(self, hyperparameters: Hyperparameters, user: UserProfile, cache: GramCache | None = None) -> None:
        seen, has_stars = user.seen, np.isfinite(user.stars)
        self._hyperparameters, self._seen = hyperparameters, seen
        self._weighted_basis = basis(seen.bias, seen.log_popularity) * hyperparameters.basis_prior

        def against_seen(rows: np.ndarray | None) -> np.ndarray:
            films = seen if rows is None else user.features(rows)
            return self.covariance(films) + self._linear_covariance(films)

        further_noise = np.where(has_stars, np.isnan(user.rating) * _IMPLIED_NOISE, _UNRATED_NOISE)
        noise = hyperparameters.noise_variance(seen) + further_noise
        gram = (cache or GramCache()).matrix(seen, against_seen)
        diagonal, target = np.diag_indices(len(seen)), user.deviation.astype(np.float32)
        gram[diagonal] += noise
        self._seen_variance = gram.diagonal().copy()
        first_weights = conjugate_gradients(gram, target, np.zeros_like(target), _ROUGH_TOLERANCE)
        self._variance_scale = (SCALE_PRIOR + target @ first_weights) / (SCALE_PRIOR + has_stars.sum())

        squared_error = first_weights**2 * noise
        outlying = (_DEGREES_OF_FREEDOM + squared_error) / (_DEGREES_OF_FREEDOM + _USUAL_SQUARED_ERROR)
        early = 1 + _EARLY_NOISE / (has_stars.sum() + _EARLY_RATINGS)
        gram[diagonal] += noise * (outlying * early - 1)
        self.dual_weights = conjugate_gradients(gram, target, first_weights, _TOLERANCE)

    def linear_term(self, films: FilmFeatures) -> np.ndarray:
        """The stars that the user's way of using the scale adds to the consensus."""
        return basis(films.bias, films.log_popularity) @ (self.dual_weights @ self._weighted_basis)

    def covariance(self, films: FilmFeatures) -> np.ndarray:
        """Films × seen films, by the kernels."""
        return self._hyperparameters.covariance(films, self._seen)

    def _linear_covariance(self, films: FilmFeatures) -> np.ndarray:
        return basis(films.bias, films.log_popularity) @ self._weighted_basis.T

    def standard_deviation(self, films: FilmFeatures, covariance: np.ndarray) -> np.ndarray:
        """Of a new rating of each film, given the films' `covariance`."""
        with_linear = covariance + self._linear_covariance(films)
        variance = self._hyperparameters.predictive_variance(films, with_linear, self._seen_variance)
        return np.sqrt(self._variance_scale * variance)
