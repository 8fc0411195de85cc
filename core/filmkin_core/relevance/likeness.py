"""How like a few films others are: in plot, credits, reviews, and who sees and likes both."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from filmkin_core.prediction.features import FeatureStore, FilmFeatures

_YEARS_APART, _LOG_RUNTIMES_APART, _STARS_APART = 10, 0.3, 0.6  # over which closeness falls to 1/e


class Profiles(NamedTuple):
    """Of some films, a row each."""

    features: FilmFeatures
    plots: np.ndarray  # sentence embeddings, or zeros
    log_runtimes: np.ndarray


# Films × others, up to about 1, for each way of being alike.
LIKENESS: dict[str, Callable[[Profiles, Profiles], np.ndarray]] = {
    "plot": lambda a, b: a.plots @ b.plots.T,
    "genres": lambda a, b: a.features.genres @ b.features.genres.T,
    "keywords": lambda a, b: a.features.keywords.inner(b.features.keywords),
    "people": lambda a, b: np.sqrt(a.features.people.inner(b.features.people)),
    "cluster": lambda a, b: np.equal.outer(a.features.cluster, b.features.cluster),
    "language": lambda a, b: np.equal.outer(a.features.language, b.features.language),
    "time": lambda a, b: _closeness(a.features.year, b.features.year, _YEARS_APART),
    "length": lambda a, b: _closeness(a.log_runtimes, b.log_runtimes, _LOG_RUNTIMES_APART),
    "rating": lambda a, b: _closeness(a.features.bias, b.features.bias, _STARS_APART),
    "reviews": lambda a, b: a.features.reviews @ b.features.reviews.T,
    "audience": lambda a, b: a.features.audience @ b.features.audience.T,
    "fans": lambda a, b: np.tanh(a.features.fans @ b.features.fans.T),
}


def _closeness(values: np.ndarray, others: np.ndarray, scale: float) -> np.ndarray:
    return np.exp(np.abs(np.subtract.outer(values, others)) / -scale, dtype=np.float32)


def alike_in_opinions(store: FeatureStore, films: np.ndarray) -> np.ndarray:
    """How like some films every film is, in who sees it and what is written of it."""
    audience, reviews, _ = store.widened_embeddings
    rows = store.embeddings.row[films]
    return (audience @ audience[rows].mean(axis=0) + reviews @ reviews[rows].mean(axis=0))[store.embeddings.row] / 2
