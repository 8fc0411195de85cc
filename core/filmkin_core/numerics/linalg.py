"""The linear algebra that several fits share."""

import numpy as np
from scipy.sparse import csr_array


def grouping(group: np.ndarray, groups: int) -> csr_array:
    """Groups × entries, which sums the rows of whatever it multiplies."""
    return csr_array((np.ones(len(group), np.float32), (group, np.arange(len(group)))), shape=(groups, len(group)))


def main_axes(matrix: csr_array | np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The strongest right singular vectors, as columns, and their strengths. Zeros make up for any that are lacking."""
    axes, strengths = np.zeros((matrix.shape[1], count), np.float32), np.zeros(count, np.float32)
    if count and min(matrix.shape):
        basis = np.random.default_rng(0).standard_normal((matrix.shape[1], count + 8), np.float32)
        for _ in range(3):
            basis = matrix.T @ (matrix @ basis)
            basis = basis @ _whitening(basis)[0]
        turn, found = _whitening(matrix @ basis)
        kept = min(count, len(found))
        axes[:, :kept], strengths[:kept] = basis @ (turn * found)[:, :kept], found[:kept]
    return axes, strengths


def _whitening(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What makes the columns orthonormal, and their singular values, largest first. Far quicker than QR."""
    precise = columns.astype(float)
    values, vectors = np.linalg.eigh(precise.T @ precise)
    kept = np.flatnonzero(values > 1e-11 * values.max(initial=1e-3))[::-1]
    return (vectors[:, kept] / np.sqrt(values[kept])).astype(np.float32), np.sqrt(values[kept]).astype(np.float32)


def ridge(features: csr_array, target: np.ndarray, weights: np.ndarray, penalty: float, steps: int) -> np.ndarray:
    """Coefficients for each column of `weights`, which weighs the rows. By conjugate gradients, all at once."""
    weights = weights.astype(np.float32)
    left = features.T @ (weights * target.astype(np.float32)[:, None])
    solution, direction, size = np.zeros_like(left), left.copy(), (left**2).sum(axis=0)
    for _ in range(steps):
        image = features.T @ (weights * (features @ direction)) + penalty * direction
        step = size / ((direction * image).sum(axis=0) + 1e-20)
        solution += step * direction
        left -= step * image
        size, before = (left**2).sum(axis=0), size
        direction = left + size / (before + 1e-20) * direction
    return solution
