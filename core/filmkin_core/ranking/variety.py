"""Keeps a list from being one series, by greedy re-ranking as in maximal marginal relevance (Carbonell and
Goldstein, 1998): each film loses score for the related ones already placed above it.
"""

import re
from functools import lru_cache

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.prediction.features import FilmFeatures
from filmkin_core.text.words import words

_COSTS = np.array([0, 0.15, 0.8, 3.5])  # for a film with none, one, two or more of its series above it
_SEQUEL_COST = 0.4  # while an earlier part is still to be seen
_SAME_PEOPLE = 0.3  # the cosine of two films' people from which they count as a series
_SAME_REVIEWS = 0.8  # or of their review embeddings, if they share anyone
_END_OF_SERIES_NAME = re.compile(r":| - |\b(?:part|vol|chapter|episode|and the)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\d|[ivx]{1,4}")
_VARIED = 30  # places


@lru_cache(maxsize=8192)
def series_name(title: str) -> str:
    """Both "Rocky II" and "Rocky: The Return" give "rocky"."""
    name = words(_END_OF_SERIES_NAME.split(title)[0]) or words(title)
    if len(name) > 1 and _NUMBER.fullmatch(name[-1]):
        name.pop()
    return " ".join(name).removeprefix("the ") or title


def repetition_costs(
    catalogue: Catalogue, films: FilmFeatures, score: np.ndarray, head_start: np.ndarray, limit: int
) -> np.ndarray:
    """What each film's score loses for following others of its series, as a list is filled from the top.

    Films are placed by `head_start`, then by what is left of their score.
    """
    numbers: dict[str, int] = {}
    name = np.array([numbers.setdefault(series_name(catalogue.titles[row]), len(numbers)) for row in films.rows])
    same_name, people = name[:, None] == name, films.people.inner(films.people)
    related = same_name | (people > _SAME_PEOPLE) | (people > 0) & (films.reviews @ films.reviews.T > _SAME_REVIEWS)
    sequel_cost = _SEQUEL_COST * (same_name & (people > 0) & (films.year[:, None] > films.year)).any(axis=1)
    above, waiting = np.zeros(len(films), int), np.ones(len(films), bool)
    for _ in range(min(limit, len(films), _VARIED)):
        placed = np.argmax(
            np.where(waiting, head_start + score - sequel_cost - _COSTS.take(above, mode="clip"), -np.inf)
        )
        waiting[placed] = False
        above += related[placed] & waiting
    return sequel_cost + _COSTS.take(above, mode="clip")
