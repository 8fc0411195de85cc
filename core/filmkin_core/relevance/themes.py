"""What nearly all the films of a list share. Likeness to many films is faint, and fame would outweigh it."""

from collections.abc import Iterator

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.numerics.sparse_rows import SparseRows
from filmkin_core.retrieval.filters import carrying

_LEAST_FILMS = 10  # fewer share too much by chance
_NEARLY_ALL = 0.8
_ERA = 20  # years
_OUTLIERS = 0.05  # the share of films that may lie before it, and after it
_LEAST_LEFT = 50  # films to choose from


def within_theme(catalogue: Catalogue, listed: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """The allowed films that keep to the list's genres, origin and era, as far as enough do."""
    for shares in _traits(catalogue, listed) if len(listed) >= _LEAST_FILMS else ():
        if np.count_nonzero(allowed & shares) >= _LEAST_LEFT:
            allowed = allowed & shares
    return allowed


def _traits(catalogue: Catalogue, listed: np.ndarray) -> Iterator[np.ndarray]:
    """For each, which films have it."""
    for facet in catalogue.genres, catalogue.languages, catalogue.countries:
        held = SparseRows.of(facet.films, listed)
        for name in np.flatnonzero(np.bincount(held.column) >= _NEARLY_ALL * len(listed)):
            yield carrying(facet, [int(name)])
    first, last = np.quantile(catalogue.year[listed], [_OUTLIERS, 1 - _OUTLIERS])
    if last - first <= _ERA:
        yield (catalogue.year >= first) & (catalogue.year <= last)
