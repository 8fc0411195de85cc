"""Dense linear algebra that several parts share."""

import numpy as np
from scipy.sparse import csr_array

_OVERSAMPLING = 8  # further random vectors in the SVD's basis
_POWER_ITERATIONS = 3
_RANK_TOLERANCE = 1e-11  # an eigenvalue below this share of the largest is taken for zero
_CG_ITERATIONS = 200


def normalised(vectors: np.ndarray) -> np.ndarray:
    """Scaled to length one along the last axis. Zero stays zero."""
    return vectors / np.sqrt(np.einsum("...i,...i", vectors, vectors) + 1e-12)[..., None]


def group_indicator(group: np.ndarray, groups: int) -> csr_array:
    """Groups × entries. Multiplying a matrix by it sums that matrix's rows by group."""
    return csr_array((np.ones(len(group), np.float32), (group, np.arange(len(group)))), shape=(groups, len(group)))


def truncated_svd(matrix: csr_array | np.ndarray, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """The leading right singular vectors, as columns, and their singular values. Zeros make up for a lower rank.

    Randomised subspace iteration (Halko, Martinsson and Tropp, 2011). scipy's `svds` takes four times as long on
    these matrices, which would add an eighth to a build.
    """
    vectors, values = np.zeros((matrix.shape[1], rank), np.float32), np.zeros(rank, np.float32)
    if rank and min(matrix.shape):
        basis = np.random.default_rng(0).standard_normal((matrix.shape[1], rank + _OVERSAMPLING), np.float32)
        for _ in range(_POWER_ITERATIONS):
            basis = matrix.T @ (matrix @ basis)
            basis = basis @ _whitening(basis)[0]
        whitening, found = _whitening(matrix @ basis)
        kept = min(rank, len(found))
        vectors[:, :kept], values[:kept] = basis @ (whitening * found)[:, :kept], found[:kept]
    return vectors, values


def _whitening(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The matrix that makes the columns orthonormal, and their singular values, largest first. Quicker than QR."""
    precise = columns.astype(float)
    eigenvalues, eigenvectors = np.linalg.eigh(precise.T @ precise)
    kept = np.flatnonzero(eigenvalues > _RANK_TOLERANCE * eigenvalues.max(initial=1e-3))[::-1]
    singular_values = np.sqrt(eigenvalues[kept])
    return (eigenvectors[:, kept] / singular_values).astype(np.float32), singular_values.astype(np.float32)


def conjugate_gradients(matrix: np.ndarray, target: np.ndarray, start: np.ndarray, tolerance: float) -> np.ndarray:
    """Solves a positive definite system, until the residual is `tolerance` times the target.

    For a long history that is several times quicker than factorising. It runs while answering, where loading
    scipy's `cg` would add 35 ms, about a tenth, to `filmkin ask`.
    """
    solution, residual, diagonal = start.copy(), target - matrix @ start, matrix.diagonal()
    direction, last_error = np.zeros_like(target), 1.0
    for _ in range(_CG_ITERATIONS):
        if residual @ residual <= tolerance**2 * (target @ target):
            break
        scaled = residual / diagonal  # Jacobi's preconditioner
        error = residual @ scaled
        direction = scaled + error / last_error * direction
        image = matrix @ direction
        step, last_error = error / (direction @ image), error
        solution += step * direction
        residual -= step * image
    return solution
