"""The choice of method, with its settings."""

from dataclasses import dataclass

from filmkin_core.errors import FilmkinError
from filmkin_core.paper.step5_neighbourhood import DEFAULT_K
from filmkin_core.paper.step7_recommendation import DEFAULT_THRESHOLD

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

    @property
    def k(self) -> int | None:
        """The most neighbours."""
        return self.neighbours or (None if self.name == "default" else DEFAULT_K)

    @property
    def least_stars(self) -> float:
        """A listed film's predicted stars are above this."""
        if self.threshold is not None:
            return self.threshold
        return 0 if self.name == "default" else DEFAULT_THRESHOLD
