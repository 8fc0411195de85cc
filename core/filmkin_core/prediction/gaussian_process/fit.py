"""Fits the hyperparameters by marginal likelihood on a sample of users, with MacKay's fixed-point updates (1992).

The 80% range is then calibrated on the leave-one-out errors of that sample.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import spotrf, spotri

from filmkin_core.numerics.sampling import draws
from filmkin_core.prediction.features import FeatureStore, FilmFeatures
from filmkin_core.prediction.gaussian_process.kernels import (
    BASIS_FUNCTIONS,
    DEFAULT_HYPERPARAMETERS,
    NOISE_SOURCES,
    Hyperparameters,
    basis,
    kernels,
)
from filmkin_core.prediction.gaussian_process.posterior import SCALE_PRIOR

_USERS = 400
_LEAST_RATINGS, _MOST_RATINGS = 4, 100  # of each user
_ROUNDS = 8
_STEP_POWER = 1.5  # lengthens each update, for quicker convergence
_PRIOR = 1  # degrees of freedom with which each variance holds to its default
_MOST_GROWTH = 4  # times its default, lest a few eccentric reviewers set the rule for everyone
_RANGE_PERCENTILES = [9.5, 90.5]
_RANGE_PRIOR = 200  # standard normal errors, added to the sample's
_LEAST_QUANTILE = 0.5  # standard deviations to each side

# Every part of the covariance, by name.
_DEFAULTS = DEFAULT_HYPERPARAMETERS.basis | DEFAULT_HYPERPARAMETERS.kernels | DEFAULT_HYPERPARAMETERS.noise


class _SampledUser(NamedTuple):
    films: FilmFeatures
    deviation: np.ndarray  # from the consensus of the others
    components: np.ndarray  # a row for each of _DEFAULTS: the matrix that its variance multiplies, flattened

    def gram(self, variances: np.ndarray) -> np.ndarray:
        return (variances @ self.components).reshape(len(self.films), -1)


def fit_hyperparameters(store: FeatureStore) -> Hyperparameters:
    sample = _sample(store)
    variances = _likeliest_variances(sample)
    by_name = dict(zip(_DEFAULTS, variances.tolist(), strict=True))
    fitted = replace(
        DEFAULT_HYPERPARAMETERS,
        basis={name: by_name[name] for name in BASIS_FUNCTIONS},
        kernels={name: by_name[name] for name in DEFAULT_HYPERPARAMETERS.kernels},
        noise={name: by_name[name] for name in NOISE_SOURCES},
    )
    errors = [_standardised_errors(fitted, user, user.gram(variances)) for user in sample]
    prior_errors = np.random.default_rng(0).normal(size=_RANGE_PRIOR)
    low, high = np.percentile(np.concatenate([prior_errors, *errors]), _RANGE_PERCENTILES).tolist()
    return replace(fitted, low_quantile=min(low, -_LEAST_QUANTILE), high_quantile=max(high, _LEAST_QUANTILE))


def _likeliest_variances(sample: list[_SampledUser]) -> np.ndarray:
    """For a component C of the Gram matrix K, with α = K⁻¹y, the likelihood is flat where αᵀCα = trace(K⁻¹C)."""
    variances = defaults = np.array(list(_DEFAULTS.values()), np.float32)
    for _ in range(_ROUNDS):
        observed, expected = np.zeros_like(variances), np.zeros_like(variances)
        for user in sample:
            inverse = _inverse(user.gram(variances))
            dual_weights = inverse @ user.deviation
            observed += user.components @ np.outer(dual_weights, dual_weights).ravel()
            expected += user.components @ inverse.ravel()
        ratio = (variances * observed + _PRIOR * defaults / variances) / (variances * expected + _PRIOR)
        variances = np.minimum(variances * ratio**_STEP_POWER, _MOST_GROWTH * defaults)
    return variances


def _sample(store: FeatureStore) -> list[_SampledUser]:
    """Members of the pool, drawn in proportion to their number of ratings."""
    pool = store.pool
    ratings = np.bincount(pool.member, ~np.isnan(pool.rating), len(pool.people))
    chosen = np.argsort(-np.log(draws(pool.people)) / (ratings + 1e-9))[:_USERS]
    sample = []
    for member in chosen[ratings[chosen] >= _LEAST_RATINGS]:
        theirs = pool.opinions_by(member)
        random = np.random.default_rng(pool.people[member])
        rated = random.permutation(np.flatnonzero(~np.isnan(pool.rating[theirs])))[:_MOST_RATINGS] + theirs.start
        films = store.features(pool.film[rated], without=member)
        deviation = pool.rating[rated] - np.float32(store.consensus.global_mean) - films.bias
        sample.append(_SampledUser(films, deviation, _components(films)))
    return sample


def _components(films: FilmFeatures) -> np.ndarray:
    columns = zip(BASIS_FUNCTIONS, basis(films.bias, films.log_popularity).T, strict=True)
    by_name = {
        **{name: np.outer(column, column) for name, column in columns},
        **dict(kernels(films, films)),
        **{name: np.diag(source(films)) for name, source in NOISE_SOURCES.items()},
    }
    return np.array([by_name[name] for name in _DEFAULTS], np.float32).reshape(len(_DEFAULTS), -1)


def _inverse(gram: np.ndarray) -> np.ndarray:
    """By Cholesky factorisation."""
    upper = spotri(spotrf(gram)[0])[0]
    return upper + upper.T - np.diag(upper.diagonal())


def _standardised_errors(hyperparameters: Hyperparameters, user: _SampledUser, gram: np.ndarray) -> np.ndarray:
    """How far each rating is from what the user's others predict, in predicted standard deviations.

    The leave-one-out error of rating i is αᵢ / K⁻¹ᵢᵢ (Rasmussen and Williams, section 5.4.2).
    """
    inverse = _inverse(gram)
    dual_weights = inverse @ user.deviation
    error = dual_weights / inverse.diagonal()
    others_squares = SCALE_PRIOR + user.deviation @ dual_weights - dual_weights * error
    variance_scale = others_squares / (SCALE_PRIOR + len(user.films) - 1)
    seen_variance = gram.diagonal()
    variance = hyperparameters.predictive_variance(user.films, gram - np.diag(seen_variance), seen_variance)
    return error / np.sqrt(variance_scale * variance)
