"""Weighted ridge regression on sparse features, by conjugate gradients on the normal equations."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

_TOLERANCE = 1e-7


def ridge(features: csr_array, target: np.ndarray, weights: np.ndarray, penalty: float, iterations: int) -> np.ndarray:
    """The coefficients after at most so many iterations. `weights` weighs the rows."""
    weights, width = weights.astype(np.float32), features.shape[1]
    normal = LinearOperator(
        (width, width), lambda vector: features.T @ (weights * (features @ vector)) + penalty * vector, dtype=np.float32
    )
    return cg(normal, features.T @ (weights * target.astype(np.float32)), rtol=_TOLERANCE, maxiter=iterations)[0]
