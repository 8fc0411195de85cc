"""A sort-merge join of integer keys, for tables of tens of millions of rows."""

import numpy as np

_PART = 2**21  # keys looked up at a time; a sorted part is quick to look up, and needs little memory


def positions_in(keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Each key's position among the others, or -1."""
    if not len(among):
        return np.full(len(keys), -1, np.int32)
    order = np.argsort(among)
    ordered, positions = among[order], np.empty(len(keys), np.int32)
    for start in range(0, len(keys), _PART):
        asked = start + np.argsort(keys[start : start + _PART])
        found = np.searchsorted(ordered, keys[asked]).clip(max=len(among) - 1)
        positions[asked] = np.where(ordered[found] == keys[asked], order[found], -1)
    return positions
