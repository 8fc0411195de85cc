"""How like the rest of the catalogue a few films are."""

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.features import features
from filmkin_core.clustering.ranking import contenders

_WEIGHTS = {"genres": 2.0, "directors": 1.2, "writers": 0.7, "cast": 0.4, "keywords": 0.7, "languages": 0.5}


class Likeness:
    """Jaccard in which a feature weighs by its kind and its rarity."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._year, self._fame = catalogue.year, catalogue.fame
        self._features = features(catalogue, tuple(_WEIGHTS))
        self._films_of = self._features.T.tocsr()
        kinds = np.repeat(list(_WEIGHTS.values()), [len(getattr(catalogue, facet).names) for facet in _WEIGHTS])
        rarity = np.log1p(len(catalogue) / np.maximum(np.diff(self._films_of.indptr), 1))
        self._weights = (kinds * rarity).astype(np.float32)
        self._totals = self._features @ self._weights

    def shared_with(self, films: np.ndarray) -> np.ndarray:
        """The weight that each film of the catalogue shares with these, summed."""
        columns, uses = np.unique(self._features[films].indices, return_counts=True)
        return (self._weights[columns] * uses.astype(np.float32)) @ self._films_of[columns]

    def similar(self, film: int, limit: int) -> tuple[np.ndarray, np.ndarray]:
        shared = self.shared_with(np.array([film]))
        shared[film] = 0
        rows = np.flatnonzero(shared)
        similarity = shared[rows] / (self._totals[rows] + self._totals[film] - shared[rows])
        close = contenders(similarity, limit)
        rows, similarity = rows[close], similarity[close]
        order = np.lexsort((-self._fame[rows], np.abs(self._year[rows] - self._year[film]), -similarity))[:limit]
        return rows[order], similarity[order]
