"""Weighted ridge regression on sparse features, by a fixed number of conjugate-gradient iterations."""

import numpy as np
from scipy.sparse import csr_array


def ridge(features: csr_array, target: np.ndarray, weights: np.ndarray, penalty: float, iterations: int) -> np.ndarray:
    """Coefficients for each column of `weights`, which weighs the rows."""
    weights = weights.astype(np.float32)
    left = features.T @ (weights * target.astype(np.float32)[:, None])
    solution, direction, size = np.zeros_like(left), left.copy(), (left**2).sum(axis=0)
    for _ in range(iterations):
        image = features.T @ (weights * (features @ direction)) + penalty * direction
        step = size / ((direction * image).sum(axis=0) + 1e-20)
        solution += step * direction
        left -= step * image
        size, before = (left**2).sum(axis=0), size
        direction = left + size / (before + 1e-20) * direction
    return solution
