"""What a taste answers with. Films are rows of the catalogue, and people are the store's ids."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

LOWEST, HIGHEST = 0.5, 5.0


class Predictions(NamedTuple):
    stars: np.ndarray
    low: np.ndarray  # four ratings in five fall between low and high
    high: np.ndarray
    fallback: np.ndarray  # the paper's formula found no neighbour, and gave the person's mean


@dataclass(frozen=True)
class Explanation:
    film: int
    stars: float
    reason: str
    terms: list[tuple[str, float]]  # in stars; they add up to `stars`
    signals: list[tuple[str, float]]  # what lifts or lowers the film in a list, against a typical one; largest first
    kin: list[int]  # the neighbours who rated it, closest first
    kin_stars: float | None  # their mean rating, weighted by closeness


class Kin(NamedTuple):
    person: int
    similarity: float
    topics: list[str]  # what you both write about
    favourites: list[int]  # theirs, which you have not seen
