"""What every film has in common with a few, by which a cluster's neighbours are ordered.

A feature weighs by its kind and its inverse document frequency.
"""

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.catalogue import Catalogue

_WEIGHTS = {"genres": 2.0, "directors": 1.2, "writers": 0.7, "cast": 0.4, "keywords": 0.7, "languages": 0.5}


class FeatureOverlap:
    def __init__(self, catalogue: Catalogue) -> None:
        self._films = len(catalogue)
        self._facets: list[tuple[csr_array, np.ndarray]] = []  # each kind of feature, with the weights of its names
        for name, weight in _WEIGHTS.items():
            carried = getattr(catalogue, name).films
            uses = np.bincount(carried.indices, minlength=carried.shape[1]).astype(np.float32)
            self._facets.append((carried, weight * np.log1p(len(catalogue) / np.maximum(uses, 1))))

    def shared_with(self, films: np.ndarray) -> np.ndarray:
        """The weight that each film of the catalogue shares with these, summed.

        An index from names to films would be quicker, but takes longer to make than `filmkin ask` has.
        """
        shared = np.zeros(self._films, np.float32)
        for carried, weights in self._facets:
            columns, uses = np.unique(carried[films].indices, return_counts=True)
            wanted = np.zeros(len(weights), np.float32)
            wanted[columns] = weights[columns] * uses
            shared += carried @ wanted
        return shared
