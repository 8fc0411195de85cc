"""A few rows of a very wide sparse matrix, such as a hundred films × every actor.

scipy's sparse product transposes one side, in time that grows with the width. At 63,000 films that makes it about
five times as slow as this, and a reply needs several.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.numerics.ragged import entries, matches


@dataclass(frozen=True)
class SparseRows:
    """In coordinate form: `row`, `column` and `value` have an item for each stored entry."""

    height: int
    width: int
    row: np.ndarray
    column: np.ndarray
    value: np.ndarray

    @classmethod
    def of(
        cls, pattern: csr_array, rows: np.ndarray, column_weights: np.ndarray | None = None, norm: float = 1
    ) -> "SparseRows":
        """Some rows of a matrix of ones, weighted by column and scaled to the given norm."""
        row, places = entries(pattern.indptr, rows)
        column = pattern.indices[places].astype(np.intp)
        value = np.ones(len(column)) if column_weights is None else column_weights[column]
        value = (value * norm / np.sqrt(np.bincount(row, value**2)[row])).astype(np.float32)
        return cls(len(rows), pattern.shape[1], row, column, value)

    @classmethod
    def one_hot(cls, columns: np.ndarray, width: int) -> "SparseRows":
        """A row for each of the columns, which is empty where that is -1."""
        row = np.flatnonzero(columns >= 0)
        return cls(len(columns), width, row, columns[row].astype(np.intp), np.ones(len(row), np.float32))

    def hstack(self, other: "SparseRows") -> "SparseRows":
        return SparseRows(
            self.height,
            self.width + other.width,
            np.concatenate([self.row, other.row]),
            np.concatenate([self.column, other.column + self.width]),
            np.concatenate([self.value, other.value]),
        )

    def scaled(self, column_weights: np.ndarray) -> "SparseRows":
        return replace(self, value=(self.value * column_weights[self.column]).astype(np.float32))

    def toarray(self) -> np.ndarray:
        dense = np.zeros((self.height, self.width), np.float32)
        dense[self.row, self.column] = self.value
        return dense

    def weighted_sum(self, weights: np.ndarray) -> np.ndarray:
        """weights @ self"""
        return np.bincount(self.column, self.value * weights[self.row], self.width)

    def dot(self, vector: np.ndarray) -> np.ndarray:
        """self @ vector"""
        return np.bincount(self.row, self.value * vector.take(self.column), self.height)

    def inner(self, other: "SparseRows") -> np.ndarray:
        """self @ other.T, as a dense matrix."""
        order, columns = other._by_column
        mine, places = matches(self.column, columns)
        theirs = order[places]
        products = np.zeros(self.height * other.height, np.float32)
        cells = self.row[mine] * other.height + other.row[theirs]
        np.add.at(products, cells, self.value[mine] * other.value[theirs])
        return products.reshape(self.height, other.height)

    @cached_property
    def _by_column(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self.column)
        return order, self.column[order]
