"""Group means, normalisation and Gram matrices of sparse rows."""

import numpy as np
from scipy.sparse import csr_array

# A column is quicker to multiply densely once it is carried by this share of the rows, and by this many more.
_DENSE_SHARE = 1 / 16
_DENSE_MARGIN = 16


def averaging_matrix(labels: np.ndarray, weights: np.ndarray | None = None) -> csr_array:
    """Groups × items. Multiplying by it gives each group's weighted mean."""
    weights = np.ones(len(labels)) if weights is None else weights
    totals = np.bincount(labels, weights)
    shares = (weights / totals[labels]).astype(np.float32)
    items = np.arange(len(labels), dtype=np.int32)
    return csr_array((shares, (labels.astype(np.int32), items)), shape=(len(totals), len(labels)))


def l2_normalised(rows: csr_array) -> csr_array:
    """Scaled to length one, so that their dot products are cosines. Zero stays zero."""
    squares = csr_array((rows.data**2, rows.indices, rows.indptr), rows.shape)
    lengths = np.sqrt(squares @ np.ones(rows.shape[1], np.float32))
    values = rows.data / np.repeat(np.where(lengths > 0, lengths, 1), np.diff(rows.indptr))
    return csr_array((values, rows.indices, rows.indptr), rows.shape)


def gram_matrix(rows: csr_array) -> np.ndarray:
    """The dot product of every pair of rows."""
    used, columns, uses = np.unique(rows.indices, return_inverse=True, return_counts=True)
    narrow = csr_array((rows.data, columns, rows.indptr), shape=(rows.shape[0], len(used)))
    is_common = uses > _DENSE_SHARE * rows.shape[0] + _DENSE_MARGIN
    common, rare = narrow[:, is_common].toarray(), narrow[:, ~is_common]
    gram = common @ common.T.copy()
    pairs = (rare @ rare.T).tocoo()
    gram[pairs.row, pairs.col] += pairs.data
    return gram
