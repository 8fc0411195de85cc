"""How like a few films others are: in plot, credits, reviews, and who sees and likes both."""

import numpy as np

from filmkin_core.prediction.features import FilmFeatures

_YEARS_APART = 10  # over which closeness in time falls to 1/e


def likeness(
    films: FilmFeatures, others: FilmFeatures, plots: np.ndarray, other_plots: np.ndarray
) -> dict[str, np.ndarray]:
    """Films × others, for each way of being alike. The plots are embeddings."""
    years_apart = np.abs(films.year[:, None] - others.year)
    return {
        "plot": plots @ other_plots.T,
        "genres": films.genres @ others.genres.T,
        "keywords": films.keywords.inner(others.keywords),
        "people": np.sqrt(films.people.inner(others.people)),
        "audience": films.audience @ others.audience.T,
        "fans": np.tanh(films.fans @ others.fans.T),
        "reviews": films.reviews @ others.reviews.T,
        "cluster": films.cluster[:, None] == others.cluster,
        "language": films.language[:, None] == others.language,
        "time": np.exp(-years_apart / _YEARS_APART),
        "popularity": -np.abs(films.log_popularity[:, None] - others.log_popularity) / 3,
    }
