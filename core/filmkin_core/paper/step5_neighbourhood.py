"""Step 5, equation (3): a user's neighbours are the top K of those whose similarity is above a threshold α."""

import numpy as np

DEFAULT_K = 30


def neighbourhood(similarity: np.ndarray, k: int | None, alpha: float) -> np.ndarray:
    """The similarity of each neighbour, and zero for everyone else. Without `k` there is no limit."""
    kept = np.where(similarity > alpha, similarity, 0)
    if k:
        above = np.flatnonzero(kept)
        kept[above[np.argsort(-kept[above], kind="stable")[k:]]] = 0
    return kept
