"""The highest of many scores, without sorting them all."""

import numpy as np


def contenders(scores: np.ndarray, limit: int) -> np.ndarray:
    """The places, ascending, of the highest scores and of any that tie with them."""
    if not 0 < limit < len(scores):
        return np.arange(len(scores) if limit > 0 else 0)
    return np.flatnonzero(scores >= np.partition(scores, -limit)[-limit])


def highest(scores: np.ndarray, limit: int) -> np.ndarray:
    """The places of the highest scores, highest first. Of equal ones, the earlier comes first."""
    places = contenders(scores, limit)
    return places[np.argsort(-scores[places], kind="stable")[:limit]]
