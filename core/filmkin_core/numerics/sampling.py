"""Random samples that stay the same when a library grows a little, so that a rebuild changes little."""

import numpy as np

_GOLDEN_RATIO = (5**0.5 - 1) / 2


def draws(ids: np.ndarray) -> np.ndarray:
    """For each id, a number from 0 to 1 that depends on it alone (Fibonacci hashing)."""
    return (ids + 1) * _GOLDEN_RATIO % 1
