"""Fitting how much each kind of likeness matters, by the marginal likelihood of a sample of people's ratings."""

import numpy as np
from scipy.linalg.lapack import spotrf, spotri

from filmkin_core.recommender.films import Films, Sketch
from filmkin_core.recommender.personal import SCALE_PRIOR, USUAL_KERNEL, Kernel, levels, likenesses, noises

_PEOPLE = 200
_RATINGS = 100  # of each
_ROUNDS = 8
_PRIOR = 1  # degrees of freedom with which each weight holds to its usual value
_MOST = 4  # times its usual value, lest a few eccentric reviewers set the rule for everyone
_RANGE_PRIOR = 200  # ratings


def fit_kernel(films: Films) -> Kernel:
    usual = np.concatenate([USUAL_KERNEL.level, USUAL_KERNEL.likeness, USUAL_KERNEL.noise])
    sample = [(sketch, deviation, _parts(sketch)) for sketch, deviation in _sample(films)]
    weights = usual
    for _ in range(_ROUNDS):
        found, expected = np.zeros_like(weights), np.zeros_like(weights)
        for _sketch, deviation, parts in sample:
            inverse = _inverse((weights @ parts).reshape(len(deviation), -1))
            pull = inverse @ deviation
            found += parts @ np.outer(pull, pull).ravel()
            expected += parts @ inverse.ravel()
        # MacKay's fixed point, with a longer stride.
        weights = weights * ((weights * found + _PRIOR * usual / weights) / (weights * expected + _PRIOR)) ** 1.5
        weights = np.minimum(weights, _MOST * usual)

    level, likeness, noise = np.split(weights, np.cumsum([len(USUAL_KERNEL.level), len(USUAL_KERNEL.likeness)]))
    kernel = Kernel(level, likeness, noise, USUAL_KERNEL.low, USUAL_KERNEL.high)
    misses = [_misses(kernel, sketch, deviation, weights @ parts) for sketch, deviation, parts in sample]
    low, high = np.percentile(
        np.concatenate([np.random.default_rng(0).normal(size=_RANGE_PRIOR), *misses]), [9.5, 90.5]
    )
    return Kernel(level, likeness, noise, min(float(low), -0.5), max(float(high), 0.5))


def _sample(films: Films) -> list[tuple[Sketch, np.ndarray]]:
    """Some people's films, and how far their ratings are from the consensus of the others."""
    panel, random = films.panel, np.random.default_rng(0)
    ratings = np.bincount(panel.member, ~np.isnan(panel.rating), len(panel.people))
    chosen = np.argsort(random.exponential(size=len(ratings)) / (ratings + 1e-9))[:_PEOPLE]  # in proportion to ratings
    sample = []
    for member in chosen[ratings[chosen] > 3]:
        theirs = panel.opinions_by(member)
        rated = random.permutation(np.flatnonzero(~np.isnan(panel.rating[theirs])))[:_RATINGS] + theirs.start
        sketch = films.sketch(panel.film[rated], member)
        sample.append((sketch, panel.rating[rated] - np.float32(films.crowd.mean) - sketch.merit))
    return sample


def _parts(films: Sketch) -> np.ndarray:
    """A row for each weight: the covariance that it multiplies, flattened."""
    parts = [
        *(np.outer(level, level) for level in levels(films.merit, films.fame).T),
        *likenesses(films, films),
        *map(np.diag, noises(films).T),
    ]
    return np.array(parts, np.float32).reshape(len(parts), -1)


def _inverse(covariance: np.ndarray) -> np.ndarray:
    upper = spotri(spotrf(covariance)[0])[0]
    return upper + upper.T - np.diag(upper.diagonal())


def _misses(kernel: Kernel, films: Sketch, deviation: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """How far each rating is from what the others predict, in predicted standard deviations."""
    covariance = covariance.reshape(len(films), -1)
    inverse = _inverse(covariance)
    pull = inverse @ deviation
    missed = pull / inverse.diagonal()
    scale = (SCALE_PRIOR + deviation @ pull - pull * missed) / (SCALE_PRIOR + len(films) - 1)
    own_variance = covariance.diagonal()
    return missed / np.sqrt(scale * kernel.variance(films, covariance - np.diag(own_variance), own_variance))
