"""Step 7: the films whose prediction is above a recommending threshold are listed, highest first."""

import numpy as np

DEFAULT_THRESHOLD = 3  # stars


def above_threshold(stars: np.ndarray, threshold: float) -> np.ndarray:
    return stars > threshold


def highest_first(films: np.ndarray, score: np.ndarray, tie_break: np.ndarray) -> np.ndarray:
    """Ties are common, since every film without a neighbour gets the user's mean."""
    return films[np.lexsort((-tie_break, -score.round(6)))]
