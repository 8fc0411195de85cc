"""Finds a cluster for films that have none."""

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.features import LARGEST, features, membership, unit_rows

UNPLACED = -1

_BATCH = 256


def placed(catalogue: Catalogue, labels: np.ndarray, tightness: np.ndarray) -> np.ndarray:
    """The labels, with each unplaced film in the nearest cluster that has room. Ties go to a loose one of its time."""
    labels, waiting, settled = labels.copy(), np.flatnonzero(labels == UNPLACED), labels != UNPLACED
    credits = unit_rows(features(catalogue))
    credits = credits[:, np.unique(credits[waiting].indices)]
    mean = membership(labels[settled])
    centres = (mean @ credits[settled]).T.tocsr()
    year = catalogue.year.astype(np.float32)
    era = mean @ year[settled] / np.maximum(mean @ np.sign(year[settled]), 1e-6)
    sizes = np.bincount(labels[settled])
    room = max(LARGEST, sizes.max(), -(-len(labels) // len(sizes))) - sizes
    full = np.where(room > 0, 0, -np.inf).astype(np.float32)
    for start in range(0, len(waiting), _BATCH):
        films = waiting[start : start + _BATCH]
        scores = (credits[films] @ centres).toarray()
        scores -= 1e-4 * np.minimum(np.abs(year[films, None] - era), 30) + 0.02 * tightness
        for film, row in zip(films, scores, strict=True):
            labels[film] = nearest = (row + full).argmax()
            room[nearest] -= 1
            if not room[nearest]:
                full[nearest] = -np.inf
    return labels
