"""How like the rest of the catalogue a few films are, for similar films and for a cluster's neighbours.

This is a weighted Jaccard index, in which a feature weighs by its kind and its inverse document frequency.
"""

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.catalogue import Catalogue
from filmkin_core.numerics.top_k import contenders

_WEIGHTS = {"genres": 2.0, "directors": 1.2, "writers": 0.7, "cast": 0.4, "keywords": 0.7, "languages": 0.5}


class Likeness:
    """The similarity of one film to another."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._year, self._popularity = catalogue.year, catalogue.popularity
        self._facets: list[tuple[csr_array, np.ndarray]] = []  # each kind of feature, with the weights of its names
        for name, weight in _WEIGHTS.items():
            carried = getattr(catalogue, name).films
            uses = np.bincount(carried.indices, minlength=carried.shape[1]).astype(np.float32)
            self._facets.append((carried, weight * np.log1p(len(catalogue) / np.maximum(uses, 1))))
        self._totals = np.sum([carried @ weights for carried, weights in self._facets], axis=0)

    def shared_with(self, films: np.ndarray) -> np.ndarray:
        """The weight that each film of the catalogue shares with these, summed.

        An index from names to films would be quicker, but takes longer to make than `filmkin ask` has.
        """
        shared = np.zeros(len(self._totals), np.float32)
        for carried, weights in self._facets:
            columns, uses = np.unique(carried[films].indices, return_counts=True)
            wanted = np.zeros(len(weights), np.float32)
            wanted[columns] = weights[columns] * uses
            shared += carried @ wanted
        return shared

    def similar(self, film: int, limit: int) -> tuple[np.ndarray, np.ndarray]:
        """The most alike, and their likeness. Ties go to the closest year, then to the best known."""
        shared = self.shared_with(np.array([film]))
        shared[film] = 0
        rows = np.flatnonzero(shared)
        similarity = shared[rows] / (self._totals[rows] + self._totals[film] - shared[rows])
        close = contenders(similarity, limit)
        rows, similarity = rows[close], similarity[close]
        years_apart = np.abs(self._year[rows] - self._year[film])
        order = np.lexsort((-self._popularity[rows], years_apart, -similarity))[:limit]
        return rows[order], similarity[order]
