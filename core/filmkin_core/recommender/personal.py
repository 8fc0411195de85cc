"""One person's taste as a Gaussian process over how far their ratings are from the consensus."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from filmkin_core.recommender.films import Sketch
from filmkin_core.recommender.history import Reading

SCALE_PRIOR = 8  # ratings that it takes for a person's own spread to count for half
_TAILS = 12  # degrees of freedom of a Student-t
_FEW = 4  # ratings
_IMPLIED, _UNRATED = 0.4, 1000  # the further variance of stars read from a tone or a like, and of a bare viewing
_ERA = 12  # years


def levels(merit: np.ndarray, fame: np.ndarray) -> np.ndarray:
    """Films × the ways of using the scale: generously, following the crowd, sparing the weak, minding fame."""
    return np.column_stack([np.ones(len(merit), np.float32), merit, 1 - merit, fame.clip(-2, 2)])


def likenesses(some: Sketch, others: Sketch) -> Iterator[np.ndarray]:
    """Some films × others, for each way of being alike. Each may be overwritten, as they are large."""
    all_ways = np.full((len(some), len(others)), -3, np.float32)
    for likeness in some.genres @ others.genres.T, some.audience @ others.audience.T, some.reviews @ others.reviews.T:
        all_ways += likeness
        yield likeness
    apart = np.subtract.outer(some.year.astype(np.float32) / _ERA, others.year.astype(np.float32) / _ERA)
    all_ways -= np.abs(apart, out=apart).clip(max=20, out=apart)
    yield np.exp(np.negative(apart, out=apart), out=apart)
    yield np.exp(all_ways, out=all_ways)
    yield some.themes.overlap(others.themes)
    yield some.people.overlap(others.people)
    yield some.fans @ others.fans.T
    yield (some.cluster[:, None] == others.cluster).astype(np.float32)
    apart = np.subtract.outer(some.merit, others.merit)
    yield np.exp(-3 * apart * apart)


def noises(films: Sketch) -> np.ndarray:
    """Films × the causes of chance in a rating. Films that divide people, and weak ones, are harder to call."""
    return np.column_stack([np.ones(len(films), np.float32), films.doubt, films.discord**2, np.exp(-films.merit)])


@dataclass(frozen=True)
class Kernel:
    """The variance that each level, likeness and noise brings."""

    level: np.ndarray
    likeness: np.ndarray
    noise: np.ndarray
    low: float  # the ends of the 80% range, in standard deviations
    high: float

    def between(self, some: Sketch, others: Sketch) -> np.ndarray:
        """The covariance that comes of being alike."""
        total = np.zeros((len(some), len(others)), np.float32)
        for weight, likeness in zip(self.likeness, likenesses(some, others), strict=True):
            total += np.multiply(likeness, weight, out=likeness)
        return total

    def variance(self, films: Sketch, covariance: np.ndarray, own_variance: np.ndarray) -> np.ndarray:
        """Of a new rating of each film. What own films reveal is summed as if they were independent, which is quick."""
        prior = levels(films.merit, films.fame) ** 2 @ self.level + self.likeness.sum() / 2
        return (
            noises(films) @ self.noise
            + prior / (1 + covariance**2 @ (1 / own_variance) / prior)
            + self.likeness.sum() / 2
        )


USUAL_KERNEL = Kernel(
    level=np.array([0.08, 0.06, 0.05, 0.01], np.float32),
    # Genres, audience, reviews, era, all those at once, themes, people, fans, cluster, consensus.
    likeness=np.array([0.035, 0.025, 0.025, 0.025, 0.04, 0.04, 0.055, 0.01, 0.015, 0.01], np.float32),
    noise=np.array([0.09, 0.2, 0.13, 0.07], np.float32),
    low=-1.35,
    high=1.25,
)


class Personal:
    """A prediction is a sum over the person's own films: each one's covariance with the film, times its `pull`."""

    def __init__(self, kernel: Kernel, reading: Reading) -> None:
        own, starred = reading.own, np.isfinite(reading.stars)
        vagueness = np.where(starred, np.isnan(reading.rating) * _IMPLIED, _UNRATED)
        self._kernel, self._own, self._levels = kernel, own, levels(own.merit, own.fame) * kernel.level
        covariance = kernel.between(own, own) + self._levels @ levels(own.merit, own.fame).T
        diagonal, deviation = np.diag_indices(len(own)), reading.deviation.astype(np.float32)
        noise = noises(own) @ kernel.noise + vagueness
        covariance[diagonal] += noise
        self._own_variance = covariance.diagonal().copy()
        pull = _solve(covariance, deviation)
        self._scale = (SCALE_PRIOR + deviation @ pull) / (SCALE_PRIOR + starred.sum())
        # A rating that is at odds with the rest counts for less, as do the first few.
        oddness = (_TAILS + pull**2 * noise) / (_TAILS + 0.5) * (1 + _FEW / (starred.sum() + 3))
        covariance[diagonal] += noise * (oddness - 1)
        self.pull = _solve(covariance, deviation)

    def level(self, films: Sketch) -> np.ndarray:
        """What the person's way of using the scale adds to the consensus."""
        return levels(films.merit, films.fame) @ (self.pull @ self._levels)

    def likeness(self, films: Sketch) -> np.ndarray:
        """Films × own films."""
        return self._kernel.between(films, self._own)

    def spread(self, films: Sketch, likeness: np.ndarray) -> np.ndarray:
        covariance = likeness + levels(films.merit, films.fame) @ self._levels.T
        return np.sqrt(self._scale * self._kernel.variance(films, covariance, self._own_variance))


def _solve(matrix: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Conjugate gradients, which for a long history are several times quicker than factorising."""
    solution, left, direction = np.zeros_like(target), target.copy(), target.copy()
    size = start = left @ left
    for _ in range(200):
        if size <= 1e-7 * start:
            break
        image = matrix @ direction
        step = size / (direction @ image)
        solution += step * direction
        left -= step * image
        size, before = left @ left, size
        direction = left + size / before * direction
    return solution
