"""Rows of unequal length, kept end to end in one array."""

import numpy as np


def spans(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each place in some spans: which span it is in, and the place."""
    sizes = stops - starts
    span = np.repeat(np.arange(len(sizes)), sizes)
    return span, np.arange(len(span)) + np.repeat(stops - np.cumsum(sizes), sizes)


def entries(offsets: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each entry of some rows: which of those rows it is in, and its place."""
    return spans(offsets[rows], offsets[rows + 1])


def matches(wanted: np.ndarray, ascending: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each pair of equal values: its place in each array."""
    return spans(np.searchsorted(ascending, wanted), np.searchsorted(ascending, wanted, "right"))


def offsets_of(row: np.ndarray, rows: int) -> np.ndarray:
    """Where each row starts once entries are sorted by row, and where the last one ends."""
    return np.concatenate([[0], np.bincount(row, minlength=rows).cumsum()]).astype(np.int32)


def joined(rows: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The row and the value of each entry."""
    return np.repeat(np.arange(len(rows)), [len(row) for row in rows]), np.concatenate([np.empty(0, np.int32), *rows])


def distinct(row: np.ndarray, column: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
    """The pairs without repeats, sorted."""
    small = not len(row) or (int(row.max()) + 1) * width < 2**31
    keys = row.astype(np.int32 if small else np.int64) * width + column.astype(np.int32, copy=False)
    keys.sort()
    keys = keys.take(np.flatnonzero(np.append(keys[:1] >= 0, keys[1:] != keys[:-1])))
    rows = keys // width
    return rows, keys - rows * width
