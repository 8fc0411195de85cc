"""The covariance between one user's deviations from the consensus: a linear part, a sum of kernels, and noise.

Each basis function, kernel and source of noise has a name, under which `Hyperparameters` holds its variance.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from filmkin_core.prediction.features import FilmFeatures

_ERA_LENGTH_SCALE = 12  # years
_MOST_ERAS = 20  # a greater distance, as to an unknown year, would only underflow
_CONSENSUS_PRECISION = 3  # of the squared-exponential kernel on mean ratings, per star squared
_LOG_POPULARITY_RANGE = -2, 2

# The ways of using the scale, as functions of a film's bias and its log popularity.
BASIS_FUNCTIONS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "generosity": lambda bias, popularity: np.ones(len(bias), np.float32),
    "following the consensus": lambda bias, popularity: bias,
    "sparing weak films": lambda bias, popularity: 1 - bias,
    "minding popularity": lambda bias, popularity: popularity.clip(*_LOG_POPULARITY_RANGE),
}

NOISE_SOURCES: dict[str, Callable[[FilmFeatures], np.ndarray]] = {
    "any film": lambda films: np.ones(len(films), np.float32),
    "an uncertain consensus": lambda films: films.uncertainty,
    "a divisive film": lambda films: films.relative_variance**2,
    "a weak film": lambda films: np.exp(-films.bias),
}


def basis(bias: np.ndarray, log_popularity: np.ndarray) -> np.ndarray:
    """Films × BASIS_FUNCTIONS."""
    return np.column_stack([function(bias, log_popularity) for function in BASIS_FUNCTIONS.values()])


def kernels(some: FilmFeatures, others: FilmFeatures) -> Iterator[tuple[str, np.ndarray]]:
    """Each kernel's name and its matrix of some films × others. They are large, so the caller may overwrite each."""
    cosines = {
        "genres": (some.genres, others.genres),
        "audience": (some.audience, others.audience),
        "reviews": (some.reviews, others.reviews),
    }
    # The product of exp(cosine − 1) for those three and of the era's kernel: high only if alike in all four ways.
    log_product = np.full((len(some), len(others)), -len(cosines), np.float32)
    for name, (left, right) in cosines.items():
        cosine = left @ right.T
        log_product += cosine
        yield name, cosine
    eras = np.subtract.outer(*(films.year.astype(np.float32) / _ERA_LENGTH_SCALE for films in (some, others)))
    eras_apart = np.abs(eras, out=eras).clip(max=_MOST_ERAS, out=eras)
    log_product -= eras_apart
    yield "era", np.exp(np.negative(eras_apart, out=eras), out=eras)
    yield "product", np.exp(log_product, out=log_product)
    yield "keywords", some.keywords.inner(others.keywords)
    yield "people", some.people.inner(others.people)
    yield "fans", some.fans @ others.fans.T
    yield "cluster", (some.cluster[:, None] == others.cluster).astype(np.float32)
    stars_apart = np.subtract.outer(some.bias, others.bias)
    yield "consensus", np.exp(-_CONSENSUS_PRECISION * stars_apart * stars_apart)


@dataclass(frozen=True)
class Hyperparameters:
    """The variance of each part, in stars squared. All users of a library share them."""

    basis: dict[str, float]
    kernels: dict[str, float]
    noise: dict[str, float]
    low_quantile: float  # the ends of the 80% range, in standard deviations
    high_quantile: float

    def covariance(self, some: FilmFeatures, others: FilmFeatures) -> np.ndarray:
        """The weighted sum of the kernels."""
        total = np.zeros((len(some), len(others)), np.float32)
        for name, kernel in kernels(some, others):
            total += np.multiply(kernel, self.kernels[name], out=kernel)
        return total

    def noise_variance(self, films: FilmFeatures) -> np.ndarray:
        sources = np.column_stack([source(films) for source in NOISE_SOURCES.values()])
        return sources @ _vector(self.noise, NOISE_SOURCES)

    def predictive_variance(self, films: FilmFeatures, covariance: np.ndarray, seen_variance: np.ndarray) -> np.ndarray:
        """Of a new rating of each film, given its covariance with each seen film and those films' own variances.

        An approximation that needs no matrix inverse: the seen films are taken as independent evidence.
        """
        prior = basis(films.bias, films.log_popularity) ** 2 @ self.basis_prior + self.kernel_variance
        posterior = prior / (1 + covariance**2 @ (1 / seen_variance) / prior)
        return self.noise_variance(films) + posterior + self.kernel_variance

    @cached_property
    def basis_prior(self) -> np.ndarray:
        """The variance of the weight of each column of `basis`."""
        return _vector(self.basis, BASIS_FUNCTIONS)

    @cached_property
    def full_covariance(self) -> np.float32:
        """About that of a film with itself."""
        return _vector(self.kernels, self.kernels).sum()

    @property
    def kernel_variance(self) -> np.float32:
        """Half of that is taken to be learnable from other films, and half to be the film's own."""
        return self.full_covariance / 2


def _vector(variances: dict[str, float], names: Iterable[str]) -> np.ndarray:
    return np.array([variances[name] for name in names], np.float32)


# Where a build starts from, and what a library with few ratings keeps.
DEFAULT_HYPERPARAMETERS = Hyperparameters(
    basis={"generosity": 0.08, "following the consensus": 0.06, "sparing weak films": 0.05, "minding popularity": 0.01},
    kernels={
        "genres": 0.035,
        "audience": 0.025,
        "reviews": 0.025,
        "era": 0.025,
        "product": 0.04,
        "keywords": 0.04,
        "people": 0.055,
        "fans": 0.01,
        "cluster": 0.015,
        "consensus": 0.01,
    },
    noise={"any film": 0.09, "an uncertain consensus": 0.2, "a divisive film": 0.13, "a weak film": 0.07},
    low_quantile=-1.35,
    high_quantile=1.25,
)
