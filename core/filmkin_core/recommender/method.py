"""The choice of method, and the neighbour formula that all of them share."""

from dataclasses import dataclass

import numpy as np

from filmkin_core.errors import FilmkinError

METHODS = ("default", "paper", "ratings")


@dataclass(frozen=True)
class Method:
    """Where a setting is None, the paper's two methods take 30 neighbours and 3 stars, and the default has no limit."""

    name: str = "default"
    neighbours: int | None = None
    alpha: float = 0.0  # a neighbour's similarity is above this
    threshold: float | None = None  # a listed film's predicted stars are above this

    def __post_init__(self) -> None:
        if self.name not in METHODS:
            raise FilmkinError(f"The method must be default, paper or ratings, not {self.name}.")
        if self.neighbours is not None and self.neighbours < 1:
            raise FilmkinError(f"The number of neighbours must be at least 1, not {self.neighbours}.")
        if not 0 <= self.alpha < 1:
            raise FilmkinError(f"Alpha must be at least 0 and below 1, not {self.alpha:g}.")
        if self.threshold is not None and not 0 <= self.threshold <= 5:
            raise FilmkinError(f"The threshold must be between 0 and 5 stars, not {self.threshold:g}.")

    def passes(self, stars: np.ndarray) -> np.ndarray:
        """Whether films with these predictions may be listed."""
        usual = 0 if self.name == "default" else 3
        return stars > (usual if self.threshold is None else self.threshold)

    def nearest(self, similarity: np.ndarray) -> np.ndarray:
        """The similarity of each neighbour, and zero for everyone else."""
        kept = np.where(similarity > self.alpha, similarity, 0)
        if most := self.neighbours or (None if self.name == "default" else 30):
            alike = np.flatnonzero(kept)
            kept[alike[np.argsort(-kept[alike], kind="stable")[most:]]] = 0
        return kept


def neighbour_shift(
    film: np.ndarray, similarity: np.ndarray, deviation: np.ndarray, films: int, caution: float = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Σ similarity × deviation / (Σ similarity + caution) for each film, and whether it has any neighbour.

    The three arrays have an entry for each opinion. A deviation is a neighbour's rating less their baseline.
    """
    total = np.bincount(film, similarity, films)
    found = total > 0
    return np.bincount(film, similarity * deviation, films) / np.where(found, total + caution, 1), found
