"""Step 6, equation (4): prediction = the user's mean + Σ sim × (neighbour's rating − neighbour's mean) / Σ sim.

The sums are over the neighbours who rated the film. With none, the prediction falls back to the user's mean.
"""

import numpy as np

from filmkin_core.library import HIGHEST_STARS, LOWEST_STARS


def weighted_deviation(
    film: np.ndarray, similarity: np.ndarray, deviation: np.ndarray, films: int, shrinkage: float = 0
) -> np.ndarray:
    """Σ similarity × deviation / (Σ similarity + shrinkage) for each film, or zero where it has no neighbour.

    The three arrays have an entry for each neighbour's rating. The paper has no shrinkage; the default method does.
    """
    total = np.bincount(film, similarity, films)
    return np.bincount(film, similarity * deviation, films) / np.where(total > 0, total + shrinkage, 1)


def predict(user_mean: float, deviation: np.ndarray) -> np.ndarray:
    """The stars of each film, from its `weighted_deviation`."""
    return (user_mean + deviation).clip(LOWEST_STARS, HIGHEST_STARS)
