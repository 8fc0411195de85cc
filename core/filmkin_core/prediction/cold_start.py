"""How a user with few ratings uses the scale, foretold from how they write and what they watch.

A ridge regression, on what the Gaussian process's linear part misses when each rating is left out in turn.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.numerics.linalg import group_indicator
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.prediction.gaussian_process.kernels import Hyperparameters, basis
from filmkin_core.prediction.neighbours.user_embedding import OpinionFeatures

_PENALTY = 500
_REVIEW_SCALE, _AUDIENCE_SCALE, _CONTRARINESS_SCALE = 8, 3, 1.5  # under one penalty, how freely each is fitted
_AUDIENCE_DIMENSIONS = 16
_MEAN_PRIOR = 3  # opinions, which shrink a user's mean traits
_HALF_LIFE = 10  # opinions, at which the traits count for half, as the user's own ratings come to show the same


@dataclass(frozen=True)
class ColdStart:
    """The weights of each trait."""

    offset_weights: np.ndarray
    slope_weights: np.ndarray

    def offset_and_slope(self, opinions: OpinionFeatures) -> tuple[float, float]:
        """What to add to a user's predictions: a constant, and a multiple of each film's bias."""
        traits = _user_traits(_traits(opinions).sum(axis=0), np.array([len(opinions.deviation)]))[0]
        offset, slope = traits @ np.stack([self.offset_weights, self.slope_weights]).T
        return offset, slope


def _traits(opinions: OpinionFeatures) -> np.ndarray:
    return np.column_stack(
        [
            opinions.review * _REVIEW_SCALE,
            opinions.audience[:, :_AUDIENCE_DIMENSIONS] * _AUDIENCE_SCALE,
            opinions.contrariness * _CONTRARINESS_SCALE,
        ]
    )


def _user_traits(total: np.ndarray, count: np.ndarray) -> np.ndarray:
    """From the sum of so many opinions' traits."""
    count = count.astype(np.float32)[:, None]
    return total * (_HALF_LIFE / (count + _HALF_LIFE) / (count + _MEAN_PRIOR))


def fit_cold_start(store: FeatureStore, hyperparameters: Hyperparameters, opinions: OpinionFeatures) -> ColdStart:
    """Each rating of the pool is one example, whose inputs come from its user's other opinions."""
    pool = store.pool
    user, rated = pool.member, ~np.isnan(pool.rating)
    by_user = group_indicator(user, len(pool.people))
    rows, film = np.unique(pool.film, return_inverse=True)
    films = store.features(rows)
    film_bias = films.bias[film] - pool.influence  # without the rating itself

    precision = rated / (hyperparameters.noise_variance(films) + hyperparameters.kernel_variance)[film]
    design = basis(film_bias, films.log_popularity[film])
    errors = _leave_one_out_errors(design, opinions.deviation, precision, hyperparameters.basis_prior, user, by_user)

    traits = _traits(opinions)
    other_traits, other_count = (by_user @ traits)[user] - traits, np.diff(pool.offsets)[user] - 1
    inputs = _user_traits(other_traits, other_count) * rated[:, None]
    inputs = np.hstack([inputs, inputs * film_bias[:, None]])  # for the offset, and for the slope
    gram = inputs.T @ inputs + _PENALTY * np.eye(inputs.shape[1])
    weights = np.linalg.solve(gram, errors.astype(np.float32) @ inputs).astype(np.float32)
    return ColdStart(*np.split(weights, 2))


def _leave_one_out_errors(
    design: np.ndarray,
    target: np.ndarray,
    precision: np.ndarray,
    prior_variance: np.ndarray,
    user: np.ndarray,
    by_user: csr_array,
) -> np.ndarray:
    """Of a Bayesian linear regression for each user, all at once, without refitting.

    With X a user's design, W their precisions and S = (XᵀWX + prior⁻¹)⁻¹, a row x is fitted as xᵀSXᵀWy, and its
    leverage is xᵀSxw. Left out, its error is its residual / (1 − leverage): Allen's PRESS residual (1974).
    """
    size = design.shape[1]
    weighted = design * precision[:, None]
    outer_products = (weighted[:, :, None] * design[:, None]).reshape(-1, size**2)
    gram = (by_user @ outer_products).reshape(-1, size, size)  # XᵀWX
    covariance = np.linalg.inv(gram + np.diag(1 / prior_variance))  # S
    gain = np.einsum("ij,ijk->ik", design, covariance[user])  # xᵀS
    fitted = (gain * (by_user @ (weighted * target[:, None]))[user]).sum(axis=1)
    leverage = (gain * weighted).sum(axis=1)
    return (target - fitted) / (1 - leverage)
